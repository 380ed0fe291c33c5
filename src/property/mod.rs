//! The library's `property` and `compare`, which turn a user's closures into a `Test` for the engine to run.
//!
//! Read the files in this order:
//!
//! 1. `check.rs` and `compare.rs`: the two public builders, which differ only in their closures.
//! 2. `plan.rs`: the settings and the steps of a run, which both builders share.
//! 3. `closures.rs`: the closures as a `Test`.
//! 4. `paths.rs`: where findings are saved, and which saved cases are replayed.
//! 5. `answers.rs`: when two answers agree.
//! 6. `journal.rs`: how the next run finds a case that has killed the process.

mod answers;
mod check;
mod closures;
mod compare;
mod journal;
mod paths;
mod plan;

pub use self::check::{Property, property};
pub use self::compare::{Comparison, compare};
