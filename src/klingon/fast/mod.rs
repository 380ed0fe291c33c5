//! The optimised solver: four engines that race, from both sides, to one number.
//!
//! ```text
//!   1 ── longest walk so far ──▶  optimum  ◀── upper bound ── count of values
//!            anneal, plain                   pruned, sat, plain
//! ```
//!
//! **Why it is right.** An engine may only offer a legal walk or rule out a length, and each module
//! says why its own are sound. The answer is proven when the two meet.
//!
//! **Why it is quick.** No method wins everywhere. `plain` settles tiny and regular cities, `pruned`
//! those with up to about 45 values, and `sat` those with up to about 130. `anneal` usually has the
//! best walk long before, so that the others need only refute one length more.

mod anneal;
mod bits;
mod chain;
mod formula;
mod grid;
mod options;
mod plain;
mod pruned;
mod race;
mod sat;
mod schedule;

use self::anneal::Annealer;
use self::grid::Grid;
pub use self::options::{MAX_THREADS, Options, Solution};
use self::plain::Plain;
use self::race::{Effort, Race, Runner};
use self::schedule::Entry;
use super::Case;

/// Searches until a longest walk is proven, or until the options stop it.
pub fn solve(case: &Case, options: Options<'_>) -> Solution {
    search(case, options, None, Effort::MAX)
}

/// The engines of the portfolio. The bench runs each of them alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Plain,
    Pruned,
    Anneal,
    Sat,
}

/// Runs one engine, or all, for a budget of roughly nanoseconds on each thread.
pub(super) fn search(
    case: &Case,
    options: Options<'_>,
    only: Option<Method>,
    budget: u64,
) -> Solution {
    let race = Race::new(Grid::new(case), options);
    let threads = options.threads.clamp(1, MAX_THREADS);
    let mut entries = portfolio(&race, threads);
    entries.retain(|(method, _)| only.is_none_or(|only| only == *method));
    schedule::run(&race, entries.into_iter().map(|(_, entry)| entry).collect(), threads, budget);
    race.result()
}

/// The engines, each with the share that its chances on such a city earn.
fn portfolio<'a>(race: &'a Race<'a>, threads: usize) -> Vec<(Method, Entry<'a>)> {
    let values = race.grid.values();
    let (is_few, is_provable) = (values <= 45, values <= 140);
    let pruned = pruned::runner(race);
    let mut entries = Vec::new();
    let mut enter =
        |method: Method, runner: Option<Box<dyn Runner + 'a>>, slowness: u64, clock: Effort| {
            entries.extend(runner.map(|runner| (method, Entry { runner, slowness, clock })));
        };
    let lead = |leads: bool| if leads { 1 } else { 30 };
    let is_regular = is_few && (pruned.is_none() || race.grid.start.is_some());
    enter(Method::Plain, Some(Box::new(Plain::new(race))), lead(is_regular), 0);
    enter(Method::Pruned, pruned, lead(is_few), 0);
    enter(
        Method::Sat,
        sat::runner(race),
        lead(is_provable),
        if is_few { 40_000_000 } else { 500_000 },
    );
    for seed in 0..threads as u64 {
        let slowness = if is_few && seed == 0 { 2 } else { lead(seed == 0 || !is_provable) };
        let annealer = Box::new(Annealer::new(race, seed));
        enter(Method::Anneal, Some(annealer), slowness, seed * 1_000_000);
    }
    entries
}
