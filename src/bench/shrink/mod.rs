//! Makes a failing case small enough to read: by its generator's choices, then by its own candidates.
//!
//! A smaller case takes its place only if it fails with the fault that the first one had.

mod choices;
mod fields;
mod loops;
mod spans;
mod tiny;
mod values;

use std::sync::{Arc, Mutex};
use std::time::Instant;

use self::choices::Shrinker;
use super::fault::{Fault, GENERATOR, watched};
use super::runner::{
    AnyCase, Attempt, Cancelled, Draws, Failure, Job, Jobs, Pass, Purpose, Runner,
};
use crate::lock::lock;
use crate::puzzle::choices::Choice;

/// The name in faults of a case's own steps.
const SHRINKER: &str = "shrinker";

pub(super) struct Shrunk {
    /// `None` if no smaller case has the fault.
    pub smallest: Option<Failure>,
    /// Why it ended before it had run out of cases to try, if it did.
    pub cut_short: Option<String>,
}

/// One shrink, as its workers share it. A worker that hangs gives nothing back, so its gains are here.
struct Progress {
    first: Failure,
    smallest: Mutex<Option<Failure>>,
    deadline: Instant,
}

impl Progress {
    /// `None` if the generator fails, as it may on choices that no seed would give it.
    fn redraw(&self, edited: &[Choice], is_over: Cancelled<'_>) -> Option<(AnyCase, Vec<Choice>)> {
        watched(GENERATOR, || self.first.case.as_ref()?.redraw(edited, is_over)).ok()?
    }

    /// The failure of a candidate, if it has the first one's fault.
    fn retest(&self, case: AnyCase, is_cancelled: Cancelled<'_>) -> Option<Failure> {
        let attempt = Attempt { is_cancelled, purpose: Purpose::Shrink(&self.first) };
        case.run(attempt).err().filter(|failure| self.has_fault(failure))
    }

    fn has_fault(&self, failure: &Failure) -> bool {
        failure.case.is_some() && failure.fault.is_like(&self.first.fault)
    }

    fn is_late(&self) -> bool {
        Instant::now() >= self.deadline
    }
}

impl Runner<'_> {
    pub(super) fn shrink(&self, failure: &Failure) -> Shrunk {
        let (first, deadline) = (failure.clone(), Instant::now() + self.shrink_time);
        let progress = Arc::new(Progress { first, smallest: Mutex::default(), deadline });
        let shrink = || {
            let has_run_out = self.by_choices(&progress)?;
            let has_gained = self.by_candidates(&progress)?;
            // Candidates that have gained, and then come to their end, make up for the choices.
            Ok::<bool, Fault>(has_run_out && !has_gained || progress.is_late())
        };
        let cut_short = match shrink() {
            Err(mishap) => Some(format!("it ended early; {mishap}")),
            Ok(_) if self.is_stopped() => Some("it was stopped".to_owned()),
            Ok(has_run_out) => has_run_out.then(|| "it used all its time".to_owned()),
        };
        Shrunk { smallest: lock(&progress.smallest).clone(), cut_short }
    }

    /// Gives whether their time ran out.
    fn by_choices(&self, progress: &Arc<Progress>) -> Result<bool, Fault> {
        let (Some(case), progress) = (progress.first.case.clone(), Arc::clone(progress)) else {
            return Ok(false);
        };
        let (drawn, whole) = (case.clone(), self.shrink_time);
        let choices = self.call(GENERATOR, move || drawn.choices())?;
        if choices.is_empty() {
            return Ok(false);
        }
        let time = self.call(SHRINKER, move || case.time_for_choices(whole))?;
        let deadline = progress.deadline.min(Instant::now() + time);
        let ending = self.alone(Box::new(move |is_cancelled| {
            let is_over = || is_cancelled() || Instant::now() >= deadline;
            let redraw = |edited: &[Choice]| progress.redraw(edited, &is_over);
            let mut shrinker = Shrinker::new(choices, &redraw, &progress, &is_over);
            shrinker.run();
            fields::lower(&shrinker);
            Ok(Pass::Skipped)
        }));
        ending.map(|_| Instant::now() >= deadline).map_err(|mishap| mishap.fault)
    }

    /// Steps down to the first candidate that has the fault, for as long as there is one. Gives whether there was any.
    fn by_candidates(&self, progress: &Arc<Progress>) -> Result<bool, Fault> {
        let mut has_gained = false;
        while !progress.is_late()
            && let Some(candidates) = self.candidates(progress)?
        {
            match self.first_failure(retests(candidates, progress), &mut drop) {
                Some(failure) if progress.has_fault(&failure) => {
                    *lock(&progress.smallest) = Some(failure);
                    has_gained = true;
                }
                Some(mishap) => return Err(mishap.fault),
                None => break,
            }
        }
        Ok(has_gained)
    }

    /// Those of the smallest case so far.
    fn candidates(&self, progress: &Progress) -> Result<Option<Draws>, Fault> {
        let failure = lock(&progress.smallest).clone().unwrap_or_else(|| progress.first.clone());
        self.call(SHRINKER, move || failure.case.as_ref()?.candidates(&failure))
    }
}

/// A job for each candidate until the deadline, which fails if the candidate has the fault.
fn retests(candidates: Draws, progress: &Arc<Progress>) -> Jobs {
    let progress = Arc::clone(progress);
    Box::new(candidates.map_while(move |draw| {
        let progress = Some(Arc::clone(&progress)).filter(|progress| !progress.is_late())?;
        Some(Box::new(move |is_cancelled: Cancelled<'_>| {
            let is_over = || is_cancelled() || progress.is_late();
            match draw(&is_over)?.and_then(|case| progress.retest(case, &is_over)) {
                Some(failure) => Err(failure),
                None => Ok(Pass::Skipped),
            }
        }) as Job)
    }))
}
