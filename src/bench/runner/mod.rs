//! The one way from cases to a report, under every command.
//!
//! ```text
//!   sources ─▶ test ─▶ first failure by index ─▶ save ─▶ rerun ─▶ shrink ─▶ rerun ─▶ save ─▶ report
//!               └─ a watchdog knows each worker's case and step
//! ```
//!
//! A caller gives each [`Source`], whose cases bring their own test and their own candidates for
//! shrinking. They are all a [`TestCase`] here, so none of this is compiled again for another puzzle.

mod case;
mod follow_up;
mod pool;
mod source;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub(crate) use self::case::{
    Agreement, AnyCase, Attempt, Cancelled, Failure, Pass, Purpose, Record, TestCase,
};
pub(crate) use self::follow_up::RERUN_TIME;
pub(crate) use self::pool::{Job, Jobs, cores};
pub(crate) use self::source::{Draws, Source, case_seed, drawn, fresh_seed, listed};
use super::fault::Fault;
use super::report::Report;

/// How long one step may take by default. The slowest honest one takes about a second on an idle
/// machine, and a hang late in a default `check` must still be reported within 30 s.
pub(crate) const PATIENCE: Duration = Duration::from_secs(15);
/// How long a shrink may go on by default. Nearly all end by themselves within a second.
pub(crate) const SHRINK_TIME: Duration = Duration::from_secs(10);

/// The settings of a run.
#[derive(Clone)]
pub(crate) struct Runner<'a> {
    /// What the report gives as the seed.
    pub seed: u64,
    /// Where a failure is saved.
    pub findings: Option<PathBuf>,
    /// With none, a failure is left as it is.
    pub shrink_time: Duration,
    pub patience: Duration,
    /// The most workers.
    pub threads: usize,
    /// Ends the run early once it is true.
    pub stop: Option<Arc<AtomicBool>>,
    /// These are called on the calling thread: after each case that passes, and before a shrink.
    pub progress: &'a dyn Fn(),
    pub on_shrink: &'a dyn Fn(&Fault),
}

impl Default for Runner<'_> {
    fn default() -> Self {
        Self {
            seed: 0,
            findings: None,
            shrink_time: SHRINK_TIME,
            patience: PATIENCE,
            threads: cores(),
            stop: None,
            progress: &|| (),
            on_shrink: &|_| (),
        }
    }
}

impl Runner<'_> {
    /// Tests the cases of one source after another, each as a stage, and follows up the first failure.
    /// The names of saved findings begin with `name`.
    pub fn run(&self, name: &'static str, sources: Vec<Source>) -> Report {
        let mut report = Report {
            puzzle: name,
            stages: Vec::new(),
            finding: None,
            seed: self.seed,
            stopped: false,
        };
        for Source { mut stage, jobs, adopt } in sources {
            let started = Instant::now();
            let failure = self.first_failure(jobs, &mut |pass| {
                if !matches!(pass, Pass::Skipped) {
                    stage.count(pass);
                    (self.progress)();
                }
            });
            stage.time = started.elapsed();
            report.stages.push(stage);
            if let Some(mut failure) = failure {
                failure.case = failure.case.or_else(|| adopt(failure.evidence.as_deref()?));
                report.finding = Some(self.follow_up(name, failure));
                break;
            }
            if self.is_stopped() {
                report.stopped = true;
                break;
            }
        }
        report
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop.load(Relaxed))
    }
}
