//! The SAT prover's tunable limits. They change how soon a refutation is found, and never whether it is valid.

use crate::klingon::sat;
use crate::tuning::{Pick, usual};

#[derive(Clone, Copy)]
pub(crate) struct Tuning {
    /// Loops of up to this many cells are forbidden before the SAT solver starts. On the stored cities, 4 is nearly
    /// twice as slow as the usual 8, and 10 or 12 is no quicker.
    pub short_loop: usize,
    /// How many more loops one run of the SAT solver may forbid before it must start again. An LRAT proof numbers its
    /// lemmas from above the formula's last clause, which is not known at the outset, so this many numbers are
    /// reserved.
    pub more_loops: usize,
    /// How many clauses the solver is given between two calls of `stop`: about a millisecond's worth.
    pub clauses_per_slice: usize,
    /// How many conflicts the SAT solver has before it first deletes learnt clauses.
    pub first_thinning: usize,
    /// A city whose long side is at least this many times its short side gets the formula with extra clauses for
    /// strips.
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
            clauses_per_slice: pick("proof-clauses-per-turn", 10_000, 200..=10_000),
            first_thinning: pick("proof-first-thinning", sat::FIRST_THINNING, 1..=30),
            strip_ratio: pick("proof-strip-ratio", 5, 1..=2),
        }
    }
}
