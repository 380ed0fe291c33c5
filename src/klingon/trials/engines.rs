//! The searches that the bench runs on a city, each method alone and the portfolio, and what they claim.

use std::ops::RangeInclusive;
use std::{fmt, io};

use fastrand::Rng;

use super::forger::forge;
use crate::klingon::case::Case;
use crate::klingon::fast::{self, Method, Options, Setup, Solution, Tuning};
use crate::klingon::walk::check_walk;
use crate::puzzle::{Brief, Engine, Puzzle, Settings};

/// The effort, roughly in nanoseconds, that the bench gives the portfolio, and an engine alone.
const PORTFOLIO_EFFORT: u64 = 200_000_000;
const ENGINE_EFFORT: u64 = 30_000_000;
/// A divider has made its claims once it has cut a city up. The rest is plain search over again.
/// So it gets only one part in this many.
const DIVIDER_SHARE: u64 = 10;
/// About what a formula takes to write and solve: for each place, and for each pair of a value and a
/// value that the walk leaves out.
const PROOF_EFFORT: [usize; 2] = [50_000, 5_000];
/// The setting that gives an engine less effort.
const EFFORT: &str = "effort";
/// The setting that begins a search so many cells above the answer, where that is known. An engine then
/// spends its effort on the one length that it could wrongly rule out, and must still find the walk.
const SLACK: &str = "slack";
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

/// The tuning of a generated city, and what makes its searches short.
pub(super) fn draw_settings(rng: &mut Rng) -> Settings {
    let mut settings = Settings::draw(rng, Tuning::new);
    settings.set(EFFORT, (ENGINE_EFFORT >> rng.u32(..=3)) as usize);
    if rng.u8(..8) > 0 {
        settings.set(SLACK, [0, 0, 0, 1, 1, 3][rng.usize(..6)]);
    }
    settings
}

fn setup(case: &Case, Brief { settings, at_most }: Brief<'_>, only: Option<Method>) -> Setup {
    let most = at_most.and_then(|most| usize::try_from(most).ok()).filter(|&most| most > 0);
    let bound = most.zip(settings.get(SLACK)).and_then(|(most, slack)| most.checked_add(slack));
    let mut setup =
        Setup { budget: ENGINE_EFFORT, only, tuning: settings.apply(Tuning::new), bound };
    if let Some(effort) = settings.get(EFFORT) {
        setup.budget = ENGINE_EFFORT.min(effort as u64);
        // A prover that had time only to write its formula would show nothing.
        let ([per_place, per_pair], values) = (PROOF_EFFORT, case.distinct_values());
        let pairs = values * values.saturating_sub(most.unwrap_or(values));
        let places = effort.saturating_sub(pairs * per_pair) / per_place;
        setup.tuning.sat_most_places = setup.tuning.sat_most_places.min(places);
    }
    if matches!(only, Some(Method::Rooms | Method::Windows)) {
        setup.budget /= DIVIDER_SHARE;
    }
    setup
}

/// The engines, for any puzzle whose cases are cities. All but the first have the case's own tuning.
pub(super) fn all<P: Puzzle<Case: AsRef<Case>, Answer = Reading>>() -> Vec<Engine<P>> {
    let exact = |name: &'static str, threads: usize, only: Option<Method>| {
        Engine::briefed(name, move |case: &P::Case, brief| {
            let (city, options) = (case.as_ref(), Options { threads, ..Options::default() });
            Some(fast::search(city, options, setup(city, brief, only)).into())
        })
    };
    let local = |name: &'static str, coolings: u64| {
        let run = move |case: &P::Case, brief: Brief<'_>| {
            Some(anneal(case.as_ref(), coolings, brief.settings.apply(Tuning::new)))
        };
        Engine::briefed(name, run).heuristic()
    };
    vec![
        Engine::new("fast", |case: &P::Case| Some(portfolio(case.as_ref()).into())),
        exact("tuned", 1, None),
        exact("plain", 1, Some(Method::Plain)),
        exact("pruned", 1, Some(Method::Pruned)),
        exact("sat", 1, Some(Method::Sat)),
        exact("rooms", 1, Some(Method::Rooms)),
        exact("windows", 1, Some(Method::Windows)),
        exact("threads", 3, None),
        exact("two-pruned", 2, Some(Method::Pruned)),
        exact("two-provers", 2, Some(Method::Sat)).slow(),
        local("anneal", 1),
        local("long-anneal", LONG_COOLINGS).slow(),
        // A lack of temporary files is no fault of a checker's, and `check` warns of it.
        Engine::check("forger", |case: &P::Case| forgeries(case.as_ref()).unwrap_or(Ok(()))),
    ]
}

fn portfolio(case: &Case) -> Solution {
    fast::search(case, Options::default(), Setup::within(PORTFOLIO_EFFORT))
}

/// Local search alone, for about this many coolings, or for part of one in a very large city.
fn anneal(case: &Case, coolings: u64, tuning: Tuning) -> Reading {
    let budget = coolings * 10_000 * (case.distinct_values().min(300) as u64 + 10);
    let setup = Setup { budget, only: Some(Method::Anneal), tuning, bound: None };
    fast::search(case, Options::default(), setup).into()
}

/// Runs local search alone, for longer than on the bench's generated cases, and checks its walk.
pub fn check_local_search(case: &Case) -> Result<(), String> {
    audit(case, &anneal(case, LONG_COOLINGS, Tuning::usual()))
}

/// Tries to get a wrong length past the checkers, and nothing else.
pub(crate) fn check_forgeries(case: &Case) -> Result<(), String> {
    forgeries(case).expect("there can be temporary files")
}

fn forgeries(case: &Case) -> io::Result<Result<(), String>> {
    Ok(forge(case, &portfolio(case))?.map_or(Ok(()), Err))
}
