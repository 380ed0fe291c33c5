//! A game that one solver plays on both sides, and the audit of each of its moves.

use std::collections::HashMap;
use std::fmt::{self, Display};

use super::openings;
use crate::grid::Cell;
use crate::klingon::case::Case;
use crate::klingon::game::fast::{self, Advice};
use crate::klingon::game::naive;
use crate::klingon::prover::after_polls;
use crate::klingon::walk::check_walk;
use crate::puzzle::TuningOverrides;

/// The most moves of a game that are played and checked.
const CHECKED_MOVES: usize = 40;
/// The most positions that the naive solver may search to judge one position.
const NAIVE_POSITIONS: u64 = 20_000;
/// The fast solver's budget for one move, in calls of `stop`, which it makes every few thousand positions. That comes
/// to ten times the naive solver's budget, since the naive solver can be lucky in the first move that it tries.
const FAST_POLLS: u64 = 50;

/// A solver's answer for the game on a city: who wins, and its advice in some positions. Those are the positions of a
/// game against itself, or else random openings.
#[derive(Clone, Debug)]
pub struct Playout {
    first_wins: Option<bool>,
    /// Each position, as the moves that led to it, with the solver's advice there.
    advice: Vec<(Vec<Cell>, Advice)>,
    /// Whether the solver was cut short on purpose, so that the audit accepts advice that does not say who wins.
    may_be_unsure: bool,
}

impl Playout {
    /// Plays a game in which `advise` picks the moves of both sides, for at most `CHECKED_MOVES` moves. `advise`
    /// returns `None` when it runs out of budget, which ends the game early. If that happens on the first move, this
    /// returns `None`.
    pub(super) fn of(case: &Case, advise: impl Fn(&[Cell]) -> Option<Advice>) -> Option<Self> {
        let (mut advice, mut played) = (Vec::new(), Vec::new());
        while played.len() < CHECKED_MOVES
            && let Some(next) = advise(&played)
        {
            advice.push((played.clone(), next));
            played.extend(next.cell);
            if next.cell.is_none() || check_walk(case, &played).is_err() {
                break;
            }
        }
        Some(Self { first_wins: advice.first()?.1.wins, advice, may_be_unsure: false })
    }

    pub(super) fn by_fast(case: &Case) -> Option<Self> {
        Self::of(case, |played| {
            let stop = after_polls(FAST_POLLS);
            let advice = fast::advise(case, played, &stop).expect("the moves were checked");
            (!stop()).then_some(advice)
        })
    }

    pub(super) fn from_openings(case: &Case, overrides: &TuningOverrides) -> Self {
        Self { first_wins: None, advice: openings::advice(case, overrides), may_be_unsure: true }
    }

    pub(super) fn by_naive(case: &Case) -> Option<Self> {
        let first_wins = naive::wins_within(case, &[], NAIVE_POSITIONS)?;
        Some(Self { first_wins: Some(first_wins), advice: Vec::new(), may_be_unsure: false })
    }

    pub(super) fn winner(&self) -> &'static str {
        match self.first_wins {
            Some(true) => "first wins",
            Some(false) => "second wins",
            None => "unknown",
        }
    }

    /// Checks each piece of advice against the naive solver: who wins, that the move is legal, and that it keeps a
    /// claimed win. Stops at the first position that is too hard for the naive solver, and returns how many were
    /// compared. `naive` is that solver's result for the whole game, if known.
    pub(super) fn audit(&self, case: &Case, naive: Option<&Self>) -> Result<usize, String> {
        // Cache the naive results, since an advised move mostly leads to the position that is checked next.
        let mut known = HashMap::from([(Vec::new(), naive.and_then(|naive| naive.first_wins))]);
        let mut wins_after = |played: &[Cell]| {
            let solve = || naive::wins_within(case, played, NAIVE_POSITIONS);
            *known.entry(played.to_vec()).or_insert_with(solve)
        };
        for (compared, (played, advice)) in self.advice.iter().enumerate() {
            let Some(wins) = wins_after(played) else { return Ok(compared) };
            let fault = |what: &dyn Display| {
                let last = played.last().map(|last| format!(", the last to {last}"));
                format!("after {} moves{}, {what}", played.len(), last.unwrap_or_default())
            };
            let is_excused = self.may_be_unsure && advice.wins.is_none();
            if advice.wins != Some(wins) && !is_excused {
                let said = advice.wins;
                return Err(fault(&format!("it says {said:?} of a win, but naive says {wins}")));
            }
            let Some(cell) = advice.cell else {
                match naive::moves(case, played).next() {
                    Some(_) => return Err(fault(&"it misses a step")),
                    None => continue,
                }
            };
            let next = [played, &[cell][..]].concat();
            check_walk(case, &next).map_err(|flaw| fault(&flaw))?;
            if advice.wins == Some(true) && wins_after(&next) == Some(true) {
                return Err(fault(&format!("{cell} throws away a win")));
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

/// Lets the fast solver play both sides, and checks each of its claims against the naive solver. Returns the count of
/// positions that were compared before the game or a budget ended.
pub fn check(case: &Case) -> Result<usize, String> {
    let Some(naive) = Playout::by_naive(case) else { return Ok(0) };
    Playout::by_fast(case).map_or(Ok(0), |playout| playout.audit(case, Some(&naive)))
}
