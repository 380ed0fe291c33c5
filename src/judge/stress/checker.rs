//! A program that judges outputs, by testlib's convention or by Kattis's.

use std::fmt;
use std::sync::OnceLock;

use anyhow::{Context, Result};

use super::helper::{Helper, KATTIS_ACCEPTS, said};
use super::process::{Run, words};
use super::verdict::Verdict;
use crate::bench::runner::Cancelled;

const KATTIS_REJECTS: i32 = 43;
/// The status with which a testlib checker says that it has failed itself, or that the answer is wrong.
const TESTLIB_FAILS: i32 = 3;
/// Those with which a shell says that it could not run a command.
const SHELL_FAILS: [i32; 2] = [126, 127];
/// How testlib's messages begin for `_pc`, whatever its status, and for `quitp`.
const PARTLY_RIGHT: &str = "partially correct";
const POINTS: &str = "points ";
/// How Python and Java begin to tell of an uncaught exception. Their status is then that of a refusal.
const UNCAUGHT: [&str; 2] = ["Traceback (most recent call last)", "Exception in thread"];

pub(crate) struct Checker {
    helper: Helper,
    /// It is learnt once there is an input.
    is_kattis: OnceLock<bool>,
}

/// What a checker is shown.
#[derive(Clone, Copy)]
pub(super) struct Submission<'a> {
    pub input: &'a [u8],
    pub output: &'a [u8],
    /// With none, the output stands in for it.
    pub answer: Option<&'a [u8]>,
}

impl fmt::Display for Checker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.helper.fmt(f)
    }
}

impl Checker {
    pub fn new(helper: Helper) -> Self {
        Self { helper, is_kattis: OnceLock::new() }
    }

    /// Unless it accepts the submission as testlib's would, calls it as Kattis does, and goes on doing so if it
    /// answers in that way.
    pub(super) fn learn_convention(
        &self,
        submission: Submission<'_>,
        is_cancelled: Cancelled<'_>,
    ) -> Result<()> {
        let status = |run: Option<Run>| run?.status().code();
        let is_kattis = status(self.as_testlib(submission, is_cancelled)?) != Some(0)
            && matches!(
                status(self.as_kattis(submission, is_cancelled)?),
                Some(KATTIS_ACCEPTS | KATTIS_REJECTS)
            );
        self.is_kattis.get_or_init(|| is_kattis);
        Ok(())
    }

    /// What it says against an output, or `Ok(None)` if it accepts it or was cancelled.
    pub(super) fn objection(
        &self,
        submission: Submission<'_>,
        is_cancelled: Cancelled<'_>,
    ) -> Result<Option<String>> {
        let is_kattis = self.is_kattis.get() == Some(&true);
        let run = match is_kattis {
            true => self.as_kattis(submission, is_cancelled)?,
            false => self.as_testlib(submission, is_cancelled)?,
        };
        let Some(run) = run else { return Ok(None) };
        let has_crashed = UNCAUGHT.iter().any(|words| run.stderr_start.contains(words))
            && !run.stderr_end.contains("AssertionError");
        let is_within_limits = matches!(
            Verdict::against(&run, self.helper.limits),
            None | Some(Verdict::RuntimeError)
        );
        let is_accepted = match run.status().code().filter(|_| is_within_limits) {
            Some(KATTIS_ACCEPTS) if is_kattis => true,
            Some(KATTIS_REJECTS) if is_kattis => false,
            Some(_) if is_kattis => return Err(self.helper.failure(&run)),
            Some(_) if run.stderr_start.starts_with(PARTLY_RIGHT) => false,
            Some(_) if points(&run).is_some() => {
                self.has_full_points(&run, submission, is_cancelled)?
            }
            Some(0) => true,
            Some(status) if SHELL_FAILS.contains(&status) => return Err(self.helper.failure(&run)),
            Some(status)
                if !has_crashed && (status != TESTLIB_FAILS || submission.answer.is_none()) =>
            {
                false
            }
            _ => return Err(self.helper.failure(&run)),
        };
        Ok((!is_accepted).then(|| said(&run).trim().to_owned()))
    }

    /// Whether an output scores as much as the right answer does.
    fn has_full_points(
        &self,
        run: &Run,
        submission: Submission<'_>,
        is_cancelled: Cancelled<'_>,
    ) -> Result<bool> {
        let Some(output) = submission.answer else { return Ok(false) };
        let best = self.as_testlib(Submission { output, ..submission }, is_cancelled)?;
        Ok(best
            .as_ref()
            .and_then(points)
            .is_some_and(|best| best > 0.0 && points(run) >= Some(best)))
    }

    fn as_testlib(
        &self,
        Submission { input, output, answer }: Submission<'_>,
        is_cancelled: Cancelled<'_>,
    ) -> Result<Option<Run>> {
        let [input, output, answer] =
            [input, output, answer.unwrap_or(output)].map(|it| self.helper.file(it));
        let (input, output, answer) = (input?, output?, answer?);
        let files = words![input.path(), output.path(), answer.path()];
        self.helper.start(&files, b"", is_cancelled)
    }

    /// What it writes for the judges is added to its stdout.
    fn as_kattis(
        &self,
        Submission { input, output, answer }: Submission<'_>,
        is_cancelled: Cancelled<'_>,
    ) -> Result<Option<Run>> {
        let (input, answer) =
            (self.helper.file(input)?, self.helper.file(answer.unwrap_or(output))?);
        let folder = &self.helper.folder;
        let feedback = tempfile::tempdir_in(folder)
            .with_context(|| format!("cannot write in {}", folder.display()))?;
        // Kattis ends it with a slash, and validators rely on that.
        let arguments = words![input.path(), answer.path(), feedback.path().join("")];
        let mut run = self.helper.start(&arguments, output, is_cancelled)?;
        if let (Some(run), Ok(message)) =
            (&mut run, std::fs::read(feedback.path().join("judgemessage.txt")))
        {
            run.stdout.extend(message);
        }
        Ok(run)
    }
}

fn points(run: &Run) -> Option<f64> {
    run.stderr_start.strip_prefix(POINTS)?.split_whitespace().next()?.parse().ok()
}
