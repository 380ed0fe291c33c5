//! The trait that every kind of test implements: a case, its test, and its smaller candidates.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::fault::Fault;
use super::source::Draws;
use super::watch::{self, WatchedCase};
use crate::dice::Choice;

/// A callback that returns true once the result of the current work is not wanted any more. Slow work should poll
/// it often.
pub(crate) type Cancelled<'a> = &'a dyn Fn() -> bool;

/// A kind of case, and the test that such cases are put to.
///
/// Only the first three methods are required. If a test has neither `choices` nor `candidates`, its failures are
/// reported unshrunk. All methods but `name`, `has_rerun` and `is_easily_read` are called on a worker of the pool,
/// where they may panic or hang without ending the run.
pub(crate) trait Test: Sized + Send + Sync + 'static {
    type Case: Send + Sync + 'static;
    /// What the caller wants back with a failure, such as a program's output.
    type Evidence: Send + Sync + 'static;
    /// A broken set-up, such as a generator that crashes. It ends the run, and is no verdict.
    type Error: Display + Send + 'static;

    /// The test's name in reports.
    fn name(&self) -> &'static str;

    /// Tests one case. Code under test must be called inside [`watched`](super::watched), which turns its
    /// panic into a fault, and lets the pool see that it hangs.
    fn run(
        &self,
        case: &Self::Case,
        attempt: Attempt<'_>,
    ) -> Result<Verdict<Self::Evidence>, Self::Error>;

    /// Returns the file that `case` is saved as when it fails with `fault`. A report prints that file, so it should
    /// begin with [`notes::finding`](super::store::notes::finding) unless the caller prints the fault itself.
    fn record(&self, case: &Self::Case, fault: &Fault) -> CaseFile;

    /// Checks, before a failure is saved, that the code under test is surely to blame for it.
    fn confirm(&self, _failure: &Failure<Self>) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Whether `run` has itself seen this failure repeat, so that the runner need not rerun it.
    fn has_rerun(&self, _failure: &Failure<Self>) -> bool {
        false
    }

    /// Returns cases that are smaller than the failing one and may fail too, likeliest first. The shrinker moves to
    /// the first that fails in the same way, and asks for that one's candidates. `None` means that there are none.
    fn candidates(self: &Arc<Self>, _failure: &Failure<Self>) -> Option<Draws<Self>> {
        None
    }

    /// Returns the choices (the numbers drawn from the dice) from which a generator made the case, or none if they
    /// are unknown. The shrinker edits these before it asks for `candidates`.
    fn choices(&self, _case: &Self::Case) -> Vec<Choice> {
        Vec::new()
    }

    /// Runs the generator that made `first` again, on the `edited` choices. Returns the new case and the choices
    /// that the generator really made, which may differ from `edited`. `None` means that there is no case worth
    /// testing.
    fn redraw(
        &self,
        _first: &Self::Case,
        _edited: &[Choice],
        _: Cancelled<'_>,
    ) -> Option<(Self::Case, Vec<Choice>)> {
        None
    }

    /// Returns how long the shrinker may spend on editing choices, out of the `whole` time for the shrink. The rest
    /// is left for `candidates`.
    fn time_for_choices(&self, _case: &Self::Case, whole: Duration) -> Duration {
        whole
    }

    /// Whether a case is small enough to read as it is. If so, the report does not warn that shrinking ran out of
    /// time.
    fn is_easily_read(&self, _case: &Self::Case) -> bool {
        false
    }

    /// Returns the case as text, from which the shrinker learns which bytes of `Dice::arbitrary` make one number. With
    /// `None`, those bytes are shrunk only as bytes.
    fn text(&self, _case: &Self::Case) -> Option<String> {
        None
    }
}

/// Why a case is being tested, and a callback that says whether the result is still wanted.
#[derive(Clone, Copy)]
pub(crate) struct Attempt<'a> {
    pub purpose: Purpose<'a>,
    pub is_cancelled: Cancelled<'a>,
}

/// Why a case is being tested.
#[derive(Clone, Copy)]
pub(crate) enum Purpose<'a> {
    /// To find any fault, on one of many generated cases.
    Hunt,
    /// To find any fault, on a documented or saved case, which is worth slow checks too.
    Replay,
    /// To see whether a case that failed with this fault fails with it again.
    Rerun(&'a Fault),
    /// To see whether a smaller case has this fault too.
    Shrink(&'a Fault),
}

impl<'a> Purpose<'a> {
    /// Returns the fault that a rerun or a shrink is looking for, or `None` if any fault is of interest. The test
    /// may skip the checks that cannot show that fault.
    pub fn sought(self) -> Option<&'a Fault> {
        match self {
            Self::Hunt | Self::Replay => None,
            Self::Rerun(fault) | Self::Shrink(fault) => Some(fault),
        }
    }
}

/// What a test says of one case.
pub(crate) enum Verdict<Evidence> {
    Passed(PassKind),
    Failed(Fault, Evidence),
}

impl From<Result<PassKind, Fault>> for Verdict<()> {
    fn from(result: Result<PassKind, Fault>) -> Self {
        result.map_or_else(|fault| Self::Failed(fault, ()), Self::Passed)
    }
}

/// The result of a case that did not fail: whether it was really compared, and if not, why.
pub(crate) enum PassKind {
    /// The case was compared, and the answers agreed. Only such cases count towards the run's passing.
    Agreed(Agreement),
    /// Budgets ran out, and left nothing to compare.
    OverBudget,
    /// The case should have been compared, and was not. The run is inconclusive, for the reason given.
    Gap(String),
    /// The case did not meet an `assume` of the test, and was left out.
    LeftOut,
    /// The test does not take such a case, or was cancelled.
    Skipped,
}

/// How a case was compared, for the counts in a report.
#[derive(Default)]
pub(crate) struct Agreement {
    /// The family of generated cases that the case belongs to, such as `moat`.
    pub shape: &'static str,
    /// The heading that the case's answer is counted under, such as `impossible`.
    pub class: &'static str,
    /// The labels that a user's test gave the case with `Dice::label`.
    pub labels: BTreeSet<String>,
    /// How many solvers ran out of budget.
    pub unfinished: usize,
    /// The solvers that gave no answer, the naive one included.
    pub silent: Vec<&'static str>,
    /// Whether a checked proof stood in for the naive solver.
    pub is_certified: bool,
    /// Whether nothing but the engines' agreement stands behind the answer.
    pub is_unproven: bool,
}

impl Agreement {
    /// The agreement on a case of the family `shape` that was compared in full. Its answer's class is `any`.
    pub fn on(shape: &'static str) -> Self {
        Self { shape, class: "any", ..Self::default() }
    }
}

/// A case that failed.
pub(crate) struct Failure<T: Test> {
    pub case: Arc<T::Case>,
    pub fault: Fault,
    pub evidence: T::Evidence,
}

/// A failing case as a file.
#[derive(Clone, Debug)]
pub(crate) struct CaseFile {
    /// The start of the file's name. [`Store::files`](super::Store::files) finds the file by this prefix.
    pub prefix: String,
    pub bytes: Vec<u8>,
    /// The size of the case, in the test's own unit, such as cells.
    pub size: usize,
    pub storage: Storage,
}

/// Whether a `CaseFile` is to be saved.
#[derive(Clone, Debug)]
pub(crate) enum Storage {
    Wanted,
    /// The case was read from this file, so it need not be saved again under another `# finding:` note.
    Done(PathBuf),
    /// The case must not be saved: its file would not read back as the same case, so a replay would pass and prove
    /// nothing. The string says why.
    Pointless(String),
}

impl CaseFile {
    pub fn new(prefix: &str, bytes: impl Into<Vec<u8>>, size: usize) -> Self {
        Self { prefix: prefix.to_owned(), bytes: bytes.into(), size, storage: Storage::Wanted }
    }
}

/// Why a case ends the search for a failure.
pub(super) enum Halt<T: Test> {
    Failed(Failure<T>),
    SetUp(T::Error),
    /// The generator panicked, so there is no case.
    NoCase(Fault),
}

/// Runs `test` on `case`, and returns a failure or a broken set-up as the error. The watchdog is told of the case
/// first, so that it can save the case if the test hangs.
pub(super) fn try_case<T: Test>(
    test: &Arc<T>,
    case: Arc<T::Case>,
    attempt: Attempt<'_>,
) -> Result<PassKind, Halt<T>> {
    let subject = Arc::new((Arc::clone(test), Arc::clone(&case)));
    match watch::about(subject, || test.run(&case, attempt)).map_err(Halt::SetUp)? {
        Verdict::Passed(pass) => Ok(pass),
        Verdict::Failed(fault, evidence) => Err(Halt::Failed(Failure { case, fault, evidence })),
    }
}

impl<T: Test> WatchedCase for (Arc<T>, Arc<T::Case>) {
    fn record(&self, fault: &Fault) -> CaseFile {
        self.0.record(&self.1, fault)
    }
}
