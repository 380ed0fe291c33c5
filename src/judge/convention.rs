//! How a checker or an interactor reports its ruling on a solution. There are two conventions: that of the testlib
//! library, and that of the Kattis judge.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::helper::{Helper, KATTIS_ACCEPTS, has_crashed};
use super::process::{CommandLine, Run, words};
use super::verdict::Verdict;

const KATTIS_REJECTS: i32 = 43;
/// The exit status with which a testlib checker says that it has failed itself, or that the expected answer is wrong.
const TESTLIB_FAILS: i32 = 3;
/// The starts of testlib's final message on stderr for partial credit (`_pc`, whatever the exit status) and for a
/// score (`quitp`).
const PARTLY_RIGHT: &str = "partially correct";
const POINTS: &str = "points ";
/// The starts of testlib's final message for its other verdicts, which the exit status gives as well.
const OTHER_VERDICTS: [&str; 4] = ["ok ", "wrong answer ", "wrong output format ", "FAIL "];
/// The exit status of testlib's `quitp`, with which a checker gives a score.
const TESTLIB_SCORES: i32 = 7;

/// The rules by which a checker or an interactor takes its arguments and reports its ruling.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Convention {
    /// Exit status 0 accepts. A checker or an interactor that the user wrote without testlib mostly keeps to this
    /// too.
    #[default]
    Testlib,
    /// Exit status 42 accepts, and 43 rejects.
    Kattis,
}

/// What one run of a checker or an interactor says of the solution.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ruling {
    Accepts,
    Rejects,
    Points(f64),
    /// The checker or interactor says that it has failed itself, or that the expected answer is wrong.
    Fails,
    /// The checker or interactor has crashed, exceeded a limit, or ended with a status that its convention lacks.
    Broken,
}

impl Convention {
    /// Returns `Kattis` if `run`, which was given Kattis's arguments, ended with status 42 or 43. Any other ending
    /// shows no convention, and gives `None`.
    pub fn shown_by(run: &Run) -> Option<Self> {
        matches!(run.status().code(), Some(KATTIS_ACCEPTS | KATTIS_REJECTS)).then_some(Self::Kattis)
    }

    pub fn ruling(self, helper: &Helper, run: &Run) -> Ruling {
        let is_within_limits =
            matches!(Verdict::against(run, helper.limits), None | Some(Verdict::RuntimeError));
        match (self, run.status().code(), Score::of(run)) {
            _ if !is_within_limits || has_crashed(run) => Ruling::Broken,
            (Self::Kattis, Some(KATTIS_ACCEPTS), _) => Ruling::Accepts,
            (Self::Kattis, Some(KATTIS_REJECTS), _) => Ruling::Rejects,
            (Self::Kattis, ..) => Ruling::Broken,
            (_, _, Some(Score::Partial)) => Ruling::Rejects,
            (_, Some(0 | TESTLIB_SCORES), Some(Score::Points(points))) => Ruling::Points(points),
            (_, Some(TESTLIB_FAILS), _) => Ruling::Fails,
            (_, Some(0), _) => Ruling::Accepts,
            _ => Ruling::Rejects,
        }
    }
}

/// The folder in which a Kattis program leaves a message for the judges.
pub(super) struct Feedback(TempDir);

impl Feedback {
    pub fn new(helper: &Helper) -> Result<Self> {
        let made = tempfile::tempdir_in(&helper.folder);
        made.map(Self).with_context(|| format!("cannot write in {}", helper.folder.display()))
    }

    /// Returns the arguments that Kattis gives a checker or an interactor: `INPUT ANSWER FEEDBACK_DIR/`. Kattis ends
    /// the folder's path with a slash, and programs rely on that.
    pub fn arguments(&self, input: &Path, answer: &Path) -> CommandLine {
        words![input, answer, self.0.path().join("")]
    }

    /// Appends the folder's `judgemessage.txt`, if the program wrote one, to the stdout of `run`.
    pub fn add_to(&self, run: &mut Run) {
        run.stdout.extend(fs::read(self.0.path().join("judgemessage.txt")).unwrap_or_default());
    }
}

/// A testlib verdict that must be read from stderr, since the exit status does not give it.
enum Score {
    Partial,
    Points(f64),
}

impl Score {
    /// Returns the partial credit or the points that a checker's `run` reported, or `None` for any other verdict.
    /// Stderr is searched backwards, since the verdict comes after whatever else the checker has printed.
    fn of(run: &Run) -> Option<Self> {
        // A long message may begin before the part kept in `stderr_end`, so `stderr_start` is searched too.
        for line in run.stderr_end.lines().rev().chain(run.stderr_start.lines().rev()) {
            if OTHER_VERDICTS.iter().any(|verdict| line.starts_with(verdict)) {
                return None;
            }
            // The verdict may begin in mid-line, if the checker's earlier output had no line end.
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
