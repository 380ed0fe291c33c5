//! Where the cases of a stage come from, and how many of them must be compared for the stage to pass.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use super::fault::{BlamedPart, watched};
use super::pool::{Job, Jobs};
use super::report::Stage;
use super::test::{Agreement, Attempt, Cancelled, Halt, PassKind, Purpose, Test, try_case};
use crate::dice::{Stream, mix};

/// The default for how many small cases a run must compare in order to pass. A bug that shows on one case in fifty
/// then escapes once in 175 runs.
pub(crate) const LEAST_CASES: u64 = 256;
/// Once its time is up, a stage gives up on its quota after trying this many cases for each that it must compare.
/// About one large city (a Klingon case) in ten is over budget, so twenty in a row are no accident.
const TRIES_PER_CASE: u64 = 20;
/// Towards a quota, this many cases that were compared in part (some engine ran out of budget) count as one case
/// that was compared in full. After fewer, an engine might by chance have answered none of them.
const PARTS_OF_A_CASE: u64 = 4;

/// The result of making a case. `Ok(None)` means that no case was made, as when it would be too large.
type DrawResult<T> = Result<Option<<T as Test>::Case>, <T as Test>::Error>;

/// A closure that makes one case. A worker calls it just before testing the case.
pub(crate) struct Draw<T: Test>(Box<dyn FnOnce(Cancelled<'_>) -> DrawResult<T> + Send>);

/// An iterator of cases that have yet to be made: each item is the closure that makes one.
pub(crate) type Draws<T> = Box<dyn Iterator<Item = Draw<T>> + Send>;

impl<T: Test> Draw<T> {
    /// Makes the case, and tests it.
    pub(super) fn test(self, test: &Arc<T>, attempt: Attempt<'_>) -> Result<PassKind, Halt<T>> {
        let drawn = watched(BlamedPart::Generator, || (self.0)(attempt.is_cancelled));
        match drawn.map_err(Halt::NoCase)?.map_err(Halt::SetUp)? {
            Some(case) => try_case(test, Arc::new(case), attempt),
            None => Ok(PassKind::Skipped),
        }
    }
}

/// Wraps ready-made `cases` as `Draws`, for code that expects cases that have yet to be made.
pub(crate) fn listed<T: Test>(cases: impl Iterator<Item = T::Case> + Send + 'static) -> Draws<T> {
    Box::new(cases.map(|case| Draw(Box::new(|_| Ok(Some(case))))))
}

/// Returns one `Draw` for each of `keys`, such as indices. Running it calls `draw` on that key to make the case.
pub(crate) fn drawn<T: Test, Key: Send + 'static>(
    keys: impl Iterator<Item = Key> + Send + 'static,
    draw: impl Fn(Key, Cancelled<'_>) -> DrawResult<T> + Send + Sync + 'static,
) -> Draws<T> {
    let draw = Arc::new(draw);
    Box::new(keys.map(move |key| {
        let draw = Arc::clone(&draw);
        Draw(Box::new(move |is_cancelled| draw(key, is_cancelled)))
    }))
}

/// Returns a random seed for a run, of at most nine digits so that it is easy to retype.
pub(crate) fn fresh_seed() -> u64 {
    fastrand::u64(..1_000_000_000)
}

/// Returns the seed of the case at `index` in the run with `seed`. Runs with neighbouring seeds share no cases.
pub(crate) fn case_seed(seed: u64, index: u64) -> u64 {
    mix(Stream(seed).word(), index)
}

/// Gives the time since some fixed moment.
pub(crate) type Clock = Arc<dyn Fn() -> Duration + Send + Sync>;

pub(crate) fn wall_clock() -> Clock {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    Arc::new(|| START.elapsed())
}

/// How long a stage of generated cases goes on. It ends once it has both used its `time` and compared its `cases`,
/// so slow code makes the stage longer and not weaker. If `time` is zero, the stage is left out.
#[derive(Clone)]
pub(crate) struct Quota {
    pub time: Duration,
    /// The clock on which `time` is measured.
    pub clock: Clock,
    /// How many cases the stage must compare.
    pub cases: u64,
}

impl Quota {
    /// A quota of `time` on the wall clock, and of `cases` compared cases.
    pub fn new(time: Duration, cases: u64) -> Self {
        Self { time, clock: wall_clock(), cases }
    }
}

/// The cases of one stage.
pub(crate) struct CaseSource<T: Test> {
    stage: Stage,
    cases: CaseSupply<T>,
}

enum CaseSupply<T: Test> {
    /// Cases that have yet to be made, and a counter that a quota reads. A case adds `PARTS_OF_A_CASE` to the
    /// counter if it is compared in full, and 1 if it is compared in part.
    Drawn(Draws<T>, Arc<AtomicU64>),
    /// Documented or saved cases, each with the name by which a report refers to it.
    Chosen(Box<dyn Iterator<Item = (String, T::Case)> + Send>),
}

impl<T: Test> CaseSource<T> {
    /// A source that tests every case in `draws`, with no quota. `stage` is its name in the report.
    pub fn all(stage: &'static str, draws: Draws<T>) -> Self {
        Self { stage: Stage::new(stage), cases: CaseSupply::Drawn(draws, Arc::default()) }
    }

    /// A source of documented or saved `cases`, each with its name. If any of them is over budget, the run is
    /// inconclusive.
    pub fn chosen(
        stage: &'static str,
        cases: impl Iterator<Item = (String, T::Case)> + Send + 'static,
    ) -> Self {
        Self { stage: Stage::new(stage), cases: CaseSupply::Chosen(Box::new(cases)) }
    }

    /// The cases that `draw` gives for the indices 0, 1, 2 and so on, until the quota is met.
    pub fn generated(
        stage: &'static str,
        Quota { time, clock, cases }: Quota,
        draw: impl Fn(u64, Cancelled<'_>) -> DrawResult<T> + Send + Sync + 'static,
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
        Self { stage, cases: CaseSupply::Drawn(drawn(indices, draw), compared_parts) }
    }

    /// Marks the stage as inconclusive for each of `files`, so that the run cannot pass. They name stale saved files:
    /// those whose choices the generator does not turn into the case that was saved.
    pub fn with_stale(mut self, files: impl IntoIterator<Item = String>) -> Self {
        self.stage.gaps.extend(files.into_iter().map(|file| {
            format!(
                "{file} is stale: the generator no longer gives this case from its choices. \
                 Keep the case as an ordinary test, and delete the file"
            )
        }));
        self
    }

    /// Returns the stage's counts, all still zero, and for each case a job that puts it to `test` on the pool.
    pub(super) fn into_jobs(self, test: &Arc<T>) -> (Stage, Jobs<Halt<T>>) {
        let test = Arc::clone(test);
        match self.cases {
            CaseSupply::Drawn(draws, parts) => (
                self.stage,
                Box::new(draws.map(move |draw| hunt(test.clone(), draw, parts.clone()))),
            ),
            CaseSupply::Chosen(cases) => (
                self.stage,
                Box::new(cases.map(move |(name, case)| replay(test.clone(), name, case))),
            ),
        }
    }
}

/// Returns a job that makes and tests one case, and adds to `compared_parts` if the case was compared.
fn hunt<T: Test>(test: Arc<T>, draw: Draw<T>, compared_parts: Arc<AtomicU64>) -> Job<Halt<T>> {
    Box::new(move |is_cancelled| {
        let pass = draw.test(&test, Attempt { purpose: Purpose::Hunt, is_cancelled })?;
        if let PassKind::Agreed(Agreement { unfinished, .. }) = pass {
            compared_parts.fetch_add(if unfinished > 0 { 1 } else { PARTS_OF_A_CASE }, Relaxed);
        }
        Ok(pass)
    })
}

/// Returns a job that tests a documented or saved case. If the case is over budget, the job returns a `PassKind::Gap`
/// that gives its `name`, which makes the run inconclusive.
fn replay<T: Test>(test: Arc<T>, name: String, case: T::Case) -> Job<Halt<T>> {
    Box::new(move |is_cancelled| {
        match try_case(&test, Arc::new(case), Attempt { purpose: Purpose::Replay, is_cancelled })? {
            PassKind::OverBudget => Ok(PassKind::Gap(format!("{name} was over budget"))),
            pass => Ok(pass),
        }
    })
}
