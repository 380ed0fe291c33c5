//! The steps of a stress test, whatever the problem: build, search, save, rerun, shrink, save.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use tempfile::TempDir;

use super::args::Args;
use super::outcome::{Finding, Outcome, Pass};
use crate::bench::runner::Runner;
use crate::bench::store::Slot;
use crate::cli::output::progress_bar;
use crate::cli::{input, interrupt};
use crate::judge::stress::build::{Program, Settings, Unbuilt, build};
use crate::judge::stress::{Cases, Judged, Limits, SHRINK_TIME, Solver, Stress, Tally, Verdict};
use crate::puzzle::contest::Class;

/// What a report needs to know of a problem's cases.
pub(super) trait Described: Cases {
    /// What [`size`](Self::size) counts.
    const UNIT: &'static str;
    /// The problem's name on the command line.
    const NAME: &'static str;

    fn size(judged: &Judged<Self::Case>) -> usize;
    /// Why the expected answer is right, if that can be shown soon.
    fn reason(judged: &Judged<Self::Case>) -> Option<String>;
}

pub(super) struct Session<'a> {
    pub args: &'a Args,
    pub seed: u64,
}

pub(super) fn is_stopped() -> bool {
    interrupt::catch().load(Relaxed)
}

pub(super) fn runner() -> Runner<'static> {
    Runner { stop: &is_stopped, ..Runner::default() }
}

/// A folder to build in. From here on there is that to remove, so no signal may just end the process.
pub(super) fn workshop() -> Result<TempDir> {
    interrupt::catch_all();
    tempfile::tempdir().context("cannot make a temporary folder")
}

impl<'a> Session<'a> {
    pub fn new(args: &'a Args) -> Self {
        Self { args, seed: input::seed(args.seed) }
    }

    /// The solver under test, for a problem with these limits.
    pub fn solver(
        &self,
        folder: &Path,
        limits: Limits,
        class: Option<&Class>,
    ) -> Result<Solver, Unbuilt> {
        let (args, flags) = (self.args, &self.args.compiler_flags()?);
        let limits = args.limits(limits)?;
        let settings = Settings { class, limits, flags, pypy: args.pypy };
        let program = match &args.source {
            Some(source) => build(source, folder, settings, &is_stopped)?,
            None => Program::of(args.command.clone()),
        };
        let mut solver = Solver::new(program, limits);
        solver.first_line_only = args.slowest;
        Ok(solver)
    }

    /// Runs `search`, and follows up what it finds. The names of its findings begin with `prefix`.
    pub fn run<K: Described>(
        &self,
        cases: &K,
        prefix: &str,
        solver: Solver,
        search: impl FnOnce(&mut Stress<'_>) -> Result<Option<Judged<K::Case>>>,
    ) -> Result<Outcome> {
        if self.args.case.is_none() {
            note!("seed {}", self.seed);
        }
        let bar = progress_bar(self.args.seconds);
        let mut stress = Stress {
            solver: Arc::new(solver.clone()),
            seed: self.seed,
            runner: runner(),
            progress: &|| bar.inc(1),
            tally: Tally::default(),
        };
        let Some(judged) = search(&mut stress)? else {
            let pass = Pass { solver, tally: stress.tally, was_stopped: is_stopped() };
            return Ok(Outcome::Passed(Box::new(pass)));
        };
        let original_size = K::size(&judged);
        let (judged, repeats, file) = self.follow_up(cases, prefix, &stress, judged, &bar)?;
        bar.finish_and_clear();
        let replay = file.as_deref().map(|file| self.args.replay(K::NAME, file));
        let is_explained = !self.args.json && judged.test.expected.is_some();
        Ok(Outcome::Found(Box::new(Finding {
            solver,
            verdict: judged.verdict,
            cases: stress.tally.cases() + u64::from(judged.verdict != Verdict::Accepted),
            size: K::size(&judged),
            original_size,
            unit: K::UNIT,
            repeats,
            objection: judged.objection.clone(),
            reason: is_explained.then(|| K::reason(&judged)).flatten(),
            saved: file.zip(replay),
            input: judged.test.input,
            expected: judged.test.expected,
            run: judged.run,
        })))
    }

    /// Saves a case at once. A failure is rerun, and if it repeats it is shrunk and saved again.
    /// Gives the case, whether it repeats, and its file.
    #[expect(clippy::type_complexity, reason = "the one caller takes it apart at once")]
    fn follow_up<K: Described>(
        &self,
        cases: &K,
        prefix: &str,
        stress: &Stress<'_>,
        judged: Judged<K::Case>,
        bar: &ProgressBar,
    ) -> Result<(Judged<K::Case>, Option<bool>, Option<PathBuf>)> {
        let folder = &self.args.findings;
        let mut slot = Slot::new(folder, prefix);
        let warn = |error: &anyhow::Error| {
            bar.suspend(|| note!("warning: cannot save in {}: {error}", folder.display()));
        };
        // Nobody is told of a wrong answer until the expected one is confirmed, even after Ctrl-C.
        let mut keep = |judged: &Judged<K::Case>| -> Result<Option<PathBuf>> {
            if judged.verdict == Verdict::WrongAnswer {
                cases.confirm(stress, &judged.test)?;
            }
            let save = || cases.save(judged, &mut slot).inspect_err(warn).ok();
            Ok(self.args.case.clone().or_else(save))
        };
        let file = keep(&judged)?;
        if judged.verdict == Verdict::Accepted {
            return Ok((judged, None, file));
        }
        let repeats = stress.repeats(&judged)?;
        if repeats != Some(true) || self.args.slowest || self.args.case.is_some() {
            return Ok((judged, repeats, file));
        }
        bar.set_message(format!("{}; shrinking it, which Ctrl-C cuts short", judged.verdict));
        let started = Instant::now();
        let (shrunk, mishap) = cases.shrink(stress, &judged);
        if started.elapsed() >= SHRINK_TIME {
            bar.suspend(|| note!("Shrinking used all its time, so a smaller case may exist."));
        }
        mishap.inspect(|fault| bar.suspend(|| note!("warning: shrinking ended early; {fault}")));
        match shrunk {
            // A smaller case that failed only by chance is of less use than the first.
            Some(shrunk) if stress.repeats(&shrunk)? != Some(false) => {
                let file = keep(&shrunk)?.or(file);
                Ok((shrunk, repeats, file))
            }
            _ => Ok((judged, repeats, file)),
        }
    }
}
