//! Runs the stages in order, until one finds a fault or the time is used.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use super::finding::Finding;
use super::oracle::Oracle;
use super::report::Report;
use super::runner::{PATIENCE, Runner};
use super::stages::{Generator, Halt, Progress, Stages};
use super::store::{self, Named, SavedFile, Slot, StoreError};
use crate::puzzle::choices::Origin;
use crate::puzzle::{Depth, Dice, Puzzle, Sample};

/// However short its time, a stage tries up to this many cases to get one compared. About one large
/// city in ten is over budget, so twenty in a row are no accident.
pub(super) const LEAST_TRIES: u64 = 20;

/// The settings of a run. Start from [`Campaign::new`] and change the fields that matter.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Campaign {
    /// Decides the generated cases and their order.
    pub seed: u64,
    /// Shared evenly by the generated stages, which zero leaves out. The stages before them run to
    /// their end.
    pub time: Duration,
    /// How far the exhaustive stage goes.
    pub depth: Depth,
    /// Folders of saved cases to replay. They need not exist.
    pub regressions: Vec<PathBuf>,
    /// A folder in which a failure is saved as soon as it is found. It is replayed too.
    pub findings: Option<PathBuf>,
    /// How long a solver, a generator or a shrinker may take on one case; 15 s at first. Longer is
    /// a finding, and its thread is left running until the process ends.
    pub patience: Duration,
    /// Ends the run early once it is true.
    pub stop: Option<Arc<AtomicBool>>,
}

impl Campaign {
    /// A quick campaign that replays nothing and saves nothing.
    pub fn new(seed: u64, time: Duration) -> Self {
        Self {
            seed,
            time,
            depth: Depth::Quick,
            regressions: Vec::new(),
            findings: None,
            patience: PATIENCE,
            stop: None,
        }
    }

    /// Runs the examples, the saved cases, the exhaustive stage, then generated cases at each scale.
    ///
    /// The error is for folders alone. Whether it passed is in the report.
    pub fn run<P: Puzzle>(&self) -> Result<Report, StoreError> {
        self.run_with(&Oracle::<P>::default(), &|| ())
    }

    /// Like [`run`](Self::run), on chosen engines. `progress` is called after each case.
    pub fn run_with<P: Puzzle>(
        &self,
        oracle: &Oracle<P>,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Report, StoreError> {
        let saved = self.saved_cases::<P>(Vec::new())?;
        self.findings.as_deref().map(store::check_writable).transpose()?;
        Ok(self.run_on(oracle, saved, progress))
    }

    /// The cases in the campaign's folders, then in these other files. A copy is left out.
    pub(crate) fn saved_cases<P: Puzzle>(
        &self,
        others: Vec<SavedFile>,
    ) -> Result<Vec<Named<P::Case>>, StoreError> {
        let mut files = Vec::new();
        for folder in self.regressions.iter().chain(&self.findings) {
            files.extend(store::files(folder, P::NAME)?);
        }
        files.extend(others);
        let mut seen = HashSet::new();
        files.retain(|file| seen.insert(file.bytes.clone()));
        self.with_runner(|runner| store::cases::<P>(runner, files))
    }

    /// Runs every stage, on saved cases that have been read already.
    pub(crate) fn run_on<P: Puzzle>(
        &self,
        oracle: &Oracle<P>,
        saved: Vec<Named<P::Case>>,
        progress: &dyn Fn(),
    ) -> Report {
        self.run_stages(oracle, progress, |stages| {
            stages.examples()?;
            stages.named("regressions", saved)?;
            stages.exhaustive(self.depth)?;
            let generate: Generator<P::Case> = |seed, scale| {
                let sample = Dice::seeded(seed, |dice| P::generate(dice, scale));
                Some(Sample { origin: Some((Origin::Seed(seed), scale)), ..sample })
            };
            stages.generated(generate, self.seed, self.time, LEAST_TRIES)
        })
    }

    /// Runs the stages that `schedule` calls for, and follows up a failure.
    pub(crate) fn run_stages<P: Puzzle>(
        &self,
        oracle: &Oracle<P>,
        progress: &dyn Fn(),
        schedule: impl FnOnce(&mut Stages<'_, P>) -> Progress<P::Case>,
    ) -> Report {
        self.with_runner(|runner| {
            let mut stages = Stages::new(runner, oracle, progress);
            let (finding, stopped) = match schedule(&mut stages) {
                Ok(()) => (None, false),
                Err(Halt::Stopped) => (None, true),
                Err(Halt::Failed(failure)) => {
                    let slot = self.findings.as_deref().map(|folder| Slot::new(folder, P::NAME));
                    (Some(Finding::follow_up(oracle, failure, runner, slot)), false)
                }
            };
            Report { puzzle: P::NAME, stages: stages.done, finding, seed: self.seed, stopped }
        })
    }

    pub(crate) fn with_runner<T>(&self, work: impl FnOnce(Runner<'_>) -> T) -> T {
        let stop = || self.stop.as_ref().is_some_and(|stop| stop.load(Relaxed));
        work(Runner { patience: self.patience, stop: &stop })
    }
}
