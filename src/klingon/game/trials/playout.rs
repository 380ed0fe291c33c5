//! A game that one solver plays on both sides, and the audit of each of its moves.

use std::fmt::{self, Display};

use crate::grid::Cell;
use crate::klingon::case::Case;
use crate::klingon::game::fast::{self, Advice};
use crate::klingon::game::naive;
use crate::klingon::prover::after_polls;
use crate::klingon::walk::check_walk;

/// The most moves of a game that are followed, and the positions that naive gets for each.
const CHECKED_MOVES: usize = 40;
const NAIVE_POSITIONS: u64 = 20_000;
/// How often the fast solver may ask whether to stop, which it does every few thousand positions.
/// That is ten times naive's budget, since naive can be lucky in its first move.
const FAST_POLLS: u64 = 50;

/// Who a solver says wins a city's game, and its advice at each move of a game against itself.
#[derive(Clone, Debug)]
pub struct Playout {
    first_wins: Option<bool>,
    advice: Vec<Advice>,
}

impl Playout {
    /// `advise` gives `None` past its budget. If that is at the first move, there is no playout.
    pub(super) fn of(case: &Case, advise: impl Fn(&[Cell]) -> Option<Advice>) -> Option<Self> {
        let (mut advice, mut played) = (Vec::new(), Vec::new());
        while played.len() < CHECKED_MOVES
            && let Some(next) = advise(&played)
        {
            advice.push(next);
            played.extend(next.cell);
            if next.cell.is_none() || check_walk(case, &played).is_err() {
                break;
            }
        }
        Some(Self { first_wins: advice.first()?.wins, advice })
    }

    pub(super) fn by_fast(case: &Case) -> Option<Self> {
        Self::of(case, |played| {
            let stop = after_polls(FAST_POLLS);
            let advice = fast::advise(case, played, &stop).expect("the moves were checked");
            (!stop()).then_some(advice)
        })
    }

    pub(super) fn by_naive(case: &Case) -> Option<Self> {
        let first_wins = naive::wins_within(case, &[], NAIVE_POSITIONS)?;
        Some(Self { first_wins: Some(first_wins), advice: Vec::new() })
    }

    pub(super) fn winner(&self) -> &'static str {
        match self.first_wins {
            Some(true) => "first wins",
            Some(false) => "second wins",
            None => "unknown",
        }
    }

    /// Holds each piece of advice against the naive solver, until that is past its budget. Gives
    /// the count of positions that were compared.
    pub(super) fn audit(&self, case: &Case, naive: Option<&Self>) -> Result<usize, String> {
        let (mut played, mut expected) = (Vec::new(), naive.and_then(|naive| naive.first_wins));
        for (moves, advice) in self.advice.iter().enumerate() {
            let Some(wins) = expected else { return Ok(moves) };
            let fault = |what: &dyn Display| format!("after {moves} moves, {what}");
            if advice.wins != Some(wins) {
                let said = advice.wins;
                return Err(fault(&format!("it says {said:?} of a win, but naive says {wins}")));
            }
            match advice.cell {
                None if naive::moves(case, &played).next().is_none() => break,
                None => return Err(fault(&"it misses a step")),
                Some(cell) => played.push(cell),
            }
            check_walk(case, &played).map_err(|flaw| fault(&flaw))?;
            expected = naive::wins_within(case, &played, NAIVE_POSITIONS);
            if wins && expected == Some(true) {
                return Err(fault(&format!("{} throws away a win", played[moves])));
            }
        }
        Ok(self.advice.len())
    }
}

impl Display for Playout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.winner())
    }
}

/// Lets the fast solver play both sides, and holds each of its claims against the naive solver.
/// Gives the count of positions that were compared before the game or a budget ended.
pub fn check(case: &Case) -> Result<usize, String> {
    let Some(naive) = Playout::by_naive(case) else { return Ok(0) };
    Playout::by_fast(case).map_or(Ok(0), |playout| playout.audit(case, Some(&naive)))
}
