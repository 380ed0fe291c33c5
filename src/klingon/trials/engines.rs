//! The searches that the bench runs on a city, each method alone, and the portfolio.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use fastrand::Rng;

use super::forger::forge;
use super::reading::{Reading, open_lengths};
use crate::klingon::case::Case;
use crate::klingon::fast::{self, Method, Options, Setup, Solution, Tuning};
use crate::klingon::prover;
use crate::lock::lock;
use crate::puzzle::{Brief, Engine, Puzzle, Sample, Settings, forgery};

/// The effort, roughly in nanoseconds, that the bench gives the portfolio, and an engine alone.
const PORTFOLIO_EFFORT: u64 = 200_000_000;
const ENGINE_EFFORT: u64 = 30_000_000;
/// With its usual tuning, each engine must finish a city of so many cells. One that does no work at all would
/// otherwise pass, as out of budget.
const TINY_CELLS: usize = 6;
/// A divider has made its claims once it has cut a city up. The rest is plain search over again, so it
/// gets only one part in this many.
const DIVIDER_SHARE: u64 = 10;
/// About what a formula takes to write and solve: for each place, and for each pair of a value and a
/// value that the walk leaves out.
const PROOF_EFFORT: [usize; 2] = [50_000, 5_000];
/// The setting that gives an engine less effort.
const EFFORT: &str = "effort";
/// The setting that begins a search so many cells above [`Brief::at_most`]. An engine then
/// spends its effort on the one length that it could wrongly rule out, and must still find the walk.
const SLACK: &str = "slack";
/// The setting that cancels a search once it has asked so often whether to stop. A budget ends only
/// between slices, but this ends a divider's in the middle, where a search that was cut short can pass for a proof.
const POLLS: &str = "polls";
/// The setting of the cases that also run on several threads. Those engines take nearly half of a case's time, and
/// add only the sharing of work, so one case in three has it.
const THREADED: &str = "threaded";
/// For the public entry point, which has no budget. It settles most documented and saved cities.
const TIME_LIMIT: Duration = Duration::from_millis(10);
/// The coolings of a long local search, which takes it through each of its recipes twice.
const LONG_COOLINGS: u64 = 4;
/// The forger takes as long as two small cases do. On one case in so many, it has a quarter of their time.
const FORGER_PERIOD: usize = 6;

/// The tuning of a generated city, and what makes its searches short.
pub(super) fn draw_settings(rng: &mut Rng) -> Settings {
    let mut settings = Settings::draw(rng, |pick| (Tuning::new(pick), prover::Tuning::new(pick)));
    forgery::draw_seed(&mut settings, rng);
    // An engine that does not suit a city spends all its effort there, and shows little for it.
    let halvings = [0, 2, 2, 3, 3, 4, 4, 4][rng.usize(..8)];
    settings.set(EFFORT, (ENGINE_EFFORT >> halvings) as usize);
    if rng.u8(..8) > 0 {
        settings.set(SLACK, [0, 0, 0, 1, 1, 3][rng.usize(..6)]);
    }
    if rng.u8(..3) == 0 {
        settings.set(THREADED, 1);
    }
    if rng.u8(..8) == 0 {
        let most = 2 << rng.u32(..8);
        settings.set(POLLS, rng.usize(..most));
    }
    settings
}

/// Each further slot makes a maze's tables four times as large, and their joins sixteen times as slow.
fn maze_slots_within(effort: usize) -> usize {
    match effort as u64 {
        ENGINE_EFFORT.. => usize::MAX,
        effort if effort >= ENGINE_EFFORT / 4 => 7,
        _ => 6,
    }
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
        setup.tuning.maze_slots = setup.tuning.maze_slots.min(maze_slots_within(effort));
    }
    if matches!(only, Some(Method::Rooms | Method::Windows)) {
        setup.budget /= DIVIDER_SHARE;
    }
    setup
}

/// Searches with the case's own tuning, as a caller who follows the progress and may cancel.
fn followed(case: &Case, brief: Brief<'_>, threads: usize, only: Option<Method>) -> Reading {
    let (progress, polls, cancel) =
        (Mutex::new(Vec::new()), AtomicUsize::new(0), AtomicBool::new(false));
    let most_polls = brief.settings.get(POLLS).unwrap_or(usize::MAX);
    let options = Options {
        threads,
        time_limit: None,
        cancel: Some(&cancel),
        on_progress: Some(&|best| lock(&progress).push(open_lengths(best))),
        on_poll: Some(&|| _ = cancel.fetch_or(polls.fetch_add(1, Relaxed) >= most_polls, Relaxed)),
    };
    let solution = fast::search(case, options, setup(case, brief, only));
    let must_finish = brief.settings.is_empty() && case.rows() * case.cols() <= TINY_CELLS;
    Reading { progress: lock(&progress).clone(), must_finish, ..solution.into() }
}

/// The engines, for any puzzle whose cases are cities.
pub(super) fn all<P: Puzzle<Case: AsRef<Case>, Answer = Reading>>() -> Vec<Engine<P>> {
    let exact = |name: &'static str, threads: usize, only: Option<Method>| {
        Engine::briefed(name, move |case: &P::Case, brief| {
            Some(followed(case.as_ref(), brief, threads, only))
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
        exact("pruned", 1, Some(Method::Pruned)).only_if(|it| takes(it, Method::Pruned)),
        exact("sat", 1, Some(Method::Sat)).only_if(|it| takes(it, Method::Sat)),
        exact("maze", 1, Some(Method::Maze)).only_if(|it| takes(it, Method::Maze)),
        exact("rooms", 1, Some(Method::Rooms)),
        exact("windows", 1, Some(Method::Windows)),
        exact("threads", 3, None).slow_unless(is_threaded),
        exact("two-pruned", 2, Some(Method::Pruned))
            .only_if(|it| takes(it, Method::Pruned))
            .slow_unless(is_threaded),
        exact("two-provers", 2, Some(Method::Sat)).only_if(|it| takes(it, Method::Sat)).slow(),
        Engine::new("timed", |case: &P::Case| Some(timed(case.as_ref()).into())).heuristic().slow(),
        local("anneal", 1),
        local("long-anneal", LONG_COOLINGS).slow(),
        Engine::check("forger", |case: &P::Case, brief| {
            forge(case.as_ref(), brief.settings, portfolio)
        })
        .slow_unless(|sample| forgery::is_due(&sample.settings, FORGER_PERIOD)),
    ]
}

fn is_threaded<City>(sample: &Sample<City>) -> bool {
    sample.settings.get(THREADED).is_some()
}

/// Whether a city is small enough for a method to enter a race in it.
fn takes(Sample { case, settings, .. }: &Sample<impl AsRef<Case>>, method: Method) -> bool {
    let brief = Brief { settings, at_most: None };
    fast::has_engines(case.as_ref(), setup(case.as_ref(), brief, Some(method)))
}

fn portfolio(case: &Case) -> Solution {
    fast::search(case, Options::default(), Setup::within(PORTFOLIO_EFFORT))
}

fn timed(case: &Case) -> Solution {
    fast::solve(case, Options { time_limit: Some(TIME_LIMIT), ..Options::default() })
}

/// Local search alone, for about this many coolings, or for part of one in a very large city.
fn anneal(case: &Case, coolings: u64, tuning: Tuning) -> Reading {
    let round = 200 * (case.distinct_values().min(300) as u64 + 10);
    let budget = coolings * tuning.anneal_first_rounds as u64 * round;
    let setup = Setup { budget, only: Some(Method::Anneal), tuning, bound: None };
    fast::search(case, Options::default(), setup).into()
}
