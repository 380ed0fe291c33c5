//! Tests the game solver's transposition table against the naive rules, in thousands of positions of one city.
//!
//! If two positions share a key in the table, one gets the other's result. That seldom changes who wins the whole
//! game. So here one search is asked about every position that a naive search passes through, and a collision shows
//! as soon as it gives a wrong result.

use fastrand::Rng;

use crate::grid::Cell;
use crate::klingon::case::Case;
use crate::klingon::game::fast::{Lookahead, Tuning};
use crate::klingon::game::naive;

/// The most positions of one city that are compared: a few tenths of a millisecond's worth.
const POSITIONS: usize = 4_000;
/// The comparison stops when a game gets longer than this many moves, so that the recursion stays shallow.
const MOST_MOVES: usize = 200;

/// Why a comparison has ended early.
enum EarlyEnd {
    OutOfBudget,
    Wrong(String),
}

/// A naive search of one city's game tree, which compares each position's result with that of `lookahead`.
struct PositionCheck<'a> {
    case: &'a Case,
    lookahead: Lookahead<'a>,
    played: Vec<Cell>,
    budget: usize,
}

/// Compares the fast solver with the naive rules in up to `POSITIONS` positions of `case`. It walks the game tree
/// depth first, beginning with a random first move. The error describes the first disagreement.
pub(super) fn compare(case: &Case, tuning: Tuning, rng: &mut Rng) -> Result<(), String> {
    let lookahead = Lookahead::new(case, tuning, &|| false);
    let mut comparison = PositionCheck { case, lookahead, played: Vec::new(), budget: POSITIONS };
    let mut first_moves: Vec<Cell> = naive::moves(case, &[]).collect();
    let first = rng.usize(..first_moves.len());
    first_moves.rotate_left(first);
    match first_moves.into_iter().try_for_each(|cell| comparison.is_winning(cell).map(drop)) {
        Err(EarlyEnd::Wrong(why)) => Err(why),
        Ok(()) | Err(EarlyEnd::OutOfBudget) => Ok(()),
    }
}

impl PositionCheck<'_> {
    /// Whether moving to `cell` wins by the naive rules. Compares the fast solver's result on every position after
    /// that move, and then on the move itself.
    fn is_winning(&mut self, cell: Cell) -> Result<bool, EarlyEnd> {
        let has_room = self.played.len() < MOST_MOVES;
        self.budget =
            self.budget.checked_sub(1).filter(|_| has_room).ok_or(EarlyEnd::OutOfBudget)?;
        let number = cell.row * self.case.cols() + cell.col;
        self.played.push(cell);
        self.lookahead.toggle(number);
        let mut wins = true;
        for reply in naive::moves(self.case, &self.played) {
            wins &= !self.is_winning(reply)?;
        }
        self.lookahead.toggle(number);

        // The results of the replies are in the solver's table by now, so a horizon of one move decides this move. If
        // the table had no room for them, the solver may give no result, and then nothing is compared.
        if let Ok(Some(said)) = self.lookahead.is_winning(number, 1)
            && said != wins
        {
            let moves: Vec<String> = self.played.iter().map(Cell::to_string).collect();
            let why = format!(
                "it says {said} of a win by the moves {}, but naive says {wins}",
                moves.join(" ")
            );
            return Err(EarlyEnd::Wrong(why));
        }
        self.played.pop();
        Ok(wins)
    }
}
