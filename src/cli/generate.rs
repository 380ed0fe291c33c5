//! `gridproof generate`.

use anyhow::Result;

use super::puzzles::Name;
use super::{Status, input};
use crate::energy::{self, Limits};

/// Print a random case
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridproof generate energy --seed 1 --rows 6 --cols 20 | gridproof show energy")]
pub(super) struct Args {
    /// Which puzzle to make a case of
    puzzle: Name,
    /// The same seed gives the same case [default: a fresh one, shown on stderr]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The count of rows
    #[arg(long, value_name = "R", default_value_t = 8)]
    rows: usize,
    /// The count of columns
    #[arg(long, value_name = "C", default_value_t = 8)]
    cols: usize,
    /// Energy: allow 20,000 a side
    #[arg(long)]
    large: bool,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    let Args { rows, cols, .. } = *args;
    let seed = input::seed(args.seed);
    let limits = if args.large { Limits::Large } else { Limits::Contest };
    let case = match args.puzzle {
        Name::Energy => energy::random(seed, rows, cols, limits)?.to_string(),
    };
    if args.seed.is_none() {
        note!("seed {seed}");
    }
    say!("{case}");
    Ok(Status::Fine)
}
