//! A user's closures as a test of the engine's.
//!
//! `compare.rs` has the public builder and the steps of its run, and `pair.rs` the test itself. `filing.rs`
//! says where findings go and which are replayed, `answers.rs` when two answers agree, and `trail.rs` how a
//! case outlives a process that it has ended.

mod answers;
mod compare;
mod filing;
mod pair;
mod trail;

pub use self::compare::{Comparison, compare};
