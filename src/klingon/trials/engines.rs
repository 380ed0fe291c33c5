//! The searches that the bench runs on a city: each method alone, and the portfolio.

use super::forger::forger;
use super::reading::{Reading, audit};
use crate::klingon::case::Case;
use crate::klingon::fast::{self, Method, Options};
use crate::puzzle::{Engine, Puzzle};

/// The effort, roughly in nanoseconds, that the bench gives the portfolio, and an engine alone.
const PORTFOLIO_EFFORT: u64 = 200_000_000;
const ENGINE_EFFORT: u64 = 30_000_000;
/// The coolings of a long local search, which takes it through each of its recipes twice.
const LONG_COOLINGS: u64 = 4;

/// The engines, for any puzzle whose cases are cities.
pub(super) fn all<P: Puzzle<Case: AsRef<Case>, Answer = Reading>>() -> Vec<Engine<P>> {
    let exact = |name: &'static str, threads: usize, only: Option<Method>, effort: u64| {
        Engine::new(name, move |case: &P::Case| {
            let options = Options { threads, ..Options::default() };
            Some(fast::search(case.as_ref(), options, only, effort).into())
        })
    };
    let local = |name: &'static str, coolings: u64| {
        Engine::new(name, move |case: &P::Case| Some(anneal(case.as_ref(), coolings))).heuristic()
    };
    vec![
        exact("fast", 1, None, PORTFOLIO_EFFORT),
        exact("threads", 3, None, ENGINE_EFFORT),
        exact("plain", 1, Some(Method::Plain), ENGINE_EFFORT),
        exact("pruned", 1, Some(Method::Pruned), ENGINE_EFFORT),
        exact("sat", 1, Some(Method::Sat), ENGINE_EFFORT),
        local("anneal", 1),
        local("long-anneal", LONG_COOLINGS).slow(),
        Engine::new("forger", |case: &P::Case| {
            let honest = fast::search(case.as_ref(), Options::default(), None, PORTFOLIO_EFFORT);
            Some(forger(case.as_ref(), honest))
        })
        .slow(),
    ]
}

/// Local search alone, for about this many coolings, or for part of one in a very large city.
fn anneal(case: &Case, coolings: u64) -> Reading {
    let effort = coolings * 10_000 * (case.distinct_values().min(300) as u64 + 10);
    fast::search(case, Options::default(), Some(Method::Anneal), effort).into()
}

/// Runs local search alone, for longer than on the bench's generated cases, and checks its walk.
pub fn check_local_search(case: &Case) -> Result<(), String> {
    audit(case, &anneal(case, LONG_COOLINGS))
}
