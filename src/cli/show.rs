//! `gridproof show`.

use anyhow::Result;

use super::Status;
use super::input::Source;
use super::puzzles::{Front, Name};

/// Draw a case
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridproof show energy --example 2 --solution")]
pub(super) struct Args {
    /// Which puzzle the case is of
    puzzle: Name,
    #[command(flatten)]
    source: Source,
    /// Mark the route or the longest walk
    #[arg(long)]
    solution: bool,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    with_puzzle!(args.puzzle, P => show::<P>(args))
}

fn show<P: Front>(args: &Args) -> Result<Status> {
    let mut status = Status::Fine;
    for (index, named) in args.source.cases::<P>()?.iter().enumerate() {
        let figure = P::figure(&named.sample.case, args.solution);
        say!("{}{}", if index > 0 { "\n" } else { "" }, figure.text());
        if figure.is_unproven() {
            status = Status::Unproven;
        }
    }
    Ok(status)
}
