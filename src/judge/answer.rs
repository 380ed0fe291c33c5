//! The answers that other people's programs are held to.

use std::fmt::Display;
use std::sync::Arc;

use anyhow::{Error, Result, anyhow, ensure};

use crate::bench::fault::watched;
use crate::bench::runner::{Breakdown, Runner};
use crate::bench::{Fault, Oracle, Outcome};
use crate::puzzle::contest::Contest;
use crate::puzzle::{Sample, is_unfinished, watch};

/// The sample's own answer, or the naive solver's, or the first engine's. `None` is past their
/// budgets. It will do to pass a solver that agrees; to fail one, [`confirm`] it.
pub(super) fn likely<P: Contest>(sample: &Sample<P::Case>) -> Result<Option<String>> {
    let (case, doubt) = (&sample.case, |fault| in_doubt(fault, &sample.case));
    if sample.expected.is_some() {
        return Ok(sample.expected.clone());
    }
    if let Some(answer) = watched("naive", || P::naive(case)).map_err(doubt)? {
        return Ok(Some(answer.to_string()));
    }
    let Some(engine) = P::engines().into_iter().next() else { return Ok(None) };
    let answer = watched(engine.name(), || engine.solve(case)).map_err(doubt)?;
    Ok(answer.filter(|answer| !is_unfinished::<P>(answer)).map(|answer| answer.to_string()))
}

/// Whether [`likely`] has an answer.
pub(crate) fn exists<P: Contest>(runner: Runner<'_>, sample: &Sample<P::Case>) -> Result<bool> {
    Ok(under_watch::<P, _>(runner, sample, likely::<P>)?.is_some())
}

/// Does our own work on one case so that it cannot hang. A request to stop waits for it.
pub(super) fn under_watch<P: Contest, R: Send + 'static>(
    runner: Runner<'_>,
    sample: &Sample<P::Case>,
    work: impl FnOnce(&Sample<P::Case>) -> Result<R> + Send + 'static,
) -> Result<R> {
    let sample = Arc::new(sample.clone());
    let work = move || watch::about(sample.clone(), || work(&sample));
    runner.finish("the judge", work).map_err(broken)?
}

/// Fails unless a source apart from the fast solver gives this answer, and every engine agrees.
pub(super) fn confirm<P: Contest>(sample: &Sample<P::Case>, answer: &str) -> Result<()> {
    let (case, doubt) = (&sample.case, |fault| in_doubt(fault, &sample.case));
    let witness = || sample.expected.clone().map_or_else(|| P::witness(case), Ok);
    let known = watched("the witness", witness).map_err(doubt)?.map_err(|why| {
        anyhow!("only the fast solver gives the answer {answer}; no proof confirms it ({why:#}), on\n{case}")
    })?;
    let known_sample = Sample::new("confirmed", case.clone()).expecting(&known);
    let outcome = Oracle::<P>::default().routine().judge(&known_sample).map_err(doubt)?;
    ensure!(outcome != Outcome::OverBudget, "no engine can confirm the answer {answer} to\n{case}");
    ensure!(known == answer, "the answer was {answer}, and is now {known}, on\n{case}");
    Ok(())
}

/// The error for a hang or a panic in our own code.
pub(super) fn broken(Breakdown { fault, subject }: Breakdown) -> Error {
    match subject {
        Some(subject) => in_doubt(fault, subject.case()),
        None => anyhow!("gridproof itself has failed; {fault}"),
    }
}

fn in_doubt(fault: Fault, case: &dyn Display) -> Error {
    anyhow!("the expected answer is in doubt; {fault}, on\n{case}")
}
