//! From a failure to a finding: save it, rerun it, shrink it, and save it again.

use std::time::{Duration, Instant};

use super::Runner;
use super::case::{Attempt, Cancelled, Failure, Pass, Purpose};
use crate::bench::fault::{FaultKind, GENERATOR};
use crate::bench::finding::Finding;
use crate::bench::shrink::Shrunk;
use crate::bench::store::Slot;

/// A failure is rerun this often, which exposes all but one in 256 of those that a coin decides. A
/// slow one is rerun only until this much time has gone.
const RERUNS: usize = 8;
pub(crate) const RERUN_TIME: Duration = Duration::from_secs(2);

const HANG: &str = "a hang is not rerun or shrunk, since its thread cannot be ended";
const STOPPED: &str = "the run was stopped before this could be rerun or shrunk";
const FLAKY: &str = "this failure does not repeat, so it was not shrunk and its replay may pass. \
    Look for a race, uninitialised memory, state that outlives a case, or a use of the clock or of \
    random numbers";

impl Runner<'_> {
    /// The finding that a failure comes to. It is on disk before any more code under test is run.
    pub fn follow_up(&self, name: &'static str, failure: Failure) -> Finding {
        let mut slot = self.slot(name);
        let mut first = self.keep(name, failure, &mut slot);
        if first.failure.case.is_none() {
            return first;
        }
        if first.fault.kind == FaultKind::Hang {
            return first.warning(HANG);
        }
        first.repeats = self.repeats(&first.failure);
        match first.repeats {
            None => first.warning(STOPPED),
            Some(false) => first.warning(FLAKY),
            Some(true) if self.shrink_time.is_zero() => first,
            Some(true) => self.replace_by_shrunk(first, &mut slot),
        }
    }

    fn replace_by_shrunk(&self, first: Finding, slot: &mut Option<Slot>) -> Finding {
        (self.on_shrink)(&first.fault);
        let Shrunk { smallest, cut_short } = self.shrink(&first.failure);
        let mut finding = match smallest {
            None => first,
            Some(smallest) if self.repeats(&smallest) == Some(false) => {
                first.warning("it was left unshrunk, since the smaller case failed only by chance")
            }
            Some(smallest) => self.keep(first.puzzle, smallest, slot).or_unshrunk(first),
        };
        let warn =
            |why: String| format!("shrinking was cut short, so a smaller case may exist: {why}");
        finding.warnings.extend(cut_short.map(warn));
        finding
    }

    /// Where a finding with this name would go.
    pub fn slot(&self, name: &'static str) -> Option<Slot> {
        self.findings.as_deref().map(|folder| Slot::new(folder, name))
    }

    /// Confirms a failure, and saves it as it is.
    pub fn keep(&self, name: &'static str, failure: Failure, slot: &mut Option<Slot>) -> Finding {
        // To record the case, a generator that has failed would have to run again.
        let Some(case) = failure.case.clone().filter(|_| failure.fault.engine != GENERATOR) else {
            return Finding::without_case(name, failure.fault, "there is no case to save");
        };
        let (doubted, doubt) = (case.clone(), failure.clone());
        if let Err(fault) = self.call("the judge", move || doubted.confirm(&doubt)).flatten() {
            return Finding::without_case(name, fault, "its case shows nothing");
        }
        let fault = failure.fault.clone();
        let mut finding = match self.call("the case's text", move || case.record(&fault)) {
            Ok(record) => Finding::new(name, failure, record),
            Err(mishap) => return Finding::without_case(name, failure.fault, &mishap.to_string()),
        };
        match slot.as_mut().map(|slot| finding.save_in(slot)) {
            Some(Ok(file)) => finding.file = Some(file),
            Some(Err(error)) => finding.warnings.push(format!("it could not be saved: {error}")),
            None => {}
        }
        finding
    }

    /// Whether the case, run alone, shows its fault again and never passes. `None` if the run was stopped first.
    fn repeats(&self, failure: &Failure) -> Option<bool> {
        if failure.was_rerun {
            return Some(true);
        }
        let (started, mut repeats) = (Instant::now(), None);
        for _ in (0..RERUNS).take_while(|_| started.elapsed() < RERUN_TIME) {
            let (case, first) = (failure.case.clone()?, failure.clone());
            let rerun = move |is_cancelled: Cancelled<'_>| {
                case.run(Attempt { is_cancelled, purpose: Purpose::Rerun(&first) })
            };
            match self.alone(Box::new(rerun)) {
                Ok(Pass::Skipped) => break,
                Ok(_) => return Some(false),
                Err(again) if again.fault.is_like(&failure.fault) => repeats = Some(true),
                Err(_) => repeats = repeats.or(Some(false)),
            }
        }
        repeats
    }
}
