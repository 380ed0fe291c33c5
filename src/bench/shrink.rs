//! Makes a failing case small enough to read.

use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::{Fault, Oracle, draw};
use crate::puzzle::{Puzzle, Sample, Scale};

/// How long a shrink may take when the engines run in this process.
const PATIENCE: Duration = Duration::from_secs(5);

/// A search for a smaller case that still fails. `test` gives the failure, if there is one.
pub(crate) struct Shrinker<'a, P: Puzzle, F> {
    pub test: &'a (dyn Fn(&P::Case) -> Option<F> + Sync),
    /// Asked before each test. Once it is true, the smallest case so far is the result.
    pub stop: &'a (dyn Fn() -> bool + Sync),
    /// How many fresh cases to try at each scale below the largest.
    pub fresh: &'a dyn Fn(Scale) -> u64,
}

impl<P: Puzzle, F: Send> Shrinker<'_, P, F> {
    /// Steps down through simpler cases. That can stall where every step changes too much, so it
    /// then looks among fresh cases that are smaller still, and steps down from those.
    pub fn run(&self, seed: u64, mut best: (P::Case, F)) -> (P::Case, F) {
        best = self.descend(best);
        for &scale in P::SCALES.iter().filter(|&&scale| scale != Scale::Large) {
            let draws = (0..(self.fresh)(scale)).take_while(|_| !(self.stop)());
            let mut fresh: Vec<P::Case> =
                draws.map(|index| draw::<P>(seed, index, scale).case).collect();
            fresh.retain(|case| P::size(case) < P::size(&best.0));
            fresh.sort_by_key(P::size);
            if let Some(smaller) = self.first_failure(&fresh) {
                best = self.descend(smaller);
            }
        }
        best
    }

    fn descend(&self, mut best: (P::Case, F)) -> (P::Case, F) {
        while !(self.stop)()
            && let Some(simpler) = self.first_failure(&P::shrink(&best.0))
        {
            best = simpler;
        }
        best
    }

    fn first_failure(&self, cases: &[P::Case]) -> Option<(P::Case, F)> {
        let (test, stop) = (self.test, self.stop);
        cases.par_iter().by_exponential_blocks().find_map_first(|case| {
            let failure = if stop() { None } else { test(case) }?;
            Some((case.clone(), failure))
        })
    }
}

/// The smallest case found on which the same engine is at fault.
pub(crate) fn minimise<P: Puzzle>(
    oracle: &Oracle<P>,
    sample: Sample<P::Case>,
    fault: Fault,
) -> (Sample<P::Case>, Fault) {
    let (started, engine) = (Instant::now(), fault.engine);
    let test = |case: &P::Case| {
        oracle
            .judge(&Sample::new("shrunk", case.clone()))
            .err()
            .filter(|fault| fault.engine == engine)
    };
    let shrinker = Shrinker::<P, Fault> {
        test: &test,
        stop: &|| started.elapsed() > PATIENCE,
        fresh: &|scale| if scale == Scale::Small { 3_000 } else { 300 },
    };
    let (case, fault) = shrinker.run(0, (sample.case.clone(), fault));
    // A known answer belongs to the original case alone.
    (if case == sample.case { sample } else { Sample::new("shrunk", case) }, fault)
}
