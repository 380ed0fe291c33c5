//! What `check` runs for each puzzle.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use clap::ValueEnum;

use crate::cli::input;
use crate::cli::puzzles::{CaseKind, games_of};
use crate::energy::{Energy, Walls};
use crate::engine::store::{self, SavedFile};
use crate::engine::{self, Report, Runner, Store};
use crate::klingon::game::Game;
use crate::klingon::{Case, Klingon, Letters, Lrat, Sat};
use crate::puzzle::Puzzle;
use crate::puzzle::campaign::StagePlan;
use crate::puzzle::oracle::Oracle;
use crate::puzzle::samples::chosen;
use crate::puzzle::saved::{self, SavedCases};
use crate::puzzle::strength::{self, Trial};
use crate::targets::parsers::{self, Parsers};

/// Where a checkout keeps its regressions.
const REGRESSIONS: &str = "tests/regressions";
/// The name and bytes of each file that was in `tests/regressions` when this program was built.
const BUILT_IN: &[(&str, &[u8])] = &include!(concat!(env!("OUT_DIR"), "/regressions.rs"));

/// The work that `check` does for one puzzle.
pub(super) struct CheckPart {
    pub name: &'static str,
    /// The rounds that are still to run, in order. Each is a closure that runs some of the puzzle's stages.
    pub rounds: VecDeque<Box<Round>>,
    /// A closure that hunts each of the puzzle's planted bugs, for `--strength`.
    pub measure: Box<MeasureStrength>,
}

/// A closure that runs one batch of a puzzle's stages, and returns their report.
type Round = dyn FnOnce(&Runner<'_>) -> Report;
/// A closure that hunts a puzzle's planted bugs, and returns one `Trial` for each.
type MeasureStrength = dyn Fn(&Runner<'_>) -> Vec<Trial>;

/// Returns the weight of `puzzle` when `--seconds` is divided among the puzzles.
///
/// Letters gets little because it has the engines of Klingon Paths, on fewer kinds of city. The game's solver
/// and the LRAT checker are small. The parsers get none, since random bytes tell little of a parser without a
/// fuzzer to steer them.
fn share(puzzle: CaseKind) -> u32 {
    match puzzle {
        CaseKind::Energy => 11,
        CaseKind::Klingon => 16,
        CaseKind::Letters => 2,
        CaseKind::Game => 4,
        CaseKind::Walls => 1,
        CaseKind::Sat => 4,
        CaseKind::Lrat => 1,
        CaseKind::Parser => 0,
    }
}

/// Prepares the work for each puzzle in `named`, or for every puzzle if `named` is empty. The time of `plan` is
/// divided among them by `share`.
///
/// Every file is read before any case is run, so that a bad one costs no work.
pub(super) fn load(
    runner: &Runner<'_>,
    named: &[CaseKind],
    plan: &StagePlan,
) -> Result<Vec<CheckPart>> {
    let mut puzzles = CaseKind::value_variants().to_vec();
    puzzles.retain(|puzzle| named.is_empty() || named.contains(puzzle));
    let shares: u32 = puzzles.iter().copied().map(share).sum();
    let load = |puzzle: CaseKind| {
        let plan = StagePlan { time: plan.time * share(puzzle) / shares.max(1), ..plan.clone() };
        Ok(match puzzle {
            CaseKind::Energy => part::<Energy>(saved::<Energy>(runner)?, plan),
            CaseKind::Klingon => part::<Klingon>(saved::<Klingon>(runner)?, plan),
            CaseKind::Letters => part::<Letters>(saved::<Letters>(runner)?, plan),
            CaseKind::Game => part::<Game>(saved_games(runner)?, plan),
            CaseKind::Walls => part::<Walls>(saved::<Walls>(runner)?, plan),
            CaseKind::Sat => part::<Sat>(saved::<Sat>(runner)?, plan),
            CaseKind::Lrat => part::<Lrat>(saved::<Lrat>(runner)?, plan),
            CaseKind::Parser => parser_part(runner)?,
        })
    };
    puzzles.into_iter().map(load).collect()
}

fn part<P: Puzzle>(saved: SavedCases<P::Case>, plan: StagePlan) -> CheckPart {
    let round = |stages| -> Box<Round> {
        Box::new(|runner| Oracle::<P>::default().try_stages(runner, stages))
    };
    CheckPart {
        name: P::NAME,
        rounds: plan.rounds(saved).into_iter().map(round).collect(),
        measure: Box::new(move |runner| strength::measure_in::<P>(runner, plan.time)),
    }
}

fn parser_part(runner: &Runner<'_>) -> Result<CheckPart> {
    let saved = saved::load(&runner.pool, files(runner, parsers::NAME)?, parsers::read)?;
    let round: Box<Round> = Box::new(|runner| {
        let Ok(outcome) =
            runner.run(&Arc::new(Parsers), vec![chosen("regressions", saved.samples)]);
        outcome.report
    });
    Ok(CheckPart { name: parsers::NAME, rounds: [round].into(), measure: Box::new(|_| Vec::new()) })
}

/// Loads the saved cases for the two-player game: its own files, and those saved Klingon Paths cities that the
/// naive game solver can solve.
fn saved_games(runner: &Runner<'_>) -> Result<SavedCases<Case>> {
    let cities = saved::load(&runner.pool, files(runner, Klingon::NAME)?, saved::read::<Klingon>)?;
    let judged =
        games_of(&cities.samples).into_iter().filter(|game| Game::naive(&game.case).is_some());
    let mut games = saved::<Game>(runner)?;
    games
        .samples
        .extend(runner.pool.call(engine::BlamedPart::Naive, || judged.collect::<Vec<_>>())?);
    Ok(games)
}

fn saved<P: Puzzle>(runner: &Runner<'_>) -> Result<SavedCases<P::Case>> {
    let saved = saved::load(&runner.pool, files(runner, P::NAME)?, saved::read::<P>)?;
    saved.remarks.iter().for_each(input::tell_remarks);
    Ok(saved)
}

/// Returns the saved files of `puzzle`: those in `tests/regressions` under the current folder, those in the
/// findings folder, and the regressions that are built into the program.
fn files(runner: &Runner<'_>, puzzle: &str) -> Result<Vec<SavedFile>> {
    let mut files = Store::new(REGRESSIONS).files(puzzle)?;
    if let Some(findings) = &runner.store {
        files.extend(findings.files(puzzle)?);
    }
    for &(name, bytes) in BUILT_IN {
        if store::has_prefix(Path::new(name), puzzle) {
            let path = format!("the built-in {name}").into();
            files.push(SavedFile { path, bytes: bytes.into() });
        }
    }
    Ok(files)
}
