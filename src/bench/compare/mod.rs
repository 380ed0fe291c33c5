//! Any fast solver against its naive twin.

mod pair;

use std::any::type_name;
use std::fmt::{self, Debug};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use self::pair::{Drawn, NAME, Pair};
use super::draw::case_seed;
use super::finding::{Failure, Finding};
use super::fuzz::abort_on_hang;
use super::report::{Report, Stage};
use super::runner::{Cancelled, Ending, Runner};
use super::saved::ByChoices;
use super::store::{self, DEFAULT_FOLDER, SavedFile, Slot, StoreError};
use crate::puzzle::choices::Origin;
use crate::puzzle::{Dice, Scale};
use crate::text::ParseError;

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
        pair: Pair::new(generate, naive, fast),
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
    pair: Pair,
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
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..1_000_000_000));
        let saved = store::files(&self.folder(), NAME)?.into_iter().map(Saved::read);
        let saved: Vec<Saved> = saved.collect::<Result<_, _>>()?;
        self.findings.as_deref().map(store::check_writable).transpose()?;

        let mut stages = vec![Stage::new("regressions")];
        let mut failure = self.first_failure(&mut stages[0], saved.into_iter(), Saved::test);
        if failure.is_none() {
            let (started, time) = (Instant::now(), self.time);
            let is_due =
                move |&index: &u64| index == 0 && !time.is_zero() || started.elapsed() < time;
            let test = move |pair: &Pair, index: u64| {
                pair.judge(Origin::Seed(case_seed(seed, index))).map(|()| None)
            };
            stages.push(Stage::generated(Scale::Small));
            failure = self.first_failure(&mut stages[1], (0..).take_while(is_due), test);
        }
        let finding = failure.map(|failure| self.follow_up(failure));
        Ok(Report { puzzle: NAME, stages, finding, seed, stopped: false })
    }

    /// Tries the case that a fuzzer's bytes give, as the body of a fuzz target or on a crash file. A
    /// failure is shrunk and saved, and then this panics with it.
    #[track_caller]
    pub fn fuzz(&self, bytes: &[u8]) {
        if let Err(failure) = abort_on_hang(|| self.pair.judge(Origin::Bytes(bytes.into()))) {
            panic!("\n{}", self.follow_up(failure));
        }
    }

    fn folder(&self) -> PathBuf {
        self.findings.clone().unwrap_or_else(|| {
            let words = self.generator.split(|c: char| !c.is_alphanumeric() && c != '_');
            let words: Vec<&str> = words.filter(|word| !["", "closure"].contains(word)).collect();
            Path::new(DEFAULT_FOLDER).join(words.join("-"))
        })
    }

    /// `test` gives the name of a case that is stale.
    fn first_failure<T: 'static>(
        &self,
        stage: &mut Stage,
        items: impl Iterator<Item = T> + Send + 'static,
        test: impl Fn(&Pair, T) -> Result<Option<String>, Failure<Drawn>> + Send + Sync + 'static,
    ) -> Option<Failure<Drawn>> {
        let (pair, started) = (self.pair.clone(), Instant::now());
        let test = move |item: T, _: Cancelled<'_>| test(&pair, item);
        let ending = Runner::default().run(items, test, |_, stale: Option<String>| {
            stage.compared += u64::from(stale.is_none());
            stage.stale.extend(stale);
        });
        stage.time = started.elapsed();
        match ending {
            Ending::Exhausted | Ending::Stopped => None,
            Ending::Failed(failure) => Some(failure),
            Ending::Broken(breakdown) => Some(breakdown.into()),
        }
    }

    fn follow_up(&self, Failure { fault, sample }: Failure<Drawn>) -> Finding {
        let Some(drawn) = sample.map(|sample| sample.case) else {
            return Finding::without_case(NAME, fault, "there is no case to save".to_owned());
        };
        let (folder, first) = (self.folder(), drawn.finding(fault.clone()));
        first.keep_and_shrink(Some(Slot::new(&folder, NAME)), || drawn.shrink(fault))
    }
}

impl Debug for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Comparison").field("generator", &self.generator).finish_non_exhaustive()
    }
}

/// An earlier finding.
struct Saved {
    path: PathBuf,
    origin: Origin,
    case: String,
}

impl Saved {
    fn read(SavedFile { path, bytes }: SavedFile) -> Result<Self, StoreError> {
        let text = String::from_utf8_lossy(&bytes);
        match ByChoices::read(&text) {
            Some(saved) => Ok(Self { path, case: saved.case(), origin: saved.origin }),
            None => {
                let why = "a finding begins with the lines `# finding: …` and `# choices: …`";
                Err(StoreError::Parse(path, ParseError::at("", 0, why)))
            }
        }
    }

    /// Gives its name if it is stale. Whatever its choices now give is compared all the same.
    fn test(pair: &Pair, saved: Self) -> Result<Option<String>, Failure<Drawn>> {
        pair.judge(saved.origin.clone())?;
        Ok((!pair.gives(&saved.origin, &saved.case)).then(|| saved.path.display().to_string()))
    }
}
