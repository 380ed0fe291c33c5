//! What `check` runs for each puzzle.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use clap::ValueEnum;

use crate::cli::input;
use crate::cli::puzzles::{Benched, games_of};
use crate::energy::{Energy, Walls};
use crate::engine::store::{self, SavedFile};
use crate::engine::{self, Report, Runner, Store};
use crate::klingon::game::Game;
use crate::klingon::{Case, Klingon, Letters, Lrat, Sat};
use crate::puzzle::Puzzle;
use crate::puzzle::campaign::Plan;
use crate::puzzle::oracle::Oracle;
use crate::puzzle::samples::chosen;
use crate::puzzle::saved::{self, SavedCases};
use crate::puzzle::strength::{self, Trial};
use crate::targets::parsers::{self, Parsers};

/// Where a checkout keeps its regressions.
const REGRESSIONS: &str = "tests/regressions";
/// The names and bytes of the files that were there when this program was built.
const BUILT_IN: &[(&str, &[u8])] = &include!(concat!(env!("OUT_DIR"), "/regressions.rs"));

/// One puzzle's part in a check.
pub(super) struct Part {
    pub name: &'static str,
    /// Each runs some of its stages.
    pub rounds: VecDeque<Box<Round>>,
    /// Hunts its planted bugs.
    pub measure: Box<Measure>,
}

type Round = dyn FnOnce(&Runner<'_>) -> Report;
type Measure = dyn Fn(&Runner<'_>) -> Vec<Trial>;

/// A puzzle's claim on the time. Letters has the engines of Klingon Paths, on fewer kinds of city, and the
/// game's solver and the LRAT checker are small. Random bytes tell little of a parser without a fuzzer to steer them.
fn share(puzzle: Benched) -> u32 {
    match puzzle {
        Benched::Energy => 11,
        Benched::Klingon => 16,
        Benched::Letters => 2,
        Benched::Game => 4,
        Benched::Walls => 1,
        Benched::Sat => 4,
        Benched::Lrat => 1,
        Benched::Parser => 0,
    }
}

/// The parts of the named puzzles, or of all if none is. They share the plan's time.
///
/// Every file is read before any case is run, so that a bad one costs no work.
pub(super) fn load(runner: &Runner<'_>, named: &[Benched], plan: &Plan) -> Result<Vec<Part>> {
    let mut puzzles = Benched::value_variants().to_vec();
    puzzles.retain(|puzzle| named.is_empty() || named.contains(puzzle));
    let shares: u32 = puzzles.iter().copied().map(share).sum();
    let load = |puzzle: Benched| {
        let plan = Plan { time: plan.time * share(puzzle) / shares.max(1), ..plan.clone() };
        Ok(match puzzle {
            Benched::Energy => part::<Energy>(saved::<Energy>(runner)?, plan),
            Benched::Klingon => part::<Klingon>(saved::<Klingon>(runner)?, plan),
            Benched::Letters => part::<Letters>(saved::<Letters>(runner)?, plan),
            Benched::Game => part::<Game>(saved_games(runner)?, plan),
            Benched::Walls => part::<Walls>(saved::<Walls>(runner)?, plan),
            Benched::Sat => part::<Sat>(saved::<Sat>(runner)?, plan),
            Benched::Lrat => part::<Lrat>(saved::<Lrat>(runner)?, plan),
            Benched::Parser => parser_part(runner)?,
        })
    };
    puzzles.into_iter().map(load).collect()
}

fn part<P: Puzzle>(saved: SavedCases<P::Case>, plan: Plan) -> Part {
    let round = |stages| -> Box<Round> {
        Box::new(|runner| Oracle::<P>::default().try_stages(runner, stages))
    };
    Part {
        name: P::NAME,
        rounds: plan.rounds(saved).into_iter().map(round).collect(),
        measure: Box::new(move |runner| strength::measure_in::<P>(runner, plan.time)),
    }
}

fn parser_part(runner: &Runner<'_>) -> Result<Part> {
    let saved = saved::load(&runner.pool, files(runner, parsers::NAME)?, parsers::read)?;
    let round: Box<Round> = Box::new(|runner| {
        let Ok(outcome) =
            runner.run(&Arc::new(Parsers), vec![chosen("regressions", saved.samples)]);
        outcome.report
    });
    Ok(Part { name: parsers::NAME, rounds: [round].into(), measure: Box::new(|_| Vec::new()) })
}

/// The game's own files, and the saved cities that its naive solver can judge.
fn saved_games(runner: &Runner<'_>) -> Result<SavedCases<Case>> {
    let cities = saved::load(&runner.pool, files(runner, Klingon::NAME)?, saved::read::<Klingon>)?;
    let judged =
        games_of(&cities.samples).into_iter().filter(|game| Game::naive(&game.case).is_some());
    let mut games = saved::<Game>(runner)?;
    games.samples.extend(runner.pool.call(engine::Part::Naive, || judged.collect::<Vec<_>>())?);
    Ok(games)
}

fn saved<P: Puzzle>(runner: &Runner<'_>) -> Result<SavedCases<P::Case>> {
    let saved = saved::load(&runner.pool, files(runner, P::NAME)?, saved::read::<P>)?;
    saved.remarks.iter().for_each(input::tell_remarks);
    Ok(saved)
}

/// A puzzle's regressions in the checkout, its findings, and its built-in regressions.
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
