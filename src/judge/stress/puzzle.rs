//! An outside solver on a puzzle's own cases and answers.

use std::sync::Arc;
use std::time::Duration;

use super::solver::{Judged, Solver};
use super::verdict::Verdict;
use crate::bench::runner::{Attempt, Failure, Pass, Source};
use crate::bench::samples::{Test, Tester};
use crate::bench::{Fault, FaultKind};
use crate::judge::as_fault;
use crate::judge::contest::{confirm, fixed_cases, generated, in_doubt, likely_answer};
use crate::puzzle::contest::Contest;
use crate::puzzle::{Sample, Scale};

/// A fixed case of this many cells waits for the last stage, so that a solver that is both wrong and
/// slow is told that it is wrong.
const LARGE_SIZE: usize = 400;

/// A solver, and the largest case that it is given.
pub(crate) struct Entrant {
    pub solver: Arc<Solver>,
    pub most_cells: usize,
}

impl Entrant {
    /// The run, if it is accepted. `None` if the case is not for this solver, or it was cancelled.
    pub(super) fn run<P: Contest>(
        &self,
        sample: &Sample<P::Case>,
        attempt: Attempt<'_>,
    ) -> Result<Option<Judged>, Failure> {
        if !P::admits(&sample.case) || P::size(&sample.case) > self.most_cells {
            return Ok(None);
        }
        let expected = likely_answer::<P>(sample).map_err(as_fault)?;
        let expected = expected.as_deref().map(str::as_bytes);
        self.solver.test(P::stdin(&sample.case).as_bytes(), expected, attempt)
    }
}

impl<P: Contest> Test<P> for Entrant {
    fn test(&self, sample: &Sample<P::Case>, attempt: Attempt<'_>) -> Result<Pass, Failure> {
        let accepted = self.run::<P>(sample, attempt)?;
        Ok(accepted.map_or(Pass::Skipped, |judged| judged.pass(sample.label)))
    }

    fn confirm(&self, sample: &Sample<P::Case>, failure: &Failure) -> Result<(), Fault> {
        match Judged::of(failure) {
            Some(Judged { verdict: Verdict::WrongAnswer, expected: Some(answer), .. }) => {
                confirm::<P>(sample, &String::from_utf8_lossy(answer)).map_err(as_fault)
            }
            Some(_) => Ok(()),
            None if failure.fault.kind == FaultKind::Wrong => Err(failure.fault.clone()),
            None => Err(as_fault(in_doubt::<P>(&failure.fault, sample))),
        }
    }

    fn fresh_cases(&self, failure: &Failure) -> [u64; 2] {
        match Judged::of(failure).map(|judged| judged.verdict) {
            // What is too slow or too large on a full-size case will not be on a small one.
            Some(Verdict::TimeLimit | Verdict::MemoryLimit) => [0, 0],
            // About half a second's worth in C++.
            _ => [200, 20],
        }
    }
}

/// Earlier findings, then the examples, the edge cases and generated cases, from small to large.
pub(crate) fn stages<P: Contest>(
    tester: &Tester<P>,
    mut earlier: Vec<Sample<P::Case>>,
    seed: u64,
    time: Duration,
) -> Vec<Source> {
    let mut fixed = fixed_cases::<P>();
    fixed.sort_by_key(|sample| P::size(&sample.case));
    earlier.sort_by_key(|sample| P::size(&sample.case));
    let (small, large) = fixed.into_iter().partition(|sample| P::size(&sample.case) < LARGE_SIZE);
    let drawn = |scale: Scale, share: f64| {
        let draw = move |index: u64| generated::<P>(seed, index, scale);
        tester.generated(scale.name(), time.mul_f64(share), draw)
    };
    vec![
        tester.chosen("regressions", earlier),
        tester.chosen("examples", small),
        drawn(Scale::Small, 0.45),
        drawn(Scale::Medium, 0.25),
        tester.chosen("examples", large),
        drawn(Scale::Large, 0.3),
    ]
}
