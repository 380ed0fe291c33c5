//! A stress test: an outside solver on case after case, until one fails.
//!
//! It has four steps, both in `puzzle.rs` for a built-in puzzle and in `custom` for a user's own problem:
//!
//! 1. Build the programs.
//! 2. Try the cases that were saved or given.
//! 3. Try generated cases, until the time is over and enough of them were different.
//! 4. Give one [`Session`], for the command line to print.

pub(crate) mod custom;
pub(crate) mod puzzle;
mod slowest;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::build::{Language, Program, Settings, Unbuilt, build};
use super::own_failure;
use super::process::{Limits, Words};
use super::solver::{Judged, Solver};
use super::verdict::Verdict;
use crate::engine::{Cancelled, Conclusion, Outcome, Report, Source, Test, drawn};
use crate::puzzle::contest::Class;

/// The time for generated cases, unless the user gives one.
const USUAL_TIME: Duration = Duration::from_secs(10);
/// With the usual time a pass needs this many different inputs, and a run goes on for them for so long in all.
const LEAST_INPUTS: usize = 100;
const LONGEST_TIME: Duration = Duration::from_secs(60);
/// The index of the first case that is drawn after the usual time. No run comes near it before.
const FIRST_EXTRA_INDEX: u64 = 1 << 32;

/// The program under test, and how it is to be built and run.
pub(crate) struct Solution<'a> {
    /// With none, `command` is run as it is.
    pub source: Option<&'a Path>,
    pub command: &'a Words,
    pub flags: Vec<String>,
    pub pypy: bool,
    /// These overrule the problem's limits, and the language's allowances.
    pub time_limit: Option<Duration>,
    pub megabytes: Option<u64>,
}

impl Solution<'_> {
    /// The problem's limits, but for any that the user gave.
    fn overruling(&self, limits: Limits) -> Limits {
        let time = self.time_limit.unwrap_or(limits.time);
        Limits { time, megabytes: self.megabytes.unwrap_or(limits.megabytes), ..limits }
    }

    /// Builds it in `folder`, for a problem with these limits.
    fn build(
        &self,
        folder: &Path,
        limits: Limits,
        class: Option<&Class>,
        is_cancelled: Cancelled<'_>,
    ) -> Result<Solver, Unbuilt> {
        let Some(source) = self.source else {
            return Ok(Solver::new(Program::of(self.command.clone()), self.overruling(limits)));
        };
        let limits = self.overruling(Language::of(source)?.allowed(limits));
        let settings =
            Settings { class, limits, flags: &self.flags, pypy: self.pypy, is_recorded: false };
        Ok(Solver::new(build(source, folder, settings, is_cancelled)?, limits))
    }
}

/// How long a run goes on after the cases that were saved or given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Length {
    /// No case is generated.
    GivenOnly,
    Exactly(Duration),
    /// The usual time, and then until enough inputs were different.
    Usual,
}

impl Length {
    pub fn time(self) -> Duration {
        match self {
            Self::GivenOnly => Duration::ZERO,
            Self::Exactly(time) => time,
            Self::Usual => USUAL_TIME,
        }
    }

    /// The last stage of a run that begins now. It draws cases while too few `distinct` ones have passed.
    fn extra_stage<T: Test>(
        self,
        distinct: impl Fn() -> usize + Send + 'static,
        draw: impl Fn(u64, Cancelled<'_>) -> Result<Option<T::Case>, T::Error> + Send + Sync + 'static,
    ) -> Source<T> {
        let deadline = Instant::now() + LONGEST_TIME;
        let wants_more =
            move |_: &u64| self.shortfall(distinct()).is_some() && Instant::now() < deadline;
        Source::all("extra", drawn((FIRST_EXTRA_INDEX..).take_while(wants_more), draw))
    }

    /// Why so many different inputs are no pass, if they are not.
    fn shortfall(self, distinct: usize) -> Option<String> {
        (self == Self::Usual && distinct < LEAST_INPUTS).then(|| {
            format!(
                "a minute gave {distinct} different inputs, and a pass needs {LEAST_INPUTS}. With --seconds, \
                 the time alone ends a run"
            )
        })
    }
}

/// How a solver did.
pub(crate) struct Session {
    pub solver: Arc<Solver>,
    pub report: Report,
    /// The case that failed, or else the slowest if that was asked for.
    pub shown: Option<Shown>,
    /// Why a pass would show too little, besides the report's own gaps.
    pub doubts: Vec<String>,
    pub custom: Option<custom::Facts>,
}

/// The case that a report is about.
pub(crate) struct Shown {
    pub judged: Arc<Judged>,
    /// In cells or words, and the same before shrinking.
    pub size: usize,
    pub original_size: usize,
    pub file: Option<PathBuf>,
    pub repeats: Option<bool>,
    pub warnings: Vec<String>,
}

impl Session {
    /// A finding with no run of the solver behind it is a failure of our own code, and so an error.
    fn of<T: Test<Evidence = Arc<Judged>>>(
        solver: &Arc<Solver>,
        outcome: &Outcome<T>,
    ) -> Result<Self> {
        let shown = match (outcome.report.finding.clone(), &outcome.failure) {
            (None, _) => None,
            (Some(finding), None) => return Err(own_failure(&finding.fault)),
            (Some(finding), Some(failure)) => Some(Shown {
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

    /// The cases that were run, one that failed included.
    pub fn cases(&self) -> u64 {
        self.report.total().compared + u64::from(self.verdict() != Verdict::Accepted)
    }

    /// Whether it ran to its end with no failure, and that is still no pass.
    pub fn is_in_doubt(&self) -> bool {
        !self.doubts.is_empty() && self.report.finding.is_none() && !self.report.stopped
    }

    /// Why a pass shows too little, if it does.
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
