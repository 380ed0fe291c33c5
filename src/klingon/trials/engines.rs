//! The engines that the bench runs on a city: each search method alone, and the portfolio of all methods that users
//! get.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use fastrand::Rng;

use super::forger::forge;
use super::output::{EngineOutput, open_lengths};
use crate::klingon::case::Case;
use crate::klingon::fast::{self, BenchSetup, Method, Options, Solution, Tuning};
use crate::klingon::prover;
use crate::lock::lock;
use crate::puzzle::{Engine, EngineContext, Puzzle, Sample, TuningOverrides, forgery};

/// The budget of the `fast` engine, the whole portfolio, in units of effort, which are roughly nanoseconds.
const PORTFOLIO_EFFORT: u64 = 200_000_000;
/// The full budget of each other exact engine, in the same units. A case's `effort` setting may lower it.
const ENGINE_EFFORT: u64 = 30_000_000;
/// A search with the usual tuning and the budget `ENGINE_EFFORT` must finish any city of at most this many cells.
/// Otherwise an engine that did no work at all would pass, as merely out of budget.
const TINY_CELLS: usize = 6;
/// The `rooms` and `windows` engines get the usual budget divided by this. What they add is the division of a city into
/// regions that must hold every walk, which comes first. The rest of their work only repeats plain search.
const DIVIDER_SHARE: u64 = 10;
/// The estimated effort of writing and solving a SAT formula, as two rates: for each cell of the grid with its border,
/// and for each pair of any value and a value that the walk leaves out.
const PROOF_EFFORT: [usize; 2] = [50_000, 5_000];
/// The name of the setting that lowers an engine's budget from `ENGINE_EFFORT` to the setting's value.
const EFFORT: &str = "effort";
/// The name of the setting that gives a search an upper bound to begin with: [`EngineContext::at_most`] plus the
/// setting's value, in cells. An engine then spends its effort on the one length that it could wrongly rule out, and
/// must still find the walk.
const SLACK: &str = "slack";
/// The name of the setting that cancels a search once it has polled for cancellation more often than the setting's
/// value. A budget runs out only between time slices. Cancelling can interrupt `rooms` or `windows` within a slice,
/// where the unfinished search of a region could be mistaken for a proof.
const POLLS: &str = "polls";
/// The name of the setting that marks a case to be run by the engines `threads` and `two-pruned` too. Those take nearly
/// half of a case's time, and add only a test of how threads share work, so one case in three has the setting.
const THREADED: &str = "threaded";
/// The time limit of the `timed` engine, which calls the public `fast::solve` and so has no budget of effort. It is
/// enough to solve most documented and saved cities.
const TIME_LIMIT: Duration = Duration::from_millis(10);
/// How many cooling runs the `long-anneal` engine makes. Where simulated annealing alternates between two cooling
/// schedules, that uses each twice.
const LONG_COOLINGS: u64 = 4;
/// The forger runs on one generated case in this many. It takes as long as two small cases do, so it then has a quarter
/// of the time that small cases take.
const FORGER_PERIOD: usize = 6;

/// Draws the overrides of a generated city: random tuning for the solver and the prover, the forger's seed, whether to
/// use several threads, and the `effort`, `slack` and `polls` that keep its searches short.
pub(super) fn draw_overrides(rng: &mut Rng) -> TuningOverrides {
    let mut overrides =
        TuningOverrides::draw(rng, |pick| (Tuning::new(pick), prover::Tuning::new(pick)));
    forgery::draw_seed(&mut overrides, rng);
    // Most cases get a fraction of the full budget, since an engine that does not suit a city spends all its effort
    // there, and shows little for it.
    let halvings = [0, 2, 2, 3, 3, 4, 4, 4][rng.usize(..8)];
    overrides.set(EFFORT, (ENGINE_EFFORT >> halvings) as usize);
    if rng.u8(..8) > 0 {
        overrides.set(SLACK, [0, 0, 0, 1, 1, 3][rng.usize(..6)]);
    }
    if rng.u8(..3) == 0 {
        overrides.set(THREADED, 1);
    }
    if rng.u8(..8) == 0 {
        let most = 2 << rng.u32(..8);
        overrides.set(POLLS, rng.usize(..most));
    }
    overrides
}

/// The most slots (boundary vertices of a dynamic-programming table) that the maze engine can afford within a budget of
/// `effort`. Each further slot makes its tables four times as large, and their joins sixteen times as slow.
fn maze_slots_within(effort: usize) -> usize {
    match effort as u64 {
        ENGINE_EFFORT.. => usize::MAX,
        effort if effort >= ENGINE_EFFORT / 4 => 7,
        _ => 6,
    }
}

fn setup(
    case: &Case,
    EngineContext { overrides, at_most }: EngineContext<'_>,
    only: Option<Method>,
) -> BenchSetup {
    let most = at_most.and_then(|most| usize::try_from(most).ok()).filter(|&most| most > 0);
    let bound = most.zip(overrides.get(SLACK)).and_then(|(most, slack)| most.checked_add(slack));
    let mut setup =
        BenchSetup { budget: ENGINE_EFFORT, only, tuning: overrides.apply(Tuning::new), bound };
    if let Some(effort) = overrides.get(EFFORT) {
        setup.budget = ENGINE_EFFORT.min(effort as u64);
        // A SAT engine that had time only to write its formula would test nothing, so it is kept to cities that the
        // budget can pay for.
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

/// Runs the fast solver with the case's own tuning, on `threads` threads, and with only one method if `only` is given.
/// It records each progress report for the audit, and cancels the search as the `polls` setting says.
fn followed(
    case: &Case,
    context: EngineContext<'_>,
    threads: usize,
    only: Option<Method>,
) -> EngineOutput {
    let (progress, polls, cancel) =
        (Mutex::new(Vec::new()), AtomicUsize::new(0), AtomicBool::new(false));
    let most_polls = context.overrides.get(POLLS).unwrap_or(usize::MAX);
    let options = Options {
        threads,
        time_limit: None,
        cancel: Some(&cancel),
        on_progress: Some(&|best| lock(&progress).push(open_lengths(best))),
        on_poll: Some(&|| _ = cancel.fetch_or(polls.fetch_add(1, Relaxed) >= most_polls, Relaxed)),
    };
    let solution = fast::search(case, options, setup(case, context, only));
    let must_finish = context.overrides.is_empty() && case.rows() * case.cols() <= TINY_CELLS;
    EngineOutput { progress: lock(&progress).clone(), must_finish, ..solution.into() }
}

/// The engines, for any puzzle whose cases are cities.
pub(super) fn all<P: Puzzle<Case: AsRef<Case>, Answer = EngineOutput>>() -> Vec<Engine<P>> {
    let exact = |name: &'static str, threads: usize, only: Option<Method>| {
        Engine::with_context(name, move |case: &P::Case, context| {
            Some(followed(case.as_ref(), context, threads, only))
        })
    };
    let local = |name: &'static str, coolings: u64| {
        let run = move |case: &P::Case, context: EngineContext<'_>| {
            Some(anneal(case.as_ref(), coolings, context.overrides.apply(Tuning::new)))
        };
        Engine::with_context(name, run).heuristic()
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
        Engine::check("forger", |case: &P::Case, context| {
            forge(case.as_ref(), context.overrides, portfolio)
        })
        .slow_unless(|sample| forgery::is_due(&sample.overrides, FORGER_PERIOD)),
    ]
}

fn is_threaded<City>(sample: &Sample<City>) -> bool {
    sample.overrides.get(THREADED).is_some()
}

/// Whether the sample's city is small enough for the search `method` to run on it, under the sample's overrides.
fn takes(Sample { case, overrides, .. }: &Sample<impl AsRef<Case>>, method: Method) -> bool {
    let context = EngineContext { overrides, at_most: None };
    fast::has_engines(case.as_ref(), setup(case.as_ref(), context, Some(method)))
}

fn portfolio(case: &Case) -> Solution {
    fast::search(case, Options::default(), BenchSetup::within(PORTFOLIO_EFFORT))
}

fn timed(case: &Case) -> Solution {
    fast::solve(case, Options { time_limit: Some(TIME_LIMIT), ..Options::default() })
}

/// Runs simulated annealing alone, with a budget for about `coolings` cooling runs. In a very large city, that covers
/// only part of one.
fn anneal(case: &Case, coolings: u64, tuning: Tuning) -> EngineOutput {
    let round = 200 * (case.distinct_values().min(300) as u64 + 10);
    let budget = coolings * tuning.anneal_first_rounds as u64 * round;
    let setup = BenchSetup { budget, only: Some(Method::Anneal), tuning, bound: None };
    fast::search(case, Options::default(), setup).into()
}
