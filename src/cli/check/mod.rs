//! `gridproof check`, which compares every fast solver with its naive twin.
//!
//! Read this file first, then `parts` (what is run for each puzzle) and `machine` (the count of workers, and
//! the clock). `tables`, `json` and `junit` each write the results in one format.

mod json;
mod junit;
mod machine;
mod parts;
mod tables;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};

use self::parts::CheckPart;
use super::findings::{self, DEFAULT_FOLDER, Patience};
use super::input;
use super::output::progress_bar;
use super::puzzles::CaseKind;
use crate::engine::{Conclusion, Finding, Report};
use crate::engine::{Runner, fresh_seed};
use crate::puzzle::Depth;
use crate::puzzle::campaign::StagePlan;
use crate::puzzle::strength::Trial;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridproof check
  gridproof check klingon --seed 7 --seconds 60
  gridproof check --strength --junit report.xml")]
pub(super) struct Args {
    /// The puzzles that get all the time [default: every one]
    #[arg(value_name = "PUZZLE")]
    puzzles: Vec<CaseKind>,
    /// Decides the generated cases [default: a fresh one, shown at the start]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The processor time on each core for generated cases
    #[arg(long, value_name = "S", default_value = "9", value_parser = input::seconds)]
    seconds: Duration,
    /// Also hunt the planted bugs, and fail if one survives; it takes minutes
    #[arg(long)]
    strength: bool,
    /// Try every board of up to 12 cells and every city of up to 9, which takes minutes
    #[arg(long)]
    exhaustive: bool,
    /// Where failures are saved, and replayed from
    #[arg(long, value_name = "DIR", default_value = DEFAULT_FOLDER)]
    findings: PathBuf,
    #[command(flatten)]
    patience: Patience,
    /// Also count the cases by their shape and their answer
    #[arg(long)]
    shapes: bool,
    /// Print one JSON object instead of tables
    #[arg(long)]
    json: bool,
    /// Also write a JUnit report, which replaces an earlier one
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<Conclusion> {
    let Some(report) = &args.junit else { return check(args) };
    junit::write_unfinished(report, "the check did not come to its end")?;
    // On an error, put its message in the JUnit report. If that write fails, the report above still shows an
    // error.
    check(args).inspect_err(|error| _ = junit::write_unfinished(report, &format!("{error:#}")))
}

/// Handles a `check` command line that clap has rejected. If it names an existing report with `--junit`, that
/// report is replaced by one with `error`, so that its old results cannot pass for this run's.
pub(super) fn report_bad_usage(error: &clap::Error) {
    let words: Vec<OsString> = std::env::args_os().skip(1).collect();
    let report = words.iter().enumerate().find_map(|(index, word)| match word.to_str()? {
        "--junit" => words.get(index + 1).map(Path::new),
        word => word.strip_prefix("--junit=").map(Path::new),
    });
    if let Some(report) = report.filter(|report| words.contains(&"check".into()) && report.exists())
    {
        _ = junit::write_unfinished(report, &error.to_string());
    }
}

fn check(args: &Args) -> Result<Conclusion> {
    let is_part = |it: &CaseKind| {
        matches!(it, CaseKind::Walls | CaseKind::Sat | CaseKind::Lrat | CaseKind::Parser)
    };
    let has_bugs = args.puzzles.is_empty() || !args.puzzles.iter().all(is_part);
    ensure!(has_bugs || !args.strength, "walls, sat, lrat and parser have no planted bugs");
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let workers = machine::workers()?;
    let mut runner = Runner { seed, ..findings::runner(&args.findings, args.patience)? };
    runner.pool.threads = workers;
    let depth = if args.exhaustive { Depth::Full } else { Depth::Quick };
    let plan =
        StagePlan { seed, depth, time: args.seconds, clock: machine::processor_clock(workers) };
    let parts = parts::load(&runner, &args.puzzles, &plan)?;
    note!("seed {seed}");

    let results = examine(args, runner, parts);
    say!("{}", if args.json { json::text(&results) } else { tables::text(&results, args.shapes) });
    args.junit.as_deref().map(|path| junit::write(path, &results)).transpose()?;
    Ok(results.outcome())
}

fn examine(args: &Args, runner: Runner<'_>, mut parts: Vec<CheckPart>) -> Results {
    let bar = progress_bar(args.seconds);
    let runner = Runner { progress: &|| bar.inc(1), ..runner };
    let no_temporary_file = tempfile::tempfile().err();
    let reports = go_round(&runner, &mut parts, &|name| bar.set_message(name));
    // Skip the planted bugs after a stop or a finding. The real engines judge them, so the hunts mean nothing
    // while an engine is wrong.
    parts.retain(|_| !runner.pool.is_stopped() && reports.iter().all(|it| it.finding.is_none()));
    let trials = parts.into_iter().flat_map(|CheckPart { name, measure, .. }| {
        bar.set_message(format!("{name}: planted bugs"));
        measure(&runner)
    });
    let trials = args.strength.then(|| trials.collect());
    Results {
        seed: runner.seed,
        reports,
        trials,
        stopped: runner.pool.is_stopped(),
        no_temporary_file,
    }
}

/// Runs every puzzle's first round, then every puzzle's second, and so on, until all the rounds of `parts` are done,
/// one has a finding or the run is stopped. Calls `on_round` with the puzzle's name before each round. Returns one
/// report for each puzzle that ran.
fn go_round(
    runner: &Runner<'_>,
    parts: &mut [CheckPart],
    on_round: &dyn Fn(&'static str),
) -> Vec<Report> {
    let mut reports: Vec<Report> = Vec::new();
    while parts.iter().any(|part| !part.rounds.is_empty()) {
        for (index, part) in parts.iter_mut().enumerate() {
            if runner.pool.is_stopped() || reports.iter().any(|it| it.finding.is_some()) {
                return reports;
            }
            let Some(round) = part.rounds.pop_front() else { continue };
            on_round(part.name);
            match reports.get_mut(index) {
                Some(report) => report.add_round(round(runner)),
                None => reports.push(round(runner)),
            }
        }
    }
    reports
}

/// All that a check has found.
struct Results {
    seed: u64,
    reports: Vec<Report>,
    /// The results of hunting each planted bug, or `None` without `--strength`.
    trials: Option<Vec<Trial>>,
    stopped: bool,
    /// The error from creating a temporary file, if that failed. Proofs need one, so they then go unchecked.
    no_temporary_file: Option<std::io::Error>,
}

/// Returns why a planted bug fails `--strength`: the puzzle's own generator did not catch it, or another fault
/// ended one of its hunts. Returns `None` if neither happened.
fn shortfall(Trial { aimed, uniform, .. }: &Trial) -> Option<String> {
    match aimed.spoiled.as_ref().or(uniform.spoiled.as_ref()) {
        Some(finding) => Some(format!("its hunt was spoiled by another fault\n{}", finding.text)),
        None => aimed.catch.is_none().then(|| "it survived".to_owned()),
    }
}

impl Results {
    fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.reports.iter().filter_map(|report| report.finding.as_ref())
    }

    fn cases(&self) -> u64 {
        self.reports.iter().map(|report| report.total().compared).sum()
    }

    /// Returns a sentence for each thing that should have been tested and was not. Any such gap keeps the check
    /// from passing.
    fn gaps(&self) -> Vec<String> {
        let unproven = self.no_temporary_file.iter().map(|error| {
            format!("no proof was checked, since there can be no temporary file: {error}")
        });
        // A finding ends the check early, and may leave a stage whose only cases were over budget. So the
        // stages' gaps are not reported then.
        if self.findings().next().is_some() {
            return unproven.collect();
        }
        if self.stopped {
            return unproven.chain(["the run was stopped before its end".to_owned()]).collect();
        }
        let of = |report: &Report| {
            let puzzle = report.puzzle;
            report.gaps().into_iter().map(move |gap| format!("{puzzle}: {gap}"))
        };
        unproven.chain(self.reports.iter().flat_map(of)).collect()
    }

    fn outcome(&self) -> Conclusion {
        let is_weak = self.trials.iter().flatten().any(|trial| shortfall(trial).is_some());
        let outcomes = self.reports.iter().map(Report::outcome);
        let gap = (!self.gaps().is_empty()).then_some(Conclusion::Inconclusive);
        outcomes
            .chain(gap)
            .chain(is_weak.then_some(Conclusion::Failed))
            .max()
            .expect("a puzzle has run, or it was stopped first")
    }
}
