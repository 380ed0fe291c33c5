//! Any fast solver against its naive twin.

use std::any::type_name;
use std::fmt::{self, Debug};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::fault::{Fault, GENERATOR, NAIVE, watched};
use super::fuzz::abort_on_hang;
use super::report::Report;
use super::runner::{
    Agreement, AnyCase, Attempt, Cancelled, Failure, Pass, Record, Runner, Source, TestCase,
    case_seed, fresh_seed,
};
use super::store::format::{self, ByChoices, Unreadable};
use super::store::{self, DEFAULT_FOLDER, StoreError};
use crate::puzzle::choices::{Choice, Origin};
use crate::puzzle::{Dice, Sample, Scale};
use crate::text::ParseError;

/// The puzzle's name in reports and in the names of findings.
const NAME: &str = "compare";
const FAST: &str = "fast";

/// Compares two solvers on generated cases, on all cores, and shrinks a case on which they differ.
///
/// ```
/// gridproof::compare(
///     |dice| dice.list(0..=30, |dice| dice.int(-100..=100)),
///     |numbers| numbers.iter().filter(|&&number| number > 0).count(),
///     |numbers| numbers.iter().map(|number| number.signum().max(0) as usize).sum(),
/// )
/// .assert();
/// ```
///
/// A panic is a failure too, and so is a case that takes over 15 s. That thread is left running, which
/// is why the functions must be `'static`.
pub fn compare<Case: Debug + 'static, Answer: PartialEq + Debug, Generate>(
    generate: Generate,
    naive: impl Fn(&Case) -> Answer + Send + Sync + 'static,
    fast: impl Fn(&Case) -> Answer + Send + Sync + 'static,
) -> Comparison
where
    Generate: Fn(&mut Dice<'_>) -> Case + Send + Sync + 'static,
{
    Comparison {
        pair: Arc::new(Functions { generate, naive, fast }),
        generator: type_name::<Generate>(),
        seed: None,
        time: Duration::from_secs(1),
        findings: None,
    }
}

/// Two solvers and a generator, from [`compare`].
#[derive(Clone)]
#[must_use = "nothing is compared until `assert`, `run` or `fuzz` is called"]
pub struct Comparison {
    pair: Arc<dyn Pair>,
    /// The path of the generator, or of the function that holds it.
    generator: &'static str,
    seed: Option<u64>,
    time: Duration,
    findings: Option<PathBuf>,
}

impl Comparison {
    /// Decides the generated cases. By default each run has a fresh seed, which its report gives.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// The time for generated cases: one second by default. With none, only saved cases are tried.
    pub fn time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// The folder in which failures are saved, and from which they are tried first. It is for one
    /// generator alone. By default it is in `gridproof-findings`, named after the generator's function.
    pub fn findings(self, folder: impl AsRef<Path>) -> Self {
        Self { findings: Some(folder.as_ref().to_owned()), ..self }
    }

    /// Runs it, and panics with the whole report unless it passed.
    #[track_caller]
    pub fn assert(&self) {
        match self.run() {
            Ok(report) => report.assert(),
            Err(error) => match std::error::Error::source(&error) {
                Some(cause) => panic!("{error}: {cause}"),
                None => panic!("{error}"),
            },
        }
    }

    /// Tries the saved cases, then generated ones. A saved case that is stale makes it inconclusive.
    ///
    /// The error is for the folder alone. Whether it passed is in the report.
    pub fn run(&self) -> Result<Report, StoreError> {
        let (runner, pair) = (self.runner(), Arc::clone(&self.pair));
        let files = runner.saved_files(NAME, &[])?;
        let saved = runner.read(files, move |bytes| Drawn::read(&pair, bytes))?;
        self.findings.as_deref().map(store::check_writable).transpose()?;

        let (seed, pair) = (runner.seed, Arc::clone(&self.pair));
        let sources = vec![
            Source::chosen("regressions", saved.into_iter(), |sample| sample.case),
            Source::generated(Scale::Small.name(), self.time, move |index, _| {
                Ok(Some(Drawn::case(&pair, Origin::Seed(case_seed(seed, index)))))
            }),
        ];
        Ok(runner.run(NAME, sources))
    }

    /// Tries the case that a fuzzer's bytes give, as the body of a fuzz target or on a crash file. A
    /// failure is shrunk and saved, and then this panics with it.
    #[track_caller]
    pub fn fuzz(&self, bytes: &[u8]) {
        let case = Drawn::case(&self.pair, Origin::Bytes(bytes.into()));
        if let Err(failure) = abort_on_hang(|| case.run(Attempt::new(&|| false))) {
            panic!("\n{}", self.runner().follow_up(NAME, failure));
        }
    }

    fn runner(&self) -> Runner<'static> {
        let folder = self.findings.clone().unwrap_or_else(|| {
            let words = self.generator.split(|c: char| !c.is_alphanumeric() && c != '_');
            let words: Vec<&str> = words.filter(|word| !["", "closure"].contains(word)).collect();
            Path::new(DEFAULT_FOLDER).join(words.join("-"))
        });
        let seed = self.seed.unwrap_or_else(fresh_seed);
        Runner { seed, findings: Some(folder), ..Runner::default() }
    }
}

impl Debug for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Comparison").field("generator", &self.generator).finish_non_exhaustive()
    }
}

/// A generator and its two solvers, with their types erased.
trait Pair: Send + Sync {
    /// Draws a case, and puts it to both solvers.
    fn judge(&self, origin: &Origin) -> Result<(), Fault>;
    /// Draws a case, and gives it with the choices that made it.
    fn draw(&self, origin: &Origin) -> (Box<dyn Debug>, Vec<Choice>);
}

struct Functions<Generate, Naive, Fast> {
    generate: Generate,
    naive: Naive,
    fast: Fast,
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
        let (case, _) = watched(GENERATOR, || Dice::recorded(origin, &self.generate))?;
        let right = watched(NAIVE, || (self.naive)(&case))?;
        let compare = || match (self.fast)(&case) {
            given if given == right => Ok(()),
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

/// A case is known by its origin and made again where it is needed, so it need not be `Clone` or `Send`.
struct Drawn {
    pair: Arc<dyn Pair>,
    origin: Origin,
}

impl Drawn {
    fn case(pair: &Arc<dyn Pair>, origin: Origin) -> AnyCase {
        Arc::new(Self { pair: Arc::clone(pair), origin })
    }

    fn read(pair: &Arc<dyn Pair>, bytes: &[u8]) -> Result<Vec<Sample<AnyCase>>, Unreadable> {
        let why = "a finding begins with the lines `# finding: …` and `# choices: …`";
        let saved = ByChoices::read(bytes).ok_or_else(|| ParseError::at("", 0, why))?;
        let case = Self::case(pair, saved.origin.clone());
        Ok(vec![Sample { is_stale: !saved.shows(&case), ..Sample::new("saved", case) }])
    }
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
        Some((Self::case(&self.pair, origin), made))
    }
}
