//! `gridproof generate`.

use anyhow::{Result, bail};

use super::puzzles::Name;
use crate::energy::{self, Limits};
use crate::engine::Conclusion;
use crate::engine::fresh_seed;
use crate::klingon::{self, Letters};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridproof generate energy --seed 1 --rows 6 --cols 20 | gridproof show energy
  gridproof generate klingon --seed 1 --values 40 | gridproof solve klingon")]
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
    /// Cities: draw from 1 to K, or from the first K letters [default: 25 numbers, 26 letters]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..))]
    values: Option<u32>,
    /// Energy: allow 20,000 a side
    #[arg(long)]
    large: bool,
}

pub(super) fn run(args: &Args) -> Result<Conclusion> {
    let Args { rows, cols, .. } = *args;
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let limits = if args.large { Limits::Large } else { Limits::Contest };
    let case = match (args.puzzle, args.values) {
        (Name::Energy, Some(_)) => bail!("--values is for klingon and letters"),
        (Name::Energy, None) => energy::random(seed, rows, cols, limits)?.to_string(),
        (Name::Klingon, values) => {
            klingon::random(seed, rows, cols, values.unwrap_or(25))?.to_string()
        }
        (Name::Letters, Some(values @ 27..)) => {
            bail!("--values is {values}, but must be from 1 to 26")
        }
        (Name::Letters, values) => {
            Letters::random(seed, rows, cols, values.unwrap_or(26))?.to_string()
        }
    };
    if args.seed.is_none() {
        note!("seed {seed}");
    }
    say!("{case}");
    Ok(Conclusion::Passed)
}
