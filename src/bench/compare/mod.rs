//! Any fast solver against its naive twin.

mod name;
mod pair;
mod trail;

use std::fmt::{self, Debug};
use std::io::{self, Write};
use std::iter::once;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use self::name::Name;
use self::pair::{Functions, Pair};
use self::trail::Trail;
use super::environment;
use super::fault::Fault;
use super::fuzz::abort_on_hang;
use super::report::Report;
use super::runner::{
    AnyCase, Attempt, Failure, Runner, Source, case_seed, cores, fresh_seed, listed,
};
use super::store::{Slot, StoreError};
use crate::puzzle::choices::Origin;
use crate::puzzle::{Dice, Sample, Scale};

/// The puzzle's name in reports and in the names of findings.
const NAME: &str = "compare";
const TIME: Duration = Duration::from_secs(1);

const SHARED_STATE: &str = "cases ran on several threads at once. If the solvers keep global state, \
    such as a scratch buffer, give the comparison `.threads(1)`";
const UNSHRUNK: &str =
    "it was not shrunk, since the last run ended its process, perhaps in shrinking";

/// Compares two solvers on generated cases, on all cores, and shrinks a case on which they differ.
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
/// A panic is a failure too, and so is a case that takes over 15 s. That thread is left running, which
/// is why the functions must be `'static`. Two answers that hold a NaN agree if they show alike.
pub fn compare<Case: Debug + 'static, Answer: PartialEq + Debug, Generate>(
    generate: Generate,
    naive: impl Fn(&Case) -> Answer + Send + Sync + 'static,
    fast: impl Fn(&Case) -> Answer + Send + Sync + 'static,
) -> Comparison
where
    Generate: Fn(&mut Dice<'_>) -> Case + Send + Sync + 'static,
{
    let functions = Functions { generate, naive, fast };
    Comparison {
        functions: Name::of_value(&functions),
        pair: Arc::new(functions),
        name: Name::of::<Generate>(),
        seed: None,
        time: None,
        threads: cores(),
        findings: None,
    }
}

/// Two solvers and a generator, from [`compare`].
#[derive(Clone)]
#[must_use = "nothing is compared until `assert`, `run` or `fuzz` is called"]
pub struct Comparison {
    pair: Arc<dyn Pair>,
    /// Of all three together, and of the generator.
    functions: Name,
    name: Name,
    seed: Option<u64>,
    time: Option<Duration>,
    threads: usize,
    findings: Option<PathBuf>,
}

impl Comparison {
    /// Decides the generated cases. By default it is `GRIDPROOF_SEED`, or else fresh for each run. A
    /// run then prints it first, in case the process is ended.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// The time for generated cases. By default it is `GRIDPROOF_SECONDS`, or else one second. With
    /// none, only saved cases are tried.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// How many cases may be tried at once, and at least one is. By default there is one on each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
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
            Ok(report) => {
                report.assert();
                // A test shows this only with `--nocapture`.
                eprintln!("{report}");
            }
            Err(error) => match std::error::Error::source(&error) {
                Some(cause) => panic!("{error}: {cause}"),
                None => panic!("{error}"),
            },
        }
    }

    /// Tries the saved cases, then generated ones. A saved case that is stale makes it inconclusive.
    ///
    /// If the last run ended its process, as by a stack overflow, this one first saves and prints each
    /// case that may have done so, and then tries it.
    ///
    /// The error is for a saved file or a variable that cannot be read. Whether it passed is in the report.
    pub fn run(&self) -> Result<Report, StoreError> {
        let (seed, time) = (self.seed_for_run()?, self.time_for_run()?);
        let runner = Runner { seed, ..self.runner() };
        let saved = self.saved(&runner)?;
        let trail = Trail::open(&self.functions.to_string(), &self.folder()).ok();
        if let Some(seeds) = trail.as_ref().and_then(|trail| trail.left_behind.as_ref()) {
            let in_hand = seeds.iter().map(|&seed| self.pair.case(Origin::Seed(seed)));
            let suspects = in_hand.chain(saved.iter().map(|sample| sample.case.clone()));
            if let Some(report) = self.try_suspects(&runner, suspects.collect()) {
                return Ok(report);
            }
        }

        let (pair, writer) = (self.pair.clone(), trail.as_ref().map(|it| it.writer.clone()));
        let generated = Source::generated(Scale::Small.name(), time, move |index, _| {
            let seed = case_seed(seed, index);
            writer.iter().for_each(|writer| writer.note(seed));
            Ok(Some(pair.case(Origin::Seed(seed))))
        });
        let saved = Source::chosen("regressions", saved.into_iter(), |sample| sample.case);
        let mut report = runner.run(NAME, vec![saved, generated]);
        if let Some(finding) = &mut report.finding
            && finding.repeats == Some(false)
            && runner.threads > 1
        {
            finding.warnings.push(SHARED_STATE.to_owned());
        }
        Ok(report)
    }

    /// Tries the case that a fuzzer's bytes give, as the body of a fuzz target or on a crash file. A
    /// failure is shrunk and saved, and then this panics with it.
    #[track_caller]
    pub fn fuzz(&self, bytes: &[u8]) {
        let case = self.pair.case(Origin::Bytes(bytes.into()));
        if let Err(failure) = abort_on_hang(|| case.run(Attempt::new(&|| false))) {
            panic!("\n{}", self.runner().follow_up(NAME, failure));
        }
    }

    fn seed_for_run(&self) -> Result<u64, StoreError> {
        if let Some(seed) = self.seed {
            return Ok(seed);
        }
        let seed = environment::whole_number("GRIDPROOF_SEED")?.unwrap_or_else(fresh_seed);
        self.say(&format!("GRIDPROOF_SEED={seed}"));
        Ok(seed)
    }

    fn time_for_run(&self) -> Result<Duration, StoreError> {
        match self.time {
            Some(time) => Ok(time),
            None => Ok(environment::seconds("GRIDPROOF_SECONDS")?.unwrap_or(TIME)),
        }
    }

    fn folder(&self) -> PathBuf {
        self.findings.clone().unwrap_or_else(|| self.name.folder())
    }

    fn runner(&self) -> Runner<'static> {
        Runner { findings: Some(self.folder()), threads: self.threads, ..Runner::default() }
    }

    /// Its own saved cases. In format 2 the generators of one function had one folder, so a later one
    /// also takes those that it can draw from there.
    fn saved(&self, runner: &Runner<'_>) -> Result<Vec<Sample<AnyCase>>, StoreError> {
        let read = |folder: PathBuf| {
            let pair = self.pair.clone();
            runner.read(super::store::files(&folder, NAME)?, move |bytes| pair.read(bytes))
        };
        let mut saved = read(self.folder())?;
        if let Some(first) = self.name.first_namesake().filter(|_| self.findings.is_none()) {
            saved.extend(read(first.folder())?.into_iter().filter(|sample| !sample.is_stale));
        }
        Ok(saved)
    }

    /// Saves and prints each case before it is tried. Gives the report of the first that fails and lives.
    fn try_suspects(&self, runner: &Runner<'_>, suspects: Vec<AnyCase>) -> Option<Report> {
        let runner = Runner { shrink_time: Duration::ZERO, ..runner.clone() };
        let mut in_advance = runner.slot(NAME);
        self.say("the last run ended its process. If no case follows, its generator did so");
        let failed = suspects.into_iter().find_map(|case| {
            let crash = Failure { case: Some(case.clone()), ..Fault::crash().into() };
            let finding = runner.keep(NAME, crash, &mut in_advance);
            self.say(&format!(
                "trying this case, whose file stays only if it ends the process:\n{finding}"
            ));
            let mut report = runner.run(NAME, vec![Source::all("crash", listed(once(case)))]);
            report.finding.as_mut()?.warnings.push(UNSHRUNK.to_owned());
            Some(report)
        });
        in_advance.iter_mut().for_each(Slot::clear);
        failed
    }

    /// Not by `eprintln!`, which a test harness would hold back until the process was gone.
    fn say(&self, message: &str) {
        _ = io::stderr().write_all(format!("gridproof: {}: {message}\n", self.name).as_bytes());
    }
}

impl Debug for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Comparison").field("name", &self.name).finish_non_exhaustive()
    }
}
