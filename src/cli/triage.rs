//! `gridproof triage`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::findings::{self, Patience};
use super::input;
use crate::engine::Conclusion;
use crate::targets::{self, TARGETS, Target};
use crate::text;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridproof triage fuzz/artifacts/*/*

In a checkout, write `cargo run --` for `gridproof`, so that the code is the one that crashed.
It exits 1 for findings, and 3 if any file did not reproduce.")]
pub(super) struct Args {
    /// Crash files, each in a folder that is named after its target
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The target that crashed, for files that have been moved
    #[arg(long, value_name = "NAME", value_parser = target_parser())]
    target: Option<Target>,
    /// Where the shrunk cases are saved
    #[arg(long, value_name = "DIR", default_value = "tests/regressions")]
    findings: PathBuf,
    #[command(flatten)]
    patience: Patience,
}

fn target_parser() -> impl TypedValueParser<Value = Target> {
    let names = PossibleValuesParser::new(TARGETS.map(|target| target.name));
    names.try_map(|name| targets::find(&name).context("there is no such target"))
}

/// Returns the fuzz target that the parent folder of `path` is named after, if any. `cargo fuzz` saves crashes
/// in `fuzz/artifacts/TARGET/`.
pub(super) fn target_of(path: &Path) -> Option<Target> {
    targets::find(std::path::absolute(path).ok()?.parent()?.file_name()?.to_str()?)
}

pub(super) fn run(args: &Args) -> Result<Conclusion> {
    let read = |path: &PathBuf| {
        let (name, bytes) = input::open(path, text::read_bytes)?;
        let target = args.target.or_else(|| target_of(path)).with_context(|| {
            format!("{name} is not in a folder that is named after a target; give --target")
        })?;
        Ok((name, target, bytes))
    };
    let crashes: Vec<(String, Target, Vec<u8>)> =
        args.files.iter().map(read).collect::<Result<_>>()?;
    let (runner, mut missed) = (findings::runner(&args.findings, args.patience)?, 0);
    let mut crashes = crashes.into_iter();
    for (name, target, bytes) in &mut crashes {
        let report = (target.reproduce)(&runner, bytes);
        match &report.finding {
            Some(finding) => say!("{name}: reproduced\n{}\n", findings::describe(finding)),
            None if report.stopped => return Ok(Conclusion::Inconclusive),
            None => {
                say!("{name}: DOES NOT REPRODUCE as a crash of {}", target.name);
                missed += 1;
            }
        }
        if report.has_hung() {
            break;
        }
    }
    if crashes.len() > 0 {
        note!("{} more files were not tried. Mend the hang, and run this again", crashes.len());
    }
    if missed == 0 {
        return Ok(Conclusion::Failed);
    }
    note!(
        "error: {missed} of {} files did not reproduce. Unless their fault is mended, this program \
         is not the code that crashed; in the checkout, run `cargo run -- triage FILE`",
        args.files.len()
    );
    Ok(Conclusion::Inconclusive)
}
