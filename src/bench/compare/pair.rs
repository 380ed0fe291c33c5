//! A generator and two functions, as the runner's cases.

use std::fmt::{self, Debug};
use std::sync::Arc;

use super::NAME;
use crate::bench::fault::{Fault, GENERATOR, NAIVE, watched};
use crate::bench::runner::{
    Agreement, AnyCase, Attempt, Cancelled, Failure, Pass, Record, TestCase,
};
use crate::bench::store::Unreadable;
use crate::bench::store::format::{self, ByChoices};
use crate::puzzle::choices::{Choice, Origin};
use crate::puzzle::{Dice, Sample, Scale};
use crate::text::ParseError;

const FAST: &str = "fast";

/// A generator and its two solvers, with their types erased.
pub(super) trait Pair: Send + Sync {
    /// Draws a case, and puts it to both solvers.
    fn judge(&self, origin: &Origin) -> Result<(), Fault>;
    /// Draws a case, and gives it with the choices that made it.
    fn draw(&self, origin: &Origin) -> (Box<dyn Debug>, Vec<Choice>);
}

pub(super) struct Functions<Generate, Naive, Fast> {
    pub generate: Generate,
    pub naive: Naive,
    pub fast: Fast,
}

impl<Case, Answer, Generate, Naive, Fast> Pair for Functions<Generate, Naive, Fast>
where
    Case: Debug + 'static,
    Answer: PartialEq + Debug,
    Generate: Fn(&mut Dice<'_>) -> Case + Send + Sync,
    Naive: Fn(&Case) -> Answer + Send + Sync,
    Fast: Fn(&Case) -> Answer + Send + Sync,
{
    fn judge(&self, origin: &Origin) -> Result<(), Fault> {
        let case = watched(GENERATOR, || (self.generate)(&mut Dice::of(origin)))?;
        let right = watched(NAIVE, || (self.naive)(&case))?;
        let compare = || match (self.fast)(&case) {
            given if agree(&given, &right) => Ok(()),
            given => {
                Err(Fault::wrong(FAST, format!("answers {given:?}, but naive gives {right:?}")))
            }
        };
        watched(FAST, compare).flatten()
    }

    fn draw(&self, origin: &Origin) -> (Box<dyn Debug>, Vec<Choice>) {
        Dice::recorded(origin, |dice| Box::new((self.generate)(dice)) as Box<dyn Debug>)
    }
}

/// An answer that holds a NaN is not equal even to itself, so two of those agree if they show alike.
#[expect(clippy::eq_op, reason = "it is how a NaN is found in any type")]
fn agree<Answer: PartialEq + Debug>(given: &Answer, right: &Answer) -> bool {
    given == right
        || given != given && right != right && format!("{given:?}") == format!("{right:?}")
}

impl dyn Pair {
    pub fn case(self: &Arc<Self>, origin: Origin) -> AnyCase {
        Arc::new(Drawn { pair: Arc::clone(self), origin })
    }

    /// The case in a saved file.
    pub fn read(self: &Arc<Self>, bytes: &[u8]) -> Result<Vec<Sample<AnyCase>>, Unreadable> {
        let why = "a finding begins with the lines `# finding: …` and `# choices: …`";
        let saved = ByChoices::read(bytes).ok_or_else(|| ParseError::at("", 0, why))?;
        Ok(vec![saved.redraw(|origin| Sample::new("saved", self.case(origin)))])
    }
}

/// A case is known by its origin and made again where it is needed, so it need not be `Clone` or `Send`.
struct Drawn {
    pair: Arc<dyn Pair>,
    origin: Origin,
}

impl fmt::Display for Drawn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let show = || format!("{:?}", self.pair.draw(&self.origin).0);
        f.write_str(&watched("the case's Debug", show).unwrap_or_else(|fault| format!("({fault})")))
    }
}

impl TestCase for Drawn {
    fn test(&self, _: Attempt<'_>) -> Result<Pass, Failure> {
        self.pair.judge(&self.origin)?;
        Ok(Pass::Agreed(Agreement::on(NAME)))
    }

    fn record(&self, fault: &Fault) -> Record {
        let choices = self.choices();
        let text = format::write_choices(fault, Scale::Small, &choices, self);
        Record { bytes: text.into(), size: choices.len(), unsaveable: None }
    }

    fn choices(&self) -> Vec<Choice> {
        self.pair.draw(&self.origin).1
    }

    fn redraw(&self, edited: &[Choice], _: Cancelled<'_>) -> Option<(AnyCase, Vec<Choice>)> {
        let origin = Origin::Edited(edited.into());
        let (_, made) = self.pair.draw(&origin);
        Some((self.pair.case(origin), made))
    }
}
