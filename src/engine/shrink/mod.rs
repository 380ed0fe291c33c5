//! Makes a failing case small enough to read: by its generator's choices, then by its own candidates.
//!
//! A smaller case counts only if it fails with the fault that the first one had. This file knows the test,
//! and the others see only choices: `choices.rs` has the search, and the rest are its passes.

mod choices;
mod fields;
mod loops;
mod spans;
mod tiny;
mod values;

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use self::choices::Search;
use super::fault::{Fault, Part, watched};
use super::pool::{Job, Pool};
use super::source::Draws;
use super::test::{Attempt, Cancelled, Failure, Halt, Pass, Purpose, Test, try_case};
use crate::dice::Choice;
use crate::lock::lock;

/// How long a shrink may go on by default. Nearly all end by themselves within a second.
pub(crate) const SHRINK_TIME: Duration = Duration::from_secs(10);
/// Who is blamed for a panic or a hang in a test's own shrinking.
const SHRINKER: Part = Part::Support("shrinker");

#[derive(Clone, Copy)]
pub(crate) struct Shrinker {
    /// The longest that one shrink may take.
    pub time: Duration,
}

pub(super) struct Shrunk<T: Test> {
    /// `None` if no smaller case has the fault.
    pub smallest: Option<Arc<Failure<T>>>,
    /// Why it ended before it had run out of cases to try, if it did.
    pub cut_short: Option<String>,
}

/// One shrink, as its workers share it. A worker that hangs gives nothing back, so its gains are here.
struct Progress<T: Test> {
    test: Arc<T>,
    first: Arc<Failure<T>>,
    smallest: Mutex<Option<Arc<Failure<T>>>>,
    deadline: Instant,
}

impl Default for Shrinker {
    fn default() -> Self {
        Self { time: SHRINK_TIME }
    }
}

impl Shrinker {
    pub(super) fn shrink<T: Test>(
        self,
        pool: &Pool,
        test: &Arc<T>,
        first: &Arc<Failure<T>>,
    ) -> Shrunk<T> {
        let progress = Arc::new(Progress {
            test: Arc::clone(test),
            first: Arc::clone(first),
            smallest: Mutex::default(),
            deadline: Instant::now() + self.time,
        });
        let shrink = || {
            let choices_ran_out = by_choices(pool, &progress, self.time)?;
            let candidates_gained = by_candidates(pool, &progress)?;
            // If the candidates took over and came to their own end, the case is as small as they can make it.
            Ok::<bool, Fault>(choices_ran_out && !candidates_gained || progress.is_late())
        };
        let (ending, smallest) = (shrink(), lock(&progress.smallest).clone());
        let cut_short = match ending {
            Err(mishap) => Some(format!("it ended early; {mishap}")),
            Ok(_) if pool.is_stopped() => Some("it was stopped".to_owned()),
            Ok(_) if test.is_easily_read(&smallest.as_ref().unwrap_or(first).case) => None,
            Ok(has_run_out) => has_run_out.then(|| "it used all its time".to_owned()),
        };
        Shrunk { smallest, cut_short }
    }
}

impl<T: Test> Progress<T> {
    /// `None` if the generator fails, as it may on choices that no seed would give it.
    fn redraw(&self, edited: &[Choice], is_over: Cancelled<'_>) -> Option<(T::Case, Vec<Choice>)> {
        watched(Part::Generator, || self.test.redraw(&self.first.case, edited, is_over)).ok()?
    }

    fn attempt<'a>(&'a self, is_cancelled: Cancelled<'a>) -> Attempt<'a> {
        Attempt { purpose: Purpose::Shrink(&self.first.fault), is_cancelled }
    }

    /// The failure of a smaller case, if that has the first one's fault. The case may well be one that
    /// breaks the set-up, and is then passed over.
    fn like_first(&self, tested: Result<Pass, Halt<T>>) -> Option<Failure<T>> {
        match tested {
            Err(Halt::Failed(failure)) if failure.fault.is_like(&self.first.fault) => Some(failure),
            _ => None,
        }
    }

    fn keep(&self, failure: Failure<T>) {
        *lock(&self.smallest) = Some(Arc::new(failure));
    }

    fn is_late(&self) -> bool {
        Instant::now() >= self.deadline
    }
}

/// Searches for simpler choices that fail too. Gives whether their share of the `whole` time ran out.
fn by_choices<T: Test>(
    pool: &Pool,
    progress: &Arc<Progress<T>>,
    whole: Duration,
) -> Result<bool, Fault> {
    let progress = Arc::clone(progress);
    let search = move |is_cancelled: Cancelled<'_>| {
        let Progress { test, first, .. } = &*progress;
        let choices = watched(Part::Generator, || test.choices(&first.case))?;
        if choices.is_empty() {
            return Ok(false);
        }
        let time = watched(SHRINKER, || test.time_for_choices(&first.case, whole))?;
        let deadline = progress.deadline.min(Instant::now() + time);
        let is_over = || is_cancelled() || Instant::now() >= deadline;
        let fails = |edited: &[Choice], is_wanted: &dyn Fn(&[Choice]) -> bool| {
            let (case, made) =
                progress.redraw(edited, &is_over).filter(|(_, made)| is_wanted(made))?;
            progress.keep(progress.like_first(try_case(
                test,
                Arc::new(case),
                progress.attempt(&is_over),
            ))?);
            Some(made)
        };
        let text_of = |edited: &[Choice]| {
            let (case, _) = (!is_over()).then(|| progress.redraw(edited, &is_over))??;
            watched(Part::Generator, || test.text(&case)).ok()?
        };
        let simplest = Search::new(choices, &fails, &is_over).run();
        fields::lower(simplest, &fails, &text_of, &is_over);
        Ok(Instant::now() >= deadline)
    };
    pool.alone(search).map_err(|mishap| mishap.fault)?.unwrap_or(Ok(false))
}

/// Steps down to the first candidate that has the fault, for as long as there is one. Gives whether there was any.
fn by_candidates<T: Test>(pool: &Pool, progress: &Arc<Progress<T>>) -> Result<bool, Fault> {
    let mut has_gained = false;
    while !progress.is_late() {
        let test = Arc::clone(&progress.test);
        let smallest = lock(&progress.smallest).clone().unwrap_or_else(|| progress.first.clone());
        let Some(candidates) = pool.call(SHRINKER, move || test.candidates(&smallest))? else {
            break;
        };
        let found = pool.first_halt(retests(candidates, progress), &mut drop);
        let Some(failure) = found.map_err(|mishap| mishap.fault)? else { break };
        progress.keep(failure);
        has_gained = true;
    }
    Ok(has_gained)
}

/// A job for each candidate until the deadline, which halts if the candidate has the fault.
fn retests<T: Test>(
    candidates: Draws<T>,
    progress: &Arc<Progress<T>>,
) -> impl Iterator<Item = Job<Failure<T>>> + use<T> {
    let progress = Arc::clone(progress);
    candidates.map_while(move |draw| -> Option<Job<Failure<T>>> {
        let progress = Some(Arc::clone(&progress)).filter(|progress| !progress.is_late())?;
        Some(Box::new(move |is_cancelled| {
            let is_over = || is_cancelled() || progress.is_late();
            let tested = draw.test(&progress.test, progress.attempt(&is_over));
            progress.like_first(tested).map_or(Ok(Pass::Skipped), Err)
        }))
    })
}
