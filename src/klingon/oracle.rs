//! Klingon Paths as a [`Puzzle`]: which engines run, and what each must get right.

use std::fmt;

use super::case::{Case, MAX_SIDE};
use super::fast::{self, Method, Options, Solution};
use super::generate::{self, Bounds};
use super::{Header, check_walk, examples, game, naive, planted, shrink};
use crate::puzzle::{Depth, Dice, Engine, ParseError, Puzzle, Sample, Scale};

/// The most walks that the bench lets the naive solver try.
const NAIVE_WALKS: u64 = 300_000;
/// The effort, roughly in nanoseconds, that the bench gives the portfolio, and an engine alone.
const PORTFOLIO_EFFORT: u64 = 200_000_000;
const ENGINE_EFFORT: u64 = 30_000_000;

const BOUNDS: Bounds = Bounds { side: MAX_SIDE, values: usize::MAX, is_cornered: false };

/// Klingon Paths, for the bench.
#[derive(Clone, Copy, Debug)]
pub struct Klingon;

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

/// The engines, for any puzzle whose cases are cities.
pub(super) fn engines<P: Puzzle<Case: AsRef<Case>, Answer = Reading>>() -> Vec<Engine<P>> {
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
    Klingon::audit(case, &anneal(case, 4).into(), None)
}

impl AsRef<Case> for Case {
    fn as_ref(&self) -> &Case {
        self
    }
}

impl Puzzle for Klingon {
    const NAME: &'static str = "klingon";
    const SCALES: &'static [Scale] = &[Scale::Small, Scale::Medium, Scale::Large];

    type Case = Case;
    type Answer = Reading;

    fn generate(dice: &mut Dice<'_>, scale: Scale) -> Sample<Case> {
        let sample = generate::aimed(dice, scale, BOUNDS);
        let lowest = dice.roll(0..=1);
        sample.map(|draft| draft.numbered(lowest))
    }

    fn naive(case: &Case) -> Option<Reading> {
        let census = naive::solve_within(case, NAIVE_WALKS)?;
        Some(Reading { length: census.longest.len(), solution: None })
    }

    fn engines() -> Vec<Engine<Self>> {
        // The game has no length to compare, so it fails as any engine may: by a panic.
        let game = |case: &Case| {
            let positions = game::check(case).unwrap_or_else(|why| panic!("{why}"));
            (positions > 0).then_some(Reading { length: 0, solution: None })
        };
        engines().into_iter().chain([Engine::new("game", game).heuristic()]).collect()
    }

    fn audit(case: &Case, reading: &Reading, naive: Option<&Reading>) -> Result<(), String> {
        let Some(Solution { walk, upper_bound }) = &reading.solution else { return Ok(()) };
        check_walk(case, walk).map_err(|flaw| flaw.to_string())?;
        match walk.len().max(naive.map_or(0, |naive| naive.length)) {
            length if length > *upper_bound => {
                Err(format!("gives {upper_bound} as a bound, but a walk has {length} cells"))
            }
            _ => Ok(()),
        }
    }

    fn class(case: &Case, reading: &Reading) -> &'static str {
        if reading.length == case.distinct_values() { "every value" } else { "fewer" }
    }

    fn shrink(case: &Case) -> Vec<Case> {
        shrink::simpler(case)
    }

    fn size(case: &Case) -> usize {
        case.rows() * case.cols()
    }

    fn parse(text: &str) -> Result<Vec<Sample<Case>>, ParseError> {
        Ok(vec![Sample::new("file", super::parse(text, Header::Detect)?)])
    }

    fn examples() -> Vec<Sample<Case>> {
        examples::cities()
    }

    fn exhaustive(depth: Depth) -> impl Iterator<Item = Case> + Send {
        generate::every_city(if depth == Depth::Full { 9 } else { 4 }).flat_map(|draft| {
            let city = draft.numbered(1);
            let starts = [None].into_iter().chain(city.cells().map(Some));
            starts.filter_map(move |start| city.clone().with_start(start).ok())
        })
    }

    fn planted() -> Vec<Engine<Self>> {
        planted::engines(planted::KLINGON)
    }

    fn uniform(dice: &mut Dice<'_>, scale: Scale) -> Option<Case> {
        Some(generate::uniform(dice, scale, BOUNDS).numbered(1))
    }
}
