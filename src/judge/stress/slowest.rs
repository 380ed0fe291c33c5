//! Searches for the case that takes a solver longest, by mutating the slowest ones so far.

use std::cmp::Reverse;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::{Stress, Trial, lock};
use crate::bench::{case_seed, draw};
use crate::judge::fixed_cases;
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
    trial: Trial<C>,
    /// Its runs that have begun, and those that have ended.
    begun: usize,
    ended: usize,
}

impl<C: Clone + PartialEq> Leaders<C> {
    fn record(&mut self, trial: Trial<C>) {
        match self.0.iter_mut().find(|leader| leader.trial.case == trial.case) {
            Some(leader) => {
                leader.trial.run.time = leader.trial.run.time.min(trial.run.time);
                leader.ended += 1;
            }
            None => self.0.push(Leader { trial, begun: 1, ended: 1 }),
        }
        self.0.sort_by_key(|leader| Reverse(leader.trial.run.time));
        self.0.truncate(KEPT);
    }

    /// A parent that should be timed again.
    fn doubted(&mut self) -> Option<C> {
        let is_due =
            |leader: &&mut Leader<C>| leader.begun <= leader.ended && leader.ended < TIMINGS;
        let leader = self.0.iter_mut().take(PARENTS).find(is_due)?;
        leader.begun = leader.ended + 1;
        Some(leader.trial.case.clone())
    }

    fn parent(&self, dice: &mut Dice<'_>) -> Option<C> {
        let last = self.0.len().min(PARENTS).checked_sub(1)?;
        Some(self.0[dice.roll(0..=last).min(dice.roll(0..=last))].trial.case.clone())
    }

    /// The slowest of those that have been timed most.
    fn winner(self) -> Option<Trial<C>> {
        let leader = self
            .0
            .into_iter()
            .max_by_key(|leader| (leader.ended.min(TIMINGS), leader.trial.run.time));
        Some(leader?.trial)
    }
}

impl Stress<'_> {
    /// The slowest case that was found, or the first that failed.
    pub fn slowest<P: Contest>(
        &self,
        mut seeds: Vec<Sample<P::Case>>,
        time: Duration,
    ) -> Result<Option<Trial<P::Case>>> {
        let (started, leaders) = (Instant::now(), Mutex::new(Leaders(Vec::new())));
        let record = |trial: Trial<P::Case>| lock(&leaders).record(trial);
        let child = |dice: &mut Dice<'_>| {
            let parent = lock(&leaders).parent(dice)?;
            Some(Sample::new(
                "mutated",
                (0..dice.roll(1..=3)).fold(parent, |case, _| P::mutate(&case, dice)),
            ))
        };
        let next = |index: u64| {
            if let Some(case) = lock(&leaders).doubted() {
                return Some(Sample::new("timed again", case));
            }
            let is_fresh =
                started.elapsed() < time.mul_f64(FRESH_SHARE) || index.is_multiple_of(10);
            let child =
                if is_fresh { None } else { Dice::seeded(case_seed(self.seed, index), child) };
            let scale = if index.is_multiple_of(4) { Scale::Medium } else { Scale::Large };
            P::admit(child.unwrap_or_else(|| draw::<P>(self.seed, index, scale)))
        };
        seeds.extend(fixed_cases::<P>());
        let mut failure = self.first_failure::<P, _>(seeds.into_iter(), Some, &record)?;
        if failure.is_none() {
            let indices = (0..).take_while(|_| started.elapsed() < time);
            failure = self.first_failure::<P, _>(indices, next, &record)?;
        }
        Ok(failure.or_else(|| Leaders(std::mem::take(&mut lock(&leaders).0)).winner()))
    }
}
