//! Runs the stages in order, each on all cores, until one finds a fault or the time is used.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::{Fault, Finding, Oracle, Report, Stage, StoreError, draw, store};
use crate::puzzle::{Depth, Puzzle, Sample};

/// The settings of a run. Start from [`Campaign::new`] and change the fields that matter.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Campaign {
    /// Decides the generated cases and their order.
    pub seed: u64,
    /// Shared evenly by the generated stages. The stages before them run to their end.
    pub time: Duration,
    /// How far the exhaustive stage goes.
    pub depth: Depth,
    /// Folders of saved cases to replay. They need not exist.
    pub regressions: Vec<PathBuf>,
}

impl Campaign {
    /// A quick campaign that replays nothing.
    pub fn new(seed: u64, time: Duration) -> Self {
        Self { seed, time, depth: Depth::Quick, regressions: Vec::new() }
    }

    /// Runs the examples, the saved cases, the exhaustive stage, then generated cases at each scale.
    pub fn run<P: Puzzle>(&self) -> Result<Report, StoreError> {
        self.run_with(&Oracle::<P>::default(), &|| ())
    }

    /// Like [`run`](Self::run), on chosen engines. `progress` is called after each case.
    pub fn run_with<P: Puzzle>(
        &self,
        oracle: &Oracle<P>,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Report, StoreError> {
        let mut saved = Vec::new();
        for folder in &self.regressions {
            saved.extend(store::load::<P>(folder)?);
        }
        let mut run = Run { oracle, progress, stages: Vec::new() };
        let failure = self.stages(&mut run, saved).err();
        let finding = failure.map(|(sample, fault)| Finding::shrink(oracle, sample, fault));
        Ok(Report { puzzle: P::NAME, stages: run.stages, finding })
    }

    fn stages<P: Puzzle>(&self, run: &mut Run<'_, P>, saved: Vec<Sample<P::Case>>) -> Verdict<P> {
        let relabel = |sample: Sample<P::Case>| Sample { label: "example", ..sample };
        run.stage("examples", P::examples().into_iter(), relabel)?;
        run.stage("regressions", saved.into_iter(), |sample| sample)?;
        run.stage("exhaustive", P::exhaustive(self.depth), |case| Sample::new("exhaustive", case))?;
        for &scale in P::SCALES {
            let (started, share) = (Instant::now(), self.time / P::SCALES.len() as u32);
            let indices = (0..).take_while(|_| started.elapsed() < share);
            run.stage(scale.name(), indices, |index| draw::<P>(self.seed, index, scale))?;
        }
        Ok(())
    }
}

type Verdict<P> = Result<(), (Sample<<P as Puzzle>::Case>, Fault)>;

struct Run<'a, P: Puzzle> {
    oracle: &'a Oracle<P>,
    progress: &'a (dyn Fn() + Sync),
    stages: Vec<Stage>,
}

impl<P: Puzzle> Run<'_, P> {
    fn stage<T: Send>(
        &mut self,
        name: &'static str,
        items: impl Iterator<Item = T> + Send,
        sample: impl Fn(T) -> Sample<P::Case> + Sync,
    ) -> Verdict<P> {
        let (started, failure) = (Instant::now(), std::sync::OnceLock::new());
        let judge = |mut counts: Stage, item: T| {
            let sample = sample(item);
            match self.oracle.judge(&sample) {
                Ok(outcome) => counts.count(sample.label, outcome),
                Err(fault) => _ = failure.set((sample, fault)),
            }
            (self.progress)();
            counts
        };
        let items = items.take_while(|_| failure.get().is_none()).par_bridge();
        let counts: Vec<Stage> = items.fold(Stage::default, judge).collect();
        let mut stage = Stage { name, time: started.elapsed(), ..Stage::default() };
        counts.iter().for_each(|counts| stage.merge(counts));
        self.stages.push(stage);
        failure.into_inner().map_or(Ok(()), Err)
    }
}
