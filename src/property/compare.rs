//! `compare`, which tests any fast solver against a naive solver of the same problem.

use std::fmt::{self, Debug};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::answers::{Equality, difference, equality};
use super::closures::{Body, ValueGenerator};
use super::paths::FindingPaths;
use super::plan::{RunPlan, assert_no_finding, assert_passed};
use crate::dice::Dice;
use crate::engine::{Agreement, BlamedPart, Fault, PassKind, Report, StoreError, watched};

pub(super) const NAME: &str = "compare";
const FAST: BlamedPart = BlamedPart::Solver("fast");
const ELIDED: &str = "answers that hold a NaN could not be compared, since their `Debug` leaves parts out. \
    Have both functions return something with no NaN, such as `f64::to_bits` gives";

/// Compares two solvers on generated cases, and shrinks a case on which they differ.
///
/// ```
/// gridproof::compare(
///     |dice| dice.any::<Vec<i32>>(),
///     |numbers| numbers.iter().filter(|&&number| number > 0).count(),
///     |numbers| numbers.iter().map(|number| number.signum().max(0) as usize).sum(),
/// )
/// .assert();
/// ```
///
/// A panic is a failure too, and so is a case that takes over 15 s. The thread of such a case is left running,
/// which is why the functions must be `'static`. Two answers that hold a NaN agree if their `Debug` texts are alike
/// and leave nothing out.
#[track_caller]
pub fn compare<Case: Debug + 'static, Answer: PartialEq + Debug, Generate>(
    generate: Generate,
    naive: impl Fn(&Case) -> Answer + Send + Sync + 'static,
    fast: impl Fn(&Case) -> Answer + Send + Sync + 'static,
) -> Comparison
where
    Generate: Fn(&mut Dice<'_>) -> Case + Send + Sync + 'static,
{
    let paths = FindingPaths::new::<Generate, (Case, Answer)>();
    Comparison { plan: RunPlan::new(Arc::new((generate, naive, fast)), paths, 1) }
}

/// Two solvers and a generator, from [`compare`].
#[derive(Clone)]
#[must_use = "nothing is compared until `assert`, `run` or `fuzz` is called"]
pub struct Comparison {
    plan: RunPlan,
}

impl Comparison {
    /// As [`Property::seed`](super::Property::seed).
    pub fn seed(mut self, seed: u64) -> Self {
        self.plan.seed = Some(seed);
        self
    }

    /// As [`Property::time`](super::Property::time).
    pub fn time(mut self, time: Duration) -> Self {
        self.plan.time = Some(time);
        self
    }

    /// As [`Property::cases`](super::Property::cases).
    pub fn cases(mut self, cases: u64) -> Self {
        self.plan.cases = cases.max(1);
        self
    }

    /// As [`Property::findings`](super::Property::findings).
    pub fn findings(mut self, folder: impl AsRef<Path>) -> Self {
        self.plan.paths.named_folder = Some(folder.as_ref().to_owned());
        self
    }

    /// How many cases may be tried at once. By default it is one, since tests already run side by side.
    pub fn threads(mut self, threads: usize) -> Self {
        self.plan.threads = threads.max(1);
        self
    }

    /// Runs the comparison, and panics with the whole report unless it passed.
    #[track_caller]
    pub fn assert(&self) {
        assert_passed(self.run());
    }

    /// As [`Property::run`](super::Property::run).
    pub fn run(&self) -> Result<Report, StoreError> {
        self.plan.run()
    }

    /// As [`Property::fuzz`](super::Property::fuzz).
    #[track_caller]
    pub fn fuzz(&self, bytes: &[u8]) {
        assert_no_finding(self.plan.fuzz(bytes));
    }
}

impl Debug for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Comparison").field("test", &self.plan.paths.test()).finish_non_exhaustive()
    }
}

impl<Case: Debug + 'static, Generate: Fn(&mut Dice<'_>) -> Case> ValueGenerator for Generate {
    fn generate(&self, dice: &mut Dice<'_>) -> Box<dyn Debug> {
        Box::new(self(dice))
    }
}

impl<Case, Answer, Generate, Naive, Fast> Body for (Generate, Naive, Fast)
where
    Case: Debug + 'static,
    Answer: PartialEq + Debug,
    Generate: Fn(&mut Dice<'_>) -> Case + Send + Sync,
    Naive: Fn(&Case) -> Answer + Send + Sync,
    Fast: Fn(&Case) -> Answer + Send + Sync,
{
    fn name(&self) -> &'static str {
        NAME
    }

    fn test(
        &self,
        dice: &mut Dice<'_>,
        input: &mut Option<Box<dyn Debug>>,
    ) -> Result<PassKind, Fault> {
        let (generate, naive, fast) = self;
        let case = watched(BlamedPart::Generator, || generate(dice))?;
        let compare = |right: Answer| {
            let given = fast(&case);
            match equality(&given, &right) {
                Equality::Same => Ok(PassKind::Agreed(Agreement::on(NAME))),
                Equality::Unknown => Ok(PassKind::Gap(ELIDED.to_owned())),
                Equality::Different => Err(Fault::wrong(FAST, difference(&given, &right))),
            }
        };
        let result = watched(BlamedPart::Naive, || naive(&case))
            .and_then(|right| watched(FAST, || compare(right))?);
        result.inspect_err(|_| *input = Some(Box::new(case)))
    }

    fn generator(&self) -> Option<&dyn ValueGenerator> {
        Some(&self.0)
    }
}
