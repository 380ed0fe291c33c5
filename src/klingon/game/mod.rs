//! The game: the first move picks a cell, the sides take turns extending the same end of the walk,
//! and the side with no safe step loses.

pub mod fast;
pub mod naive;

use std::fmt::Display;

use super::Case;
use crate::grid::Cell;

/// The most moves of a game that [`check`] follows, and the positions that naive gets for each.
const CHECKED_MOVES: usize = 40;
const NAIVE_POSITIONS: u64 = 20_000;
/// How often the fast solver may ask whether to stop, which it does every few thousand positions.
const FAST_POLLS: u32 = 50;

/// Lets the fast solver play both sides, and holds each of its claims against the naive solver.
/// Gives the count of positions that were compared before the game or a budget ended.
pub fn check(case: &Case) -> Result<usize, String> {
    let mut played: Vec<Cell> = Vec::new();
    let mut expected = naive::wins_within(case, &played, NAIVE_POSITIONS);
    while let Some(wins) = expected.filter(|_| played.len() < CHECKED_MOVES) {
        let fault = |what: &dyn Display| format!("after {} moves, {what}", played.len());
        // Naive can be lucky in its first move where the fast solver, in another order, is not.
        let polls = std::cell::Cell::new(0);
        let is_spent = || polls.replace(polls.get() + 1) >= FAST_POLLS;
        let advice = fast::advise(case, &played, &is_spent).map_err(|flaw| fault(&flaw))?;
        if polls.get() > FAST_POLLS {
            break;
        } else if advice.wins != Some(wins) {
            return Err(fault(&format!(
                "it says {:?} of a win, but naive says {wins}",
                advice.wins
            )));
        }
        let Some(cell) = advice.cell else {
            let is_stuck = naive::moves(case, &played).next().is_none();
            return if is_stuck { Ok(played.len() + 1) } else { Err(fault(&"it misses a step")) };
        };
        let next = [&played[..], &[cell]].concat();
        super::check_walk(case, &next).map_err(|flaw| fault(&flaw))?;
        expected = naive::wins_within(case, &next, NAIVE_POSITIONS);
        if wins && expected == Some(true) {
            return Err(fault(&format!("{cell} throws away a win")));
        }
        played = next;
    }
    Ok(played.len())
}
