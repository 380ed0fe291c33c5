//! A program that judges outputs, by testlib's convention or by Kattis's.

use std::fmt;
use std::sync::{Mutex, OnceLock};

use anyhow::{Context, Result, bail};

use super::helper::{Helper, KATTIS_ACCEPTS, has_crashed, said};
use super::process::{Run, words};
use super::verdict::Verdict;
use crate::engine::Cancelled;
use crate::lock::lock;

const KATTIS_REJECTS: i32 = 43;
/// The status with which a testlib checker says that it has failed itself, or that the answer is wrong.
const TESTLIB_FAILS: i32 = 3;
/// How testlib's last words begin for `_pc`, whatever its status, and for `quitp`.
const PARTLY_RIGHT: &str = "partially correct";
const POINTS: &str = "points ";
/// How they begin for its other verdicts, which its status gives as well.
const OTHER_VERDICTS: [&str; 4] = ["ok ", "wrong answer ", "wrong output format ", "FAIL "];
/// The status of `quitp`.
const TESTLIB_SCORES: i32 = 7;

pub(crate) struct Checker {
    helper: Helper,
    /// It is learnt once there is an input.
    is_kattis: OnceLock<bool>,
    /// The points furthest from 0 that it has given to any output, if it has given any.
    most_points: Mutex<Option<f64>>,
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
        Self { helper, is_kattis: OnceLock::new(), most_points: Mutex::default() }
    }

    /// Whether it scores outputs, and has given them all 0. It has then told none from another.
    pub fn has_given_only_zeros(&self) -> bool {
        *lock(&self.most_points) == Some(0.0)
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
        let is_within_limits = matches!(
            Verdict::against(&run, self.helper.limits),
            None | Some(Verdict::RuntimeError)
        );
        let is_accepted = match (run.status().code(), Score::of(&run)) {
            _ if !is_within_limits || has_crashed(&run) => return Err(self.helper.failure(&run)),
            (Some(KATTIS_ACCEPTS), _) if is_kattis => true,
            (Some(KATTIS_REJECTS), _) if is_kattis => false,
            _ if is_kattis => return Err(self.helper.failure(&run)),
            (_, Some(Score::Partial)) => false,
            (Some(0 | TESTLIB_SCORES), Some(Score::Points(points))) => {
                self.is_full_score(points, submission, is_cancelled)?
            }
            (Some(TESTLIB_FAILS), _) if submission.answer.is_none() => {
                let failure = self.helper.failure(&run);
                bail!("{failure}\nWith no --naive, your output was given to it as the answer too");
            }
            (Some(TESTLIB_FAILS), _) => return Err(self.helper.failure(&run)),
            (status, _) => status == Some(0),
        };
        Ok((!is_accepted).then(|| said(&run).trim().to_owned()))
    }

    /// Whether an output's points are as many as the naive program's answer gets.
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
        Ok(best
            .is_none_or(|best| matches!(Score::of(&best), Some(Score::Points(it)) if points >= it)))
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

/// A verdict of testlib's that its exit status does not give.
enum Score {
    Partial,
    Points(f64),
}

impl Score {
    /// The verdict is the last thing on stderr, after whatever else the checker has printed.
    fn of(run: &Run) -> Option<Self> {
        // A long message may have pushed its own beginning out of the end.
        for line in run.stderr_end.lines().rev().chain(run.stderr_start.lines().rev()) {
            if OTHER_VERDICTS.iter().any(|verdict| line.starts_with(verdict)) {
                return None;
            }
            // What was printed before it may have had no line end.
            if line.starts_with(PARTLY_RIGHT) || line.contains(&format!("{PARTLY_RIGHT} (")) {
                return Some(Self::Partial);
            }
            let is_scored = line.starts_with(POINTS) || run.status().code() == Some(TESTLIB_SCORES);
            let points =
                line.split(POINTS).skip(1).find_map(|it| it.split(' ').next()?.parse().ok());
            if let Some(points) = points.filter(|_| is_scored) {
                return Some(Self::Points(points));
            }
        }
        None
    }
}
