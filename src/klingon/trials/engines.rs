//! The searches that the bench runs on a city: each method alone, and the portfolio.

use super::reading::{Reading, audit};
use crate::klingon::case::Case;
use crate::klingon::fast::{self, Method, Options, Solution};
use crate::puzzle::{Engine, Puzzle};

/// The effort, roughly in nanoseconds, that the bench gives the portfolio, and an engine alone.
const PORTFOLIO_EFFORT: u64 = 200_000_000;
const ENGINE_EFFORT: u64 = 30_000_000;

/// The engines, for any puzzle whose cases are cities.
pub(super) fn all<P: Puzzle<Case: AsRef<Case>, Answer = Reading>>() -> Vec<Engine<P>> {
    let exact = |name: &'static str, threads: usize, only: Option<Method>, effort: u64| {
        Engine::new(name, move |case: &P::Case| {
            let solution = fast::search(
                case.as_ref(),
                Options { threads, ..Options::default() },
                only,
                effort,
            );
            // A walk that is longer than its bound is a fault to report, not an unfinished search.
            (solution.walk.len() >= solution.upper_bound).then(|| solution.into())
        })
    };
    vec![
        exact("fast", 1, None, PORTFOLIO_EFFORT),
        exact("threads", 3, None, ENGINE_EFFORT),
        exact("plain", 1, Some(Method::Plain), ENGINE_EFFORT),
        exact("pruned", 1, Some(Method::Pruned), ENGINE_EFFORT),
        exact("sat", 1, Some(Method::Sat), ENGINE_EFFORT),
        Engine::new("anneal", |case: &P::Case| Some(anneal(case.as_ref(), 1).into())).heuristic(),
    ]
}

/// Local search alone, for about this many coolings, or for part of one in a very large city.
fn anneal(case: &Case, coolings: u64) -> Solution {
    let effort = coolings * 10_000 * (case.distinct_values().min(300) as u64 + 10);
    fast::search(case, Options::default(), Some(Method::Anneal), effort)
}

/// Runs local search alone, for longer than the bench does, and checks its walk.
pub fn check_local_search(case: &Case) -> Result<(), String> {
    audit(case, &anneal(case, 4).into(), None)
}
