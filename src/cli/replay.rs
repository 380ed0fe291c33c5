//! `gridproof replay`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::findings::{self, DEFAULT_FOLDER, Patience};
use super::input::{self, Source};
use super::puzzles::{Benched, Readable, games_of};
use super::status::Status;
use super::triage::target_of;
use crate::bench::store::Named;
use crate::bench::{Campaign, Conclusion, Oracle, Report};
use crate::energy::Energy;
use crate::klingon::game::Game;
use crate::klingon::{Klingon, Letters};
use crate::puzzle::Puzzle;
use crate::targets::parsers::Parsers;
use crate::targets::reproduce::{Reproduce, as_case, as_file};
use crate::text;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridproof replay energy gridproof-findings/energy-*.txt
  gridproof replay klingon --example classic")]
pub(super) struct Args {
    /// Which puzzle the cases are of
    puzzle: Benched,
    #[command(flatten)]
    source: Source,
    /// The files are a fuzzer's bytes, not text; for a crash that must reproduce, use `triage`
    #[arg(long, conflicts_with = "example")]
    fuzz_bytes: bool,
    /// Where failures are saved
    #[arg(long, value_name = "DIR", default_value = DEFAULT_FOLDER)]
    findings: PathBuf,
    #[command(flatten)]
    patience: Patience,
}

/// A case's name, and the work of replaying it.
type Replay = (String, Box<dyn FnOnce(&Campaign) -> Report>);

pub(super) fn run(args: &Args) -> Result<Status> {
    let replays = if args.fuzz_bytes { of_bytes(args)? } else { of_text(args)? };
    let (campaign, mut status) = (findings::campaign(&args.findings, args.patience)?, Status::Fine);
    for (name, replay) in replays {
        let report = replay(&campaign);
        say!("{name}: {}", describe(&report));
        status = status.max(status_of(&report, args.puzzle));
        if report.has_hung() || report.stopped {
            break;
        }
    }
    if args.fuzz_bytes && status != Status::Finding {
        note!(
            "warning: no crash was reproduced. This program may be older than the code that \
             crashed; in the checkout, `cargo run -- triage FILE` is not"
        );
    }
    Ok(status)
}

/// An engine that is over budget on one case leaves no gap, as it would over a whole run. Nor does a
/// city that is too hard as a game.
fn status_of(report: &Report, asked: Benched) -> Status {
    let is_extra = report.puzzle == Game::NAME && !matches!(asked, Benched::Game);
    match report.outcome() {
        Conclusion::Inconclusive
            if !report.stopped && (is_extra || report.total().compared > 0) =>
        {
            Status::Fine
        }
        outcome => outcome.into(),
    }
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

fn of_text(args: &Args) -> Result<Vec<Replay>> {
    fn read<P: Readable>(source: &Source) -> Result<Vec<Replay>> {
        Ok(replays::<P>(source.cases::<P>()?))
    }
    match args.puzzle {
        Benched::Energy => read::<Energy>(&args.source),
        Benched::Letters => read::<Letters>(&args.source),
        Benched::Game => read::<Game>(&args.source),
        Benched::Parser => read::<Parsers>(&args.source),
        Benched::Klingon => {
            let cities = args.source.cases::<Klingon>()?;
            let games = replays::<Game>(games_of(&cities));
            Ok(replays::<Klingon>(cities).into_iter().chain(games).collect())
        }
    }
}

fn replays<P: Puzzle>(cases: Vec<Named<P::Case>>) -> Vec<Replay> {
    let replay = |case: Named<P::Case>| -> Replay {
        let name = case.name.clone();
        let work = |campaign: &Campaign| {
            let oracle = Oracle::<P>::default();
            campaign.run_stages(&oracle, &|| (), |stages| stages.named("replay", vec![case]))
        };
        (name, Box::new(work))
    };
    cases.into_iter().map(replay).collect()
}

fn of_bytes(args: &Args) -> Result<Vec<Replay>> {
    let mut replays: Vec<Replay> = Vec::new();
    for path in args.source.paths() {
        let (name, bytes) = input::open(path, text::read_bytes)?;
        for (reading, reproduce) in readings(args.puzzle, path) {
            let bytes = bytes.clone();
            let work = move |campaign: &Campaign| reproduce(campaign, bytes);
            replays.push((format!("{name}{reading}"), Box::new(work)));
        }
    }
    Ok(replays)
}

/// A file in a target's folder is read as that target does, and any other as each of the puzzle's.
fn readings(puzzle: Benched, path: &Path) -> Vec<(&'static str, Reproduce)> {
    fn of<P: Puzzle>() -> Vec<(&'static str, Reproduce)> {
        let (small, large) = (as_case::<P, false>, as_case::<P, true>);
        vec![("", small), (", as a large case", large), (", as a file", as_file)]
    }
    match (target_of(path), puzzle) {
        (Some(target), _) => vec![("", target.reproduce)],
        (None, Benched::Energy) => of::<Energy>(),
        (None, Benched::Letters) => of::<Letters>(),
        (None, Benched::Klingon) => {
            [of::<Klingon>(), vec![(", as a game", as_case::<Game, false>)]].concat()
        }
        (None, Benched::Game) => vec![("", as_case::<Game, false>)],
        (None, Benched::Parser) => vec![("", as_file)],
    }
}
