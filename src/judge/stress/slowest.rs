//! Searches for the case that takes a solver longest, by mutating the slowest ones so far.

use std::cmp::Reverse;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::puzzle::{Entrant, examples};
use super::solver::Judged;
use crate::bench::runner::{Attempt, Failure, Pass, Runner, case_seed};
use crate::bench::samples::{Test, Tester, draw};
use crate::bench::store::Named;
use crate::bench::{Fault, Report};
use crate::judge::contest::fixed_cases;
use crate::lock::lock;
use crate::puzzle::contest::Contest;
use crate::puzzle::{Dice, Sample, Scale};

/// How many of the slowest cases are kept, and how many of those are mutated.
const KEPT: usize = 40;
const PARENTS: usize = 4;
/// A case may lead only because the machine was busy, so it counts at the quickest of this many runs.
const TIMINGS: usize = 3;
/// The share of the time in which cases are only drawn afresh.
const FRESH_SHARE: f64 = 0.15;

/// The report of a search among these cases, and others for `time`. Its finding is the first failure,
/// or else the slowest case.
pub(crate) fn search<P: Contest>(
    runner: &Runner<'_>,
    entrant: Entrant,
    given: Vec<Named<P::Case>>,
    time: Option<Duration>,
) -> Report {
    let leaders = Arc::new(Mutex::new(Leaders(Vec::new())));
    let tester = Tester::<P>::new(Timed { entrant, leaders: Arc::clone(&leaders) });
    let mut sources = vec![tester.chosen("regressions", given)];
    if let Some(time) = time {
        let (seed, parents) = (runner.seed, Arc::clone(&leaders));
        let fresh_until = Instant::now() + time.mul_f64(FRESH_SHARE);
        let next = move |index: u64| Some(next_case::<P>(&parents, seed, index, fresh_until));
        sources.push(examples(&tester, fixed_cases::<P>()));
        sources.push(tester.generated("mutated", time, next));
    }
    let mut report = runner.run(P::NAME, sources);
    if let (None, Some(Leader { sample, judged, .. })) = (&report.finding, lock(&leaders).winner())
    {
        let fault = Fault::wrong("outside solver", "is slowest on this case".to_owned());
        let slowest = Failure { fault, case: Some(tester.bind(sample)), ..judged.failure() };
        report.finding = Some(runner.keep(P::NAME, slowest, &mut runner.slot(P::NAME)));
    }
    report
}

/// An entrant whose accepted runs are ranked.
struct Timed<C> {
    entrant: Entrant,
    leaders: Arc<Mutex<Leaders<C>>>,
}

impl<P: Contest> Test<P> for Timed<P::Case> {
    fn test(&self, sample: &Sample<P::Case>, attempt: Attempt<'_>) -> Result<Pass, Failure> {
        let Some(judged) = self.entrant.run::<P>(sample, attempt)? else {
            return Ok(Pass::Skipped);
        };
        let pass = judged.pass(sample.label);
        lock(&self.leaders).record(sample, judged);
        Ok(pass)
    }

    fn confirm(&self, sample: &Sample<P::Case>, failure: &Failure) -> Result<(), Fault> {
        Test::<P>::confirm(&self.entrant, sample, failure)
    }
}

/// The slowest cases so far, slowest first.
struct Leaders<C>(Vec<Leader<C>>);

struct Leader<C> {
    sample: Sample<C>,
    judged: Judged,
    /// Its runs that have begun, and those that have ended.
    begun: usize,
    ended: usize,
}

impl<C: Clone + PartialEq> Leaders<C> {
    fn record(&mut self, sample: &Sample<C>, judged: Judged) {
        match self.0.iter_mut().find(|leader| leader.sample.case == sample.case) {
            Some(leader) => {
                leader.judged.run.cpu = leader.judged.run.cpu.min(judged.run.cpu);
                leader.ended += 1;
            }
            None => self.0.push(Leader { sample: sample.clone(), judged, begun: 1, ended: 1 }),
        }
        self.0.sort_by_key(|leader| Reverse(leader.judged.run.cpu));
        self.0.truncate(KEPT);
    }

    /// A parent that should be timed again.
    fn doubted(&mut self) -> Option<Sample<C>> {
        let is_due =
            |leader: &&mut Leader<C>| leader.begun <= leader.ended && leader.ended < TIMINGS;
        let leader = self.0.iter_mut().take(PARENTS).find(is_due)?;
        leader.begun = leader.ended + 1;
        Some(leader.sample.clone())
    }

    fn parent(&self, dice: &mut Dice<'_>) -> Option<C> {
        let last = self.0.len().min(PARENTS).checked_sub(1)?;
        Some(self.0[dice.roll(0..=last).min(dice.roll(0..=last))].sample.case.clone())
    }

    /// The slowest of those that have been timed most.
    fn winner(&mut self) -> Option<Leader<C>> {
        self.0.drain(..).max_by_key(|leader| (leader.ended.min(TIMINGS), leader.judged.run.cpu))
    }
}

/// A leader to time again, or else mostly the mutant of one, and now and then a fresh case.
fn next_case<P: Contest>(
    leaders: &Mutex<Leaders<P::Case>>,
    seed: u64,
    index: u64,
    fresh_until: Instant,
) -> Sample<P::Case> {
    if let Some(sample) = lock(leaders).doubted() {
        return sample;
    }
    let child = |dice: &mut Dice<'_>| {
        let parent = lock(leaders).parent(dice)?;
        let child = (0..dice.roll(1..=3)).fold(parent, |case, _| P::mutate(&case, dice));
        Some(Sample::new("mutated", child))
    };
    let is_fresh = Instant::now() < fresh_until || index.is_multiple_of(10);
    let child = if is_fresh { None } else { Dice::seeded(case_seed(seed, index), child) };
    let scale = if index.is_multiple_of(4) { Scale::Medium } else { Scale::Large };
    child.unwrap_or_else(|| draw::<P>(seed, index, scale))
}
