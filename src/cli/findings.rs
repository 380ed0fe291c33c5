//! The folder that findings go to, and how one is shown.

use std::env;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::output::shell_path;
use super::{input, interrupt};
pub(super) use crate::engine::store::DEFAULT_FOLDER;
use crate::engine::{Finding, PATIENCE, Pool, Runner, Store};

// The flag of every command that runs our own engines.
#[derive(clap::Args, Clone, Copy)]
pub(super) struct Patience {
    /// An engine that takes longer on one case has hung, which is a finding [default: 15]
    #[arg(long, value_name = "S", value_parser = input::seconds)]
    patience: Option<Duration>,
}

/// Fails before a run if the folder that the user named cannot be made. If it only cannot be written
/// to, its cases are still worth replaying, and a finding is printed as well as saved.
pub(super) fn check_folder(folder: &Path) -> Result<()> {
    match Store::new(folder).check_writable() {
        Err(error) if folder.is_dir() || folder == Path::new(DEFAULT_FOLDER) => {
            note!("warning: {:#}; a finding will only be printed", anyhow::Error::from(error));
            Ok(())
        }
        checked => Ok(checked?),
    }
}

/// A runner that saves in this folder, and that Ctrl-C stops.
pub(super) fn runner(folder: &Path, Patience { patience }: Patience) -> Result<Runner<'static>> {
    check_folder(folder)?;
    let stop = Some(interrupt::catch().clone());
    let pool = Pool { patience: patience.unwrap_or(PATIENCE), stop, ..Pool::default() };
    Ok(Runner { pool, store: Some(Store::new(folder)), ..Runner::default() })
}

/// A finding as text that `solve` reads, and the command that replays it.
pub(super) fn describe(finding: &Finding) -> String {
    // Whoever edits a solver must not be sent to an installed program, which lacks the edit.
    let is_run_by_cargo = env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == "gridproof");
    let program = if is_run_by_cargo { "cargo run --" } else { "gridproof" };
    let replay = |file: &PathBuf| {
        format!("\nReplay: {program} replay {} {}", finding.puzzle, shell_path(file))
    };
    format!("\n{finding}{}", finding.file.as_ref().map(replay).unwrap_or_default())
}
