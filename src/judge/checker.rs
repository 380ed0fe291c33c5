//! The user's checker: a program that judges a solution's output, by testlib's convention or by Kattis's.

use std::fmt;
use std::sync::{Mutex, OnceLock};

use anyhow::{Result, bail};

use super::convention::{Convention, Feedback, Ruling};
use super::helper::{Helper, said};
use super::process::{Run, words};
use crate::engine::Cancelled;
use crate::lock::lock;

pub(crate) struct Checker {
    helper: Helper,
    /// Whether the checker follows testlib or Kattis. `learn_convention` sets this once there is an input to try.
    convention: OnceLock<Convention>,
    /// The greatest absolute score that the checker has given to any output. `None` until it gives a score.
    most_points: Mutex<Option<f64>>,
}

/// What a checker is given: an input, the output to be judged, and the expected answer.
#[derive(Clone, Copy)]
pub(super) struct Submission<'a> {
    pub input: &'a [u8],
    pub output: &'a [u8],
    /// The expected answer. If there is none, the checker is given `output` as the answer too.
    pub answer: Option<&'a [u8]>,
}

impl fmt::Display for Checker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.helper.fmt(f)
    }
}

impl Checker {
    pub fn new(helper: Helper) -> Self {
        Self { helper, convention: OnceLock::new(), most_points: Mutex::default() }
    }

    /// Whether the checker gives points, and has given every output 0. It has then not told good outputs from bad.
    pub fn has_given_only_zeros(&self) -> bool {
        *lock(&self.most_points) == Some(0.0)
    }

    /// Finds out which convention the checker follows, and remembers it. It is testlib's if the checker exits with
    /// status 0 on testlib's arguments. If not, the checker is called with Kattis's arguments: status 42 or 43 then
    /// means Kattis, and anything else means testlib.
    pub(super) fn learn_convention(
        &self,
        submission: Submission<'_>,
        is_cancelled: Cancelled<'_>,
    ) -> Result<()> {
        let mut convention = None;
        if !self.as_testlib(submission, is_cancelled)?.is_some_and(|run| run.status().success()) {
            convention =
                self.as_kattis(submission, is_cancelled)?.as_ref().and_then(Convention::shown_by);
        }
        self.convention.get_or_init(|| convention.unwrap_or_default());
        Ok(())
    }

    /// Runs the checker, and returns its message if it rejects the output. `Ok(None)` if it accepts the output or was
    /// cancelled. It is an error if the checker itself fails.
    pub(super) fn objection(
        &self,
        submission: Submission<'_>,
        is_cancelled: Cancelled<'_>,
    ) -> Result<Option<String>> {
        let convention = self.convention.get().copied().unwrap_or_default();
        let run = match convention {
            Convention::Kattis => self.as_kattis(submission, is_cancelled)?,
            Convention::Testlib => self.as_testlib(submission, is_cancelled)?,
        };
        let Some(run) = run else { return Ok(None) };
        let is_accepted = match convention.ruling(&self.helper, &run) {
            Ruling::Accepts => true,
            Ruling::Rejects => false,
            Ruling::Points(points) => self.is_full_score(points, submission, is_cancelled)?,
            Ruling::Fails if submission.answer.is_none() => {
                let failure = self.helper.failure(&run);
                bail!("{failure}\nWith no --naive, your output was given to it as the answer too");
            }
            Ruling::Fails | Ruling::Broken => return Err(self.helper.failure(&run)),
        };
        Ok((!is_accepted).then(|| said(&run).trim().to_owned()))
    }

    /// Whether `points`, the score of the submission's output, is at least the score that the checker gives to the
    /// expected answer.
    fn is_full_score(
        &self,
        points: f64,
        submission: Submission<'_>,
        is_cancelled: Cancelled<'_>,
    ) -> Result<bool> {
        let Some(output) = submission.answer else {
            bail!("{self} gives points, and with no --naive there is no score to hold them to");
        };
        let mut most = lock(&self.most_points);
        *most = Some(points.abs().max(most.unwrap_or(0.0)));
        drop(most);
        let best = self.as_testlib(Submission { output, ..submission }, is_cancelled)?;
        let ruling = best.map(|run| Convention::Testlib.ruling(&self.helper, &run));
        Ok(ruling.is_none_or(|ruling| matches!(ruling, Ruling::Points(best) if points >= best)))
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

    /// Runs the checker as Kattis does, with the output on stdin. Its `judgemessage.txt` is appended to the stdout of
    /// the returned run. `None` if it was cancelled.
    fn as_kattis(
        &self,
        Submission { input, output, answer }: Submission<'_>,
        is_cancelled: Cancelled<'_>,
    ) -> Result<Option<Run>> {
        let (input, answer) =
            (self.helper.file(input)?, self.helper.file(answer.unwrap_or(output))?);
        let feedback = Feedback::new(&self.helper)?;
        let arguments = feedback.arguments(input.path(), answer.path());
        let mut run = self.helper.start(&arguments, output, is_cancelled)?;
        run.iter_mut().for_each(|run| feedback.add_to(run));
        Ok(run)
    }
}
