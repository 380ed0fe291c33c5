//! A generator and two functions, as a test.

use std::convert::Infallible;
use std::fmt::Debug;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::answers::{Likeness, likeness};
use crate::dice::{Choice, Dice, Origin};
use crate::engine::store::notes;
use crate::engine::{
    Agreement, Attempt, Cancelled, Fault, Part, Pass, Record, Storage, Test, Verdict, watched,
};
use crate::puzzle::Scale;

/// The name in reports, which the names of findings begin with too.
pub(super) const NAME: &str = "compare";
const FAST: Part = Part::Solver("fast");
/// How often a case is drawn again, to see that its choices decide it. A generator that also tosses a coin of
/// its own goes unnoticed once in 65,000 times.
pub(super) const REDRAWS: usize = 16;

const UNSTEADY: &str = "the generator gives other cases from the same choices. It must depend on its dice \
    alone, and not, for one, on the order of a `HashSet`";
const ELIDED: &str = "answers that hold a NaN could not be compared, since their `Debug` leaves parts out. \
    Have both functions return something with no NaN, such as `f64::to_bits` gives";

pub(super) struct Pair {
    pub functions: Arc<dyn Functions>,
    /// What the names of its findings begin with.
    pub prefix: String,
}

/// A case is known by its origin and made again where it is needed, so it need not be `Clone` or `Send`.
#[derive(Clone)]
pub(super) struct Case {
    origin: Origin,
    /// The file in this comparison's own folder that it came from.
    pub file: Option<PathBuf>,
    /// Its text when it failed, which a generator with randomness of its own would not give again.
    failed_as: OnceLock<String>,
}

impl Case {
    pub fn new(origin: Origin) -> Self {
        Self { origin, file: None, failed_as: OnceLock::new() }
    }
}

/// A generator and its two solvers, whatever their types. So a [`Comparison`](super::Comparison) needs no
/// type parameter, and a user's crate compiles the engine for none.
pub(super) trait Functions: Send + Sync {
    /// Draws a case, and puts it to both solvers.
    fn judge(&self, case: &Case) -> Result<Pass, Fault>;
    /// Draws a case, and gives it with the choices that made it.
    fn draw(&self, origin: &Origin) -> (Box<dyn Debug>, Vec<Choice>);

    /// The same, with the case as text.
    fn draw_text(&self, origin: &Origin) -> (String, Vec<Choice>) {
        let (case, choices) = self.draw(origin);
        (text_of(&case), choices)
    }
}

impl<Input, Answer, Generate, Naive, Fast> Functions for (Generate, Naive, Fast)
where
    Input: Debug + 'static,
    Answer: PartialEq + Debug,
    Generate: Fn(&mut Dice<'_>) -> Input + Send + Sync,
    Naive: Fn(&Input) -> Answer + Send + Sync,
    Fast: Fn(&Input) -> Answer + Send + Sync,
{
    fn judge(&self, case: &Case) -> Result<Pass, Fault> {
        let (generate, naive, fast) = self;
        let input = watched(Part::Generator, || generate(&mut Dice::of(&case.origin)))?;
        let compare = |right: Answer| {
            let given = fast(&input);
            match likeness(&given, &right) {
                Likeness::Same => Ok(Pass::Agreed(Agreement::on(NAME))),
                Likeness::Unknown => Ok(Pass::Gap(ELIDED.to_owned())),
                Likeness::Different => {
                    Err(Fault::wrong(FAST, format!("answers {given:?}, but naive gives {right:?}")))
                }
            }
        };
        watched(Part::Naive, || naive(&input))
            .and_then(|right| watched(FAST, || compare(right)).flatten())
            .inspect_err(|_| _ = case.failed_as.get_or_init(|| text_of(&input)))
    }

    fn draw(&self, origin: &Origin) -> (Box<dyn Debug>, Vec<Choice>) {
        Dice::recorded(origin, |dice| Box::new(self.0(dice)) as Box<dyn Debug>)
    }
}

fn text_of(input: &dyn Debug) -> String {
    let text = watched(Part::Support("the case's Debug"), || format!("{input:?}"));
    text.unwrap_or_else(|fault| format!("({fault})"))
}

impl Test for Pair {
    type Case = Case;
    type Evidence = ();
    type Error = Infallible;

    fn name(&self) -> &'static str {
        NAME
    }

    fn run(&self, case: &Case, _: Attempt<'_>) -> Result<Verdict<()>, Infallible> {
        Ok(self.functions.judge(case).into())
    }

    fn record(&self, case: &Case, fault: &Fault) -> Record {
        let redraw = || self.functions.draw_text(&case.origin);
        let (redrawn, choices) = redraw();
        let text = case.failed_as.get().unwrap_or(&redrawn);
        let storage = match &case.file {
            _ if !(0..REDRAWS).all(|_| notes::is_reordering(&redraw().0, text)) => {
                Storage::Pointless(UNSTEADY.to_owned())
            }
            Some(file) => Storage::Done(file.clone()),
            None => Storage::Wanted,
        };
        let file = notes::write_choices(fault, Scale::Small.name(), &choices, text);
        Record { storage, ..Record::new(&self.prefix, file, choices.len()) }
    }

    fn choices(&self, case: &Case) -> Vec<Choice> {
        self.functions.draw(&case.origin).1
    }

    fn redraw(&self, _: &Case, edited: &[Choice], _: Cancelled<'_>) -> Option<(Case, Vec<Choice>)> {
        let case = Case::new(Origin::Edited(edited.into()));
        let made = self.choices(&case);
        Some((case, made))
    }

    fn text(&self, case: &Case) -> Option<String> {
        Some(self.functions.draw_text(&case.origin).0)
    }
}
