//! The flags of `stress`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use crate::cli::findings::DEFAULT_FOLDER;
use crate::cli::form::Form;
use crate::cli::input;
use crate::cli::puzzles::Name;

#[derive(clap::Args)]
#[command(
    override_usage = "gridproof stress <PUZZLE> [OPTIONS] <SOURCE | -- COMMAND...>",
    after_help = "Examples:
  gridproof stress energy mine.cpp
  gridproof stress letters --seconds 30 -- node mine.js
  gridproof stress energy mine.cpp --slowest --seconds 60

The limits guard against accidents. They are no sandbox: run only code that you trust."
)]
pub(crate) struct Args {
    /// Which puzzle the solver is for
    pub(super) puzzle: Name,
    /// A C++, C, Rust, Python or Java file
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    pub(super) source: Option<PathBuf>,
    /// A program and its arguments, in place of a source file
    #[arg(last = true)]
    pub(super) command: Vec<OsString>,
    /// Decides the generated cases [default: a fresh one, shown at the start]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// The time for generated cases
    #[arg(long, value_name = "S", default_value = "10", value_parser = input::seconds)]
    pub(super) seconds: Duration,
    /// Wall-clock seconds for one run [default: the puzzle's, 2]
    #[arg(long, value_name = "S", value_parser = input::seconds)]
    pub(super) time_limit: Option<Duration>,
    /// Resident memory for one run [default: the puzzle's, 256]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(8..=1_000_000))]
    pub(super) memory_limit: Option<u64>,
    /// Leave out larger cases, for a solver that is only meant to be right
    #[arg(long, value_name = "N", conflicts_with = "case", value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) max_cells: Option<u32>,
    /// Run the cases in this file, and no others
    #[arg(long, value_name = "FILE", conflicts_with = "slowest")]
    pub(super) case: Option<PathBuf>,
    #[command(flatten)]
    pub(super) form: Form,
    /// Search for the case that takes the solver longest
    #[arg(long)]
    pub(super) slowest: bool,
    /// Where failures are saved, and tried first from
    #[arg(long, value_name = "DIR", default_value = DEFAULT_FOLDER)]
    pub(super) findings: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    pub(super) json: bool,
}
