//! A puzzle's engines as a test that the runner can run, save and shrink.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use super::examination::Examination;
use super::samples::{self, FreshCases};
use super::{Engine, Puzzle, Sample};
use crate::dice::Choice;
use crate::engine::{
    Attempt, Cancelled, CaseFile, Draws, Failure, Fault, PassKind, Purpose, Test, Verdict,
};

/// In a rerun or a shrink, how many other engines are run for comparison with the suspected one, if the case has no
/// known answer and none from the naive solver.
const JUDGES: usize = 2;
/// How many freshly generated cases a shrink may try as candidates. They take an oracle a few tenths of a second.
const FRESH_CASES: FreshCases = FreshCases { small: 3_000, medium: 1_000 };

/// A set of a puzzle's engines, as a test: on each case it compares them with the naive solver and with one
/// another.
#[derive(Debug)]
pub struct Oracle<P: Puzzle> {
    engines: Vec<Engine<P>>,
}

impl<P: Puzzle> Clone for Oracle<P> {
    fn clone(&self) -> Self {
        Self::new(self.engines.clone())
    }
}

impl<P: Puzzle> Default for Oracle<P> {
    /// The oracle for all of the puzzle's engines.
    fn default() -> Self {
        Self::new(P::engines())
    }
}

impl<P: Puzzle> Test for Oracle<P> {
    type Case = Sample<P::Case>;
    type Evidence = ();
    type Error = Infallible;

    fn name(&self) -> &'static str {
        P::NAME
    }

    fn run(&self, sample: &Self::Case, attempt: Attempt<'_>) -> Result<Verdict<()>, Infallible> {
        Ok(self.examine(sample, attempt.purpose).into())
    }

    fn record(&self, sample: &Self::Case, fault: &Fault) -> CaseFile {
        samples::record::<P>(sample, fault)
    }

    fn candidates(self: &Arc<Self>, failure: &Failure<Self>) -> Option<Draws<Self>> {
        samples::candidates::<P, Self>(&failure.case, FRESH_CASES)
    }

    fn choices(&self, sample: &Self::Case) -> Vec<Choice> {
        samples::choices::<P>(sample)
    }

    fn redraw(
        &self,
        first: &Self::Case,
        edited: &[Choice],
        _: Cancelled<'_>,
    ) -> Option<(Self::Case, Vec<Choice>)> {
        samples::redraw::<P>(first, edited)
    }

    fn time_for_choices(&self, sample: &Self::Case, whole: Duration) -> Duration {
        samples::time_for_choices::<P>(sample, whole)
    }

    fn text(&self, sample: &Self::Case) -> Option<String> {
        Some(sample.case.to_string())
    }
}

impl<P: Puzzle> Oracle<P> {
    /// The oracle for these engines.
    pub fn new(engines: Vec<Engine<P>>) -> Self {
        Self { engines }
    }

    /// Puts a case through every engine and audit, on the calling thread. Returns `Ok(true)` if the answers were
    /// compared and agreed, and `Ok(false)` if budgets ran out and left nothing to compare.
    pub fn judge(&self, sample: &Sample<P::Case>) -> Result<bool, Fault> {
        Ok(matches!(self.examine(sample, Purpose::Replay)?, PassKind::Agreed(_)))
    }

    /// Takes a case through every step of an [`Examination`].
    pub(crate) fn examine(
        &self,
        sample: &Sample<P::Case>,
        purpose: Purpose<'_>,
    ) -> Result<PassKind, Fault> {
        let mut examination = Examination::<P>::of(sample);
        examination.ask_naive()?;
        match purpose.sought() {
            Some(fault) => self.ask_suspects(&mut examination, fault)?,
            None => {
                for engine in &self.engines {
                    let reply = match purpose {
                        Purpose::Replay => examination.ask_however_slow(engine)?,
                        _ => examination.ask(engine)?,
                    };
                    examination.compare(reply)?;
                }
            }
        }
        examination.certify()?;
        examination.conclude()
    }

    /// Runs only the engines that `fault` suspects, as is enough for a rerun or a shrink. If the answer is not
    /// known, up to `JUDGES` other engines are run first, to give the suspects something to be compared with.
    fn ask_suspects(
        &self,
        examination: &mut Examination<'_, P>,
        fault: &Fault,
    ) -> Result<(), Fault> {
        let (suspects, others): (Vec<&Engine<P>>, Vec<&Engine<P>>) =
            self.engines.iter().partition(|engine| fault.suspects(engine.part()));
        let judges = if examination.is_known() { 0 } else { JUDGES };
        for judge in others.into_iter().take(judges) {
            // A fault of one of these other engines is ignored, since it may share the suspect's code and its bug.
            _ = examination.ask(judge).and_then(|reply| examination.compare(reply));
        }
        for suspect in suspects {
            let reply = examination.ask_however_slow(suspect)?;
            examination.compare_as_suspect(reply)?;
        }
        Ok(())
    }
}
