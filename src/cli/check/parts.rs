//! What `check` runs for each puzzle.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use crate::bench::Oracle;
use crate::bench::campaign::Plan;
use crate::bench::runner::{Runner, Source};
use crate::bench::store::{self, SavedFile, format};
use crate::bench::strength::{self, Trial};
use crate::cli::input;
use crate::cli::puzzles::games_of;
use crate::energy::Energy;
use crate::klingon::game::Game;
use crate::klingon::{Klingon, Letters};
use crate::puzzle::{Puzzle, Sample};
use crate::targets::parsers;
use crate::text;

/// Where a checkout keeps its regressions.
const REGRESSIONS: &str = "tests/regressions";
/// The names and bytes of the files that were there when this program was built.
const BUILT_IN: &[(&str, &[u8])] = &include!(concat!(env!("OUT_DIR"), "/regressions.rs"));
/// The generated stages, each of which gets an even share of the time.
pub(super) const TIMED_STAGES: usize =
    Energy::SCALES.len() + Klingon::SCALES.len() + Letters::SCALES.len() + Game::SCALES.len();

/// One puzzle's part in a check.
pub(super) struct Part {
    pub name: &'static str,
    pub sources: Vec<Source>,
    /// Hunts its planted bugs, with this long for each stage of a round.
    pub measure: fn(&Runner<'_>, Duration) -> Vec<Trial>,
}

/// Every file is read before any case is run, so that a bad one costs no work.
pub(super) fn load(runner: &Runner<'_>, plan: Plan) -> Result<Vec<Part>> {
    let cities = saved::<Klingon>(runner)?;
    let games = games_of(&cities).into_iter().filter(|game| Game::naive(&game.case).is_some());
    let games = [saved::<Game>(runner)?, runner.call("naive", || games.collect())?].concat();

    // Random bytes tell little of a parser without a fuzzer to steer them, so it has no other stage.
    let read = |bytes: &[u8]| Ok(parsers::parse(&text::read(bytes)?)?);
    let inputs = runner.read(files(runner, parsers::NAME)?, read)?;
    let inputs = Source::chosen("regressions", inputs.into_iter(), |sample| sample.case);
    Ok(vec![
        part::<Energy>(saved::<Energy>(runner)?, plan),
        part::<Klingon>(cities, plan),
        part::<Letters>(saved::<Letters>(runner)?, plan),
        part::<Game>(games, plan),
        Part { name: parsers::NAME, sources: vec![inputs], measure: |_, _| Vec::new() },
    ])
}

fn part<P: Puzzle>(saved: Vec<Sample<P::Case>>, plan: Plan) -> Part {
    let sources = plan.stages(&Oracle::<P>::default(), saved);
    Part { name: P::NAME, sources, measure: strength::measure_in::<P> }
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
