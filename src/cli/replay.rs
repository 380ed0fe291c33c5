//! `gridproof replay`.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::input::{self, Named, Source};
use super::output::shell_path;
use super::puzzles::{Front, Name};
use super::status::Status;
use crate::bench::fuzz::Input;
use crate::bench::{Finding, Oracle, Outcome};

use crate::text;

/// Put saved cases through every engine and checker, and save any failure shrunk
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridproof replay energy gridproof-findings/energy-*.txt
  gridproof replay energy --fuzz-bytes --findings tests/regressions fuzz/artifacts/*/crash-*")]
pub(super) struct Args {
    /// Which puzzle the cases are of
    puzzle: Name,
    #[command(flatten)]
    source: Source,
    /// The files are a fuzzer's bytes, not text
    #[arg(long, conflicts_with = "example")]
    fuzz_bytes: bool,
    /// Where failures are saved
    #[arg(long, value_name = "DIR", default_value = "gridproof-findings")]
    findings: PathBuf,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    with_puzzle!(args.puzzle, P => replay::<P>(args))
}

fn replay<P: Front>(args: &Args) -> Result<Status> {
    let cases =
        if args.fuzz_bytes { decode::<P>(&args.source)? } else { args.source.cases::<P>()? };
    let (oracle, mut status) = (Oracle::<P>::default(), Status::Fine);
    for Named { name, sample } in cases {
        status = status.max(match oracle.judge(&sample) {
            Ok(Outcome::Agreed { unfinished: 0, .. }) => {
                say!("{name}: every engine agrees");
                Status::Fine
            }
            Ok(Outcome::Agreed { unfinished, .. }) => {
                say!("{name}: the engines that finished agree; {unfinished} ran out of budget");
                Status::Fine
            }
            Ok(Outcome::OverBudget) => {
                say!("{name}: over budget, so nothing was compared");
                Status::Unproven
            }
            Err(fault) => {
                say!("{name}: FAILED");
                let finding = Finding::shrink(&oracle, sample, fault);
                say!("{}", describe(&finding, save(&finding, &args.findings).as_deref()));
                Status::Finding
            }
        });
    }
    Ok(status)
}

/// A crash file does not say which target it came from, so it is read as each target would.
fn decode<P: Front>(source: &Source) -> Result<Vec<Named<P::Case>>> {
    let mut cases = Vec::new();
    for path in source.paths() {
        let (name, bytes) = input::open(path, text::read_bytes)?;
        let large = format!("{name}, as a large case");
        cases.push(Named { name, sample: Input::<P>::decode(&bytes).0 });
        cases.push(Named { name: large, sample: Input::<P, true>::decode(&bytes).0 });
    }
    Ok(cases)
}

pub(super) fn save(finding: &Finding, folder: &Path) -> Option<PathBuf> {
    warn_unless_saved(finding.save(folder), folder)
}

/// A failure to save a finding is only a warning, since the case is printed as well.
pub(super) fn warn_unless_saved(saved: io::Result<PathBuf>, folder: &Path) -> Option<PathBuf> {
    saved.inspect_err(|error| note!("warning: cannot save in {}: {error}", folder.display())).ok()
}

/// A finding as text that `solve` reads, and the command that replays it.
pub(super) fn describe(finding: &Finding, path: Option<&Path>) -> String {
    let Finding { puzzle, text, size, original_size, .. } = finding;
    let command = |path: &Path| format!("\nReplay: gridproof replay {puzzle} {}", shell_path(path));
    let replay = path.map(command).unwrap_or_default();
    format!("\n{text}\nShrunk from {original_size} cells to {size}.{replay}")
}
