//! A built-in puzzle's cases that keep to its contest's constraints, and the expected answers by which a user's
//! solution is judged on them.

use anyhow::{Error, Result, anyhow, ensure};

use crate::engine::{BlamedPart, Fault, PassKind, Purpose, watched};
use crate::puzzle::contest::Contest;
use crate::puzzle::oracle::Oracle;
use crate::puzzle::samples::draw;
use crate::puzzle::{EngineContext, Sample, Scale, TuningOverrides, is_unfinished};

/// Generates case number `index` of the run with this `seed`. `None` if the case breaks the contest's constraints, or
/// if an ordinary right solution would not have time for it.
pub(super) fn generated<P: Contest>(
    seed: u64,
    index: u64,
    scale: Scale,
) -> Option<Sample<P::Case>> {
    // The overrides tune gridproof's own solvers, and mean nothing to a user's solution.
    let sample = Sample { overrides: TuningOverrides::default(), ..draw::<P>(seed, index, scale) };
    (P::admits(&sample.case) && P::is_fair(&sample.case)).then_some(sample)
}

/// Returns the puzzle's documented examples, all labelled `example`, followed by its edge cases.
pub(super) fn fixed_cases<P: Contest>() -> Vec<Sample<P::Case>> {
    let examples = P::examples().into_iter().map(|sample| Sample { label: "example", ..sample });
    examples.chain(P::edge_cases()).collect()
}

/// Returns the sample's own expected answer, or else the naive solver's, or else the first engine's. `None` if the
/// case is beyond the budgets of both solvers. This is enough to pass a solution that agrees with it. Before failing
/// one that does not, [`confirm`] the answer.
pub(super) fn likely_answer<P: Contest>(sample: &Sample<P::Case>) -> Result<Option<String>> {
    let (case, doubt) = (&sample.case, |fault| in_doubt::<P>(&fault, sample));
    if sample.expected.is_some() {
        return Ok(sample.expected.clone());
    }
    if let Some(answer) = watched(BlamedPart::Naive, || P::naive(case)).map_err(doubt)? {
        return Ok(Some(answer.to_string()));
    }
    let Some(engine) = P::engines().into_iter().next() else { return Ok(None) };
    let context = EngineContext { overrides: &TuningOverrides::default(), at_most: None };
    let answer = watched(engine.part(), || (engine.run)(case, context).unwrap_or_default())
        .map_err(doubt)?;
    Ok(answer.filter(|answer| !is_unfinished::<P>(answer)).map(|answer| answer.to_string()))
}

/// Checks `answer` before a solution is blamed for differing from it. Fails unless the sample's own answer, or else
/// `P::witness` (an answer from a source such as a checked certificate), is the same, and every engine agrees. Neither
/// of those two sources rests on the fast solver.
pub(super) fn confirm<P: Contest>(sample: &Sample<P::Case>, answer: &str) -> Result<()> {
    let (case, doubt) = (&sample.case, |fault| in_doubt::<P>(&fault, sample));
    let witness = || sample.expected.clone().map_or_else(|| P::witness(case), Ok);
    let known = watched(BlamedPart::Support("the witness"), witness).map_err(doubt)?.map_err(|why| {
        anyhow!("only the fast solver gives the answer {answer}; no proof confirms it ({why:#}), on\n{case}")
    })?;
    let known_sample = Sample::new("confirmed", case.clone()).expecting(&known);
    let pass = Oracle::<P>::default().examine(&known_sample, Purpose::Hunt).map_err(doubt)?;
    ensure!(
        matches!(pass, PassKind::Agreed(_)),
        "no engine can confirm the answer {answer} to\n{case}"
    );
    ensure!(known == answer, "the answer was {answer}, and is now {known}, on\n{case}");
    Ok(())
}

/// Returns the error for a fault in gridproof's own solvers on `sample`, which puts the expected answer in doubt.
fn in_doubt<P: Contest>(fault: &Fault, sample: &Sample<P::Case>) -> Error {
    anyhow!("the expected answer is in doubt; {fault}, on\n{}", sample.case)
}
