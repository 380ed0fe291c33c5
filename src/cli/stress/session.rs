//! What a stress test has whatever its problem: a solver, a runner, and an outcome.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::{Args, custom};
use crate::bench::runner::Runner;
use crate::bench::{Conclusion, Fault, Finding, Report};
use crate::cli::interrupt::{self, is_stopped};
use crate::cli::output::progress_bar;
use crate::judge::as_error;
use crate::judge::stress::build::{Language, Program, Settings, Unbuilt, build};
use crate::judge::stress::{Judged, Limits, Solver, Verdict, private_folder};
use crate::puzzle::contest::Class;

/// A folder to build in. From here on there is that to remove, so no signal may just end the process.
pub(super) fn workshop() -> Result<TempDir> {
    interrupt::catch_all();
    private_folder()
}

impl Args {
    pub(super) fn flags(&self) -> Result<Vec<String>> {
        shlex::split(self.flags.as_deref().unwrap_or_default())
            .context("--flags has a quote that is not closed")
    }

    /// What might cure a TLE, besides a longer limit.
    fn speed_advice(&self) -> Option<&'static str> {
        match self.source.as_deref().map(Language::of) {
            Some(Ok(Language::Python)) if !self.pypy => {
                Some("--pypy runs it on PyPy, as many judges offer to.")
            }
            None => Some(
                "A command gets no language's allowance of time, as a Java or Python file does.",
            ),
            _ => None,
        }
    }

    /// The solver under test, for a problem with these limits.
    pub(super) fn solver(
        &self,
        folder: &Path,
        limits: Limits,
        class: Option<&Class>,
    ) -> Result<Solver, Unbuilt> {
        let (flags, limits) = (&self.flags()?, self.limits(limits)?);
        let settings = Settings { class, limits, flags, pypy: self.pypy };
        let program = match &self.source {
            Some(source) => build(source, folder, settings, &is_stopped)?,
            None => Program::of(self.command.clone()),
        };
        let mut solver = Solver::new(program, limits);
        solver.first_line_only = self.slowest;
        Ok(solver)
    }
}

/// How a solver did, once it was built.
pub(super) struct Session {
    pub solver: Arc<Solver>,
    pub speed_advice: Option<&'static str>,
    pub custom: Option<custom::Facts>,
    /// Its finding is a failure, or the slowest case.
    pub report: Report,
    /// Why the expected answer is right.
    pub reason: Option<String>,
    /// Where the finding's case is, and the command that replays it.
    pub saved: Option<(PathBuf, String)>,
}

impl Session {
    /// Lets `search` use the runner, with progress shown and Ctrl-C caught.
    pub fn run(
        args: &Args,
        runner: Runner<'_>,
        solver: Arc<Solver>,
        search: impl FnOnce(&Runner<'_>) -> Report,
    ) -> Result<Self> {
        if args.case.is_none() {
            note!("seed {}", runner.seed);
        }
        let bar = progress_bar(args.seconds);
        let on_shrink = &|fault: &Fault| {
            bar.set_message(format!("{}; shrinking it, which Ctrl-C cuts short", fault.message));
        };
        let stop = Some(interrupt::catch().clone());
        let report = search(&Runner { stop, progress: &|| bar.inc(1), on_shrink, ..runner });
        let file = match &report.finding {
            Some(finding) if Judged::of(&finding.failure).is_none() => {
                return Err(as_error(&finding.fault));
            }
            Some(finding) => finding
                .file
                .clone()
                .or(args.case.clone().filter(|_| finding.size == finding.original_size)),
            None => None,
        };
        let saved = file.map(|file| (file.clone(), args.replay(&file)));
        Ok(Self {
            solver,
            speed_advice: args.speed_advice(),
            custom: None,
            report,
            reason: None,
            saved,
        })
    }

    pub fn found(&self) -> Option<(&Finding, &Judged)> {
        let finding = self.report.finding.as_ref()?;
        Some((finding, Judged::of(&finding.failure)?))
    }

    pub fn verdict(&self) -> Verdict {
        self.found().map_or(Verdict::Accepted, |(_, judged)| judged.verdict)
    }

    /// The cases that were run, one that failed included.
    pub fn cases(&self) -> u64 {
        self.report.total().compared + u64::from(self.verdict() != Verdict::Accepted)
    }

    /// Why a pass shows too little, if it does.
    pub fn gaps(&self) -> Vec<String> {
        let (mut gaps, unknown) = (self.report.gaps(), self.report.total().partly_compared);
        if unknown > 0 && self.report.outcome() != Conclusion::Failed {
            gaps.push(format!(
                "{unknown} of the cases among earlier findings have no known answer, so any output passed"
            ));
        }
        gaps.extend(self.custom.as_ref().and_then(|facts| facts.gap.clone()));
        gaps
    }

    pub fn status(&self) -> Conclusion {
        match self.verdict() {
            Verdict::Accepted if self.gaps().is_empty() => Conclusion::Passed,
            Verdict::Accepted => Conclusion::Inconclusive,
            _ => Conclusion::Failed,
        }
    }
}
