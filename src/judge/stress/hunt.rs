//! The stages of a stress test, on the bench's runner and shrinker.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Error, Result};

use super::solver::{Judged, Solver};
use super::verdict::Verdict;
use crate::bench::Fault;
use crate::bench::draw::GENERATOR;
use crate::bench::fault::watched;
use crate::bench::runner::{Cancelled, Ending, Runner};
use crate::bench::shrink::Shrinker;
use crate::judge::answer;
use crate::judge::cases::{fixed_cases, generated};
use crate::puzzle::contest::Contest;
use crate::puzzle::{Sample, Scale};

/// A fixed case of this many cells waits for the last stage, so that a solver that is both wrong and
/// slow is told that it is wrong.
const LARGE_SIZE: usize = 400;
/// How long a shrink may go on.
const SHRINK_TIME: Duration = Duration::from_secs(10);
/// The fresh small and medium cases that a shrink tries: about half a second's worth in C++.
const FRESH_CASES: [u64; 2] = [200, 20];

/// A solver under test.
pub(crate) struct Stress<'a> {
    pub solver: Arc<Solver>,
    pub seed: u64,
    pub runner: Runner<'a>,
    /// Called after each case that passes.
    pub progress: &'a dyn Fn(),
    pub tally: Tally,
}

/// The cases that passed.
#[derive(Default)]
pub(crate) struct Tally {
    pub shapes: BTreeMap<&'static str, u64>,
    /// How many of them had no known answer, so that only the limits were checked.
    pub uncompared: u64,
    pub worst_time: Duration,
    pub worst_memory: u64,
}

impl Tally {
    pub fn cases(&self) -> u64 {
        self.shapes.values().sum()
    }

    fn count<C>(&mut self, Judged { sample, expected, run, .. }: &Judged<C>) {
        *self.shapes.entry(sample.label).or_default() += 1;
        self.uncompared += u64::from(expected.is_none());
        self.worst_time = self.worst_time.max(run.time);
        self.worst_memory = self.worst_memory.max(run.memory);
    }
}

impl Stress<'_> {
    /// Tries `earlier`, then the examples, the edge cases and generated cases, from small to large.
    pub fn hunt<P: Contest>(
        &mut self,
        earlier: Vec<Sample<P::Case>>,
        time: Duration,
    ) -> Result<Option<Judged<P::Case>>> {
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
            let mut failure = self.try_each::<P>(fixed)?;
            if let (None, Some((scale, share))) = (&failure, drawn) {
                let (started, seed) = (Instant::now(), self.seed);
                let indices = (0..).take_while(move |_| started.elapsed() < time.mul_f64(share));
                let draw = move |index: u64| generated::<P>(seed, index, scale);
                failure = self.first_failure::<P, _>(indices, draw, drop)?;
            }
            if failure.is_some() {
                return Ok(failure);
            }
        }
        Ok(None)
    }

    /// The first of these cases that fails.
    pub fn try_each<P: Contest>(
        &mut self,
        samples: Vec<Sample<P::Case>>,
    ) -> Result<Option<Judged<P::Case>>> {
        self.first_failure::<P, _>(samples.into_iter(), Some, drop)
    }

    /// Runs cases until one fails. `passed` is given each that does not.
    pub(super) fn first_failure<P: Contest, T: 'static>(
        &mut self,
        items: impl Iterator<Item = T> + Send + 'static,
        sample: impl Fn(T) -> Option<Sample<P::Case>> + Send + Sync + 'static,
        mut passed: impl FnMut(Judged<P::Case>),
    ) -> Result<Option<Judged<P::Case>>> {
        let solver = Arc::clone(&self.solver);
        // The run ends at a verdict against the solver, or at an error of ours.
        let test = move |item: T, is_cancelled: Cancelled<'_>| {
            let sample = watched(GENERATOR, || sample(item)).map_err(Error::from);
            let judge = |sample: Sample<P::Case>| solver.judge::<P>(sample, is_cancelled);
            match sample.and_then(|sample| sample.map_or(Ok(None), judge)) {
                Ok(Some(judged)) if judged.verdict != Verdict::Accepted => {
                    Err(Ok(Box::new(judged)))
                }
                judged => judged.map_err(Err),
            }
        };
        let ending = self.runner.run(items, test, |_, judged: Option<Judged<P::Case>>| {
            let Some(judged) = judged else { return };
            self.tally.count(&judged);
            (self.progress)();
            passed(judged);
        });
        match ending {
            Ending::Exhausted | Ending::Stopped => Ok(None),
            Ending::Failed(failure) => self.confirmed::<P>(*failure?).map(Some),
            Ending::Broken(breakdown) => Err(answer::broken(breakdown)),
        }
    }

    /// The smallest case found that gets the same verdict, and what cut the search short, if
    /// anything did.
    pub fn shrink<P: Contest>(
        &self,
        failure: Judged<P::Case>,
    ) -> Result<(Judged<P::Case>, Option<Fault>)> {
        let (solver, verdict) = (Arc::clone(&self.solver), failure.verdict);
        let shrinker = Shrinker::<P, Judged<P::Case>> {
            runner: self.runner,
            test: Arc::new(move |case, is_cancelled| {
                let sample = P::admit(Sample::new("shrunk", case.clone()))?;
                let judged = solver.judge::<P>(sample, is_cancelled).ok()?;
                judged.filter(|judged| judged.verdict == verdict)
            }),
            deadline: Instant::now() + SHRINK_TIME,
            fresh: match verdict {
                // What is too slow or too large on a full-size case will not be on a small one.
                Verdict::TimeLimit | Verdict::MemoryLimit => [0; 2],
                _ => FRESH_CASES,
            },
        };
        let original = failure.sample.case.clone();
        let mut best = (original.clone(), failure);
        let mishap = shrinker.run(&mut best).err();
        Ok((if best.0 == original { best.1 } else { self.confirmed::<P>(best.1)? }, mishap))
    }

    /// Nobody is told of a wrong answer until the expected one is confirmed, even after Ctrl-C.
    fn confirmed<P: Contest>(&self, failure: Judged<P::Case>) -> Result<Judged<P::Case>> {
        if let (Verdict::WrongAnswer, Some(expected)) = (failure.verdict, failure.expected.clone())
        {
            let confirm = move |sample: &Sample<P::Case>| answer::confirm::<P>(sample, &expected);
            answer::under_watch::<P, _>(self.runner, &failure.sample, confirm)?;
        }
        Ok(failure)
    }
}
