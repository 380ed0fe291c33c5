//! `gridproof solve`.

mod energy;

use anyhow::Result;
use clap::{Subcommand, ValueEnum};

use super::Status;

/// Print the answer to each case
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridproof solve energy cases.txt")]
pub(super) struct Args {
    #[command(subcommand)]
    puzzle: Puzzle,
}

#[derive(Subcommand)]
enum Puzzle {
    Energy(energy::Args),
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Solver {
    /// The optimised solver
    Fast,
    /// The rules, transcribed; it stops at a fixed budget
    Naive,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    match &args.puzzle {
        Puzzle::Energy(args) => energy::run(args),
    }
}
