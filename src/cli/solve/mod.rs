//! `gridproof solve`, which prints the answer to each case.
//!
//! Read `energy` and `klingon`, which have each puzzle's flags and output. Then `certify` has `--certify` for
//! cities, and `folder` has the folder of `--proof`.

mod certify;
mod energy;
mod folder;
mod klingon;

use anyhow::Result;
use clap::{Subcommand, ValueEnum};

use crate::engine::Conclusion;
use crate::klingon::{Klingon, Letters};

#[derive(Subcommand)]
#[command(defer = true)]
pub(super) enum PuzzleCommand {
    /// Say whether the target can be reached
    Energy(energy::Args),
    /// Find a longest walk that repeats no value, and prove it
    #[command(after_help = "Examples:
  gridproof solve klingon --example classic --start 0,0
  gridproof solve klingon --example gap --certify --proof gap-proof
  gridproof generate klingon --rows 30 --cols 30 --values 200 > city.txt
  gridproof solve klingon city.txt --watch --time-limit 1")]
    Klingon(klingon::Args),
    /// Find a longest walk from the top left cell that repeats no letter
    #[command(after_help = "Examples:
  printf '2 3\\nABA\\nCDB\\n' | gridproof solve letters")]
    Letters(klingon::Args),
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum SolverChoice {
    /// The optimised solver
    Fast,
    /// The rules, transcribed; it stops at a fixed budget
    Naive,
}

pub(super) fn run(puzzle: &PuzzleCommand) -> Result<Conclusion> {
    match puzzle {
        PuzzleCommand::Energy(args) => energy::run(args),
        PuzzleCommand::Klingon(args) => klingon::run::<Klingon>(args),
        PuzzleCommand::Letters(args) => klingon::run::<Letters>(args),
    }
}
