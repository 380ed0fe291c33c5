//! Makes a failing case small enough to read.

use std::sync::Arc;
use std::time::Instant;

use super::draw::{GENERATOR, draw};
use super::fault::{Fault, watched};
use super::runner::{Cancelled, Ending, Runner};
use crate::puzzle::{Puzzle, Scale};

/// Gives the failure of a case, if it still has the one that is being followed.
pub(crate) type Retest<C, F> = Arc<dyn Fn(&C, Cancelled<'_>) -> Option<F> + Send + Sync>;

/// A search for a smaller case that still fails.
pub(crate) struct Shrinker<'a, P: Puzzle, F> {
    pub runner: Runner<'a>,
    pub test: Retest<P::Case, F>,
    /// After this, the smallest case so far is the result.
    pub deadline: Instant,
    /// How many fresh cases to try at the small scale, and at the medium one.
    pub fresh: [u64; 2],
}

impl<P: Puzzle, F: Send + 'static> Shrinker<'_, P, F> {
    /// Steps down through simpler cases. That can stall where every step changes too much, so it
    /// then looks among fresh cases that are smaller still, and steps down from those.
    ///
    /// A panic or a hang on the way is the error, and `best` is still the smallest so far.
    pub fn run(&self, best: &mut (P::Case, F)) -> Result<(), Fault> {
        self.descend(best)?;
        for (scale, count) in [Scale::Small, Scale::Medium].into_iter().zip(self.fresh) {
            if P::SCALES.contains(&scale)
                && let Some(smaller) = self.first_failure(self.smaller(&best.0, scale, count)?)?
            {
                *best = smaller;
                self.descend(best)?;
            }
        }
        Ok(())
    }

    fn descend(&self, best: &mut (P::Case, F)) -> Result<(), Fault> {
        while Instant::now() < self.deadline {
            let case = best.0.clone();
            let simpler = self.runner.call("shrinker", move || P::shrink(&case));
            let simpler = simpler.map_err(|breakdown| breakdown.fault)?.unwrap_or_default();
            match self.first_failure(simpler)? {
                Some(failure) => *best = failure,
                None => break,
            }
        }
        Ok(())
    }

    /// Those of `count` fresh cases that are smaller than this one, smallest first.
    fn smaller(&self, than: &P::Case, scale: Scale, count: u64) -> Result<Vec<P::Case>, Fault> {
        let (deadline, than, mut cases) = (self.deadline, than.clone(), Vec::new());
        let draw_smaller = move |index: u64| {
            let case = draw::<P>(0, index, scale).case;
            (P::size(&case) < P::size(&than)).then(|| (P::size(&case), index, case))
        };
        let ending = self.runner.run(
            (0..count).take_while(move |_| Instant::now() < deadline),
            move |index, _| watched(GENERATOR, || draw_smaller(index)),
            |_, smaller| cases.extend(smaller),
        );
        failure_of(ending)?.map_or(Ok(()), Err)?;
        cases.sort_by_key(|&(size, index, _)| (size, index));
        Ok(cases.into_iter().map(|(.., case)| case).collect())
    }

    /// The first of the cases that fails, with its failure.
    pub fn first_failure(&self, cases: Vec<P::Case>) -> Result<Option<(P::Case, F)>, Fault> {
        let (deadline, test) = (self.deadline, Arc::clone(&self.test));
        let is_late = move || Instant::now() >= deadline;
        failure_of(self.runner.run(
            cases.into_iter().take_while(move |_| !is_late()),
            move |case, is_cancelled| match test(&case, &|| is_cancelled() || is_late()) {
                Some(failure) => Err((case, failure)),
                None => Ok(()),
            },
            |_, ()| (),
        ))
    }
}

fn failure_of<F>(ending: Ending<F>) -> Result<Option<F>, Fault> {
    match ending {
        Ending::Exhausted | Ending::Stopped => Ok(None),
        Ending::Failed(failure) => Ok(Some(failure)),
        Ending::Broken(breakdown) => Err(breakdown.fault),
    }
}
