//! Where cases come from.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::case::{Agreement, AnyCase, Attempt, Cancelled, Failure, Pass};
use super::pool::{Job, Jobs};
use crate::bench::fault::{Fault, GENERATOR, watched};
use crate::bench::report::Stage;
use crate::puzzle::{Sample, Stream, mix};

/// However short its time, a generated stage tries up to this many cases to get one compared. About
/// one large city in ten is over budget, so twenty in a row are no accident.
const LEAST_TRIES: u64 = 20;
/// So many cases that were compared in part count as one that was compared in full. After fewer, an engine
/// might by chance have answered none.
const PARTS_OF_A_CASE: u64 = 4;

/// The work of making one case, which each worker does for itself. It may come to none.
type Draw = Box<dyn FnOnce(Cancelled<'_>) -> Result<Option<AnyCase>, Fault> + Send>;
pub(crate) type Draws = Box<dyn Iterator<Item = Draw> + Send>;

/// Cases that are made already.
pub(crate) fn listed(cases: impl Iterator<Item = AnyCase> + Send + 'static) -> Draws {
    Box::new(cases.map(|case| Box::new(|_: Cancelled<'_>| Ok(Some(case))) as Draw))
}

/// The case that `draw` gives for each index, or other recipe.
pub(crate) fn drawn<Index: Send + 'static>(
    indices: impl Iterator<Item = Index> + Send + 'static,
    draw: impl Fn(Index, Cancelled<'_>) -> Result<Option<AnyCase>, Fault> + Send + Sync + 'static,
) -> Draws {
    let draw = Arc::new(draw);
    Box::new(indices.map(move |index| -> Draw {
        let draw = Arc::clone(&draw);
        Box::new(move |is_cancelled| watched(GENERATOR, || draw(index, is_cancelled)).flatten())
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

type Adopt = dyn Fn(&dyn Any) -> Option<AnyCase>;

/// The cases of one stage.
pub(crate) struct Source {
    pub(super) stage: Stage,
    pub(super) jobs: Jobs,
    /// Makes a case of what the generator had given to an engine that hung. See `watch::consult`.
    pub adopt: Box<Adopt>,
}

impl Source {
    fn of(stage: &'static str, jobs: impl Iterator<Item = Job> + Send + 'static) -> Self {
        Self { stage: Stage::new(stage), jobs: Box::new(jobs), adopt: Box::new(|_| None) }
    }

    /// All of these cases.
    pub fn all(stage: &'static str, draws: Draws) -> Self {
        let job = |draw: Draw| -> Job { Box::new(|is_cancelled| test(draw, is_cancelled)) };
        Self::of(stage, draws.map(job))
    }

    /// Cases that someone chose, each of which must be compared. What the choices of a stale one now
    /// give is tested all the same.
    pub fn chosen<C>(
        stage: &'static str,
        cases: impl Iterator<Item = Sample<C>> + Send + 'static,
        bind: impl Fn(Sample<C>) -> AnyCase + Send + 'static,
    ) -> Self {
        let job = move |sample: Sample<C>| chosen(sample.name(), sample.is_stale, bind(sample));
        Self::of(stage, cases.map(job))
    }

    /// The cases that `draw` gives for 0, 1, 2 and so on, for this long from the stage's start.
    pub fn generated(
        stage: &'static str,
        time: Duration,
        draw: impl Fn(u64, Cancelled<'_>) -> Result<Option<AnyCase>, Fault> + Send + Sync + 'static,
    ) -> Self {
        let (mut started, compared_parts) = (None, Arc::new(AtomicU64::new(0)));
        let parts = Arc::clone(&compared_parts);
        let is_earned = move || time.is_zero() || parts.load(Relaxed) >= PARTS_OF_A_CASE;
        let indices = (0..).take_while(move |&index| {
            let has_time = started.get_or_insert_with(Instant::now).elapsed() < time;
            has_time || index < LEAST_TRIES && !is_earned()
        });
        let job = move |draw: Draw| -> Job {
            let compared_parts = Arc::clone(&compared_parts);
            Box::new(move |is_cancelled| {
                let pass = test(draw, is_cancelled)?;
                if let Pass::Agreed(Agreement { unfinished, .. }) = pass {
                    compared_parts
                        .fetch_add(if unfinished > 0 { 1 } else { PARTS_OF_A_CASE }, Relaxed);
                }
                Ok(pass)
            })
        };
        let mut source = Self::of(stage, drawn(indices, draw).map(job));
        source.stage.is_generated = true;
        source
    }
}

fn test(draw: Draw, is_cancelled: Cancelled<'_>) -> Result<Pass, Failure> {
    match draw(is_cancelled)? {
        Some(case) => case.run(Attempt::new(is_cancelled)),
        None => Ok(Pass::Skipped),
    }
}

fn chosen(name: String, is_stale: bool, case: AnyCase) -> Job {
    Box::new(move |is_cancelled| {
        Ok(match case.run(Attempt::new(is_cancelled))? {
            _ if is_stale => Pass::Stale(name),
            Pass::OverBudget(_) => Pass::OverBudget(Some(name)),
            pass => pass,
        })
    })
}
