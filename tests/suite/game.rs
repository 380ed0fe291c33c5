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
        assert_eq!(game::check(&city), Ok(()), "{city}");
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
