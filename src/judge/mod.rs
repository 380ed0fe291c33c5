//! Other people's programs: building, running and judging them, and test sets for other judges.
//!
//! From the bottom up, `process` runs a program under limits, and `build` makes one from a source. `solver` judges
//! one run, by `verdict` and `comparison`, or by a user's `checker` or `interactor`. `stress` makes a solver a
//! test of the engine's, and `export` writes tests for someone else to run.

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

/// The error for a panic or a hang of our own code, which is no verdict on anyone's program.
fn own_failure(fault: &Fault) -> Error {
    anyhow!("gridproof itself has failed; {fault}")
}
