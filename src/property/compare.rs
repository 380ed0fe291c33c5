//! Any fast solver against its naive twin.

use std::any::type_name;
use std::fmt::{self, Debug};
use std::io::{self, Write};
use std::panic::Location;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::filing::{Filing, Regressions};
use super::pair::{Case, Functions, Pair, REDRAWS};
use super::trail::Trail;
use crate::dice::{Dice, Origin, every_origin};
use crate::engine::store::notes::is_reordering;
use crate::engine::{
    Finding, LEAST_CASES, Part, Pool, Quota, Report, Runner, Source, Store, StoreError, case_seed,
    drawn, environment, fresh_seed, in_place,
};
use crate::puzzle::Scale;

const TIME: Duration = Duration::from_secs(1);

const SHARED_STATE: &str = "cases ran on several threads at once. If the solvers keep global state, \
    such as a scratch buffer, give the comparison `.threads(1)`";
const UNSHRUNK: &str =
    "it was not shrunk, since the last run ended its process, perhaps in shrinking";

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
/// A panic is a failure too, and so is a case that takes over 15 s. That thread is left running, which
/// is why the functions must be `'static`. Two answers that hold a NaN agree if they print alike,
/// and in full.
#[track_caller]
pub fn compare<Case: Debug + 'static, Answer: PartialEq + Debug, Generate>(
    generate: Generate,
    naive: impl Fn(&Case) -> Answer + Send + Sync + 'static,
    fast: impl Fn(&Case) -> Answer + Send + Sync + 'static,
) -> Comparison
where
    Generate: Fn(&mut Dice<'_>) -> Case + Send + Sync + 'static,
{
    let types = type_name::<(Case, Answer, Generate)>();
    Comparison {
        functions: Arc::new((generate, naive, fast)),
        filing: Filing::new(type_name::<Generate>(), types, Location::caller().line()),
        seed: None,
        time: None,
        cases: LEAST_CASES,
        threads: 1,
    }
}

/// Two solvers and a generator, from [`compare`].
#[derive(Clone)]
#[must_use = "nothing is compared until `assert`, `run` or `fuzz` is called"]
pub struct Comparison {
    functions: Arc<dyn Functions>,
    filing: Filing,
    seed: Option<u64>,
    time: Option<Duration>,
    /// The least that a pass needs.
    cases: u64,
    threads: usize,
}

/// The new cases of a run, each of which has a number.
#[derive(Clone)]
enum NewCases {
    /// All that the generator has. A case's number is its index.
    Every(Arc<[Origin]>),
    /// A case's number is its seed.
    Random,
}

impl NewCases {
    fn numbered(&self, number: u64) -> Option<Case> {
        match self {
            Self::Every(origins) => origins.get(number as usize).cloned().map(Case::new),
            Self::Random => Some(Case::new(Origin::Seed(number))),
        }
    }
}

impl Comparison {
    /// Decides the generated cases. By default it is `GRIDPROOF_SEED`, or else fresh for each run. A
    /// run then prints it first, in case the process is ended.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// The least time for generated cases. By default it is `GRIDPROOF_SECONDS`, or else one second. With
    /// none, only saved cases are tried.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// The least number of generated cases that a pass needs, however long they take. By default it is 256.
    /// A generator that has no more than these is tried on each of its cases, once.
    pub fn cases(self, cases: u64) -> Self {
        Self { cases: cases.max(1), ..self }
    }

    /// How many cases may be tried at once. By default it is one, since tests already run side by side.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    /// The folder in which failures are saved, and from which they are tried first. It is for one
    /// comparison alone. By default it is in `gridproof-findings`, named after the test, and the cases that
    /// the crate's other tests have saved there are tried too.
    pub fn findings(mut self, folder: impl AsRef<Path>) -> Self {
        self.filing.named_folder = Some(folder.as_ref().to_owned());
        self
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
        let (runner, pair) = (Runner { seed, ..self.runner() }, self.pair());
        let Regressions { cases: saved, stale, perhaps_stale } =
            self.filing.regressions(&runner.pool, &self.functions)?;
        for file in perhaps_stale {
            self.say(&format!("the generator no longer gives the case in {file}"));
        }
        let new_cases =
            if time.is_zero() { NewCases::Random } else { self.new_cases(&runner.pool) };
        let trail = Trail::open(&self.filing.kind, &self.filing.folder()).ok();
        if let Some(numbers) = trail.as_ref().and_then(|trail| trail.left_behind.as_ref()) {
            let in_hand = numbers.iter().filter_map(|&number| new_cases.numbered(number));
            let suspects = in_hand.chain(saved.iter().map(|(_, case)| case.clone()));
            if let Some(report) = self.try_suspects(&runner, suspects) {
                return Ok(report);
            }
        }

        let stages = vec![
            Source::chosen("regressions", saved.into_iter()).with_stale(stale),
            new_stage(new_cases, seed, Quota::new(time, self.cases), trail.as_ref()),
        ];
        let Ok(mut outcome) = runner.run(&pair, stages);
        if let Some(finding) = &mut outcome.report.finding
            && finding.repeats == Some(false)
            && self.threads > 1
        {
            finding.warnings.push(SHARED_STATE.to_owned());
        }
        Ok(outcome.report)
    }

    /// Tries the case that a fuzzer's bytes give, as the body of a fuzz target or on a crash file. A
    /// failure is shrunk and saved, and then this panics with it.
    #[track_caller]
    pub fn fuzz(&self, bytes: &[u8]) {
        let pair = self.pair();
        if let Some(failure) = in_place::failure_of(&pair, Case::new(Origin::Bytes(bytes.into()))) {
            let Ok((finding, _)) = self.runner().follow_up(&pair, failure);
            panic!("\n{finding}");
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

    fn pair(&self) -> Arc<Pair> {
        Arc::new(Pair { functions: Arc::clone(&self.functions), prefix: self.filing.prefix() })
    }

    fn runner(&self) -> Runner<'static> {
        Runner {
            pool: Pool { threads: self.threads, ..Pool::default() },
            store: Some(Store::new(self.filing.folder())),
            // A case that passes whenever it is run alone was failed by something else, such as shared state.
            keeps_flukes: false,
            ..Runner::default()
        }
    }

    /// Every case if there are few. A generator with randomness of its own has more than its choices show.
    fn new_cases(&self, pool: &Pool) -> NewCases {
        let (functions, most) = (Arc::clone(&self.functions), self.cases);
        let list = move || {
            let origins = every_origin(most, |origin| Some(functions.draw(origin).1))?;
            let is_steady = |origin: &Origin| {
                is_reordering(&functions.draw_text(origin).0, &functions.draw_text(origin).0)
            };
            origins
                .iter()
                .cycle()
                .take(origins.len().max(REDRAWS))
                .all(is_steady)
                .then_some(origins)
        };
        // A generator that panics or hangs here will do so on a random case too, and be reported then.
        let origins = pool.call(Part::Generator, list).ok().flatten();
        origins.map_or(NewCases::Random, |origins| NewCases::Every(origins.into()))
    }

    /// Saves and prints each case before it is tried. Gives the report of the first that fails and lives.
    fn try_suspects(
        &self,
        runner: &Runner<'_>,
        mut suspects: impl Iterator<Item = Case>,
    ) -> Option<Report> {
        let runner = Runner { shrinker: None, ..runner.clone() };
        self.say("the last run ended its process. If no case follows, its generator did so");
        let announce = |finding: &Finding| {
            self.say(&format!(
                "trying this case, whose file stays only if it ends the process:\n{finding}"
            ));
        };
        suspects.find_map(|case| {
            let Ok(mut outcome) = runner.run_with_care(&self.pair(), case, &announce);
            outcome.report.finding.as_mut()?.warnings.push(UNSHRUNK.to_owned());
            Some(outcome.report)
        })
    }

    /// Not by `eprintln!`, which a test harness would hold back until the process was gone.
    fn say(&self, message: &str) {
        _ = io::stderr()
            .write_all(format!("gridproof: {}: {message}\n", self.filing.test).as_bytes());
    }
}

/// The stage of new cases. Each one's number is put on the trail before it is tried.
fn new_stage(cases: NewCases, seed: u64, quota: Quota, trail: Option<&Trail>) -> Source<Pair> {
    let (writer, numbered) = (trail.map(|trail| trail.writer.clone()), cases.clone());
    let draw = move |number: u64| {
        writer.iter().for_each(|writer| writer.note(number));
        Ok(numbered.numbered(number))
    };
    match cases {
        NewCases::Every(origins) => {
            Source::all("exhaustive", drawn(0..origins.len() as u64, move |index, _| draw(index)))
        }
        NewCases::Random => Source::generated(Scale::Small.name(), quota, move |index, _| {
            draw(case_seed(seed, index))
        }),
    }
}

impl Debug for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Comparison").field("test", &self.filing.test).finish_non_exhaustive()
    }
}
