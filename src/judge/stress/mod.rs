//! Puts an outside solver through cases until one breaks it, then makes that case small.

pub(crate) mod build;
mod family;
mod process;
mod slowest;
pub(crate) mod supervisor;
mod verdict;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError, RwLock};
use std::time::{Duration, Instant};

use anyhow::Result;
use rayon::prelude::*;

pub(crate) use self::process::{Limits, Run};
pub(crate) use self::verdict::Verdict;
use super::{answer, confirm, fixed_cases, generated};
use crate::bench::shrink::Shrinker;
use crate::puzzle::contest::Contest;
use crate::puzzle::{Sample, Scale};

/// A fixed case of this many cells waits for the last stage, so that a solver that is both wrong and
/// slow is told that it is wrong.
const LARGE_SIZE: usize = 400;
/// How long a shrink may go on.
const PATIENCE: Duration = Duration::from_secs(10);

/// A solver under test.
pub(crate) struct Stress<'a> {
    pub command: &'a [OsString],
    pub limits: Limits,
    /// No case with more cells is run.
    pub max_size: usize,
    /// Whether output after the first line is ignored.
    pub first_line_only: bool,
    pub seed: u64,
    /// Ends the work early.
    pub stop: &'a AtomicBool,
    /// Called after each run.
    pub progress: &'a (dyn Fn() + Sync),
    /// Shared by ordinary runs. A run whose time must be trusted takes it alone.
    pub machine: RwLock<()>,
    pub tally: Mutex<Tally>,
}

/// The cases that passed.
#[derive(Clone, Default)]
pub(crate) struct Tally {
    pub shapes: BTreeMap<&'static str, u64>,
    pub worst_time: Duration,
    pub worst_memory: u64,
}

/// A case, and how the solver did on it.
pub(crate) struct Trial<C> {
    pub case: C,
    pub verdict: Verdict,
    /// `None` if no solver of ours could give it, and so any output passed.
    pub expected: Option<String>,
    pub run: Run,
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Nobody is told of a wrong answer until every engine stands behind the expected one.
fn confirmed<P: Contest>(failure: Trial<P::Case>) -> Result<Trial<P::Case>> {
    if let (Verdict::WrongAnswer, Some(expected)) = (failure.verdict, &failure.expected) {
        confirm::<P>(&failure.case, expected)?;
    }
    Ok(failure)
}

impl Stress<'_> {
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    pub fn tally(&self) -> Tally {
        lock(&self.tally).clone()
    }

    /// Tries `earlier`, then the examples, the edge cases and generated cases, from small to large.
    pub fn hunt<P: Contest>(
        &self,
        earlier: Vec<Sample<P::Case>>,
        time: Duration,
    ) -> Result<Option<Trial<P::Case>>> {
        let (large, small) =
            fixed_cases::<P>().into_iter().partition(|sample| P::size(&sample.case) >= LARGE_SIZE);
        let stages = [
            (earlier, None),
            (small, Some((Scale::Small, 0.45))),
            (Vec::new(), Some((Scale::Medium, 0.25))),
            (large, Some((Scale::Large, 0.3))),
        ];
        for (mut fixed, drawn) in stages {
            fixed.sort_by_key(|sample: &Sample<P::Case>| P::size(&sample.case));
            let mut failure = self.first_failure::<P, _>(fixed.into_iter(), Some, &|_| ())?;
            if let (None, Some((scale, share))) = (&failure, drawn) {
                let started = Instant::now();
                let indices = (0..).take_while(|_| started.elapsed() < time.mul_f64(share));
                failure = self.first_failure::<P, _>(
                    indices,
                    |index| generated::<P>(self.seed, index, scale),
                    &|_| (),
                )?;
            }
            if failure.is_some() {
                return Ok(failure);
            }
        }
        Ok(None)
    }

    /// Runs cases on all cores until one fails. `passed` is given each that does not.
    pub fn first_failure<P: Contest, T: Send>(
        &self,
        items: impl Iterator<Item = T> + Send,
        sample: impl Fn(T) -> Option<Sample<P::Case>> + Sync,
        passed: &(dyn Fn(Trial<P::Case>) + Sync),
    ) -> Result<Option<Trial<P::Case>>> {
        let end: OnceLock<Result<Trial<P::Case>>> = OnceLock::new();
        let is_over = || self.is_stopped() || end.get().is_some();
        items.take_while(|_| !is_over()).par_bridge().filter_map(&sample).for_each(|sample| {
            match self.judge::<P>(&sample, &is_over).transpose() {
                Some(Ok(trial)) if trial.verdict == Verdict::Accepted => {
                    let mut tally = lock(&self.tally);
                    *tally.shapes.entry(sample.label).or_default() += 1;
                    tally.worst_time = tally.worst_time.max(trial.run.time);
                    tally.worst_memory = tally.worst_memory.max(trial.run.memory);
                    passed(trial);
                }
                Some(ending) => _ = end.set(ending),
                None => {}
            }
        });
        end.into_inner().map(|ending| confirmed::<P>(ending?)).transpose()
    }

    /// The smallest case found that gets the same verdict.
    pub fn shrink<P: Contest>(&self, failure: Trial<P::Case>) -> Result<Trial<P::Case>> {
        let (started, verdict) = (Instant::now(), failure.verdict);
        let stop = || self.is_stopped() || started.elapsed() > PATIENCE;
        let test = |case: &P::Case| {
            let trial = self.judge::<P>(&P::admit(Sample::new("shrunk", case.clone()))?, &stop);
            trial.ok()?.filter(|trial| trial.verdict == verdict)
        };
        // What is too slow or too large on a full-size case will not be on a fresh small one.
        let fresh = |scale: Scale| match (verdict, scale) {
            (Verdict::TimeLimit | Verdict::MemoryLimit, _) => 0,
            (_, Scale::Small) => 200,
            _ => 20,
        };
        let shrinker = Shrinker::<P, Trial<P::Case>> { test: &test, stop: &stop, fresh: &fresh };
        confirmed::<P>(shrinker.run(self.seed, (failure.case.clone(), failure)).1)
    }

    /// `None` if the case is too large, or if `cancel` came true.
    fn judge<P: Contest>(
        &self,
        sample: &Sample<P::Case>,
        cancel: &dyn Fn() -> bool,
    ) -> Result<Option<Trial<P::Case>>> {
        if P::size(&sample.case) > self.max_size {
            return Ok(None);
        }
        let (expected, input) = (answer::<P>(sample), P::stdin(&sample.case));
        let shared = self.machine.read();
        let mut run = process::run(self.command, &input, self.limits, cancel)?;
        drop(shared);
        let verdict =
            |run: &Run| Verdict::of(run, self.limits, expected.as_deref(), self.first_line_only);
        if run.as_ref().map(verdict) == Some(Verdict::TimeLimit) {
            let _alone = self.machine.write();
            run = process::run(self.command, &input, self.limits, cancel)?;
        }
        (self.progress)();
        Ok(run.map(|run| Trial {
            case: sample.case.clone(),
            verdict: verdict(&run),
            expected: expected.clone(),
            run,
        }))
    }
}
