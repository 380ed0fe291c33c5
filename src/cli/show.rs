//! `gridproof show`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::input::{self, InputArgs};
use super::interrupt;
use super::output::{self, check_folder_of, write_file};
use super::puzzles::{CliPuzzle, PuzzleName};
use crate::energy::Energy;
use crate::engine::Conclusion;
use crate::klingon::{Klingon, Letters};
use crate::render::Figure;
use crate::render::picture::PictureFormat;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridproof show energy --example 2 --solution
  gridproof show klingon --example classic --output puzzle.pdf")]
pub(super) struct Args {
    /// Which puzzle the case is of
    puzzle: PuzzleName,
    #[command(flatten)]
    source: InputArgs,
    /// Mark the route or the longest walk
    #[arg(long)]
    solution: bool,
    /// Stop the search for a walk after this many seconds, and show the longest so far
    #[arg(long, value_name = "S", requires = "solution", value_parser = input::seconds)]
    time_limit: Option<Duration>,
    /// Write a picture to this .svg, .png or .pdf file
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the picture file if it exists
    #[arg(long, requires = "output")]
    force: bool,
}

pub(super) fn run(args: &Args) -> Result<Conclusion> {
    match args.puzzle {
        PuzzleName::Energy => show::<Energy>(args),
        PuzzleName::Klingon => show::<Klingon>(args),
        PuzzleName::Letters => show::<Letters>(args),
    }
}

fn status(figure: &Figure<'_>) -> Conclusion {
    if figure.is_unproven() { Conclusion::Inconclusive } else { Conclusion::Passed }
}

fn show<P: CliPuzzle>(args: &Args) -> Result<Conclusion> {
    if let Some(path) = &args.output {
        return write::<P>(args, path);
    }
    interrupt::each_until_stopped(&args.source.cases::<P>()?, |index, sample| {
        let figure = P::figure(&sample.case, args.solution, args.time_limit);
        let text = output::window().map_or_else(|| figure.text(), |room| figure.text_in(room));
        say!("{}{text}", if index > 0 { "\n" } else { "" });
        Ok(status(&figure))
    })
}

fn write<P: CliPuzzle>(args: &Args, path: &Path) -> Result<Conclusion> {
    let format = PictureFormat::of(path)
        .with_context(|| format!("{} must end in .svg, .png or .pdf", path.display()))?;
    ensure!(args.force || !path.exists(), "{} exists; --force replaces it", path.display());
    check_folder_of(path)?;
    let case = args.source.single::<P>()?;
    let figure = P::figure(&case, args.solution, args.time_limit);
    write_file(path, &figure.picture(format), args.force)?;
    Ok(status(&figure))
}
