//! A guess: a shorter input on which the solution also fails, but which neither the generator nor a validator vouches
//! for, so that it may break the problem's constraints.
//!
//! An edit of an input's text keeps what the generator's inputs were seen to have in common. It cannot keep a
//! rule that does not show, such as that a number is prime. So a guess only helps a reader: it is reported after
//! the valid input, and is saved under a name that no later run reads.

use std::path::PathBuf;
use std::sync::Arc;

use super::case::Case;
use super::input::{Input, InputOrigin};
use super::problem::Problem;
use crate::engine::{CaseFile, Failure, Finding, Runner};
use crate::judge::solver::Judged;
use crate::shape;

/// The prefix of the file names of saved guesses.
pub(super) const PREFIX: &str = "guess";
/// A guess may be invalid, so it is reported only if the valid failing input is at least this many times as long.
const LEAST_GAIN: usize = 2;

/// A shorter input that the solution also fails on, but that may break the problem's constraints.
pub(crate) struct Guess {
    pub judged: Arc<Judged>,
    pub words: usize,
    /// `None` if findings are not saved, or this one could not be.
    pub file: Option<PathBuf>,
}

/// Shrinks the failure `valid` further by editing its text, and saves and returns the result as a guess. `None` if
/// there is a validator, if the input is a sample, if the failure does not repeat, if shrinking is off, or if the
/// gain is less than `LEAST_GAIN`.
pub(super) fn guess(
    runner: &Runner<'_>,
    problem: &Arc<Problem>,
    finding: &Finding,
    valid: &Failure<Problem>,
) -> Option<Guess> {
    let is_sample = matches!(valid.case.input.origin, InputOrigin::Sample(_));
    if problem.validator.is_some() || is_sample || finding.repeats != Some(true) {
        return None;
    }
    let start =
        Input { bytes: valid.case.input.bytes.clone(), origin: InputOrigin::Edited { place: 0 } };
    let (fault, evidence) = (valid.fault.clone(), Arc::clone(&valid.evidence));
    let start = Arc::new(Failure { case: Arc::new(Case::new(start)), fault, evidence });
    let unsaved = Runner { store: None, ..runner.clone() };
    let (_, shrunk) = unsaved.shrink(runner.shrinker?, problem, finding.clone(), start);
    let (judged, input) = shrunk.as_deref().map(|it| (Arc::clone(&it.evidence), &it.case.input))?;

    let [guessed, given] = [input, &valid.case.input].map(|input| shape::length(&input.bytes));
    (guessed < given && LEAST_GAIN * guessed <= given).then(|| {
        let record = CaseFile::new(PREFIX, input.bytes.clone(), input.words());
        let saved = runner.store.as_ref().and_then(|store| store.save(&record).ok());
        Guess { judged, words: input.words(), file: saved.map(|saved| saved.path) }
    })
}
