//! The interactor of an interactive problem: a program that talks with a solution, and judges it as it goes.
//!
//! A testlib interactor takes the arguments `INPUT OUTPUT`, and writes in `OUTPUT` what a checker is to judge
//! afterwards. A Kattis interactor takes `INPUT ANSWER FEEDBACK_DIR`.

use std::fmt;
use std::fs::{self, FileTimes, Metadata};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, anyhow, bail};
use tempfile::NamedTempFile;

use super::convention::{Convention, Feedback, Ruling};
use super::helper::{Helper, has_crashed, said};
use super::process::dialogue::{self, Dialogue};
use super::process::{CommandLine, Invocation, Run, words};
use super::solver::{Judged, Objection};
use super::verdict::Verdict;
use crate::engine::Cancelled;
use crate::text;

/// A stand-in for a solution's output, which no working interactor should accept.
const NONSENSE: &[u8] = b"this is no answer\n";

pub(crate) struct Interactor {
    helper: Helper,
    /// Whether the interactor follows testlib or Kattis. `learn_convention` sets this once there is an input to try.
    convention: OnceLock<Convention>,
    /// Whether, in some accepted dialogue, the interactor's output was empty or had a word that the solution had not
    /// said. If so, the interactor does more than copy answers for a checker.
    has_own_output: AtomicBool,
}

/// The files that an interactor is given for one input.
struct Files {
    input: NamedTempFile,
    /// The file of the second argument: `OUTPUT` for testlib, or `ANSWER` for Kattis.
    second: NamedTempFile,
    feedback: Feedback,
    convention: Convention,
}

impl Files {
    /// Whether a Kattis interactor has tried to read its `ANSWER` file, though that is empty for want of an answer.
    fn has_missed_answer(&self) -> bool {
        let is_missed =
            |file: Metadata| file.len() == 0 && file.accessed().is_ok_and(|it| it > UNIX_EPOCH);
        self.convention == Convention::Kattis
            && self.second.as_file().metadata().is_ok_and(is_missed)
    }

    fn arguments(&self) -> CommandLine {
        match self.convention {
            Convention::Testlib => words![self.input.path(), self.second.path()],
            Convention::Kattis => self.feedback.arguments(self.input.path(), self.second.path()),
        }
    }
}

impl fmt::Display for Interactor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.helper.fmt(f)
    }
}

impl Interactor {
    pub fn new(helper: Helper) -> Self {
        Self { helper, convention: OnceLock::new(), has_own_output: AtomicBool::new(false) }
    }

    /// Whether, in every accepted dialogue so far, the interactor has only copied words of the solution's to its
    /// output file. Such an interactor leaves the judging to a checker.
    pub fn only_passes_answers_on(&self) -> bool {
        !self.has_own_output.load(Relaxed)
    }

    /// Finds out which convention the interactor follows, and remembers it. The interactor is called with Kattis's
    /// arguments and fed nonsense: exit status 42 or 43 means Kattis, and anything else means testlib. Many
    /// interactors crash on nonsense, so after a crash the status is taken from a dialogue with `solution`.
    pub(super) fn learn_convention(
        &self,
        solution: Invocation,
        input: &[u8],
        answer: Option<&[u8]>,
        is_cancelled: Cancelled<'_>,
    ) -> Result<()> {
        let files = self.files(Convention::Kattis, input, answer)?;
        let alone = self.helper.start(&files.arguments(), NONSENSE, is_cancelled)?;
        let mut convention = alone.as_ref().and_then(Convention::shown_by);
        if convention.is_none() && alone.is_some_and(|run| has_crashed(&run)) {
            let dialogue = self.talk(solution, &files, is_cancelled)?;
            convention = dialogue.and_then(|it| Convention::shown_by(&it.interactor));
        }
        self.convention.get_or_init(|| convention.unwrap_or_default());
        Ok(())
    }

    pub(super) fn accepts_nonsense(
        &self,
        input: &[u8],
        answer: Option<&[u8]>,
        is_cancelled: Cancelled<'_>,
    ) -> Result<bool> {
        let files = self.files(self.convention(), input, answer)?;
        let run = self.helper.start(&files.arguments(), NONSENSE, is_cancelled)?;
        Ok(run.is_some_and(|run| files.convention.ruling(&self.helper, &run) == Ruling::Accepts))
    }

    /// Runs `solution` in a dialogue with the interactor on `input`, and returns the verdict, or `None` if cancelled.
    /// With a testlib interactor, the stdout of the returned run is the `OUTPUT` file, which is left for a checker.
    pub(super) fn judge(
        &self,
        solution: Invocation,
        input: &[u8],
        answer: Option<&[u8]>,
        is_cancelled: Cancelled<'_>,
    ) -> Result<Option<Judged>> {
        let (limits, files) = (solution.limits, self.files(self.convention(), input, answer)?);
        let Some(mut dialogue) = self.talk(solution, &files, is_cancelled)? else {
            return Ok(None);
        };
        files.feedback.add_to(&mut dialogue.interactor);
        let Dialogue { mut solver, interactor, has_interactor_ended_first, transcript } = dialogue;
        let ruling = files.convention.ruling(&self.helper, &interactor);

        // Whichever program gives up first is likely to make the other fail too. So the solution's crash or broken
        // limit is ignored if the interactor had already ended without accepting.
        let own_fault = Verdict::against(&solver, limits)
            .filter(|_| ruling == Ruling::Accepts || !has_interactor_ended_first);
        let verdict = match (own_fault, ruling) {
            (Some(verdict), _) => verdict,
            (None, Ruling::Accepts) => Verdict::Accepted,
            (None, Ruling::Rejects) if files.has_missed_answer() => {
                bail!("{self} reads its ANSWER file, and only a sample has an answer to put there")
            }
            (None, Ruling::Rejects) => Verdict::WrongAnswer,
            (None, Ruling::Points(_)) => {
                bail!(
                    "{self} gives points. It must accept or reject, and may leave points to a checker"
                )
            }
            (None, Ruling::Fails | Ruling::Broken) => {
                return Err(anyhow!(
                    "{}\nThe dialogue:\n{transcript}",
                    self.helper.failure(&interactor)
                ));
            }
        };
        if files.convention == Convention::Testlib {
            solver.stdout =
                fs::read(&files.second).with_context(|| format!("{self} left no output"))?;
        }
        let is_passed_on = text::words(&solver.stdout).all(|word| transcript.has_solver_said(word));
        if verdict == Verdict::Accepted && (!is_passed_on || solver.stdout.trim_ascii().is_empty())
        {
            self.has_own_output.store(true, Relaxed);
        }
        let objection = Objection::Interactor(said(&interactor).trim().to_owned());
        Ok(Some(Judged {
            objection: (verdict == Verdict::WrongAnswer).then_some(objection),
            is_deadlock: verdict == Verdict::TimeLimit
                && solver.has_overslept
                && !has_interactor_ended_first,
            transcript: Some(transcript),
            ..Judged::new(input, answer, verdict, solver)
        }))
    }

    /// Runs the naive program as the solution in a dialogue, and returns its run, or `None` if cancelled. It is an
    /// error if the interactor does not accept the naive program.
    pub(super) fn talk_with_naive(
        &self,
        naive: &Helper,
        input: &[u8],
        answer: Option<&[u8]>,
        is_cancelled: Cancelled<'_>,
    ) -> Result<Option<Run>> {
        match self.judge(naive.call(&[]), input, answer, is_cancelled)? {
            Some(Judged { verdict, transcript: Some(transcript), .. })
                if verdict != Verdict::Accepted =>
            {
                bail!(
                    "{naive} gets {verdict} with {self} so one of them has failed\nThe dialogue:\n{transcript}"
                )
            }
            judged => Ok(judged.map(|judged| judged.run)),
        }
    }

    fn convention(&self) -> Convention {
        self.convention.get().copied().unwrap_or_default()
    }

    fn files(&self, convention: Convention, input: &[u8], answer: Option<&[u8]>) -> Result<Files> {
        let second = answer.filter(|_| convention == Convention::Kattis).unwrap_or_default();
        let (input, second) = (self.helper.file(input)?, self.helper.file(second)?);
        // Reset the access time, so that `has_missed_answer` can tell whether the interactor has read the file.
        second.as_file().set_times(FileTimes::new().set_accessed(UNIX_EPOCH))?;
        Ok(Files { input, second, feedback: Feedback::new(&self.helper)?, convention })
    }

    fn talk(
        &self,
        solution: Invocation,
        files: &Files,
        is_cancelled: Cancelled<'_>,
    ) -> Result<Option<Dialogue>> {
        let is_rejection =
            |run: &Run| files.convention.ruling(&self.helper, run) != Ruling::Accepts;
        dialogue::run(solution, self.helper.call(&files.arguments()), is_rejection, is_cancelled)
    }
}
