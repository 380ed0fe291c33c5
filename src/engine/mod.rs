//! The test runner: it tests cases on worker threads, then saves, reruns and shrinks the first that fails.
//! `compare`, `Campaign`, `stress`, `export` and the fuzz targets are all built on it. It knows no puzzle and
//! prints nothing.
//!
//! ```text
//!   CaseSource ─▶ Test::run ─▶ first Failure ─▶ save ─▶ rerun ─▶ shrink ─▶ save ─▶ Finding in a Report
//!                  on a Pool                    Store            Shrinker   Store
//! ```
//!
//! To add a kind of test, implement [`Test`], make a [`CaseSource`] for each stage of its cases, and give
//! both to [`Runner::run`]. The tests at the end of `run.rs` do so in thirty lines. To replay earlier
//! findings, read [`Store::files`] back into cases, and make those the first source with [`CaseSource::chosen`].
//!
//! Read the files in this order:
//!
//! 1. `test.rs` has the `Test` trait, and the verdicts that a test can give on a case.
//! 2. `source.rs` has where cases come from, and how many must be compared for a run to pass.
//! 3. `run.rs` has the steps in the picture.
//! 4. `fault.rs`, `finding.rs` and `report.rs` have what a run returns.
//! 5. `pool.rs`, `store/` and `shrink/` are the runner's three parts: its worker threads, its folder of saved cases
//!    and its shrinker.
//! 6. `watch.rs`, `waits.rs` and `panics.rs` turn a hang or a panic into a fault. `in_place.rs` does that for code
//!    that runs on the caller's thread, as a fuzz target does.
//! 7. `environment.rs` reads settings from environment variables.

pub(crate) mod environment;
mod fault;
mod finding;
pub(crate) mod in_place;
pub(crate) mod panics;
mod pool;
mod report;
mod run;
mod shrink;
mod source;
pub(crate) mod store;
mod test;
mod waits;
pub(crate) mod watch;

pub(crate) use self::fault::{BlamedPart, Symptom, watched};
pub use self::fault::{Fault, FaultKind};
pub use self::finding::Finding;
pub(crate) use self::pool::{PATIENCE, Pool, cores};
pub use self::report::{Conclusion, Report, Stage};
pub(crate) use self::run::{Outcome, RERUN_TIME, Runner};
pub(crate) use self::shrink::{SHRINK_TIME, Shrinker};
pub(crate) use self::source::{
    CaseSource, Clock, Draws, LEAST_CASES, Quota, case_seed, drawn, fresh_seed, listed, wall_clock,
};
pub(crate) use self::store::Store;
pub use self::store::StoreError;
pub(crate) use self::test::{
    Agreement, Attempt, Cancelled, CaseFile, Failure, PassKind, Purpose, Storage, Test, Verdict,
};
