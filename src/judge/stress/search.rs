//! The search for a failure, on the bench's runner, wherever the cases come from.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::solver::{Judged, Solver, Test};
use super::verdict::Verdict;
use crate::bench::Fault;
use crate::bench::runner::{Cancelled, Ending, Runner};
use crate::bench::store::Slot;
use crate::judge::answer;

/// How long a shrink may go on.
pub(crate) const SHRINK_TIME: Duration = Duration::from_secs(10);
/// A failure is rerun this often, which exposes all but one in 256 of those that a coin decides. A
/// slow one is rerun only until this much time has gone.
const RERUNS: usize = 8;
const RERUN_TIME: Duration = Duration::from_secs(2);

/// Where a problem's cases and answers come from.
pub(crate) trait Cases {
    type Case: Clone + Send + 'static;

    /// Tries these cases, then others for `time`, until one fails.
    fn hunt(
        &self,
        stress: &mut Stress<'_>,
        first: Vec<Self::Case>,
        time: Duration,
    ) -> Result<Option<Judged<Self::Case>>>;

    /// The first of these cases that fails.
    fn try_each(
        &self,
        stress: &mut Stress<'_>,
        cases: Vec<Self::Case>,
    ) -> Result<Option<Judged<Self::Case>>>;

    /// A smaller case that gets the same verdict, if one is found, and what cut the search short,
    /// if anything did.
    fn shrink(
        &self,
        stress: &Stress<'_>,
        failure: &Judged<Self::Case>,
    ) -> (Option<Judged<Self::Case>>, Option<Fault>);

    /// Fails unless a wrong answer is surely the solver's fault. A request to stop waits for it.
    fn confirm(&self, stress: &Stress<'_>, wrong: &Test<Self::Case>) -> Result<()>;

    fn save(&self, judged: &Judged<Self::Case>, slot: &mut Slot<'_>) -> Result<PathBuf>;
}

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
    /// How many of them got TLE at their first run.
    pub slow_once: u64,
    pub worst_cpu: Duration,
    pub worst_wall: Duration,
    pub worst_memory: u64,
}

impl Tally {
    pub fn cases(&self) -> u64 {
        self.shapes.values().sum()
    }

    fn count<C>(&mut self, Judged { test, run, was_slow_once, .. }: &Judged<C>) {
        *self.shapes.entry(test.shape).or_default() += 1;
        self.uncompared += u64::from(test.expected.is_none());
        self.slow_once += u64::from(*was_slow_once);
        self.worst_cpu = self.worst_cpu.max(run.cpu);
        self.worst_wall = self.worst_wall.max(run.wall);
        self.worst_memory = self.worst_memory.max(run.memory);
    }
}

impl Stress<'_> {
    /// Runs the items' tests until one fails. `passed` is given each that does not.
    pub(super) fn first_failure<T: 'static, C: Send + 'static>(
        &mut self,
        items: impl Iterator<Item = T> + Send + 'static,
        test_of: impl Fn(T, Cancelled<'_>) -> Result<Option<Test<C>>> + Send + Sync + 'static,
        mut passed: impl FnMut(Judged<C>),
    ) -> Result<Option<Judged<C>>> {
        let solver = Arc::clone(&self.solver);
        // The run ends at a verdict against the solver, or at an error of ours.
        let test = move |item: T, is_cancelled: Cancelled<'_>| {
            let judge = |test: Test<C>| solver.judge(test, is_cancelled);
            match test_of(item, is_cancelled).and_then(|test| test.map_or(Ok(None), judge)) {
                Ok(Some(judged)) if judged.verdict != Verdict::Accepted => {
                    Err(Ok(Box::new(judged)))
                }
                judged => judged.map_err(Err),
            }
        };
        let ending = self.runner.run(items, test, |_, judged: Option<Judged<C>>| {
            let Some(judged) = judged else { return };
            self.tally.count(&judged);
            (self.progress)();
            passed(judged);
        });
        match ending {
            Ending::Exhausted | Ending::Stopped => Ok(None),
            Ending::Failed(failure) => Ok(Some(*failure?)),
            Ending::Broken(breakdown) => Err(answer::broken(breakdown)),
        }
    }

    /// Whether the case fails each time that it is rerun. `None` if it was stopped before any rerun.
    pub fn repeats<C: Clone>(&self, failure: &Judged<C>) -> Result<Option<bool>> {
        // A TLE has been rerun already, or else was found by shrinking and is far past the limit.
        if failure.verdict == Verdict::TimeLimit && failure.run.wall > RERUN_TIME {
            return Ok(Some(true));
        }
        let (started, mut repeats) = (Instant::now(), None);
        for _ in (0..RERUNS).take_while(|_| started.elapsed() < RERUN_TIME) {
            match self.solver.judge_once(failure.test.clone(), self.runner.stop)? {
                Some(again) if again.verdict == Verdict::Accepted => return Ok(Some(false)),
                Some(_) => repeats = Some(true),
                None => break,
            }
        }
        Ok(repeats)
    }
}
