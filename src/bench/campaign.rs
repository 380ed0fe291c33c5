//! The stages that a [`Puzzle`] goes through.

use std::iter::once;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::oracle::Oracle;
use super::report::Report;
use super::runner::{PATIENCE, Runner, Source, listed};
use super::samples::aimed;
use super::store::{self, StoreError, format};
use crate::puzzle::{Depth, Puzzle, Sample, Scale};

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
        let Self { seed, findings, patience, stop, .. } = self.clone();
        let runner = Runner { seed, findings, patience, stop, progress, ..Runner::default() };
        let files = runner.saved_files(P::NAME, &self.regressions)?;
        let saved = runner.read(files, format::read::<P>)?;
        self.findings.as_deref().map(store::check_writable).transpose()?;

        let plan = Plan { seed, depth: self.depth, time: self.time };
        Ok(runner.run(P::NAME, plan.stages(oracle, saved)))
    }
}

/// What decides a campaign's cases.
#[derive(Clone, Copy)]
pub(crate) struct Plan {
    pub seed: u64,
    pub depth: Depth,
    /// Shared evenly by the generated stages.
    pub time: Duration,
}

impl Plan {
    pub fn stage_time<P: Puzzle>(self) -> Duration {
        self.time.checked_div(P::SCALES.len() as u32).unwrap_or_default()
    }

    /// Every stage. The examples and the saved cases go through the slow engines too.
    pub fn stages<P: Puzzle>(self, oracle: &Oracle<P>, saved: Vec<Sample<P::Case>>) -> Vec<Source> {
        let (thorough, routine) = (oracle.tester(), oracle.routine().tester());
        let regressions = thorough.chosen("regressions", saved);
        // Lazily, so that the puzzle's code runs where it is watched.
        let examples = once(()).flat_map(|()| P::examples()).map(|sample| Sample {
            file: format!("example {}", sample.label),
            label: "example",
            ..sample
        });
        let exhaustive = once(self.depth).flat_map(P::exhaustive);
        let exhaustive = exhaustive.map(move |case| routine.bind(Sample::new("exhaustive", case)));
        let mut stages = vec![
            Source::chosen("examples", examples, move |sample| thorough.bind(sample)),
            regressions,
            Source::all("exhaustive", listed(exhaustive)),
        ];
        stages.extend(generated_stages(oracle, self.seed, self.stage_time::<P>(), aimed::<P>));
        stages
    }
}

/// Gives the case of a seed, an index and a scale, or `None` if it has none at that scale.
pub(super) type Generator<C> = fn(u64, u64, Scale) -> Option<Sample<C>>;

/// A stage for each scale, from small to large.
pub(super) fn generated_stages<P: Puzzle>(
    oracle: &Oracle<P>,
    seed: u64,
    stage_time: Duration,
    generate: Generator<P::Case>,
) -> Vec<Source> {
    let tester = oracle.routine().tester();
    let stage = |&scale: &Scale| {
        tester.generated(scale.name(), stage_time, move |index| generate(seed, index, scale))
    };
    P::SCALES.iter().map(stage).collect()
}
