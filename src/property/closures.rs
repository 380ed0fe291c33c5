//! A property or a comparison, as a test.

use std::convert::Infallible;
use std::fmt::Debug;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

use crate::dice::{Choice, Dice, Entries, Log, Origin};
use crate::engine::store::notes::{self, SavedChoices};
use crate::engine::watch::{self, Subject};
use crate::engine::{
    Agreement, Attempt, Cancelled, Fault, Part, Pass, Record, Storage, Test, Verdict, watched,
};
use crate::lock::lock;
use crate::puzzle::Scale;

/// How often a case is drawn again, to see that its choices decide it. A generator that also tosses a coin of
/// its own goes unnoticed once in 65,000 times.
pub(super) const REDRAWS: usize = 16;

const UNSTEADY: &str = "the generator gives other cases from the same choices. It must depend on its dice \
    alone, and not, for one, on the order of a `HashSet`";

/// A user's closures, whatever their types. So a builder needs no type parameter, and a user's crate compiles
/// the engine for none.
pub(super) trait Body: Send + Sync {
    /// What reports call it, and what the names of its findings begin with.
    fn name(&self) -> &'static str;

    /// Draws a case, and tests it. If that fails, the case is left in `input`, unless notes are all that shows it.
    fn test(&self, dice: &mut Dice<'_>, input: &mut Option<Box<dyn Debug>>) -> Result<Pass, Fault>;

    /// What draws a case without testing it. A property has none, since it draws as it goes.
    fn generator(&self) -> Option<&dyn Generator>;
}

pub(super) trait Generator {
    fn generate(&self, dice: &mut Dice<'_>) -> Box<dyn Debug>;
}

pub(super) struct Closures {
    pub body: Arc<dyn Body>,
    /// What the names of its findings begin with.
    pub prefix: String,
}

/// A case is known by its origin and made again where it is needed, so it need not be `Clone` or `Send`.
#[derive(Clone)]
pub(super) struct Case {
    origin: Origin,
    /// The file in this test's own folder that it came from.
    pub file: Option<PathBuf>,
    /// What it was when it failed, which a generator with randomness of its own would not give again.
    failed_as: OnceLock<Drawn>,
    /// The result of a property that had to run for the case to be drawn. It stands for the next test.
    result: Arc<Mutex<Option<Result<Pass, Fault>>>>,
}

/// A case's text, with its notes, and its choices.
#[derive(Clone)]
pub(super) struct Drawn {
    pub text: String,
    pub choices: Vec<Choice>,
}

impl Case {
    pub fn new(origin: Origin) -> Self {
        Self { origin, file: None, failed_as: OnceLock::new(), result: Arc::default() }
    }

    /// Whether it failed after some draws, with no text or note to show them.
    pub fn shows_nothing(&self) -> bool {
        self.failed_as.get().is_some_and(|drawn| drawn.text.is_empty() && !drawn.choices.is_empty())
    }
}

impl Drawn {
    pub fn of(input: Option<&dyn Debug>, Entries { notes, choices, .. }: Entries) -> Self {
        let text =
            input.map(|input| watched(Part::Support("the case's Debug"), || format!("{input:?}")));
        let text = text.map(|text| text.unwrap_or_else(|fault| format!("({fault})")));
        Self { text: text.into_iter().chain(notes).collect::<Vec<_>>().join("\n"), choices }
    }

    pub fn record(&self, prefix: &str, fault: &Fault) -> Record {
        let file = notes::write_choices(fault, Scale::Small.name(), &self.choices, &self.text);
        Record::new(prefix, file, self.choices.len())
    }
}

/// A property that is under way. If it hangs, what it has drawn so far is its case.
struct UnderWay {
    log: Log,
    prefix: String,
}

impl Subject for UnderWay {
    fn record(&self, fault: &Fault) -> Record {
        Drawn::of(None, self.log.so_far()).record(&self.prefix, fault)
    }
}

impl Closures {
    /// Tests a case, and gives what its dice have logged too.
    pub fn test(&self, case: &Case, log: &Log) -> (Result<Pass, Fault>, Entries) {
        let (mut dice, mut input) = (Dice::logged(&case.origin, log), None);
        let mut test = || self.body.test(&mut dice, &mut input);
        let result = match self.body.generator() {
            Some(_) => test(),
            None => watch::about(
                Arc::new(UnderWay { log: log.clone(), prefix: self.prefix.clone() }),
                test,
            ),
        };
        let mut entries = log.take();
        let result = match result {
            _ if entries.is_left_out => Ok(Pass::LeftOut),
            Ok(Pass::Agreed(agreement)) => Ok(Pass::Agreed(Agreement {
                labels: std::mem::take(&mut entries.labels),
                ..agreement
            })),
            Err(_) => result.inspect_err(|_| {
                _ = case.failed_as.set(Drawn::of(input.as_deref(), entries.clone()))
            }),
            _ => result,
        };
        (result, entries)
    }

    /// Draws a case. For a property that is to test it, and the case keeps the result.
    fn generate(&self, case: &Case) -> (Option<Box<dyn Debug>>, Entries) {
        let log = Log::default();
        let Some(generator) = self.body.generator() else {
            let (result, entries) = self.test(case, &log);
            *lock(&case.result) = Some(result);
            return (None, entries);
        };
        // A generator that panics here will do so again when the case is tested.
        let input =
            watched(Part::Generator, || generator.generate(&mut Dice::logged(&case.origin, &log)));
        (input.ok(), log.take())
    }

    /// The case from an origin, and the choices that it makes.
    pub fn draw(&self, origin: Origin) -> (Case, Vec<Choice>) {
        let case = Case::new(origin);
        let (_, entries) = self.generate(&case);
        (case, entries.choices)
    }

    /// A case as it is when it is drawn again.
    pub fn draw_text(&self, origin: &Origin) -> Drawn {
        let (input, entries) = self.generate(&Case::new(origin.clone()));
        Drawn::of(input.as_deref(), entries)
    }

    /// A case that has failed, as it was before the solvers saw it. `None` if its choices do not decide it.
    fn as_drawn(&self, origin: &Origin, failed: &Drawn) -> Option<Drawn> {
        if self.body.generator().is_none() {
            return Some(failed.clone());
        }
        let fresh = self.draw_text(origin);
        let is_steady =
            (1..REDRAWS).all(|_| notes::is_reordering(&self.draw_text(origin).text, &fresh.text));
        // A solver may have changed the case, as by filling a `OnceCell` in it. It then does so again.
        let changes_alike = || {
            let again = Case::new(origin.clone());
            _ = self.test(&again, &Log::default());
            again
                .failed_as
                .get()
                .is_some_and(|again| notes::is_reordering(&again.text, &failed.text))
        };
        match notes::is_reordering(&fresh.text, &failed.text) {
            true => is_steady.then(|| failed.clone()),
            false => (is_steady && changes_alike()).then_some(fresh),
        }
    }

    /// A saved case, if the dice still give it: the same text, or else the same values, as after a field
    /// was renamed.
    pub fn saved_case(&self, saved: &SavedChoices) -> Option<Case> {
        let by_text = self
            .body
            .generator()
            .and_then(|_| saved.origin_by_text(|it| Some(self.draw_text(it).text)));
        by_text.map(Case::new).or_else(|| {
            let (case, choices) = self.draw(saved.by_values());
            saved.has_values(&choices).then_some(case)
        })
    }
}

impl Test for Closures {
    type Case = Case;
    type Evidence = ();
    type Error = Infallible;

    fn name(&self) -> &'static str {
        self.body.name()
    }

    fn run(&self, case: &Case, _: Attempt<'_>) -> Result<Verdict<()>, Infallible> {
        let kept = lock(&case.result).take();
        Ok(kept.unwrap_or_else(|| self.test(case, &Log::default()).0).into())
    }

    fn record(&self, case: &Case, fault: &Fault) -> Record {
        let failed = case.failed_as.get().cloned().unwrap_or_else(|| self.draw_text(&case.origin));
        let (drawn, storage) = match (self.as_drawn(&case.origin, &failed), &case.file) {
            (None, _) => (failed, Storage::Pointless(UNSTEADY.to_owned())),
            (Some(drawn), Some(file)) => (drawn, Storage::Done(file.clone())),
            (Some(drawn), None) => (drawn, Storage::Wanted),
        };
        Record { storage, ..drawn.record(&self.prefix, fault) }
    }

    fn choices(&self, case: &Case) -> Vec<Choice> {
        case.failed_as.get().map(|drawn| drawn.choices.clone()).unwrap_or_default()
    }

    fn redraw(&self, _: &Case, edited: &[Choice], _: Cancelled<'_>) -> Option<(Case, Vec<Choice>)> {
        Some(self.draw(Origin::Edited(edited.into())))
    }

    fn text(&self, case: &Case) -> Option<String> {
        Some(self.draw_text(&case.origin).text)
    }
}
