//! The trait that every kind of test implements: a case, its test, and its smaller candidates.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::fault::Fault;
use super::source::Draws;
use super::watch::{self, Subject};
use crate::dice::Choice;

/// Gives true once the result of the work in hand is no longer wanted. Slow work should ask it often.
pub(crate) type Cancelled<'a> = &'a dyn Fn() -> bool;

/// A kind of case, and the test that such cases are put to.
///
/// Only the first three methods are needed. A test with neither `choices` nor `candidates` has its failures
/// reported as they were found. All but `name`, `has_rerun` and `is_easily_read` are called on a worker of the
/// pool, where they may panic or hang without ending the run.
pub(crate) trait Test: Sized + Send + Sync + 'static {
    type Case: Send + Sync + 'static;
    /// What the caller wants back with a failure, such as a program's output.
    type Evidence: Send + Sync + 'static;
    /// A broken set-up, such as a generator that crashes. It ends the run, and is no verdict.
    type Error: Display + Send + 'static;

    /// The name that reports give it.
    fn name(&self) -> &'static str;

    /// Tests one case. Code under test must be called inside [`watched`](super::watched), which turns its
    /// panic into a fault, and lets the pool see that it hangs.
    fn run(
        &self,
        case: &Self::Case,
        attempt: Attempt<'_>,
    ) -> Result<Verdict<Self::Evidence>, Self::Error>;

    /// The file that a case with this fault is saved as. A report prints that file, so it should begin with
    /// [`notes::finding`](super::store::notes::finding) unless the caller prints the fault itself.
    fn record(&self, case: &Self::Case, fault: &Fault) -> Record;

    /// Checks, before a failure is saved, that the code under test is surely to blame for it.
    fn confirm(&self, _failure: &Failure<Self>) -> Result<(), Self::Error> {
        Ok(())
    }

    /// Whether `run` has itself seen this failure repeat, so that the runner need not rerun it.
    fn has_rerun(&self, _failure: &Failure<Self>) -> bool {
        false
    }

    /// Smaller cases that may fail too, likeliest first. The shrinker takes the first that does, and asks again.
    fn candidates(self: &Arc<Self>, _failure: &Failure<Self>) -> Option<Draws<Self>> {
        None
    }

    /// The choices from which a generator made the case. The shrinker edits those before it asks for candidates.
    fn choices(&self, _case: &Self::Case) -> Vec<Choice> {
        Vec::new()
    }

    /// The case that the generator of `first` gives for edited choices, and the choices that it then made.
    fn redraw(
        &self,
        _first: &Self::Case,
        _edited: &[Choice],
        _: Cancelled<'_>,
    ) -> Option<(Self::Case, Vec<Choice>)> {
        None
    }

    /// How much of a shrink's `whole` time may go to the choices.
    fn time_for_choices(&self, _case: &Self::Case, whole: Duration) -> Duration {
        whole
    }

    /// Whether a case is so small that its reader need not be told that the shrink ran out of time.
    fn is_easily_read(&self, _case: &Self::Case) -> bool {
        false
    }

    /// The case as text, from which the shrinker learns which bytes of `Dice::arbitrary` make one number.
    fn text(&self, _case: &Self::Case) -> Option<String> {
        None
    }
}

/// Why a case is being tested, and whether that still matters.
#[derive(Clone, Copy)]
pub(crate) struct Attempt<'a> {
    pub purpose: Purpose<'a>,
    pub is_cancelled: Cancelled<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum Purpose<'a> {
    /// To find any fault, on one of many generated cases.
    Hunt,
    /// To find any fault, on a documented or saved case, which is worth slow checks too.
    Replay,
    /// To see this fault of the same case again.
    Rerun(&'a Fault),
    /// To see whether a smaller case has this fault too.
    Shrink(&'a Fault),
}

impl<'a> Purpose<'a> {
    /// The one fault that is looked for. The test may leave out what cannot show it.
    pub fn sought(self) -> Option<&'a Fault> {
        match self {
            Self::Hunt | Self::Replay => None,
            Self::Rerun(fault) | Self::Shrink(fault) => Some(fault),
        }
    }
}

/// What a test says of one case.
pub(crate) enum Verdict<Evidence> {
    Passed(Pass),
    Failed(Fault, Evidence),
}

impl From<Result<Pass, Fault>> for Verdict<()> {
    fn from(result: Result<Pass, Fault>) -> Self {
        result.map_or_else(|fault| Self::Failed(fault, ()), Self::Passed)
    }
}

/// What a case that did not fail is worth.
pub(crate) enum Pass {
    /// Only this counts towards a pass of the run.
    Agreed(Agreement),
    /// Budgets ran out, and left nothing to compare.
    OverBudget,
    /// The case should have been compared, and was not. The run is inconclusive, for the reason given.
    Gap(String),
    /// An assumption of the test's left the case out.
    LeftOut,
    /// The test does not take such a case, or was cancelled.
    Skipped,
}

/// How a case was compared, for the counts in a report.
#[derive(Default)]
pub(crate) struct Agreement {
    /// The family of the case, such as `moat`.
    pub shape: &'static str,
    /// The family of its answer, such as `impossible`.
    pub class: &'static str,
    /// What a user's test has called it.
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
    /// A case of this family that was compared in full.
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
pub(crate) struct Record {
    /// What the file's name begins with. [`Store::files`](super::Store::files) finds it by that.
    pub prefix: String,
    pub bytes: Vec<u8>,
    /// In the test's own unit, such as cells.
    pub size: usize,
    pub storage: Storage,
}

/// Whether a record is to be saved.
#[derive(Clone, Debug)]
pub(crate) enum Storage {
    Wanted,
    /// The case came from this file, which need not be written again with another note.
    Done(PathBuf),
    /// A file would not give the same case again, for this reason, and so would pass in vain.
    Pointless(String),
}

impl Record {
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

/// Tests a case, having told the watchdog which one a hang would be on.
pub(super) fn try_case<T: Test>(
    test: &Arc<T>,
    case: Arc<T::Case>,
    attempt: Attempt<'_>,
) -> Result<Pass, Halt<T>> {
    let subject = Arc::new((Arc::clone(test), Arc::clone(&case)));
    match watch::about(subject, || test.run(&case, attempt)).map_err(Halt::SetUp)? {
        Verdict::Passed(pass) => Ok(pass),
        Verdict::Failed(fault, evidence) => Err(Halt::Failed(Failure { case, fault, evidence })),
    }
}

impl<T: Test> Subject for (Arc<T>, Arc<T::Case>) {
    fn record(&self, fault: &Fault) -> Record {
        self.0.record(&self.1, fault)
    }
}
