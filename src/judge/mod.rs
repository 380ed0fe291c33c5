//! Other people's programs: building, running and judging them, and test sets for other judges.

pub(crate) mod export;
#[cfg(target_os = "linux")]
pub(crate) mod stress;

use crate::bench::{Oracle, Outcome, draw};
use crate::puzzle::contest::Contest;
use crate::puzzle::{Sample, Scale};

/// The right answer: the sample's own, or the naive solver's, or the first engine's. `None` is past
/// their budgets.
pub(crate) fn answer<P: Contest>(sample: &Sample<P::Case>) -> Option<String> {
    let solved = || P::naive(&sample.case).or_else(|| P::engines().first()?.solve(&sample.case));
    sample.expected.clone().or_else(|| Some(solved()?.to_string()))
}

/// Fails unless every engine and checker stands behind this answer.
fn confirm<P: Contest>(case: &P::Case, answer: &str) -> anyhow::Result<()> {
    match Oracle::<P>::default().judge(&Sample::new("confirmed", case.clone()).expecting(answer)) {
        Ok(Outcome::Agreed { .. }) => Ok(()),
        Ok(_) => anyhow::bail!("no engine can confirm the answer {answer} to\n{case}"),
        Err(fault) => anyhow::bail!("the expected answer is in doubt; {fault}, on\n{case}"),
    }
}

/// The case at `index` in a run, unless the contest would not set it.
fn generated<P: Contest>(seed: u64, index: u64, scale: Scale) -> Option<Sample<P::Case>> {
    P::admit(draw::<P>(seed, index, scale)).filter(|sample| P::is_fair(&sample.case))
}

/// The documented examples, under one label, and the edge cases.
fn fixed_cases<P: Contest>() -> Vec<Sample<P::Case>> {
    let examples = P::examples().into_iter().map(|sample| Sample { label: "example", ..sample });
    examples.chain(P::edge_cases()).collect()
}
