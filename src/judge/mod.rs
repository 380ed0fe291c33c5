//! Other people's programs: building, running and judging them, and test sets for other judges.
//!
//! Read the modules from the bottom up:
//!
//! 1. `process` runs a program under limits, and `build` makes a program from a source file.
//! 2. `verdict` says which limit a run has broken, and `comparison` compares its output with the expected one.
//! 3. `helper` runs a user's other programs, such as a generator. A `checker` or an `interactor` is a helper that
//!    judges a solution, and `convention` interprets its exit status.
//! 4. `solver` puts those together to judge one run of the solution under test.
//! 5. `contest` gives the cases and answers of a built-in puzzle, and `samples` reads a statement's samples.
//! 6. `stress` wraps a solver as a `Test` for the engine, and `export` writes tests for another judge to run.

#[cfg(target_os = "linux")]
pub(crate) mod build;
#[cfg(target_os = "linux")]
mod checker;
#[cfg(target_os = "linux")]
pub(crate) mod comparison;
mod contest;
#[cfg(target_os = "linux")]
mod convention;
pub(crate) mod export;
#[cfg(target_os = "linux")]
mod helper;
#[cfg(target_os = "linux")]
mod interactor;
#[cfg(target_os = "linux")]
pub(crate) mod process;
pub(crate) mod samples;
#[cfg(target_os = "linux")]
pub(crate) mod solver;
#[cfg(target_os = "linux")]
pub(crate) mod stress;
#[cfg(target_os = "linux")]
pub(crate) mod verdict;

use anyhow::{Error, anyhow};

use crate::engine::Fault;

/// Returns the error for a panic or a hang in gridproof's own code, which is no verdict on the user's program.
fn own_failure(fault: &Fault) -> Error {
    anyhow!("gridproof itself has failed; {fault}")
}
