//! The bench's public types: the report of a run, and the campaign of tests that a
//! [`Puzzle`](crate::puzzle::Puzzle) goes through.
//!
//! A [`Property`] needs one closure, and a [`Comparison`] three. For a `Puzzle`, [`Campaign`] runs every stage,
//! and [`strength`] measures how soon planted bugs are caught. All end in a [`Report`]. `docs/compare.md` has
//! examples.

pub use crate::engine::{Conclusion, Fault, FaultKind, Finding, Report, Stage, StoreError};
pub use crate::property::{Comparison, Property};
pub use crate::puzzle::campaign::Campaign;
// For this crate's own tests and fuzz targets.
#[doc(hidden)]
pub use crate::puzzle::oracle::Oracle;

pub mod strength {
    //! Measures how soon a puzzle's generator catches each of its planted bugs.

    #[doc(hidden)]
    pub use crate::puzzle::strength::HUNT_TIME;
    pub use crate::puzzle::strength::{Hunt, Trial, measure};
}

#[doc(hidden)]
pub mod fuzz {
    pub use crate::puzzle::examination::{Examination, Reply};
    pub use crate::puzzle::fuzz::{Input, Steps, assert_round_trip, engine};
}
