//! Makes a failing case small enough to read, in two phases.
//!
//! 1. It edits the case's *choices*, the numbers that the generator drew from its dice, and runs the generator
//!    again on each edit. A function that proposes one kind of edit is a *pass*.
//! 2. It asks `Test::candidates` for smaller cases, moves to the first that fails, and asks again.
//!
//! In both phases a smaller case counts only if it fails with the fault that the first case had.
//!
//! # An example
//!
//! Say that the generator is `dice.list(0..=9, |dice| dice.int(0..=99))`, and the code under test fails on any list
//! that holds a number over 41. The choices are the list's length, then its items. This is how `[7, 90, 5]`
//! shrinks, with some of the rejected edits left out:
//!
//! ```text
//!   pass                 edit        case         result
//!                        3 7 90 5    [7, 90, 5]   fails: the case as it was found
//!   values::lower_lone   0 7 90 5    []           does not fail, so the edit is rejected
//!                        1 7 90 5    [7]          does not fail
//!                        2 7 90 5    [7, 90]      fails: kept as 2 7 90, since the 5 was never drawn
//!   spans::delete        1 90        [90]         fails: kept. The 7 is deleted, and the length lowered to match
//!   values::lower_lone   1 0         [0]          does not fail
//!                        1 45        [45]         fails: kept
//!                        1 41        [41]         does not fail
//!                        1 43        [43]         fails: kept
//!                        1 42        [42]         fails: kept, and the binary search is over
//! ```
//!
//! `lower_lone` lowers only choices that are not in a loop: at first the length, and then also the one item that is
//! left. No pass can improve on `1 42`, so the first phase ends. If the test has no candidates, `[42]` is reported.
//!
//! # The files, in reading order
//!
//! Only this file knows the `Test`. The others see nothing but choices. In them, a choice's *place* is its index in
//! the list of choices, its *site* is the call in the generator's code that drew it, and its *offset* is its value
//! minus the simplest value of its range.
//!
//! 1. `choices.rs` has the search, which runs the passes and decides which edits to keep.
//! 2. `loops.rs` works out the generator's loops from the sites.
//! 3. `spans.rs` has the passes that delete and reorder choices, `values.rs` those that lower them, and `tiny.rs`
//!    those that try small random ones.
//! 4. `fields.rs` runs a second search, on the numbers that `Arbitrary` reads from raw bytes.

mod choices;
mod fields;
mod loops;
mod spans;
mod tiny;
mod values;

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use self::choices::ChoiceSearch;
use super::fault::{BlamedPart, Fault, watched};
use super::pool::{Job, Pool};
use super::source::Draws;
use super::test::{Attempt, Cancelled, Failure, Halt, PassKind, Purpose, Test, try_case};
use crate::dice::Choice;
use crate::lock::lock;

/// How long a shrink may go on by default. Nearly all end by themselves within a second.
pub(crate) const SHRINK_TIME: Duration = Duration::from_secs(10);
/// The part that is blamed if a test's own shrinking code, such as `Test::candidates`, panics or hangs.
const SHRINKER: BlamedPart = BlamedPart::Support("shrinker");

#[derive(Clone, Copy)]
pub(crate) struct Shrinker {
    /// The longest that one shrink may take.
    pub time: Duration,
}

/// The result of a shrink.
pub(super) struct Shrunk<T: Test> {
    /// The smallest failure that was found, or `None` if no smaller case with the same fault was found.
    pub smallest: Option<Arc<Failure<T>>>,
    /// Why the shrink ended before it had run out of cases to try, if it did.
    pub cut_short: Option<String>,
}

/// The state of one shrink, shared with its workers. The smallest failure so far is kept here, and not returned by
/// a worker, so that it is not lost if the worker hangs.
struct ShrinkProgress<T: Test> {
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
        let progress = Arc::new(ShrinkProgress {
            test: Arc::clone(test),
            first: Arc::clone(first),
            smallest: Mutex::default(),
            deadline: Instant::now() + self.time,
        });
        let shrink = || {
            let choices_ran_out = by_choices(pool, &progress, self.time)?;
            let candidates_gained = by_candidates(pool, &progress)?;
            // The value says whether a lack of time cut the shrink short. That the choices ran out of time does not
            // count if `by_candidates` then found a smaller case and ended before the deadline: the case is as
            // small as the candidates can make it.
            Ok::<bool, Fault>(choices_ran_out && !candidates_gained || progress.is_late())
        };
        let (ending, smallest) = (shrink(), lock(&progress.smallest).clone());
        let cut_short = match ending {
            Err(worker_fault) => Some(format!("it ended early; {worker_fault}")),
            Ok(_) if pool.is_stopped() => Some("it was stopped".to_owned()),
            Ok(_) if test.is_easily_read(&smallest.as_ref().unwrap_or(first).case) => None,
            Ok(has_run_out) => has_run_out.then(|| "it used all its time".to_owned()),
        };
        Shrunk { smallest, cut_short }
    }
}

impl<T: Test> ShrinkProgress<T> {
    /// Runs the generator on the `edited` choices, and returns the case and the choices that it really made.
    /// Returns `None` if it gives no case or panics, as it may on choices that no seed would give it.
    fn redraw(&self, edited: &[Choice], is_over: Cancelled<'_>) -> Option<(T::Case, Vec<Choice>)> {
        watched(BlamedPart::Generator, || self.test.redraw(&self.first.case, edited, is_over))
            .ok()?
    }

    fn attempt<'a>(&'a self, is_cancelled: Cancelled<'a>) -> Attempt<'a> {
        Attempt { purpose: Purpose::Shrink(&self.first.fault), is_cancelled }
    }

    /// Returns the failure in `tested`, the result of a smaller case, if it has the same fault as the first case.
    /// Any other result gives `None`, even a broken set-up, which a shrunk case may well cause.
    fn like_first(&self, tested: Result<PassKind, Halt<T>>) -> Option<Failure<T>> {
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

/// The first phase: searches for simpler choices that fail too, and keeps each such failure in `progress`. Returns
/// whether this phase's share of the `whole` time ran out.
fn by_choices<T: Test>(
    pool: &Pool,
    progress: &Arc<ShrinkProgress<T>>,
    whole: Duration,
) -> Result<bool, Fault> {
    let progress = Arc::clone(progress);
    let search = move |is_cancelled: Cancelled<'_>| {
        let ShrinkProgress { test, first, .. } = &*progress;
        let choices = watched(BlamedPart::Generator, || test.choices(&first.case))?;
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
            watched(BlamedPart::Generator, || test.text(&case)).ok()?
        };
        let simplest = ChoiceSearch::new(choices, &fails, &is_over).run();
        fields::lower(simplest, &fails, &text_of, &is_over);
        Ok(Instant::now() >= deadline)
    };
    pool.alone(search).map_err(|worker_fault| worker_fault.fault)?.unwrap_or(Ok(false))
}

/// The second phase: moves to the first of the test's candidates that has the same fault, and repeats from there
/// until none has it or the time is up. Returns whether it moved at least once.
fn by_candidates<T: Test>(pool: &Pool, progress: &Arc<ShrinkProgress<T>>) -> Result<bool, Fault> {
    let mut has_gained = false;
    while !progress.is_late() {
        let test = Arc::clone(&progress.test);
        let smallest = lock(&progress.smallest).clone().unwrap_or_else(|| progress.first.clone());
        let Some(candidates) = pool.call(SHRINKER, move || test.candidates(&smallest))? else {
            break;
        };
        let found = pool.first_halt(retests(candidates, progress), &mut drop);
        let Some(failure) = found.map_err(|worker_fault| worker_fault.fault)? else { break };
        progress.keep(failure);
        has_gained = true;
    }
    Ok(has_gained)
}

/// Returns a job for each of `candidates`, until the deadline. A job halts the pool with its candidate's failure if
/// that has the same fault as the first case.
fn retests<T: Test>(
    candidates: Draws<T>,
    progress: &Arc<ShrinkProgress<T>>,
) -> impl Iterator<Item = Job<Failure<T>>> + use<T> {
    let progress = Arc::clone(progress);
    candidates.map_while(move |draw| -> Option<Job<Failure<T>>> {
        let progress = Some(Arc::clone(&progress)).filter(|progress| !progress.is_late())?;
        Some(Box::new(move |is_cancelled| {
            let is_over = || is_cancelled() || progress.is_late();
            let tested = draw.test(&progress.test, progress.attempt(&is_over));
            progress.like_first(tested).map_or(Ok(PassKind::Skipped), Err)
        }))
    })
}
