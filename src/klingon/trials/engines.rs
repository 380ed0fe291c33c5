//! The searches that the bench runs on a city, each method alone and the portfolio, and what they claim.

use std::ops::RangeInclusive;
use std::{fmt, io};

use super::forger::forge;
use crate::klingon::case::Case;
use crate::klingon::fast::{self, Method, Options, Solution};
use crate::klingon::walk::check_walk;
use crate::puzzle::{Engine, Puzzle};

/// The effort, roughly in nanoseconds, that the bench gives the portfolio, and an engine alone.
const PORTFOLIO_EFFORT: u64 = 200_000_000;
const ENGINE_EFFORT: u64 = 30_000_000;
/// A divider has made its claims once it has cut a city up. The rest is plain search over again.
const DIVIDER_EFFORT: u64 = 500_000;
/// The coolings of a long local search, which takes it through each of its recipes twice.
const LONG_COOLINGS: u64 = 4;

/// A length, and the walk and the bound behind it if the engine gives them.
#[derive(Clone, Debug)]
pub struct Reading {
    pub(super) length: usize,
    pub(super) solution: Option<Solution>,
}

impl From<Solution> for Reading {
    fn from(solution: Solution) -> Self {
        Self { length: solution.walk.len(), solution: Some(solution) }
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.length.fmt(f)
    }
}

pub(super) fn audit(case: &Case, reading: &Reading) -> Result<(), String> {
    let Some(Solution { walk, upper_bound }) = &reading.solution else { return Ok(()) };
    check_walk(case, walk).map_err(|flaw| flaw.to_string())?;
    match walk.len() {
        length if length > *upper_bound => {
            Err(format!("gives {upper_bound} as a bound, but its walk has {length} cells"))
        }
        _ => Ok(()),
    }
}

pub(super) fn bounds(Reading { length, solution }: &Reading) -> RangeInclusive<i64> {
    let most = solution.as_ref().map_or(*length, |solution| solution.upper_bound);
    *length as i64..=most as i64
}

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
        Engine::new("fast", |case: &P::Case| Some(portfolio(case.as_ref()).into())),
        exact("threads", 3, None, ENGINE_EFFORT),
        exact("plain", 1, Some(Method::Plain), ENGINE_EFFORT),
        exact("pruned", 1, Some(Method::Pruned), ENGINE_EFFORT),
        exact("sat", 1, Some(Method::Sat), ENGINE_EFFORT),
        exact("rooms", 1, Some(Method::Rooms), DIVIDER_EFFORT),
        exact("windows", 1, Some(Method::Windows), DIVIDER_EFFORT),
        exact("two-pruned", 2, Some(Method::Pruned), ENGINE_EFFORT).slow(),
        exact("two-provers", 2, Some(Method::Sat), ENGINE_EFFORT).slow(),
        local("anneal", 1),
        local("long-anneal", LONG_COOLINGS).slow(),
        // A lack of temporary files is no fault of a checker's, and `check` warns of it.
        Engine::check("forger", |case: &P::Case| forgeries(case.as_ref()).unwrap_or(Ok(()))),
    ]
}

fn portfolio(case: &Case) -> Solution {
    fast::search(case, Options::default(), None, PORTFOLIO_EFFORT)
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

/// Tries to get a wrong length past the checkers, and nothing else.
pub(crate) fn check_forgeries(case: &Case) -> Result<(), String> {
    forgeries(case).expect("there can be temporary files")
}

fn forgeries(case: &Case) -> io::Result<Result<(), String>> {
    Ok(forge(case, &portfolio(case))?.map_or(Ok(()), Err))
}
