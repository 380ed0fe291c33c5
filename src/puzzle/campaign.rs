//! The stages that a [`Puzzle`] goes through.

use std::iter::once;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::oracle::Oracle;
use super::samples::{aimed, chosen};
use super::saved::{self, SavedCases};
use super::{Depth, Puzzle, Sample, Scale};
use crate::engine::{
    CaseSource, Clock, LEAST_CASES, PATIENCE, Pool, Quota, Report, Runner, Store, StoreError,
    listed, wall_clock,
};

/// `check` runs each generated stage in three rounds, and these are their fractions of the stage's time. Most bugs
/// show within the first round.
const ROUNDS: [f64; 3] = [0.06, 0.24, 0.7];
/// Like `ROUNDS`, for the stage of large cases, which has no first round.
const LARGE_ROUNDS: [f64; 3] = [0.0, 0.3, 0.7];
/// The cases of round `r` have indices from `r * INDICES_PER_ROUND` up. No round comes near this many cases, so
/// rounds never share an index.
const INDICES_PER_ROUND: u64 = 1 << 40;

/// The settings of a run. Start from [`Campaign::new`] and change the fields that matter.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Campaign {
    /// Decides the generated cases and their order.
    pub seed: u64,
    /// The total time for generated cases, shared evenly by the scales. With zero, none are generated. The small
    /// stage also goes on until it has compared 256 cases. The examples, the saved cases and the exhaustive stage
    /// run to their end, outside this time.
    pub time: Duration,
    /// How far the exhaustive stage goes.
    pub depth: Depth,
    /// Folders of saved cases to replay. They need not exist.
    pub regressions: Vec<PathBuf>,
    /// A folder in which a failure is saved as soon as it is found. The cases already in it are replayed too.
    pub findings: Option<PathBuf>,
    /// How long a solver, a generator or a shrinker may take on one case; 15 s by default. Taking longer is
    /// reported as a hang, and the thread is left running until the process ends.
    pub patience: Duration,
    /// A flag that another thread may set to true to end the run early.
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
    /// An error means that saved cases could not be read, or that the folder for findings cannot be written.
    /// Whether the puzzle passed is in the report.
    pub fn run<P: Puzzle>(&self) -> Result<Report, StoreError> {
        self.run_with(&Oracle::<P>::default(), &|| ())
    }

    /// Like [`run`](Self::run), but tests the engines of `oracle`. `progress` is called after each case.
    #[doc(hidden)]
    pub fn run_with<P: Puzzle>(
        &self,
        oracle: &Oracle<P>,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Report, StoreError> {
        let pool = Pool { patience: self.patience, stop: self.stop.clone(), ..Pool::default() };
        let mut files = Vec::new();
        for folder in self.regressions.iter().chain(&self.findings) {
            files.extend(Store::new(folder).files(P::NAME)?);
        }
        let saved = saved::load(&pool, files, saved::read::<P>)?;
        let store = self.findings.as_ref().map(Store::new);
        store.as_ref().map(Store::check_writable).transpose()?;

        let runner = Runner { pool, store, seed: self.seed, progress, ..Runner::default() };
        let plan =
            StagePlan { seed: self.seed, depth: self.depth, time: self.time, clock: wall_clock() };
        Ok(oracle.clone().try_stages(&runner, plan.stages(saved)))
    }
}

impl<P: Puzzle> Oracle<P> {
    /// Tests the oracle's engines on `stages`, and returns the report. There is no error to return, since an oracle
    /// has no set-up that could be broken.
    pub(crate) fn try_stages(self, runner: &Runner<'_>, stages: Vec<CaseSource<Self>>) -> Report {
        let Ok(outcome) = runner.run(&Arc::new(self), stages);
        outcome.report
    }
}

/// The settings from which a campaign's stages of cases are made.
#[derive(Clone)]
pub(crate) struct StagePlan {
    pub seed: u64,
    pub depth: Depth,
    /// The total time for generated cases, shared evenly by the puzzle's scales.
    pub time: Duration,
    pub clock: Clock,
}

/// A function from a run's seed, a case's index and a scale to that case. It returns `None` if it makes no cases at
/// that scale.
pub(super) type SampleGenerator<C> = fn(u64, u64, Scale) -> Option<Sample<C>>;

impl StagePlan {
    /// Returns all the stages in order: the examples, the `saved` cases, the exhaustive stage, then generated cases
    /// at each scale.
    pub fn stages<P: Puzzle>(&self, saved: SavedCases<P::Case>) -> Vec<CaseSource<Oracle<P>>> {
        let mut stages = self.fixed_stages(saved);
        stages.extend(self.generated_stages(aimed::<P>));
        stages
    }

    /// Returns the work of `stages`, split into [`ROUNDS`] of growing length, so that the rounds of several puzzles can
    /// be interleaved. The first round leaves out the large cases, since a single one may take longer than that whole
    /// round.
    pub fn rounds<P: Puzzle>(&self, saved: SavedCases<P::Case>) -> Vec<Vec<CaseSource<Oracle<P>>>> {
        let mut rounds = vec![self.fixed_stages(saved), Vec::new(), Vec::new()];
        for &scale in P::SCALES {
            let shares = if scale == Scale::Large { LARGE_ROUNDS } else { ROUNDS };
            for (round, share) in shares.into_iter().enumerate().filter(|&(_, share)| share > 0.0) {
                rounds[round].push(self.generated_stage(aimed::<P>, scale, share, round as u64));
            }
        }
        rounds
    }

    /// Returns the stages that do not depend on the seed: the examples, the `saved` cases and the exhaustive stage.
    fn fixed_stages<P: Puzzle>(&self, saved: SavedCases<P::Case>) -> Vec<CaseSource<Oracle<P>>> {
        // The iterators are lazy, so that the puzzle's code runs on a worker, where a panic or a hang is caught.
        let examples = once(()).flat_map(|()| P::examples()).map(|sample| Sample {
            name: format!("example {}", sample.label),
            label: "example",
            ..sample
        });
        let exhaustive = once(self.depth).flat_map(P::exhaustive);
        vec![
            chosen("examples", examples),
            chosen("regressions", saved.samples).with_stale(saved.stale),
            CaseSource::all(
                "exhaustive",
                listed(exhaustive.map(|case| Sample::new("exhaustive", case))),
            ),
        ]
    }

    /// Returns a stage of cases from `generate` for each scale, in the order of `P::SCALES`.
    pub(super) fn generated_stages<P: Puzzle>(
        &self,
        generate: SampleGenerator<P::Case>,
    ) -> Vec<CaseSource<Oracle<P>>> {
        P::SCALES.iter().map(|&scale| self.generated_stage(generate, scale, 1.0, 0)).collect()
    }

    /// Returns round number `round`, counted from 0, of the stage for `scale`. It gets the fraction `share` of that
    /// stage's time.
    fn generated_stage<P: Puzzle>(
        &self,
        generate: SampleGenerator<P::Case>,
        scale: Scale,
        share: f64,
        round: u64,
    ) -> CaseSource<Oracle<P>> {
        let time = self.time.mul_f64(share) / P::SCALES.len() as u32;
        // Only the first round of small cases must compare many. One larger case may take as long as all of those.
        let cases = if scale == Scale::Small && round == 0 { LEAST_CASES } else { 1 };
        let (quota, seed) = (Quota { time, clock: self.clock.clone(), cases }, self.seed);
        let first = round * INDICES_PER_ROUND;
        CaseSource::generated(scale.name(), quota, move |index, _| {
            Ok(generate(seed, first + index, scale))
        })
    }
}
