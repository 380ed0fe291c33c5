//! The bench: it compares, shrinks, saves and replays, for any [`Puzzle`](crate::puzzle::Puzzle).
//!
//! A [`Comparison`] needs only three functions. For a `Puzzle`, [`Campaign`] runs every stage, and its
//! [`Report`] says what that shows. [`Oracle`] judges one case. [`fuzz`] has the bodies of fuzz targets,
//! and [`strength`] measures what the bench would catch. `docs/compare.md` has examples.

pub(crate) mod campaign;
pub(crate) mod compare;
mod environment;
pub(crate) mod fault;
mod finding;
pub mod fuzz;
mod oracle;
mod report;
pub(crate) mod runner;
pub(crate) mod samples;
mod shrink;
pub(crate) mod store;
pub mod strength;

pub use campaign::Campaign;
pub use compare::Comparison;
pub use fault::{Fault, FaultKind};
pub use finding::Finding;
pub use oracle::{Oracle, Outcome};
pub use report::{Conclusion, Report, Stage};
pub use store::StoreError;
