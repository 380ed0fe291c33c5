//! The runner's door: a case of any problem, and what its test can say.

use std::any::Any;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::source::Draws;
use crate::bench::fault::Fault;
use crate::puzzle::choices::Choice;
use crate::puzzle::watch;

pub(crate) type AnyCase = Arc<dyn TestCase>;

/// Tells slow work that its result is no longer wanted.
pub(crate) type Cancelled<'a> = &'a dyn Fn() -> bool;

/// A case, together with the test that it is put to. The runner calls every method on a worker.
pub(crate) trait TestCase: Any + fmt::Display + Send + Sync {
    /// Runs the test. It must name its own steps, since it may also wait for an outside program.
    fn test(&self, attempt: Attempt<'_>) -> Result<Pass, Failure>;

    /// Fails unless the code under test is surely to blame. The error is then reported instead.
    fn confirm(&self, _failure: &Failure) -> Result<(), Fault> {
        Ok(())
    }

    /// The case as a finding with this fault.
    fn record(&self, fault: &Fault) -> Record;

    /// The generator's choices that give the case, or none if they are not known.
    fn choices(&self) -> Vec<Choice> {
        Vec::new()
    }

    /// How much of a shrink's time may go to them, before the candidates.
    fn time_for_choices(&self, whole: Duration) -> Duration {
        whole
    }

    /// The case that the generator gives for an edit of those, and the choices that it then made.
    fn redraw(&self, _edited: &[Choice], _: Cancelled<'_>) -> Option<(AnyCase, Vec<Choice>)> {
        None
    }

    /// Smaller cases that may fail too, likeliest first. `None` leaves all shrinking to the choices.
    fn candidates(&self, _failure: &Failure) -> Option<Draws> {
        None
    }
}

impl dyn TestCase {
    /// Runs the test, and blames this case for its failure or its hang.
    pub fn run(self: Arc<Self>, attempt: Attempt<'_>) -> Result<Pass, Failure> {
        let tested = watch::about(Arc::new(self.clone()), || self.test(attempt));
        tested.map_err(|failure| Failure { case: Some(self), ..failure })
    }
}

/// One run of a test.
#[derive(Clone, Copy)]
pub(crate) struct Attempt<'a> {
    pub is_cancelled: Cancelled<'a>,
    pub purpose: Purpose<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum Purpose<'a> {
    /// To find any fault.
    Hunt,
    /// To see this failure of the same case again.
    Rerun(&'a Failure),
    /// To see whether the case can take this failure's place.
    Shrink(&'a Failure),
}

impl<'a> Attempt<'a> {
    pub fn new(is_cancelled: Cancelled<'a>) -> Self {
        Self { is_cancelled, purpose: Purpose::Hunt }
    }

    /// The one fault that is looked for. The test may leave out what cannot show it.
    pub fn sought(self) -> Option<&'a Fault> {
        match self.purpose {
            Purpose::Hunt => None,
            Purpose::Rerun(failure) | Purpose::Shrink(failure) => Some(&failure.fault),
        }
    }
}

/// What became of a case that did not fail.
pub(crate) enum Pass {
    Agreed(Agreement),
    /// Budgets ran out, and left nothing to compare. A case that someone chose has its name.
    OverBudget(Option<String>),
    /// The saved choices with this name now give another case.
    Stale(String),
    /// The test does not take such a case, or was cancelled.
    Skipped,
}

#[derive(Default)]
pub(crate) struct Agreement {
    /// The headings that the case and its answer count under.
    pub shape: &'static str,
    pub class: &'static str,
    /// How many engines ran out of budget.
    pub unfinished: usize,
    /// The solvers that gave no answer, the naive one included.
    pub silent: Vec<&'static str>,
    pub is_certified: bool,
}

impl Agreement {
    pub fn on(shape: &'static str) -> Self {
        Self { shape, class: "any", ..Self::default() }
    }
}

/// A fault, and what shows it.
#[derive(Clone)]
pub(crate) struct Failure {
    pub fault: Fault,
    /// `None` if it came before there was a case.
    pub case: Option<AnyCase>,
    /// What the test wants back with the finding, such as a program's output.
    pub evidence: Option<Arc<dyn Any + Send + Sync>>,
    /// Whether the test has seen for itself that it repeats.
    pub was_rerun: bool,
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self { fault, case: None, evidence: None, was_rerun: false }
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Failure").finish_non_exhaustive()
    }
}

/// A case as it is saved and measured.
pub(crate) struct Record {
    pub bytes: Vec<u8>,
    pub size: usize,
    /// Why a file of these bytes would not replay the case, if it would not.
    pub unsaveable: Option<String>,
}
