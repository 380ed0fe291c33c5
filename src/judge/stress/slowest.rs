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

/// How many of the slowest cases are kept as parents.
const PARENTS: usize = 8;
/// The share of the time in which cases are drawn afresh, and the share for the whole search. The
/// rest goes to timing the finalists.
const FRESH_SHARE: f64 = 0.2;
const SEARCH_SHARE: f64 = 0.9;

impl Stress<'_> {
    /// The slowest case that was found, or the first that failed.
    pub fn slowest<P: Contest>(
        &self,
        mut seeds: Vec<Sample<P::Case>>,
        time: Duration,
    ) -> Result<Option<Trial<P::Case>>> {
        let (started, parents) = (Instant::now(), Mutex::new(Vec::<Trial<P::Case>>::new()));
        let share = || started.elapsed().div_duration_f64(time);
        let keep = |trial: Trial<P::Case>| {
            let mut parents = lock(&parents);
            if parents.iter().all(|parent| parent.case != trial.case) {
                parents.push(trial);
                parents.sort_by_key(|parent| Reverse(parent.run.time));
                parents.truncate(PARENTS);
            }
        };
        let child = |dice: &mut Dice<'_>| {
            let parents = lock(&parents);
            let last = parents.len().checked_sub(1)?;
            let parent = parents[dice.roll(0..=last).min(dice.roll(0..=last))].case.clone();
            drop(parents);
            Some(Sample::new(
                "mutated",
                (0..dice.roll(1..=3)).fold(parent, |case, _| P::mutate(&case, dice)),
            ))
        };
        let next = |index: u64| {
            let is_fresh = share() < FRESH_SHARE || index.is_multiple_of(10);
            let child =
                if is_fresh { None } else { Dice::seeded(case_seed(self.seed, index), child) };
            let scale = if index.is_multiple_of(4) { Scale::Medium } else { Scale::Large };
            P::admit(child.unwrap_or_else(|| draw::<P>(self.seed, index, scale)))
        };
        seeds.extend(fixed_cases::<P>());
        if let Some(failure) = self.first_failure::<P, _>(seeds.into_iter(), Some, &keep)? {
            return Ok(Some(failure));
        }
        let indices = (0..).take_while(|_| share() < SEARCH_SHARE);
        if let Some(failure) = self.first_failure::<P, _>(indices, next, &keep)? {
            return Ok(Some(failure));
        }

        // A case may have led only because the machine was busy, so each counts at its quickest.
        let mut finalists = std::mem::take(&mut *lock(&parents));
        for timing in 0..3 * finalists.len() {
            finalists.sort_by_key(|finalist| Reverse(finalist.run.time));
            let leader = &mut finalists[0];
            if timing > 2 && share() > 1.0 {
                break;
            }
            if let Some(run) = self.run_alone(&P::stdin(&leader.case), &|| self.is_stopped())? {
                leader.run.time = leader.run.time.min(run.time);
            }
        }
        Ok(finalists.into_iter().max_by_key(|finalist| finalist.run.time))
    }
}
