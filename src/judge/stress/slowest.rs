//! Searches for the case that takes a solver longest, by mutating the slowest ones so far.

use std::cmp::Reverse;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::hunt::{Found, Puzzles};
use super::search::Stress;
use super::solver::Judged;
use crate::bench::draw::{case_seed, draw};
use crate::judge::cases::fixed_cases;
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

/// The slowest cases so far, slowest first.
struct Leaders<C>(Vec<Leader<C>>);

struct Leader<C> {
    judged: Judged<Sample<C>>,
    /// Its runs that have begun, and those that have ended.
    begun: usize,
    ended: usize,
}

impl<C: Clone + PartialEq> Leaders<C> {
    fn record(&mut self, judged: Judged<Sample<C>>) {
        match self.0.iter_mut().find(|leader| leader.judged.test.case.case == judged.test.case.case)
        {
            Some(leader) => {
                leader.judged.run.cpu = leader.judged.run.cpu.min(judged.run.cpu);
                leader.ended += 1;
            }
            None => self.0.push(Leader { judged, begun: 1, ended: 1 }),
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
        Some(leader.judged.test.case.clone())
    }

    fn parent(&self, dice: &mut Dice<'_>) -> Option<C> {
        let last = self.0.len().min(PARENTS).checked_sub(1)?;
        Some(self.0[dice.roll(0..=last).min(dice.roll(0..=last))].judged.test.case.case.clone())
    }

    /// The slowest of those that have been timed most.
    fn winner(self) -> Option<Judged<Sample<C>>> {
        let leader = self
            .0
            .into_iter()
            .max_by_key(|leader| (leader.ended.min(TIMINGS), leader.judged.run.cpu));
        Some(leader?.judged)
    }
}

impl<P: Contest> Puzzles<P> {
    /// The slowest of these cases and of those found within `time`, or the first that failed. With
    /// no time, it looks no further.
    pub fn slowest(
        &self,
        stress: &mut Stress<'_>,
        mut cases: Vec<Sample<P::Case>>,
        time: Option<Duration>,
    ) -> Found<P::Case> {
        let (started, seed) = (Instant::now(), stress.seed);
        let leaders = Arc::new(Mutex::new(Leaders(Vec::new())));
        let record = |judged: Judged<Sample<P::Case>>| lock(&leaders).record(judged);
        cases.extend(time.map(|_| fixed_cases::<P>()).unwrap_or_default());
        let mut failure = self.first_failure(stress, cases.into_iter(), Some, record)?;
        if let (None, Some(time)) = (&failure, time) {
            let parents = Arc::clone(&leaders);
            let next = move |index: u64| {
                let is_early = started.elapsed() < time.mul_f64(FRESH_SHARE);
                next_case::<P>(&parents, seed, index, is_early)
            };
            let indices = (0..).take_while(move |_| started.elapsed() < time);
            failure = self.first_failure(stress, indices, next, record)?;
        }
        Ok(failure.or_else(|| Leaders(std::mem::take(&mut lock(&leaders).0)).winner()))
    }
}

/// A leader to time again, or else mostly the mutant of one, and now and then a fresh case.
fn next_case<P: Contest>(
    leaders: &Mutex<Leaders<P::Case>>,
    seed: u64,
    index: u64,
    is_early: bool,
) -> Option<Sample<P::Case>> {
    if let Some(sample) = lock(leaders).doubted() {
        return Some(sample);
    }
    let child = |dice: &mut Dice<'_>| {
        let parent = lock(leaders).parent(dice)?;
        let child = (0..dice.roll(1..=3)).fold(parent, |case, _| P::mutate(&case, dice));
        Some(Sample::new("mutated", child))
    };
    let is_fresh = is_early || index.is_multiple_of(10);
    let child = if is_fresh { None } else { Dice::seeded(case_seed(seed, index), child) };
    let scale = if index.is_multiple_of(4) { Scale::Medium } else { Scale::Large };
    P::admit(child.unwrap_or_else(|| draw::<P>(seed, index, scale)))
}
