//! Searches for the case that takes a solver longest, by mutating the slowest ones so far.

use std::cmp::Reverse;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::puzzle::Entrant;
use super::solver::Judged;
use crate::bench::runner::{Attempt, Failure, Pass, Runner, case_seed};
use crate::bench::samples::{Test, Tester, draw};
use crate::bench::{Fault, Report};
use crate::judge::contest::fixed_cases;
use crate::lock::lock;
use crate::puzzle::contest::Contest;
use crate::puzzle::{Dice, Sample, Scale};

/// How many of the slowest cases are kept, to be mutated.
const LEADERS: usize = 4;
/// A case may lead only because the machine was busy, so it counts at the quickest of this many runs.
const TIMINGS: usize = 3;
/// The share of the time in which cases are only drawn afresh.
const FRESH_SHARE: f64 = 0.15;

/// The report of a search among these cases, and others for `time`. Its finding is the first failure,
/// or else the slowest case.
pub(crate) fn search<P: Contest>(
    runner: &Runner<'_>,
    entrant: Entrant,
    given: Vec<Sample<P::Case>>,
    time: Option<Duration>,
) -> Report {
    let leaders: Arc<Leaders<P::Case>> = Arc::default();
    let tester: Tester<P> = Arc::new(Timed { entrant, leaders: Arc::clone(&leaders) });
    let mut sources = vec![tester.chosen("regressions", given)];
    if let Some(time) = time {
        let (seed, parents) = (runner.seed, Arc::clone(&leaders));
        let fresh_until = Instant::now() + time.mul_f64(FRESH_SHARE);
        let next = move |index: u64| Some(next_case::<P>(&parents, seed, index, fresh_until));
        sources.push(tester.chosen("examples", fixed_cases::<P>()));
        sources.push(tester.generated("mutated", time, next));
    }
    let mut report = runner.run(P::NAME, sources);
    let slowest = lock(&leaders).drain(..).next();
    if let (None, Some(Leader { sample, judged })) = (&report.finding, slowest) {
        let fault = Fault::wrong("outside solver", "is slowest on this case".to_owned());
        let slowest = Failure { fault, case: Some(tester.bind(sample)), ..judged.failure() };
        report.finding = Some(runner.keep(P::NAME, slowest, &mut runner.slot(P::NAME)));
    }
    report
}

/// The slowest cases so far, slowest first.
type Leaders<C> = Mutex<Vec<Leader<C>>>;

struct Leader<C> {
    sample: Sample<C>,
    judged: Judged,
}

/// An entrant whose accepted runs are ranked.
struct Timed<C> {
    entrant: Entrant,
    leaders: Arc<Leaders<C>>,
}

impl<P: Contest> Test<P> for Timed<P::Case> {
    fn test(&self, sample: &Sample<P::Case>, attempt: Attempt<'_>) -> Result<Pass, Failure> {
        let run = || self.entrant.run::<P>(sample, attempt);
        let Some(mut judged) = run()? else { return Ok(Pass::Skipped) };
        let pass = judged.pass(sample.label);
        let to_beat = lock(&self.leaders).get(LEADERS - 1).map(|last| last.judged.run.cpu);
        for _ in 1..TIMINGS {
            if Some(judged.run.cpu) > to_beat
                && let Some(again) = run()?
            {
                judged.run.cpu = judged.run.cpu.min(again.run.cpu);
            }
        }
        let mut leaders = lock(&self.leaders);
        leaders.retain(|leader| leader.sample.case != sample.case);
        leaders.push(Leader { sample: sample.clone(), judged });
        leaders.sort_by_key(|leader| Reverse(leader.judged.run.cpu));
        leaders.truncate(LEADERS);
        Ok(pass)
    }

    fn confirm(&self, sample: &Sample<P::Case>, failure: &Failure) -> Result<(), Fault> {
        Test::<P>::confirm(&self.entrant, sample, failure)
    }
}

/// Mostly the mutant of a leader, and now and then a fresh case.
fn next_case<P: Contest>(
    leaders: &Leaders<P::Case>,
    seed: u64,
    index: u64,
    fresh_until: Instant,
) -> Sample<P::Case> {
    let child = |dice: &mut Dice<'_>| {
        let rank = dice.roll(0..=LEADERS - 1).min(dice.roll(0..=LEADERS - 1));
        let parent = lock(leaders).get(rank)?.sample.case.clone();
        let child = (0..dice.roll(1..=3)).fold(parent, |case, _| P::mutate(&case, dice));
        Some(Sample::new("mutated", child))
    };
    let is_fresh = Instant::now() < fresh_until || index.is_multiple_of(10);
    let child = if is_fresh { None } else { Dice::seeded(case_seed(seed, index), child) };
    let scale = if index.is_multiple_of(4) { Scale::Medium } else { Scale::Large };
    child.unwrap_or_else(|| draw::<P>(seed, index, scale))
}
