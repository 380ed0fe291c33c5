//! Implements the engine's `Test` for the closures of a property or a comparison.

use std::convert::Infallible;
use std::fmt::Debug;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

use crate::dice::{Choice, Dice, Log, LogEntries, Origin};
use crate::engine::store::notes::{self, SavedChoices};
use crate::engine::watch::{self, WatchedCase};
use crate::engine::{
    Agreement, Attempt, BlamedPart, Cancelled, CaseFile, Fault, PassKind, Storage, Test, Verdict,
    watched,
};
use crate::lock::lock;
use crate::puzzle::Scale;

/// How many times a case is drawn from the same choices, to check that they alone decide it. A generator that also
/// tosses a coin of its own goes unnoticed once in 65,000 times.
pub(super) const REDRAWS: usize = 16;

const UNSTEADY: &str = "the generator gives other cases from the same choices. It must depend on its dice \
    alone, and not, for one, on the order of a `HashSet`";

/// A user's closures, with their types erased. So the builders need no type parameter, and the engine is not
/// compiled again in a user's crate for each closure type.
pub(super) trait Body: Send + Sync {
    /// `property` or `compare`: the test's name in reports, and the start of its findings' file names.
    fn name(&self) -> &'static str;

    /// Draws a case from `dice`, and tests it. If a comparison's solvers fail on the case, it is left in `input`
    /// for the report. A property leaves `input` alone, since only its notes show its case.
    fn test(
        &self,
        dice: &mut Dice<'_>,
        input: &mut Option<Box<dyn Debug>>,
    ) -> Result<PassKind, Fault>;

    /// The generator, which draws a case without testing it. A property has none, since it draws while it is being
    /// tested.
    fn generator(&self) -> Option<&dyn ValueGenerator>;
}

/// A comparison's generator, with the type of the value that it draws erased.
pub(super) trait ValueGenerator {
    fn generate(&self, dice: &mut Dice<'_>) -> Box<dyn Debug>;
}

/// A property or a comparison, as a `Test` for the engine.
pub(super) struct Closures {
    pub body: Arc<dyn Body>,
    /// The start of the file name of each finding of this test, from `FindingPaths::prefix`.
    pub prefix: String,
}

/// One case, held as the origin of its choices, such as a seed. The user's value is drawn again wherever it is needed,
/// so that value need not be `Clone` or `Send`.
#[derive(Clone)]
pub(super) struct Case {
    origin: Origin,
    /// The file from which the case was loaded, if that is in this test's own findings folder.
    pub file: Option<PathBuf>,
    /// The case's text and choices at its first failure. They are kept because a generator with randomness of its
    /// own would not give them again.
    failed_as: OnceLock<DrawnCase>,
    /// For a property, drawing a case also tests it, and the result is kept here. The next `Test::run` of the case
    /// takes that result, and does not run the property again.
    result: Arc<Mutex<Option<Result<PassKind, Fault>>>>,
}

/// What one drawing of a case gave: its text (the `Debug` of the value, if any, followed by the notes) and its
/// choices.
#[derive(Clone)]
pub(super) struct DrawnCase {
    pub text: String,
    pub choices: Vec<Choice>,
}

impl Case {
    pub fn new(origin: Origin) -> Self {
        Self { origin, file: None, failed_as: OnceLock::new(), result: Arc::default() }
    }

    /// Whether the case has failed after making choices, but has no text or note that would show the user what was
    /// drawn.
    pub fn shows_nothing(&self) -> bool {
        self.failed_as.get().is_some_and(|drawn| drawn.text.is_empty() && !drawn.choices.is_empty())
    }
}

impl DrawnCase {
    pub fn of(input: Option<&dyn Debug>, LogEntries { notes, choices, .. }: LogEntries) -> Self {
        let text = input
            .map(|input| watched(BlamedPart::Support("the case's Debug"), || format!("{input:?}")));
        let text = text.map(|text| text.unwrap_or_else(|fault| format!("({fault})")));
        Self { text: text.into_iter().chain(notes).collect::<Vec<_>>().join("\n"), choices }
    }

    pub fn record(&self, prefix: &str, fault: &Fault) -> CaseFile {
        let file = notes::write_choices(fault, Scale::Small.name(), &self.choices, &self.text);
        CaseFile::new(prefix, file, self.choices.len())
    }
}

/// The log of a property that is running, for the watchdog. If the property hangs, the choices and notes logged so
/// far are saved as its case.
struct UnderWay {
    log: Log,
    prefix: String,
}

impl WatchedCase for UnderWay {
    fn record(&self, fault: &Fault) -> CaseFile {
        DrawnCase::of(None, self.log.so_far()).record(&self.prefix, fault)
    }
}

impl Closures {
    /// Tests `case`, with its dice writing to `log`. Returns the result, and the entries taken from the log. A
    /// failure also sets the case's `failed_as`.
    pub fn test(&self, case: &Case, log: &Log) -> (Result<PassKind, Fault>, LogEntries) {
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
            _ if entries.is_left_out => Ok(PassKind::LeftOut),
            Ok(PassKind::Agreed(agreement)) => Ok(PassKind::Agreed(Agreement {
                labels: std::mem::take(&mut entries.labels),
                ..agreement
            })),
            Err(_) => result.inspect_err(|_| {
                _ = case.failed_as.set(DrawnCase::of(input.as_deref(), entries.clone()))
            }),
            _ => result,
        };
        (result, entries)
    }

    /// Draws `case`, and returns the value and the log's entries. The value is `None` if the generator panics, and
    /// for a property. A property can only be drawn by testing it, so its result is stored in `case.result`.
    fn generate(&self, case: &Case) -> (Option<Box<dyn Debug>>, LogEntries) {
        let log = Log::default();
        let Some(generator) = self.body.generator() else {
            let (result, entries) = self.test(case, &log);
            *lock(&case.result) = Some(result);
            return (None, entries);
        };
        // A generator that panics here will do so again when the case is tested.
        let input = watched(BlamedPart::Generator, || {
            generator.generate(&mut Dice::logged(&case.origin, &log))
        });
        (input.ok(), log.take())
    }

    /// Draws the case that `origin` gives. Returns it with the choices that were made.
    pub fn draw(&self, origin: Origin) -> (Case, Vec<Choice>) {
        let case = Case::new(origin);
        let (_, entries) = self.generate(&case);
        (case, entries.choices)
    }

    /// Draws the case that `origin` gives afresh, and returns its text and its choices.
    pub fn draw_text(&self, origin: &Origin) -> DrawnCase {
        let (input, entries) = self.generate(&Case::new(origin.clone()));
        DrawnCase::of(input.as_deref(), entries)
    }

    /// The text and choices to save for the case from `origin`, which was recorded as `failed` after its test. If a
    /// solver changed the value, returns it as the generator drew it. Returns `None` if the same choices do not
    /// always give the same case.
    fn as_drawn(&self, origin: &Origin, failed: &DrawnCase) -> Option<DrawnCase> {
        if self.body.generator().is_none() {
            return Some(failed.clone());
        }
        let fresh = self.draw_text(origin);
        let is_steady =
            (1..REDRAWS).all(|_| notes::is_reordering(&self.draw_text(origin).text, &fresh.text));
        // A solver may have changed the case, as by filling a `OnceCell` in it. If that is why the texts differ,
        // testing the case again gives the text of `failed` again.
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

    /// Rebuilds the case of a saved finding. Its choices must still give the saved text, or else the saved values,
    /// as they do after a field has been renamed. Returns `None` if they give neither.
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

    fn record(&self, case: &Case, fault: &Fault) -> CaseFile {
        let failed = case.failed_as.get().cloned().unwrap_or_else(|| self.draw_text(&case.origin));
        let (drawn, storage) = match (self.as_drawn(&case.origin, &failed), &case.file) {
            (None, _) => (failed, Storage::Pointless(UNSTEADY.to_owned())),
            (Some(drawn), Some(file)) => (drawn, Storage::Done(file.clone())),
            (Some(drawn), None) => (drawn, Storage::Wanted),
        };
        CaseFile { storage, ..drawn.record(&self.prefix, fault) }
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
