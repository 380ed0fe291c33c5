//! The bench: it compares, shrinks, saves and replays, for any [`Puzzle`].
//!
//! [`Campaign`] runs every stage. [`Oracle`] judges one case. [`fuzz`] has the bodies of fuzz
//! targets, and [`strength`] measures what the bench would catch. `docs/your-own-problem.md` walks through an example.

mod campaign;
pub mod fuzz;
mod oracle;
mod report;
pub(crate) mod shrink;
pub(crate) mod store;
pub mod strength;

pub use campaign::Campaign;
pub use oracle::{Fault, Oracle, Outcome};
pub use report::{Finding, Report, Stage};
pub use store::StoreError;

use crate::puzzle::{Dice, Puzzle, Sample, Scale};

/// The seed of the case at `index` in a run. Runs with neighbouring seeds share no cases.
pub(crate) fn case_seed(seed: u64, index: u64) -> u64 {
    fastrand::Rng::with_seed(fastrand::Rng::with_seed(seed).u64(..) ^ index).u64(..)
}

/// The case at `index` in the run with this seed.
pub(crate) fn draw<P: Puzzle>(seed: u64, index: u64, scale: Scale) -> Sample<P::Case> {
    Dice::seeded(case_seed(seed, index), |dice| P::generate(dice, scale))
}
