//! The stages of a campaign: each gives the runner a source of cases, with an oracle as the test.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::draw::{GENERATOR, case_seed};
use super::fault::watched;
use super::finding::Failure;
use super::oracle::{Oracle, Outcome};
use super::report::Stage;
use super::runner::{Cancelled, Ending, Runner};
use super::store::Named;
use crate::puzzle::{Depth, Puzzle, Sample, Scale, watch};

/// Draws a case from a seed, or `None` if it has none at this scale.
pub(crate) type Generator<C> = fn(u64, Scale) -> Option<Sample<C>>;

/// Why the stages end early.
pub(crate) enum Halt<C> {
    Stopped,
    Failed(Failure<C>),
}

pub(crate) type Progress<C> = Result<(), Halt<C>>;

/// Runs stages one after another, and keeps their counts.
pub(crate) struct Stages<'a, P: Puzzle> {
    runner: Runner<'a>,
    oracle: &'a Oracle<P>,
    /// Called after each case.
    progress: &'a dyn Fn(),
    pub done: Vec<Stage>,
}

impl<'a, P: Puzzle> Stages<'a, P> {
    pub fn new(runner: Runner<'a>, oracle: &'a Oracle<P>, progress: &'a dyn Fn()) -> Self {
        Self { runner, oracle, progress, done: Vec::new() }
    }

    /// Does one piece of work under watch, such as making a stage's cases.
    pub fn call<R: Send + 'static>(
        &self,
        name: &'static str,
        work: impl FnOnce() -> R + Send + 'static,
    ) -> Result<R, Halt<P::Case>> {
        let called = self.runner.call(name, work);
        called.map_err(|breakdown| Halt::Failed(breakdown.into()))?.ok_or(Halt::Stopped)
    }

    pub fn examples(&mut self) -> Progress<P::Case> {
        let examples = self.call("examples", P::examples);
        let examples = examples.inspect_err(|_| self.done.push(Stage::new("examples")))?;
        let named = |sample: Sample<P::Case>| Named {
            name: format!("example {}", sample.label),
            sample: Sample { label: "example", ..sample },
        };
        self.named("examples", examples.into_iter().map(named).collect())
    }

    /// Cases that someone chose. They go through the slow engines too, and each must be compared.
    pub fn named(&mut self, name: &'static str, cases: Vec<Named<P::Case>>) -> Progress<P::Case> {
        let (names, samples): (Vec<String>, Vec<Sample<P::Case>>) =
            cases.into_iter().map(|named| (named.name, named.sample)).unzip();
        let note = |stage: &mut Stage, index: u64, outcome: Outcome| {
            if outcome == Outcome::OverBudget {
                stage.uncompared.push(names[index as usize].clone());
            }
        };
        self.run(Stage::new(name), self.oracle.clone(), samples.into_iter(), Some, note)
    }

    pub fn exhaustive(&mut self, depth: Depth) -> Progress<P::Case> {
        // Lazily, so that setting the iterator up is watched too.
        let cases = std::iter::once(depth).flat_map(P::exhaustive);
        let sample = |case: P::Case| Some(Sample::new("exhaustive", case));
        self.run(Stage::new("exhaustive"), self.oracle.routine(), cases, sample, |_, _, _| ())
    }

    /// A stage for each scale, from small to large, with the time shared evenly. Once its time is
    /// up, a stage still goes on to `least_tries` cases if it has compared none.
    pub fn generated(
        &mut self,
        generate: Generator<P::Case>,
        seed: u64,
        time: Duration,
        least_tries: u64,
    ) -> Progress<P::Case> {
        for &scale in P::SCALES {
            let (started, share) = (Instant::now(), time / P::SCALES.len() as u32);
            let has_compared = Arc::new(AtomicBool::new(time.is_zero()));
            let is_earned = Arc::clone(&has_compared);
            let indices = (0..).take_while(move |&index| {
                started.elapsed() < share || index < least_tries && !is_earned.load(Relaxed)
            });
            let draw = move |index: u64| generate(case_seed(seed, index), scale);
            let note = |stage: &mut Stage, _: u64, _: Outcome| {
                has_compared.store(stage.compared > 0, Relaxed);
            };
            self.run(Stage::generated(scale), self.oracle.routine(), indices, draw, note)?;
        }
        Ok(())
    }

    /// `note` is called with the index and outcome of each case that passes, once that is counted.
    fn run<T: 'static>(
        &mut self,
        mut stage: Stage,
        oracle: Oracle<P>,
        items: impl Iterator<Item = T> + Send + 'static,
        sample: impl Fn(T) -> Option<Sample<P::Case>> + Send + Sync + 'static,
        note: impl Fn(&mut Stage, u64, Outcome),
    ) -> Progress<P::Case> {
        let test = move |item: T, _: Cancelled<'_>| {
            let drawn = watched(GENERATOR, || sample(item));
            let Some(sample) = drawn.map_err(|fault| Failure { fault, sample: None })? else {
                return Ok(None);
            };
            let sample = Arc::new(sample);
            match watch::about(sample.clone(), || oracle.examine(&sample)) {
                Ok(judgement) => Ok(Some((sample.label, judgement))),
                Err(fault) => Err(Failure::on((*sample).clone(), fault)),
            }
        };
        let started = Instant::now();
        let ending = self.runner.run(items, test, |index, judged| {
            let Some((shape, judgement)) = judged else { return };
            stage.count(shape, &judgement);
            note(&mut stage, index, judgement.outcome);
            (self.progress)();
        });
        stage.time = started.elapsed();
        self.done.push(stage);
        match ending {
            Ending::Exhausted => Ok(()),
            Ending::Stopped => Err(Halt::Stopped),
            Ending::Failed(failure) => Err(Halt::Failed(failure)),
            Ending::Broken(breakdown) => Err(Halt::Failed(breakdown.into())),
        }
    }
}
