//! `gridproof check`.

mod json;
mod junit;
mod results;
mod saved;
mod tables;

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::Result;

use self::results::Results;
use super::findings::{self, DEFAULT_FOLDER, Patience};
use super::output::progress_bar;
use super::puzzles::games_of;
use super::status::Status;
use super::{input, interrupt};
use crate::bench::store::Named;
use crate::bench::strength::{self, Trial};
use crate::bench::{Campaign, Oracle, Report};
use crate::energy::Energy;
use crate::klingon::game::Game;
use crate::klingon::{Klingon, Letters};
use crate::puzzle::{Depth, Puzzle};
use crate::targets::parsers::Parsers;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridproof check
  gridproof check --seed 7 --seconds 60
  gridproof check --strength --junit report.xml")]
pub(super) struct Args {
    /// Decides the generated cases [default: a fresh one, shown at the start]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The time for generated cases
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
    /// Print one JSON object instead of tables
    #[arg(long)]
    json: bool,
    /// Also write a JUnit report, which replaces an earlier one
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

/// One puzzle's part in a check.
trait Part {
    fn name(&self) -> &'static str;
    /// How many generated stages it has, each of which gets an even share of the time.
    fn stages(&self) -> u32;
    fn check(&self, campaign: &Campaign, progress: &dyn Fn()) -> Report;
    fn measure(&self, campaign: &Campaign, progress: &dyn Fn()) -> Vec<Trial>;
}

/// A puzzle, with its saved cases read.
struct Loaded<P: Puzzle> {
    saved: Vec<Named<P::Case>>,
    generates: bool,
}

impl<P: Puzzle> Loaded<P> {
    fn new(campaign: &Campaign) -> Result<Self> {
        let saved = campaign.saved_cases::<P>(saved::built_in(P::NAME))?;
        input::tell_remarks(&saved);
        Ok(Self { saved, generates: true })
    }
}

impl<P: Puzzle> Part for Loaded<P> {
    fn name(&self) -> &'static str {
        P::NAME
    }

    fn stages(&self) -> u32 {
        if self.generates { P::SCALES.len() as u32 } else { 0 }
    }

    fn check(&self, campaign: &Campaign, progress: &dyn Fn()) -> Report {
        campaign.run_on(&Oracle::<P>::default(), self.saved.clone(), progress)
    }

    fn measure(&self, campaign: &Campaign, progress: &dyn Fn()) -> Vec<Trial> {
        strength::measure_in::<P>(campaign, progress)
    }
}

pub(super) fn run(args: &Args) -> Result<Status> {
    args.junit.as_deref().map(junit::check_destination).transpose()?;
    let mut campaign = findings::campaign(&args.findings, args.patience)?;
    campaign.seed = input::seed(args.seed);
    campaign.depth = if args.exhaustive { Depth::Full } else { Depth::Quick };
    campaign.regressions.push(saved::FOLDER.into());
    let parts = load(&campaign)?;
    if let Err(error) = tempfile::tempfile() {
        note!("warning: no proof will be checked, since there can be no temporary file: {error}");
    }
    note!("seed {}", campaign.seed);

    let results = examine(args, &campaign, &parts);
    say!("{}", if args.json { json::text(&results) } else { tables::text(&results) });
    args.junit.as_deref().map(|path| junit::write(path, &results)).transpose()?;
    Ok(results.outcome().into())
}

/// Every file is read before any case is run, so that a bad one costs no work.
fn load(campaign: &Campaign) -> Result<Vec<Box<dyn Part>>> {
    let (klingon, mut game) = (Loaded::<Klingon>::new(campaign)?, Loaded::<Game>::new(campaign)?);
    let mut games = games_of(&klingon.saved);
    let judgeable = move || {
        games.retain(|game| Game::naive(&game.sample.case).is_some());
        games
    };
    let games = campaign.with_runner(|runner| runner.finish("naive", judgeable));
    game.saved.extend(games.map_err(|breakdown| breakdown.fault)?);
    Ok(vec![
        Box::new(Loaded::<Energy>::new(campaign)?),
        Box::new(klingon),
        Box::new(Loaded::<Letters>::new(campaign)?),
        Box::new(game),
        // Random bytes tell little of a parser without a fuzzer to steer them.
        Box::new(Loaded { generates: false, ..Loaded::<Parsers>::new(campaign)? }),
    ])
}

fn examine(args: &Args, campaign: &Campaign, parts: &[Box<dyn Part>]) -> Results {
    let stages: u32 = parts.iter().map(|part| part.stages()).sum();
    let share = |part: &dyn Part| Campaign {
        time: args.seconds / stages * part.stages(),
        ..campaign.clone()
    };
    let (bar, is_stopped) = (progress_bar(args.seconds), || interrupt::catch().load(Relaxed));
    let mut reports: Vec<Report> = Vec::new();
    for part in parts.iter().take_while(|_| !is_stopped()) {
        bar.set_message(part.name());
        reports.push(part.check(&share(&**part), &|| bar.inc(1)));
        if reports.iter().any(Report::has_hung) {
            // The next puzzle might well wait for the same code.
            break;
        }
    }
    // Planted bugs are judged by the engines, so they mean nothing while one of those is wrong.
    let are_engines_sound = reports.iter().all(|report| report.finding.is_none());
    let measure = |part: &dyn Part| {
        bar.set_message(format!("{}: planted bugs", part.name()));
        part.measure(&share(part), &|| bar.inc(1))
    };
    let hunted = parts.iter().filter(|_| are_engines_sound);
    let trials = args.strength.then(|| hunted.flat_map(|part| measure(&**part)).collect());
    Results { seed: campaign.seed, reports, trials, stopped: is_stopped() }
}
