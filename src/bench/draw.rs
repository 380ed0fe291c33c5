//! The generated cases of a run: each has an index, and a seed of its own.

use fastrand::Rng;

use crate::puzzle::choices::{Choice, Origin};
use crate::puzzle::{Dice, Puzzle, Sample, Scale};

/// The name of a generator in faults.
pub(crate) const GENERATOR: &str = "generator";

/// The seed of the case at `index` in a run. Runs with neighbouring seeds share no cases.
pub(crate) fn case_seed(seed: u64, index: u64) -> u64 {
    Rng::with_seed(Rng::with_seed(seed).u64(..) ^ index).u64(..)
}

/// The case at `index` in the run with this seed.
pub(crate) fn draw<P: Puzzle>(seed: u64, index: u64, scale: Scale) -> Sample<P::Case> {
    Dice::seeded(case_seed(seed, index), |dice| P::generate(dice, scale))
}

/// The case from an origin, which it keeps, and the choices that make it.
pub(super) fn redraw<P: Puzzle>(origin: Origin, scale: Scale) -> (Sample<P::Case>, Vec<Choice>) {
    let (sample, choices) = Dice::recorded(&origin, |dice| P::generate(dice, scale));
    (Sample { origin: Some((origin, scale)), ..sample }, choices)
}
