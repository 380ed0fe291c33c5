//! The game: the first move picks a cell, the sides take turns extending the same end of the walk,
//! and the side with no safe step loses.

pub mod fast;
pub mod naive;

use super::Case;
use crate::puzzle::Cell;

/// The most moves of a game that [`check`] follows, and the positions that naive gets for each.
const CHECKED_MOVES: usize = 40;
const NAIVE_POSITIONS: u64 = 20_000;

/// Lets the fast solver play both sides, and holds each of its claims against the naive solver.
pub fn check(case: &Case) -> Result<(), String> {
    let mut played: Vec<Cell> = Vec::new();
    let mut expected = naive::wins_within(case, &played, NAIVE_POSITIONS);
    while let Some(wins) = expected.filter(|_| played.len() < CHECKED_MOVES) {
        let at = format!("after {} moves", played.len());
        let advice =
            fast::advise(case, &played, &|| false).map_err(|flaw| format!("{at}, {flaw}"))?;
        if advice.wins != Some(wins) {
            return Err(format!("{at}, it says {:?} of a win, but naive says {wins}", advice.wins));
        }
        let Some(cell) = advice.cell else {
            let has_step = naive::moves(case, &played).next().is_some();
            return if has_step {
                Err(format!("{at}, it gives up with a step left"))
            } else {
                Ok(())
            };
        };
        played.push(cell);
        super::check_walk(case, &played).map_err(|flaw| format!("{at}, {flaw}"))?;
        expected = naive::wins_within(case, &played, NAIVE_POSITIONS);
        if wins && expected == Some(true) {
            return Err(format!("{at}, {cell} throws away a win"));
        }
    }
    Ok(())
}
