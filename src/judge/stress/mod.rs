//! A stress test: runs a user's solution on case after case, until one fails.
//!
//! It has four steps, both in `puzzle.rs` for a built-in puzzle and in `custom` for a user's own problem:
//!
//! 1. Build the programs.
//! 2. Try the cases that were saved or given.
//! 3. Try generated cases, until the time is over and enough of them were different.
//! 4. Give one [`Session`], for the command line to print.
//!
//! After this file, read `puzzle.rs`, then `slowest.rs`, which searches for a solution's slowest case, then `custom`.

pub(crate) mod custom;
pub(crate) mod puzzle;
mod slowest;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::build::{BuildError, BuildOptions, Language, Program, build};
use super::own_failure;
use super::process::{CommandLine, ResourceLimits};
use super::solver::{Judged, Solver};
use super::verdict::Verdict;
use crate::engine::{Cancelled, CaseSource, Conclusion, Outcome, Report, Test, drawn};
use crate::puzzle::contest::Class;

/// The time for generated cases, unless the user gives one.
const USUAL_TIME: Duration = Duration::from_secs(10);
/// How many different inputs a stress test must try in order to pass, unless the user has given a time.
const LEAST_INPUTS: usize = 100;
/// How long in all a run may go on in order to reach `LEAST_INPUTS`.
const LONGEST_TIME: Duration = Duration::from_secs(60);
/// The index of the first case of the extra stage, which follows the usual time. No earlier stage comes near so high
/// an index, so the extra cases have seeds of their own.
const FIRST_EXTRA_INDEX: u64 = 1 << 32;

/// The program under test, and how it is to be built and run.
pub(crate) struct UserSolution<'a> {
    /// The source file to build. If there is none, `command` is run as it is.
    pub source: Option<&'a Path>,
    pub command: &'a CommandLine,
    pub flags: Vec<String>,
    pub pypy: bool,
    /// The user's time limit, which overrules the problem's limit and the language's allowance.
    pub time_limit: Option<Duration>,
    /// The user's memory limit, which overrules the problem's limit and the language's allowance.
    pub megabytes: Option<u64>,
}

impl UserSolution<'_> {
    /// Returns `limits` with its time and memory replaced by those that the user gave, if any.
    fn overruling(&self, limits: ResourceLimits) -> ResourceLimits {
        let time = self.time_limit.unwrap_or(limits.time);
        ResourceLimits { time, megabytes: self.megabytes.unwrap_or(limits.megabytes), ..limits }
    }

    /// Builds the solution in `folder`. `limits` are the problem's, before the language's allowances and the user's
    /// own limits are applied.
    fn build(
        &self,
        folder: &Path,
        limits: ResourceLimits,
        class: Option<&Class>,
        is_cancelled: Cancelled<'_>,
    ) -> Result<Solver, BuildError> {
        let Some(source) = self.source else {
            return Ok(Solver::new(Program::of(self.command.clone()), self.overruling(limits)));
        };
        let limits = self.overruling(Language::of(source)?.allowed(limits));
        let options =
            BuildOptions { class, limits, flags: &self.flags, pypy: self.pypy, is_recorded: false };
        Ok(Solver::new(build(source, folder, options, is_cancelled)?, limits))
    }
}

/// How long a run goes on after the cases that were saved or given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RunLength {
    /// No case is generated.
    GivenOnly,
    Exactly(Duration),
    /// Cases are generated for `USUAL_TIME`, and then until `LEAST_INPUTS` were different or `LONGEST_TIME` is over.
    Usual,
}

impl RunLength {
    pub fn time(self) -> Duration {
        match self {
            Self::GivenOnly => Duration::ZERO,
            Self::Exactly(time) => time,
            Self::Usual => USUAL_TIME,
        }
    }

    /// Returns the last stage of a run. With `Usual`, it takes cases from `draw` until `distinct`, the count of
    /// different inputs tried, reaches `LEAST_INPUTS`, or until `LONGEST_TIME` after this call. Otherwise it is
    /// empty.
    fn extra_stage<T: Test>(
        self,
        distinct: impl Fn() -> usize + Send + 'static,
        draw: impl Fn(u64, Cancelled<'_>) -> Result<Option<T::Case>, T::Error> + Send + Sync + 'static,
    ) -> CaseSource<T> {
        let deadline = Instant::now() + LONGEST_TIME;
        let wants_more =
            move |_: &u64| self.shortfall(distinct()).is_some() && Instant::now() < deadline;
        CaseSource::all("extra", drawn((FIRST_EXTRA_INDEX..).take_while(wants_more), draw))
    }

    /// Returns a message for the user if `distinct` different inputs are too few for a pass. Only `Usual` has a
    /// minimum.
    fn shortfall(self, distinct: usize) -> Option<String> {
        (self == Self::Usual && distinct < LEAST_INPUTS).then(|| {
            format!(
                "a minute gave {distinct} different inputs, and a pass needs {LEAST_INPUTS}. With --seconds, \
                 the time alone ends a run"
            )
        })
    }
}

/// The result of a whole stress test of one solver.
pub(crate) struct Session {
    pub solver: Arc<Solver>,
    pub report: Report,
    /// The case that failed, or else the slowest case if the user asked for that.
    pub shown: Option<ShownCase>,
    /// Reasons why a run with no failure is still inconclusive, such as too few different inputs. They add to the
    /// gaps that `report` lists.
    pub doubts: Vec<String>,
    pub custom: Option<custom::CustomResults>,
}

/// The case that is shown to the user: the failing one, or the slowest.
pub(crate) struct ShownCase {
    pub judged: Arc<Judged>,
    /// The case's size: in cells for a built-in puzzle, or in words for a user's own problem.
    pub size: usize,
    /// The size of the case that failed first, before shrinking.
    pub original_size: usize,
    pub file: Option<PathBuf>,
    /// Whether the case that failed first, before shrinking, failed again on every rerun. `None` if it was not rerun.
    pub repeats: Option<bool>,
    pub warnings: Vec<String>,
}

impl Session {
    /// Makes a session from the engine's `outcome`. A finding with no run of the solver behind it is a failure of
    /// gridproof's own code, and so an error.
    fn of<T: Test<Evidence = Arc<Judged>>>(
        solver: &Arc<Solver>,
        outcome: &Outcome<T>,
    ) -> Result<Self> {
        let shown = match (outcome.report.finding.clone(), &outcome.failure) {
            (None, _) => None,
            (Some(finding), None) => return Err(own_failure(&finding.fault)),
            (Some(finding), Some(failure)) => Some(ShownCase {
                judged: Arc::clone(&failure.evidence),
                size: finding.size,
                original_size: finding.original_size,
                file: finding.file,
                repeats: finding.repeats,
                warnings: finding.warnings,
            }),
        };
        let (solver, report) = (Arc::clone(solver), outcome.report.clone());
        Ok(Self { solver, report, shown, doubts: Vec::new(), custom: None })
    }

    pub fn verdict(&self) -> Verdict {
        self.shown.as_ref().map_or(Verdict::Accepted, |shown| shown.judged.verdict)
    }

    /// Returns how many cases were run, including the one that failed, if any.
    pub fn cases(&self) -> u64 {
        self.report.total().compared + u64::from(self.verdict() != Verdict::Accepted)
    }

    /// Whether the test ran to its end with no failure, but has `doubts` that keep it from being a pass.
    pub fn is_in_doubt(&self) -> bool {
        !self.doubts.is_empty() && self.report.finding.is_none() && !self.report.stopped
    }

    /// Returns the reasons, for the user, why a run with no failure is inconclusive. Empty if there are none.
    pub fn gaps(&self) -> Vec<String> {
        let (mut gaps, unknown) = (self.report.gaps(), self.report.total().partly_compared);
        if unknown > 0 && self.report.finding.is_none() && self.shown.is_none() {
            gaps.push(format!(
                "{unknown} of the cases among earlier findings have no known answer, so any output passed"
            ));
        }
        gaps.extend(self.doubts.iter().filter(|_| self.is_in_doubt()).cloned());
        gaps
    }

    pub fn conclusion(&self) -> Conclusion {
        match self.verdict() {
            Verdict::Accepted if self.gaps().is_empty() => Conclusion::Passed,
            Verdict::Accepted => Conclusion::Inconclusive,
            _ => Conclusion::Failed,
        }
    }
}
