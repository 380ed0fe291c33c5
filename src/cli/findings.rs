//! The folder in which findings (failing cases) are saved, and how a finding is printed.

use std::env;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::output::shell_path;
use super::{input, interrupt};
pub(super) use crate::engine::store::DEFAULT_FOLDER;
use crate::engine::{Finding, PATIENCE, Pool, Runner, Store};

// The `--patience` flag, shared by every command that runs our own engines.
#[derive(clap::Args, Clone, Copy)]
pub(super) struct Patience {
    /// An engine that takes longer on one case has hung, which is a finding [default: 15]
    #[arg(long, value_name = "S", value_parser = input::seconds)]
    patience: Option<Duration>,
}

/// Checks, before a run, that findings can be saved in `folder`.
///
/// It is an error if the user named a folder that cannot be created. If `folder` exists but is not writable, or
/// is the default one, this only warns: the cases in it are still worth replaying, and a finding is printed
/// even if it cannot be saved.
pub(super) fn check_folder(folder: &Path) -> Result<()> {
    match Store::new(folder).check_writable() {
        Err(error) if folder.is_dir() || folder == Path::new(DEFAULT_FOLDER) => {
            note!("warning: {:#}; a finding will only be printed", anyhow::Error::from(error));
            Ok(())
        }
        checked => Ok(checked?),
    }
}

/// Returns a runner that saves findings in `folder`, that Ctrl-C stops, and that reports a hang when an engine
/// takes longer than `patience` on one case.
pub(super) fn runner(folder: &Path, Patience { patience }: Patience) -> Result<Runner<'static>> {
    check_folder(folder)?;
    let stop = Some(interrupt::catch().clone());
    let pool = Pool { patience: patience.unwrap_or(PATIENCE), stop, ..Pool::default() };
    Ok(Runner { pool, store: Some(Store::new(folder)), ..Runner::default() })
}

/// Formats `finding` as text that `solve` can read. If it was saved, the command that replays it follows.
pub(super) fn describe(finding: &Finding) -> String {
    // Under `cargo run`, suggest `cargo run` again: an installed `gridproof` would lack the user's edits.
    let is_run_by_cargo = env::var_os("CARGO_PKG_NAME").is_some_and(|name| name == "gridproof");
    let program = if is_run_by_cargo { "cargo run --" } else { "gridproof" };
    let replay = |file: &PathBuf| {
        format!("\nReplay: {program} replay {} {}", finding.puzzle, shell_path(file))
    };
    format!("\n{finding}{}", finding.file.as_ref().map(replay).unwrap_or_default())
}
