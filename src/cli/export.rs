//! `gridproof export`.

use std::path::PathBuf;

use anyhow::Result;

use super::puzzles::Name;
use super::status::Status;
use crate::judge::export::{Format, Summary, export};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridproof export energy energygame
  gridproof export letters letters-tests --format oj")]
pub(super) struct Args {
    /// energy or letters
    puzzle: Name,
    /// A new or empty folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The layout
    #[arg(long, value_enum, default_value = "kattis")]
    format: Format,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    let Summary { tests, bugs } =
        with_puzzle!(args.puzzle, P => export::<P>(&args.folder, args.format))?;
    say!(
        "Wrote {tests} tests to {}. They reject all {bugs} planted bugs that change an answer.",
        args.folder.display()
    );
    Ok(Status::Fine)
}
