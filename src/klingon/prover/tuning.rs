//! The choices that change how soon a refutation is found, and never whether it holds.

use crate::klingon::sat;
use crate::tuning::{Pick, usual};

#[derive(Clone, Copy)]
pub(crate) struct Tuning {
    /// Loops of up to this many cells are forbidden at the outset. On the stored cities, 4 is nearly twice as
    /// slow, and 10 or 12 is no quicker.
    pub short_loop: usize,
    /// How many more loops an attempt may forbid. A proof numbers its lines from above the formula's last
    /// clause, which is not known at the outset.
    pub more_loops: usize,
    /// How many clauses the solver is given between two calls of `stop`: about a millisecond's worth.
    pub clauses_per_turn: usize,
    pub first_thinning: usize,
    /// A city that is so many times as long as it is wide gets the formula for strips.
    pub strip_ratio: usize,
}

impl Tuning {
    pub fn usual() -> Self {
        Self::new(&mut usual)
    }

    pub fn new(pick: Pick<'_>) -> Self {
        Self {
            short_loop: pick("proof-short-loop", 8, 0..=10),
            more_loops: pick("proof-more-loops", 10_000, 0..=4),
            clauses_per_turn: pick("proof-clauses-per-turn", 10_000, 200..=10_000),
            first_thinning: pick("proof-first-thinning", sat::FIRST_THINNING, 1..=30),
            strip_ratio: pick("proof-strip-ratio", 5, 1..=2),
        }
    }
}
