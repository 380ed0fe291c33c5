//! What `check` runs for each puzzle.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use clap::ValueEnum;

use crate::bench::Oracle;
use crate::bench::campaign::Plan;
use crate::bench::runner::{Runner, Source};
use crate::bench::store::{self, SavedFile, format};
use crate::bench::strength::{self, Trial};
use crate::cli::input;
use crate::cli::puzzles::{Benched, games_of};
use crate::energy::Energy;
use crate::klingon::game::Game;
use crate::klingon::{Case, Klingon, Letters};
use crate::puzzle::{Puzzle, Sample};
use crate::targets::parsers;
use crate::text;

/// Where a checkout keeps its regressions.
const REGRESSIONS: &str = "tests/regressions";
/// The names and bytes of the files that were there when this program was built.
const BUILT_IN: &[(&str, &[u8])] = &include!(concat!(env!("OUT_DIR"), "/regressions.rs"));

/// One puzzle's part in a check.
pub(super) struct Part {
    pub name: &'static str,
    pub sources: Vec<Source>,
    /// For each of its generated stages.
    pub stage_time: Duration,
    /// Hunts its planted bugs, with this long for each stage of a round.
    pub measure: fn(&Runner<'_>, Duration) -> Vec<Trial>,
}

/// A puzzle's claim on the time. Letters has the engines of Klingon Paths, on fewer kinds of city, and the
/// game's solver is small. Random bytes tell little of a parser without a fuzzer to steer them.
fn share(puzzle: Benched) -> u32 {
    match puzzle {
        Benched::Energy => 6,
        Benched::Klingon => 9,
        Benched::Letters => 1,
        Benched::Game => 2,
        Benched::Parser => 0,
    }
}

/// The parts of the named puzzles, or of all if none is. They share the plan's time.
///
/// Every file is read before any case is run, so that a bad one costs no work.
pub(super) fn load(runner: &Runner<'_>, named: &[Benched], plan: Plan) -> Result<Vec<Part>> {
    let mut puzzles = Benched::value_variants().to_vec();
    puzzles.retain(|puzzle| named.is_empty() || named.contains(puzzle));
    let shares: u32 = puzzles.iter().copied().map(share).sum();
    let load = |puzzle: Benched| {
        let plan = Plan { time: plan.time * share(puzzle) / shares.max(1), ..plan };
        Ok(match puzzle {
            Benched::Energy => part::<Energy>(saved::<Energy>(runner)?, plan),
            Benched::Klingon => part::<Klingon>(saved::<Klingon>(runner)?, plan),
            Benched::Letters => part::<Letters>(saved::<Letters>(runner)?, plan),
            Benched::Game => part::<Game>(saved_games(runner)?, plan),
            Benched::Parser => parser_part(runner)?,
        })
    };
    puzzles.into_iter().map(load).collect()
}

fn part<P: Puzzle>(saved: Vec<Sample<P::Case>>, plan: Plan) -> Part {
    let sources = plan.stages(&Oracle::<P>::default(), saved);
    Part {
        name: P::NAME,
        sources,
        stage_time: plan.stage_time::<P>(),
        measure: strength::measure_in::<P>,
    }
}

fn parser_part(runner: &Runner<'_>) -> Result<Part> {
    let read = |bytes: &[u8]| Ok(parsers::parse(&text::read(bytes)?)?);
    let inputs = runner.read(files(runner, parsers::NAME)?, read)?;
    let sources = vec![Source::chosen("regressions", inputs.into_iter(), |sample| sample.case)];
    Ok(Part {
        name: parsers::NAME,
        sources,
        stage_time: Duration::ZERO,
        measure: |_, _| Vec::new(),
    })
}

/// The game's own files, and the saved cities that its naive solver can judge.
fn saved_games(runner: &Runner<'_>) -> Result<Vec<Sample<Case>>> {
    let cities = runner.read(files(runner, Klingon::NAME)?, format::read::<Klingon>)?;
    let games = games_of(&cities).into_iter().filter(|game| Game::naive(&game.case).is_some());
    Ok([saved::<Game>(runner)?, runner.call("naive", || games.collect())?].concat())
}

fn saved<P: Puzzle>(runner: &Runner<'_>) -> Result<Vec<Sample<P::Case>>> {
    let cases = runner.read(files(runner, P::NAME)?, format::read::<P>)?;
    input::tell_remarks(&cases);
    Ok(cases)
}

/// A puzzle's regressions in the checkout, its findings, and its built-in regressions.
fn files(runner: &Runner<'_>, puzzle: &str) -> Result<Vec<SavedFile>> {
    let mut files = runner.saved_files(puzzle, &[REGRESSIONS.into()])?;
    for &(name, bytes) in BUILT_IN {
        if store::is_file_of(puzzle, Path::new(name)) {
            let path = format!("the built-in {name}").into();
            files.push(SavedFile { path, bytes: bytes.into() });
        }
    }
    Ok(files)
}
