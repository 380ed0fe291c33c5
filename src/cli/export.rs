//! `gridproof export`.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::interrupt;
use super::puzzles::PuzzleName;
use crate::energy::Energy;
use crate::engine::Conclusion;
use crate::judge::export::{ExportFormat, prepare};
use crate::klingon::{Klingon, Letters};
use crate::puzzle::contest::Contest;
use crate::text;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridproof export energy energygame
  gridproof export letters letters-tests --format oj")]
pub(super) struct Args {
    /// energy or letters
    puzzle: PuzzleName,
    /// A new or empty folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The layout
    #[arg(long, value_enum, default_value = "kattis")]
    format: ExportFormat,
}

pub(super) fn run(args: &Args) -> Result<Conclusion> {
    match args.puzzle {
        PuzzleName::Energy => export::<Energy>(args),
        PuzzleName::Klingon => export::<Klingon>(args),
        PuzzleName::Letters => export::<Letters>(args),
    }
}

fn export<P: Contest>(Args { folder, format, .. }: &Args) -> Result<Conclusion> {
    let set = prepare::<P>(folder, *format)?;
    // Up to here nothing has been written, so a signal may end the process. Writing takes only a moment, so
    // from here signals are caught and the folder is finished.
    interrupt::catch_all();
    text::write_folder(folder, &set.files)
        .with_context(|| format!("cannot write {}", folder.display()))?;
    say!(
        "Wrote {} tests to {}. They reject all {} planted bugs that change an answer.",
        set.tests,
        folder.display(),
        set.bugs
    );
    if *format == ExportFormat::Oj {
        let (seconds, megabytes) = (P::TIME_LIMIT.as_secs_f64(), P::MEMORY_MB);
        say!(
            "The format has no place for limits. Run `oj test --tle {seconds} --mle {megabytes}` there."
        );
    }
    Ok(Conclusion::Passed)
}
