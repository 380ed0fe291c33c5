//! `gridproof generate`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::puzzles::PuzzleName;
use crate::energy::{self, Limits};
use crate::engine::Conclusion;
use crate::engine::fresh_seed;
use crate::judge::samples;
use crate::klingon::{self, Letters};
use crate::shape;

#[derive(clap::Args)]
#[command(
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    disable_help_subcommand = true
)]
#[command(after_help = "Examples:
  gridproof generate energy --seed 1 --rows 6 --cols 20 | gridproof show energy
  gridproof generate klingon --seed 1 --values 40 | gridproof solve klingon
  gridproof generate custom --samples samples > draft.py")]
pub(super) struct Args {
    #[command(subcommand)]
    other: Option<CustomCommand>,
    /// Which puzzle to make a case of
    #[arg(required = true)]
    puzzle: Option<PuzzleName>,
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

#[derive(clap::Subcommand)]
enum CustomCommand {
    /// Draft a generator in Python for any other problem, for you to correct and give to `stress custom`
    Custom {
        /// A folder of the statement's sample inputs, each named NAME.in
        #[arg(long, value_name = "DIR")]
        samples: PathBuf,
    },
}

pub(super) fn run(args: &Args) -> Result<Conclusion> {
    match (&args.other, args.puzzle) {
        (Some(CustomCommand::Custom { samples }), _) => print_draft(samples)?,
        (None, puzzle) => print_case(puzzle.context("name a puzzle")?, args)?,
    }
    Ok(Conclusion::Passed)
}

fn print_draft(folder: &Path) -> Result<()> {
    let samples = samples::read(folder)?;
    let inputs: Vec<&[u8]> = samples.iter().map(|sample| &sample.input[..]).collect();
    let draft = shape::draft(&inputs).with_context(|| {
        format!("the inputs in {} have no shape in common that can be drafted", folder.display())
    })?;
    say!("{}", draft.trim_end());
    Ok(())
}

fn print_case(puzzle: PuzzleName, args: &Args) -> Result<()> {
    let Args { rows, cols, .. } = *args;
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let limits = if args.large { Limits::Large } else { Limits::Contest };
    let case = match (puzzle, args.values) {
        (PuzzleName::Energy, Some(_)) => bail!("--values is for klingon and letters"),
        (PuzzleName::Energy, None) => energy::random(seed, rows, cols, limits)?.to_string(),
        (PuzzleName::Klingon, values) => {
            klingon::random(seed, rows, cols, values.unwrap_or(25))?.to_string()
        }
        (PuzzleName::Letters, Some(values @ 27..)) => {
            bail!("--values is {values}, but must be from 1 to 26")
        }
        (PuzzleName::Letters, values) => {
            Letters::random(seed, rows, cols, values.unwrap_or(26))?.to_string()
        }
    };
    if args.seed.is_none() {
        note!("seed {seed}");
    }
    say!("{case}");
    Ok(())
}
