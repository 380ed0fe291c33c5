//! An outside solver as the runner's test, on a puzzle's cases or on a user's own.

pub(crate) mod build;
mod checker;
pub(crate) mod custom;
mod empty_folder;
mod family;
mod helper;
mod process;
pub(crate) mod puzzle;
mod sanitizers;
pub(crate) mod slowest;
mod solver;
pub(crate) mod supervisor;
mod verdict;

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;

use anyhow::{Context, Result};
pub(crate) use checker::Checker;
pub(crate) use helper::{Helper, Role};
pub(crate) use process::Limits;
pub(crate) use solver::{Costs, Judged, Solver};
use tempfile::TempDir;
pub(crate) use verdict::{Verdict, first_difference, words};

/// The mode of a folder that only its owner can open. Builds hold the text of the user's sources.
const PRIVATE: u32 = 0o700;

/// A temporary folder that no other user can look into.
pub(crate) fn private_folder() -> Result<TempDir> {
    let made = tempfile::Builder::new().permissions(Permissions::from_mode(PRIVATE)).tempdir();
    made.with_context(|| {
        format!("cannot make a temporary folder in {}", std::env::temp_dir().display())
    })
}
