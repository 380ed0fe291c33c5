//! How a checker or an interactor gives its ruling: as testlib's do, or as Kattis's do.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::helper::{Helper, KATTIS_ACCEPTS, has_crashed};
use super::process::{Run, Words, words};
use super::verdict::Verdict;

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

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Convention {
    /// Status 0 accepts. A program of the user's own making mostly keeps to this too.
    #[default]
    Testlib,
    /// Status 42 accepts, and 43 rejects.
    Kattis,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ruling {
    Accepts,
    Rejects,
    Points(f64),
    /// It says that it has failed itself, or that the expected answer is wrong.
    Fails,
    /// It has crashed, passed a limit, or ended with a status that means nothing.
    Broken,
}

impl Convention {
    /// That of a program which has been called as Kattis calls one, and has ended so.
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

    /// What Kattis gives a checker or an interactor. It ends the folder with a slash, and programs rely on that.
    pub fn arguments(&self, input: &Path, answer: &Path) -> Words {
        words![input, answer, self.0.path().join("")]
    }

    /// Adds the message to what the program has printed.
    pub fn add_to(&self, run: &mut Run) {
        run.stdout.extend(fs::read(self.0.path().join("judgemessage.txt")).unwrap_or_default());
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
