//! The game's rules, transcribed: a side wins if it has a move after which the other does not.

use crate::grid::Cell;
use crate::klingon::Case;

/// The cells that the side to move may take, after the legal moves `played`.
pub fn moves(case: &Case, played: &[Cell]) -> impl Iterator<Item = Cell> + use<> {
    let mut cells: Vec<Cell> = match (played.last(), case.start()) {
        (Some(&last), _) => case.neighbours(last).collect(),
        (None, Some(start)) => vec![start],
        (None, None) => case.cells().collect(),
    };
    cells.retain(|&cell| played.iter().all(|&old| case.value(old) != case.value(cell)));
    cells.into_iter()
}

/// Whether the side to move wins after the moves `played`. Returns `None` if the search would visit more than
/// `budget` positions, or reaches a game of 1,000 moves.
pub(super) fn wins_within(case: &Case, played: &[Cell], mut budget: u64) -> Option<bool> {
    wins(case, &mut played.to_vec(), &mut budget)
}

fn wins(case: &Case, played: &mut Vec<Cell>, budget: &mut u64) -> Option<bool> {
    *budget = budget.checked_sub(1).filter(|_| played.len() < 1_000)?;
    for cell in moves(case, played) {
        played.push(cell);
        let other_wins = wins(case, played, budget)?;
        played.pop();
        if !other_wins {
            return Some(true);
        }
    }
    Some(false)
}
