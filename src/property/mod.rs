//! A user's closures as a test of the engine's.
//!
//! `check.rs` and `compare.rs` have the two public builders, which differ only in their closures. Both become
//! the test in `closures.rs`, and take the steps in `plan.rs`. `filing.rs` says where findings go and which are
//! replayed, `answers.rs` when two answers agree, and `trail.rs` how a case outlives a process that it has ended.

mod answers;
mod check;
mod closures;
mod compare;
mod filing;
mod plan;
mod trail;

pub use self::check::{Property, property};
pub use self::compare::{Comparison, compare};
