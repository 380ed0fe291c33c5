//! Where the cases of a stage come from, and how many of them a pass needs.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use super::fault::{Part, watched};
use super::pool::{Job, Jobs};
use super::report::Stage;
use super::test::{Agreement, Attempt, Cancelled, Halt, Pass, Purpose, Test, try_case};
use crate::dice::{Stream, mix};

/// How many small cases a pass needs by default. A bug that one case in fifty shows then escapes once in
/// 175 runs.
pub(crate) const LEAST_CASES: u64 = 256;
/// How many cases a stage may try for each that it must compare. About one large city in ten is over
/// budget, so twenty in a row are no accident.
const TRIES_PER_CASE: u64 = 20;
/// So many cases that were compared in part count as one that was compared in full. After fewer, an engine
/// might by chance have answered none.
const PARTS_OF_A_CASE: u64 = 4;

/// What making a case comes to. It may come to none, as when the case would be too large.
type Drawn<T> = Result<Option<<T as Test>::Case>, <T as Test>::Error>;

/// The work of making one case, which a worker does just before it tests the case.
pub(crate) struct Draw<T: Test>(Box<dyn FnOnce(Cancelled<'_>) -> Drawn<T> + Send>);

/// Cases that have yet to be made.
pub(crate) type Draws<T> = Box<dyn Iterator<Item = Draw<T>> + Send>;

impl<T: Test> Draw<T> {
    /// Makes the case, and tests it.
    pub(super) fn test(self, test: &Arc<T>, attempt: Attempt<'_>) -> Result<Pass, Halt<T>> {
        let drawn = watched(Part::Generator, || (self.0)(attempt.is_cancelled));
        match drawn.map_err(Halt::NoCase)?.map_err(Halt::SetUp)? {
            Some(case) => try_case(test, Arc::new(case), attempt),
            None => Ok(Pass::Skipped),
        }
    }
}

/// Cases that are made already.
pub(crate) fn listed<T: Test>(cases: impl Iterator<Item = T::Case> + Send + 'static) -> Draws<T> {
    Box::new(cases.map(|case| Draw(Box::new(|_| Ok(Some(case))))))
}

/// The case that `draw` makes from each recipe, such as an index.
pub(crate) fn drawn<T: Test, Recipe: Send + 'static>(
    recipes: impl Iterator<Item = Recipe> + Send + 'static,
    draw: impl Fn(Recipe, Cancelled<'_>) -> Drawn<T> + Send + Sync + 'static,
) -> Draws<T> {
    let draw = Arc::new(draw);
    Box::new(recipes.map(move |recipe| {
        let draw = Arc::clone(&draw);
        Draw(Box::new(move |is_cancelled| draw(recipe, is_cancelled)))
    }))
}

/// A seed for a run, short enough to retype.
pub(crate) fn fresh_seed() -> u64 {
    fastrand::u64(..1_000_000_000)
}

/// The seed of the case at `index` in a run. Runs with neighbouring seeds share no cases.
pub(crate) fn case_seed(seed: u64, index: u64) -> u64 {
    mix(Stream(seed).word(), index)
}

/// Gives the time since some fixed moment.
pub(crate) type Clock = Arc<dyn Fn() -> Duration + Send + Sync>;

pub(crate) fn wall_clock() -> Clock {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    Arc::new(|| START.elapsed())
}

/// The work that a generated stage must do. It goes on until it has had its time and has compared its
/// cases, so slow code makes it longer, and no weaker. With no time, it is left out.
#[derive(Clone)]
pub(crate) struct Quota {
    pub time: Duration,
    pub clock: Clock,
    pub cases: u64,
}

impl Quota {
    /// So much time on the wall clock, and so many cases.
    pub fn new(time: Duration, cases: u64) -> Self {
        Self { time, clock: wall_clock(), cases }
    }
}

/// The cases of one stage.
pub(crate) struct Source<T: Test> {
    stage: Stage,
    cases: Cases<T>,
}

enum Cases<T: Test> {
    /// With the count of parts of cases that have been compared, which a quota watches.
    Drawn(Draws<T>, Arc<AtomicU64>),
    /// Each with its name.
    Chosen(Box<dyn Iterator<Item = (String, T::Case)> + Send>),
}

impl<T: Test> Source<T> {
    /// All of these cases. `stage` is the name that the report gives them.
    pub fn all(stage: &'static str, draws: Draws<T>) -> Self {
        Self { stage: Stage::new(stage), cases: Cases::Drawn(draws, Arc::default()) }
    }

    /// Cases that someone documented or saved, each with its name. A pass needs every one compared.
    pub fn chosen(
        stage: &'static str,
        cases: impl Iterator<Item = (String, T::Case)> + Send + 'static,
    ) -> Self {
        Self { stage: Stage::new(stage), cases: Cases::Chosen(Box::new(cases)) }
    }

    /// The cases that `draw` gives for the indices 0, 1, 2 and so on, until the quota is met.
    pub fn generated(
        stage: &'static str,
        Quota { time, clock, cases }: Quota,
        draw: impl Fn(u64, Cancelled<'_>) -> Drawn<T> + Send + Sync + 'static,
    ) -> Self {
        let cases = if time.is_zero() { 0 } else { cases };
        let (mut started, compared_parts) = (None, Arc::new(AtomicU64::new(0)));
        let parts = Arc::clone(&compared_parts);
        let indices = (0..).take_while(move |&index| {
            let now = clock();
            let has_time = now.saturating_sub(*started.get_or_insert(now)) < time;
            let is_short = parts.load(Relaxed) / PARTS_OF_A_CASE < cases;
            has_time || is_short && index / TRIES_PER_CASE < cases
        });
        let mut stage = Stage::new(stage);
        (stage.is_generated, stage.least_cases) = (true, cases);
        Self { stage, cases: Cases::Drawn(drawn(indices, draw), compared_parts) }
    }

    /// The same stage, which cannot pass since these saved files no longer give their cases.
    pub fn with_stale(mut self, files: impl IntoIterator<Item = String>) -> Self {
        self.stage.gaps.extend(files.into_iter().map(|file| {
            format!(
                "{file} is stale: the generator no longer gives this case from its choices. \
                 Keep the case as an ordinary test, and delete the file"
            )
        }));
        self
    }

    /// The stage with nothing counted yet, and a job for each of its cases.
    pub(super) fn into_jobs(self, test: &Arc<T>) -> (Stage, Jobs<Halt<T>>) {
        let test = Arc::clone(test);
        match self.cases {
            Cases::Drawn(draws, parts) => (
                self.stage,
                Box::new(draws.map(move |draw| hunt(test.clone(), draw, parts.clone()))),
            ),
            Cases::Chosen(cases) => (
                self.stage,
                Box::new(cases.map(move |(name, case)| replay(test.clone(), name, case))),
            ),
        }
    }
}

fn hunt<T: Test>(test: Arc<T>, draw: Draw<T>, compared_parts: Arc<AtomicU64>) -> Job<Halt<T>> {
    Box::new(move |is_cancelled| {
        let pass = draw.test(&test, Attempt { purpose: Purpose::Hunt, is_cancelled })?;
        if let Pass::Agreed(Agreement { unfinished, .. }) = pass {
            compared_parts.fetch_add(if unfinished > 0 { 1 } else { PARTS_OF_A_CASE }, Relaxed);
        }
        Ok(pass)
    })
}

fn replay<T: Test>(test: Arc<T>, name: String, case: T::Case) -> Job<Halt<T>> {
    Box::new(move |is_cancelled| {
        match try_case(&test, Arc::new(case), Attempt { purpose: Purpose::Replay, is_cancelled })? {
            Pass::OverBudget => Ok(Pass::Gap(format!("{name} was over budget"))),
            pass => Ok(pass),
        }
    })
}
