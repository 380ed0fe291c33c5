//! `gridproof replay`.

use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::findings::{self, DEFAULT_FOLDER, Patience};
use super::input;
use super::puzzles::{CaseKind, games_of};
use super::triage::target_of;
use crate::energy::{Energy, Walls};
use crate::engine::store::{SavedFile, Unreadable};
use crate::engine::{Conclusion, Pool, Report, Runner, Test};
use crate::klingon::game::Game;
use crate::klingon::{Klingon, Letters, Lrat, Sat};
use crate::puzzle::oracle::Oracle;
use crate::puzzle::samples::chosen;
use crate::puzzle::saved::{self, SavedContent};
use crate::puzzle::{Puzzle, Sample};
use crate::targets::parsers::{self, Parsers};
use crate::targets::reproduce::{Reproduce, as_case, as_file};
use crate::text;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridproof replay energy gridproof-findings/energy-*.txt
  gridproof replay klingon --example classic")]
pub(super) struct Args {
    /// Which puzzle the cases are of
    puzzle: CaseKind,
    #[command(flatten)]
    source: input::InputArgs,
    /// The files are a fuzzer's bytes, not text; for a crash that must reproduce, use `triage`
    #[arg(long, conflicts_with = "example")]
    fuzz_bytes: bool,
    /// Where failures are saved
    #[arg(long, value_name = "DIR", default_value = DEFAULT_FOLDER)]
    findings: PathBuf,
    #[command(flatten)]
    patience: Patience,
}

/// A case's name, and a closure that tests the case with a given runner and returns the report.
type NamedReplay = (String, Box<dyn FnOnce(&Runner<'_>) -> Report>);

pub(super) fn run(args: &Args) -> Result<Conclusion> {
    let replays = if args.fuzz_bytes { of_bytes(args)? } else { of_text(args)? };
    let (runner, mut status) =
        (findings::runner(&args.findings, args.patience)?, Conclusion::Passed);
    let (count, mut failures) = (replays.len(), 0);
    for (name, replay) in replays {
        let report = replay(&runner);
        say!("{name}: {}", describe(&report));
        status = status.max(status_of(&report, args.puzzle));
        failures += usize::from(report.finding.is_some());
        if report.has_hung() || report.stopped {
            break;
        }
    }
    // Without a summary, a later case that passes would have the last word.
    if failures > 0 && count > 1 {
        say!("{failures} of {count} replays failed.");
    }
    if args.fuzz_bytes && status != Conclusion::Failed {
        note!(
            "warning: no crash was reproduced. This program may be older than the code that \
             crashed; in the checkout, `cargo run -- triage FILE` is not"
        );
    }
    Ok(status)
}

/// Returns the conclusion for one replayed case. `asked` is the puzzle that the user named.
///
/// This is more lenient than `Report::outcome`, which judges a whole run. With no finding and no stop, the case
/// passes if anything was compared, even if some engine ran out of budget. The game that is also tried on
/// each city, without the user asking, passes even if it was too hard to compare.
fn status_of(report: &Report, asked: CaseKind) -> Conclusion {
    let is_extra = report.puzzle == Game::NAME && !matches!(asked, CaseKind::Game);
    let is_enough =
        report.finding.is_none() && !report.stopped && (is_extra || report.total().compared > 0);
    if is_enough { Conclusion::Passed } else { report.outcome() }
}

fn describe(report: &Report) -> String {
    let counts = report.total();
    match &report.finding {
        Some(finding) => format!("FAILED\n{}", findings::describe(finding)),
        None if counts.partly_compared > 0 => {
            "the engines that finished agree; others ran out of budget".to_owned()
        }
        None if counts.compared > 0 => "every engine agrees".to_owned(),
        None if report.stopped => "stopped, so nothing was compared".to_owned(),
        None => "over budget, so nothing was compared".to_owned(),
    }
}

fn of_text(Args { puzzle, source, .. }: &Args) -> Result<Vec<NamedReplay>> {
    Ok(match puzzle {
        CaseKind::Energy => replays::<Energy>(source.up_to_large().cases::<Energy>()?),
        CaseKind::Letters => replays::<Letters>(source.cases::<Letters>()?),
        // An example's known answer is a walk's length, which says nothing of who wins, so `games_of` drops it.
        CaseKind::Game if source.example.is_some() => {
            replays::<Game>(games_of(&source.cases::<Klingon>()?))
        }
        CaseKind::Game => replays::<Game>(source.cases::<Klingon>()?),
        CaseKind::Klingon => {
            let cities = source.cases::<Klingon>()?;
            let games = replays::<Game>(games_of(&cities));
            replays::<Klingon>(cities).into_iter().chain(games).collect()
        }
        CaseKind::Walls => replays::<Walls>(saved_cases(source, saved::read::<Walls>)?),
        CaseKind::Sat => replays::<Sat>(saved_cases(source, saved::read::<Sat>)?),
        CaseKind::Lrat => replays::<Lrat>(saved_cases(source, saved::read::<Lrat>)?),
        CaseKind::Parser => replays_by(Parsers, saved_cases(source, parsers::read)?),
    })
}

/// Reads the files of `source` with `read`, for a component that is tested alone (walls, sat, lrat or parser).
/// Such cases come only in the format of saved findings, and have no built-in examples.
fn saved_cases<C: Send + 'static>(
    source: &input::InputArgs,
    read: fn(&[u8]) -> Result<SavedContent<C>, Unreadable>,
) -> Result<Vec<Sample<C>>> {
    ensure!(source.example.is_none(), "walls, sat, lrat and parser have no examples");
    let open = |path: &Path| {
        let (name, bytes) = input::open(path, text::read_bytes)?;
        Ok(SavedFile { path: name.into(), bytes })
    };
    let files = source.paths().map(open).collect::<Result<_>>()?;
    Ok(saved::load(&Pool::default(), files, read)?.samples)
}

fn replays<P: Puzzle>(cases: Vec<Sample<P::Case>>) -> Vec<NamedReplay> {
    replays_by(Oracle::<P>::default(), cases)
}

fn replays_by<C: Send + 'static>(
    test: impl Test<Case = Sample<C>, Error = Infallible>,
    cases: Vec<Sample<C>>,
) -> Vec<NamedReplay> {
    let test = Arc::new(test);
    let replay = |case: Sample<C>| -> NamedReplay {
        let (name, test) = (case.name.clone(), Arc::clone(&test));
        let work = move |runner: &Runner<'_>| {
            let Ok(outcome) = runner.run(&test, vec![chosen("replay", [case])]);
            outcome.report
        };
        (name, Box::new(work))
    };
    cases.into_iter().map(replay).collect()
}

fn of_bytes(args: &Args) -> Result<Vec<NamedReplay>> {
    let mut replays: Vec<NamedReplay> = Vec::new();
    for path in args.source.paths() {
        let (name, bytes) = input::open(path, text::read_bytes)?;
        for (reading, reproduce) in readings(args.puzzle, path) {
            let bytes = bytes.clone();
            let work = move |runner: &Runner<'_>| reproduce(runner, bytes);
            replays.push((format!("{name}{reading}"), Box::new(work)));
        }
    }
    Ok(replays)
}

/// Returns the ways to decode the fuzzer's file at `path`, each with a suffix for the case's name in the
/// output. A file in a folder that is named after a fuzz target is decoded as that target does. Any other file
/// is decoded in each of the ways that the targets of `puzzle` use.
fn readings(puzzle: CaseKind, path: &Path) -> Vec<(&'static str, Reproduce)> {
    fn of<P: Puzzle>() -> Vec<(&'static str, Reproduce)> {
        let (small, large) = (as_case::<P, false>, as_case::<P, true>);
        vec![("", small), (", as a large case", large), (", as a file", as_file)]
    }
    match (target_of(path), puzzle) {
        (Some(target), _) => vec![("", target.reproduce)],
        (None, CaseKind::Energy) => of::<Energy>(),
        (None, CaseKind::Letters) => of::<Letters>(),
        (None, CaseKind::Klingon) => {
            [of::<Klingon>(), vec![(", as a game", as_case::<Game, false>)]].concat()
        }
        (None, CaseKind::Game) => vec![("", as_case::<Game, false>)],
        (None, CaseKind::Walls) => vec![("", as_case::<Walls, false>)],
        (None, CaseKind::Sat) => vec![("", as_case::<Sat, false>)],
        (None, CaseKind::Lrat) => vec![("", as_case::<Lrat, false>)],
        (None, CaseKind::Parser) => vec![("", as_file)],
    }
}
