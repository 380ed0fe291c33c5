//! The game solver.

use gridproof::klingon::game::{self, fast::advise};
use gridproof::klingon::{self, Case, Flaw};
use gridproof::puzzle::Cell;

#[test]
fn in_a_row_of_distinct_values_the_first_side_wins_by_leaving_even_runs() {
    // The second side picks a direction and the rest is forced, so both runs must be even.
    for length in 1..=200 {
        let row = Case::new(&[(0..length).collect::<Vec<i64>>()]).unwrap();
        let advice = advise(&row, &[], &|| false).unwrap();
        assert_eq!(advice.wins, Some(length % 2 == 1), "{length}");
        assert!(length % 2 == 0 || advice.cell.unwrap().col.is_multiple_of(2));
    }
}

#[test]
fn play_is_perfect_in_cities_of_the_classic_kind() {
    for seed in 0..100 {
        let city = klingon::random(seed, 8, 8, 25).unwrap();
        assert!(advise(&city, &[], &|| false).unwrap().wins.is_some());
        assert!(game::check(&city).unwrap() > 0, "{city}");
    }
}

#[test]
fn a_stopped_search_still_gives_a_move_and_illegal_moves_are_refused() {
    let rows: Vec<Vec<i64>> = (0..20).map(|row| (20 * row..20 * (row + 1)).collect()).collect();
    let city = Case::new(&rows).unwrap();
    let advice = advise(&city, &[Cell::new(9, 9)], &|| true).unwrap();
    assert_eq!((advice.wins, advice.cell.unwrap().line_distance(Cell::new(9, 9))), (None, Some(1)));
    assert_eq!(advise(&city, &[Cell::new(20, 0)], &|| true), Err(Flaw::Outside(Cell::new(20, 0))));
}

#[test]
fn the_check_ends_where_naive_is_lucky_and_the_fast_solver_is_not() {
    // The corner starts a forced line, which the first side wins after 199 moves. Until the horizon
    // gets there, the fast solver also searches the open field of distinct values beside it.
    let value = |row: i64, col: i64| match (row, col) {
        (0, ..199) => col + 1,
        (0 | 1, _) => 1,
        _ => 200 * row + col,
    };
    let rows: Vec<Vec<i64>> =
        (0..12).map(|row| (0..200).map(|col| value(row, col)).collect()).collect();
    assert_eq!(game::check(&Case::new(&rows).unwrap()), Ok(0));
}

#[test]
fn values_that_are_128_apart_are_not_confused() {
    // Values are numbered as they appear. Those behind the wall of zeros, which is the start's own
    // value, put the numbers in the first row 128 below some in the others.
    for seed in 0..1000 {
        let room = klingon::random(seed, 3, 4, 9).unwrap();
        let value = |row: usize, col: usize| match (row, col) {
            (0, 0) | (_, 4) | (1.., 5..) => 0,
            (_, ..4) => room.label(Cell::new(row, col)).parse().unwrap(),
            _ => 100 + col as i64,
        };
        let cols = 129 + seed as usize % 4;
        let rows: Vec<Vec<i64>> =
            (0..3).map(|row| (0..cols).map(|col| value(row, col)).collect()).collect();
        let city = Case::new(&rows).unwrap().with_start(Some(Cell::new(0, 0))).unwrap();
        assert!(game::check(&city).unwrap() > 0, "{city}");
    }
}

#[test]
fn a_stopped_search_advises_no_move_that_it_has_seen_lose() {
    // The first two cells are shut in, so whoever begins on one of them loses at once.
    let value = |row: i64, col: i64| match (row, col) {
        (0, 0 | 2) | (1, 0 | 1) => 0,
        _ => 100 * row + col,
    };
    let rows: Vec<Vec<i64>> =
        (0..100).map(|row| (0..100).map(|col| value(row, col)).collect()).collect();
    let advice = advise(&Case::new(&rows).unwrap(), &[], &|| true).unwrap();
    assert!(advice.wins.is_none() && advice.cell > Some(Cell::new(0, 1)), "{advice:?}");
}

#[test]
fn a_game_past_the_furthest_horizon_still_avoids_a_move_that_loses_just_within_it() {
    // One winding corridor. Of its two ways from the start, the left has 950 cells, and so loses.
    let start = Cell::new(8, 146);
    let value = |row: usize, col: usize| {
        let is_open = row.is_multiple_of(2) || col == if row % 4 == 1 { 199 } else { 0 };
        if is_open && Cell::new(row, col) != start { (1 + 200 * row + col) as i64 } else { 0 }
    };
    let rows: Vec<Vec<i64>> =
        (0..25).map(|row| (0..200).map(|col| value(row, col)).collect()).collect();
    let advice = advise(&Case::new(&rows).unwrap(), &[start], &|| false).unwrap();
    assert_eq!((advice.cell, advice.wins), (Some(Cell::new(8, 147)), None));
}
