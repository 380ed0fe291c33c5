//! The documented facts, and boards built to sit on the fast solver's boundaries.

use std::fs;

use gridproof::bench::Oracle;
use gridproof::energy::{self, Answer, Case, Energy, Limits, fast, is_reachable, naive};
use gridproof::puzzle::{Cell, Depth, Puzzle, Sample};

pub fn example(name: &str) -> Case {
    Energy::examples().into_iter().find(|example| example.label == name).unwrap().case
}

pub fn case(text: &str) -> Case {
    energy::parse(text, Limits::Large).unwrap().remove(0).case
}

/// The rows of a board in the documented form.
pub fn rows(case: &Case, is_wall: impl Fn(Cell) -> bool) -> Vec<String> {
    let digit = |row, col| if is_wall(Cell::new(row, col)) { '1' } else { '0' };
    (0..case.rows()).map(|row| (0..case.cols()).map(|col| digit(row, col)).collect()).collect()
}

#[test]
fn both_solvers_build_the_documented_layouts() {
    for (name, layout) in [
        ("0", "00 10"),
        ("1", "01 10"),
        ("2", "1001 1110 1111 1010 0001"),
        ("3", "0111111111 1111111111 0000111110"),
    ] {
        let case = example(name);
        let (walls, fast) = (naive::walls(&case), fast::layout(&case));
        assert_eq!(rows(&case, |cell| walls[cell.row * case.cols() + cell.col]).join(" "), layout);
        assert_eq!(rows(&case, |cell| fast.is_wall(cell)).join(" "), layout);
    }
    assert!(!naive::walls(&example("4")).contains(&true));
}

#[test]
fn the_documented_answers_and_least_energies_hold() {
    let answers = ["0", "1", "2", "3", "4", "16"].map(|name| fast::solve(&example(name)));
    assert_eq!(answers, [true, false, true, false, true, false].map(Answer::from));
    assert_eq!(fast::least_energy(&example("3")), None);
    assert_eq!(fast::least_energy(&example("16")), Some(73));
}

#[test]
fn the_contest_entry_point_answers_and_validates() {
    assert_eq!(
        is_reachable(2, 2, &[0, 0, 1, 1, 2147000000], 0, 0, 1, 1, 1),
        Ok(Answer::Impossible)
    );
    let error = is_reachable(2, 2, &[0, 0, 1, 1, 5], 0, -1, 1, 1, 1).unwrap_err();
    assert_eq!(error.to_string(), "c1 is -1, but must be from 0 to 1");
}

#[test]
fn cells_off_the_board_are_walls() {
    let layout = fast::layout(&case("2, 2, {0,0,1,1,0}, 0, 0, 1, 1, 1"));
    assert!(!layout.is_wall(Cell::new(1, 1)));
    for (row, col) in [(2, 0), (0, 2), (900, 0), (0, 900)] {
        assert!(layout.is_wall(Cell::new(row, col)));
    }
}

#[test]
fn a_lone_jump_needs_exactly_its_length_at_every_boundary() {
    let oracle = Oracle::<Energy>::default();
    for length in [8, 64, 128, 256, 512].into_iter().flat_map(|edge| edge - 1..=edge + 1) {
        for near in [0, 7, 63] {
            let far = near + length;
            for text in [
                format!("1, 600, {{0,0,0,599,2147483647}}, 0, {near}, 0, {far}"),
                format!("1, 600, {{0,0,0,599,2147483647}}, 0, {far}, 0, {near}"),
                format!("600, 1, {{0,0,599,0,2147483647}}, {near}, 0, {far}, 0"),
                format!("600, 1, {{0,0,599,0,2147483647}}, {far}, 0, {near}, 0"),
            ] {
                for energy in [length - 1, length] {
                    let sample = Sample::new("", case(&format!("{text}, {energy}")));
                    let outcome = oracle.judge(&sample.expecting(Answer::from(energy == length)));
                    assert_eq!(outcome, Ok(true), "{text}");
                }
            }
        }
    }
}

#[test]
fn the_benchmark_boards_have_their_stored_answers_and_certificates() {
    let mut boards = 0;
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/cases/energy")).unwrap()
    {
        let path = entry.unwrap().path();
        if path.extension().unwrap() == "in" {
            let case = case(&fs::read_to_string(&path).unwrap());
            let stored = fs::read_to_string(path.with_extension("ans")).unwrap();
            assert_eq!(fast::solve(&case).to_string(), stored.trim(), "{path:?}");
            assert_eq!(fast::certificate(&case).check(&case).unwrap().to_string(), stored.trim());
            boards += 1;
        }
    }
    assert_eq!(boards, 28);
}

#[test]
fn the_naive_solver_declines_just_past_its_budget() {
    let board = case("1000, 1000, {0,0,0,0,0}, 0, 0, 0, 0, 19");
    assert_eq!(naive::solve(&board), Some(Answer::Possible));
    assert_eq!(naive::solve(&board.with_energy(20).unwrap()), None);
    assert_eq!(naive::least_energy(&board), None);
}

#[test]
fn the_exhaustive_stage_has_every_case_once() {
    // With n cells, the start and the target are free and the other cells are anything.
    let layouts = |n: usize| n * (n + 1) * (1 << n) / 4;
    let sizes = (1..=6).flat_map(|rows| (1..=6 / rows).map(move |cols| (rows, cols)));
    let expected: usize = sizes.map(|(rows, cols)| layouts(rows * cols) * rows.max(cols)).sum();
    let key =
        |case: Case| (case.cols(), naive::walls(&case), case.start(), case.target(), case.energy());
    let distinct: std::collections::HashSet<_> =
        Energy::exhaustive(Depth::Quick).map(key).collect();
    assert_eq!((distinct.len(), Energy::exhaustive(Depth::Quick).count()), (expected, expected));
}

#[test]
fn the_few_free_cells_of_solid_rock_are_where_the_draws_put_them() {
    let mut holes = 0;
    // Either side of the count of values at which the solver stops drawing this patch.
    for values in [1, 700, 3_000, 3_001, 3_002] {
        let threshold = (1_i64 << 31) - values;
        let patches = format!("3,70,1502,2069,{threshold}, 700,0,709,2099,1000000000");
        let case = case(&format!("1600, 2100, {{{patches}}}, 0, {}, 5, 5, 1", values % 2000));
        let (walls, fast) = (naive::walls(&case), fast::layout(&case));
        for (index, &is_wall) in walls.iter().enumerate() {
            let cell = Cell::new(index / 2100, index % 2100);
            assert_eq!(fast.is_wall(cell), is_wall, "{cell} of {case}");
            let is_in_rock = (710..=1502).contains(&cell.row) && (70..=2069).contains(&cell.col);
            holes += usize::from(is_in_rock && !is_wall);
        }
    }
    assert!(holes >= 4, "{holes}");
}
