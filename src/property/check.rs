//! `property`, which tests any claim about a user's code. The claim runs on the calling thread.

use std::cell::RefCell;
use std::fmt::{self, Debug};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use scoped_tls_hkt::scoped_thread_local;

use super::closures::{Body, ValueGenerator};
use super::paths::FindingPaths;
use super::plan::{RunPlan, assert_no_finding, assert_passed};
use crate::dice::Dice;
use crate::engine::in_place::abort_on_hang;
use crate::engine::{Agreement, BlamedPart, Fault, PassKind, Report, StoreError, watched};

pub(super) const NAME: &str = "property";

// The claim that is being tested on this thread. The engine's tests must own all that they use, but a property's
// closure may borrow, so `Property::lend` puts a reference to it here for the length of a run.
scoped_thread_local!(static CURRENT: for<'a> &'a dyn Fn(&mut Dice<'_>));

/// Tests a claim on generated cases, and shrinks a case on which it panics.
///
/// ```
/// let separators = [",", "; "];
/// gridproof::property(|dice| {
///     let words = dice.list(1..10, |dice| dice.text(..5, "abc"));
///     let separator = dice.pick(&separators);
///     dice.note(format!("{words:?} joined by {separator:?}"));
///     assert!(words.join(separator).split(separator).eq(&words));
/// })
/// .assert();
/// ```
///
/// The claim runs on the calling thread, so it may borrow. It must depend on its dice alone. A case that takes over
/// 15 s is saved and printed, and the process is then ended.
#[track_caller]
pub fn property<'a, Claim: FnMut(&mut Dice<'_>) + 'a>(claim: Claim) -> Property<'a> {
    let paths = FindingPaths::new::<Claim, ()>();
    Property {
        claim: RefCell::new(Box::new(claim)),
        plan: RunPlan::new(Arc::new(LentClaim), paths, 0),
    }
}

/// A claim and its settings, from [`property`].
#[must_use = "nothing is tested until `assert`, `run` or `fuzz` is called"]
pub struct Property<'a> {
    claim: RefCell<BoxedClaim<'a>>,
    plan: RunPlan,
}

type BoxedClaim<'a> = Box<dyn FnMut(&mut Dice<'_>) + 'a>;

impl Property<'_> {
    /// Sets the seed of the random cases. By default it is `GRIDPROOF_SEED`, or else fresh for each run. Unless the
    /// seed was set here, a run prints it before the random cases, in case the process dies.
    pub fn seed(mut self, seed: u64) -> Self {
        self.plan.seed = Some(seed);
        self
    }

    /// Sets the least time to spend on new cases. By default it is `GRIDPROOF_SECONDS`, or else one second. With
    /// zero, only saved cases are tried.
    pub fn time(mut self, time: Duration) -> Self {
        self.plan.time = Some(time);
        self
    }

    /// The least number of new cases that a pass needs, however long they take. By default it is 256. If the
    /// dice can give only few cases, each is tried once.
    pub fn cases(mut self, cases: u64) -> Self {
        self.plan.cases = cases.max(1);
        self
    }

    /// Sets the folder in which failures are saved, and whose cases are tried before new ones. No other test should
    /// use the folder. By default it is a folder in `gridproof-findings`, named after the test, and the cases that
    /// the crate's other tests have saved in `gridproof-findings` are tried too.
    pub fn findings(mut self, folder: impl AsRef<Path>) -> Self {
        self.plan.paths.named_folder = Some(folder.as_ref().to_owned());
        self
    }

    /// Runs the property, and panics with the whole report unless it passed.
    #[track_caller]
    pub fn assert(&self) {
        assert_passed(self.run());
    }

    /// Tries the saved cases, then new ones. A saved case that the dice no longer give is stale. That makes a
    /// comparison's run inconclusive. A property only prints a warning, since a fix alone can change what it draws.
    ///
    /// If the process died during the last run, as by a stack overflow, this run first tries the case that was
    /// running then, and saves and prints it.
    ///
    /// Returns an error if a saved file or an environment variable cannot be read. Whether the test passed is in
    /// the report.
    pub fn run(&self) -> Result<Report, StoreError> {
        self.lend(|| abort_on_hang(Some(self.plan.store()), || self.plan.run()))
    }

    /// Tries the case that a fuzzer's bytes give, as the body of a fuzz target or on a crash file. A
    /// failure is shrunk and saved, and then this panics with it.
    #[track_caller]
    pub fn fuzz(&self, bytes: &[u8]) {
        assert_no_finding(self.lend(|| abort_on_hang(None, || self.plan.fuzz(bytes))));
    }

    fn lend<T>(&self, work: impl FnOnce() -> T) -> T {
        CURRENT.set(&|dice: &mut Dice<'_>| self.claim.borrow_mut()(dice), work)
    }
}

impl Debug for Property<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Property").field("test", &self.plan.paths.test()).finish_non_exhaustive()
    }
}

/// The `Body` of every property. It calls the claim that `Property::lend` has put in this thread's `CURRENT`.
struct LentClaim;

impl Body for LentClaim {
    fn name(&self) -> &'static str {
        NAME
    }

    fn test(&self, dice: &mut Dice<'_>, _: &mut Option<Box<dyn Debug>>) -> Result<PassKind, Fault> {
        watched(BlamedPart::Solver(NAME), || CURRENT.with(|claim| claim(dice)))?;
        Ok(PassKind::Agreed(Agreement::on(NAME)))
    }

    fn generator(&self) -> Option<&dyn ValueGenerator> {
        None
    }
}
