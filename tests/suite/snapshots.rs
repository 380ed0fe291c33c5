//! Generated layouts: those of the documented examples, and some that show more kinds of change.

use gridproof::energy::{self, fast};
use gridproof::klingon::{self, Letters};
use gridproof::puzzle::Cell;

use crate::energy::{case, example, rows};
use crate::snapshot::snapshot;

const WRONG_WALLS: &str = "the fast solver's walls break the rules, so there is nothing to review";

fn cells(cells: &[Cell]) -> String {
    cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}

#[test]
fn small_energy_examples() {
    for name in ["0", "1", "2", "3"] {
        let case = example(name);
        let layout = fast::layout(&case);
        let board = rows(&case, |cell| layout.is_wall(cell)).join("\n");
        let route = fast::route(&case).map_or("none".to_owned(), |route| cells(&route));
        let text = format!("{case}\n\n{board}\n\n{}\nroute: {route}", fast::solve(&case));
        snapshot(&format!("energy-example-{name}"), &text);
    }
}

/// Four of the six examples are nearly all rock or all free, and would hide a change to the draws.
#[test]
fn layouts_that_hang_on_every_draw() {
    let half = 1 << 30;
    // On a 1×8 board from (0,0) to (0,7), x starts at 59, and the cell (0,3) takes the fourth draw.
    let draw = (0..4).fold(59_u64, |x, _| (1_103_515_245 * x + 12_345) % (1 << 31));
    for (name, cases) in [
        (
            "word-edges",
            vec![
                format!("3, 130, {{0,0,2,129,{half}}}, 0, 0, 2, 129, 1"),
                format!(
                    "3, 130, {{0,63,0,64,2147483647, 1,60,1,127,{half}, 2,64,2,128,{half}}}, 0, 0, 2, 0, 1"
                ),
            ],
        ),
        (
            "overlapping-patches",
            vec![
                format!(
                    "8, 40, {{0,0,5,25,2147483647, 2,10,7,39,{half}, 4,4,5,15,0, 0,20,3,30,{half}}}, 7, 0, 0, 39, 1"
                ),
                format!("4, 40, {{1,5,2,9,{half}, 0,0,3,39,{half}}}, 0, 0, 3, 39, 1"),
            ],
        ),
        (
            "exact-thresholds",
            [draw, draw + 1].map(|at| format!("1, 8, {{0,0,0,7,{at}}}, 0, 0, 0, 7, 1")).into(),
        ),
    ] {
        let drawn = |text: &String| {
            let case = case(text);
            let (layout, walls) = (fast::layout(&case), energy::naive::walls(&case));
            let board = rows(&case, |cell| layout.is_wall(cell));
            let by_rules = rows(&case, |cell| walls[cell.row * case.cols() + cell.col]);
            assert_eq!(board, by_rules, "{WRONG_WALLS}: {case}");
            format!("{case}\n{}", board.join("\n"))
        };
        snapshot(
            &format!("energy-{name}"),
            &cases.iter().map(drawn).collect::<Vec<_>>().join("\n\n"),
        );
    }
}

#[test]
fn full_size_energy_examples() {
    for name in ["4", "16"] {
        let case = example(name);
        let layout = fast::layout(&case);
        let walls: Vec<bool> =
            rows(&case, |cell| layout.is_wall(cell)).concat().bytes().map(|b| b == b'1').collect();
        assert!(walls == energy::naive::walls(&case), "{WRONG_WALLS}: example {name}");
        let fnv = |hash: u64, &wall: &bool| (hash ^ u64::from(wall)).wrapping_mul(0x100_0000_01B3);
        let mut blocks = [[0; 40]; 20];
        (0..walls.len())
            .for_each(|at| blocks[at / 2000 / 100][at % 2000 / 50] += usize::from(walls[at]));
        let shade = |walls: &usize| b".123456789#"[(walls + 250) / 500] as char;
        let text = format!(
            "{}\nwalls: {}\nFNV-1a, a byte per cell: {:016x}\n\nTenths of walls in blocks of 100 by 50:\n{}",
            fast::solve(&case),
            blocks.as_flattened().iter().sum::<usize>(),
            walls.iter().fold(0xCBF2_9CE4_8422_2325, fnv),
            blocks.map(|row| row.iter().map(shade).collect::<String>()).join("\n"),
        );
        snapshot(&format!("energy-example-{name}"), &text);
    }
}

#[test]
fn the_classic_city_and_its_walk() {
    let city = crate::klingon::example("classic");
    let mut walk = crate::klingon::solve(&city).walk;
    // It is the only longest walk, apart from its reverse.
    if walk.first() > walk.last() {
        walk.reverse();
    }
    let values: Vec<&str> = walk.iter().map(|&cell| city.label(cell)).collect();
    snapshot("klingon-classic", &format!("{city}\n\n{}\n{}", cells(&walk), values.join(" ")));
}

#[test]
fn generated_cities() {
    let cities = [
        klingon::random(1, 8, 8, 25).unwrap().to_string(),
        klingon::random(2, 3, 12, 200).unwrap().to_string(),
        klingon::random(3, 3, 2, 9).unwrap().to_string(),
        Letters::random(1, 4, 20, 26).unwrap().to_string(),
    ];
    snapshot("klingon-generated", &cities.join("\n\n"));
}
