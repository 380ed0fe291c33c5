//! A puzzle's own cases and answers, for a stress test.

use std::marker::PhantomData;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Error, Result};

use super::search::{Cases, SHRINK_TIME, Stress};
use super::solver::{Judged, Test};
use super::verdict::Verdict;
use crate::bench::draw::GENERATOR;
use crate::bench::fault::watched;
use crate::bench::runner::Cancelled;
use crate::bench::shrink::Shrinker;
use crate::bench::store::Slot;
use crate::bench::{Fault, saved};
use crate::judge::answer;
use crate::judge::cases::{fixed_cases, generated};
use crate::puzzle::contest::Contest;
use crate::puzzle::{Sample, Scale, watch};

/// A fixed case of this many cells waits for the last stage, so that a solver that is both wrong and
/// slow is told that it is wrong.
const LARGE_SIZE: usize = 400;
/// The fresh small and medium cases that a shrink tries: about half a second's worth in C++.
const FRESH_CASES: [u64; 2] = [200, 20];

/// The cases of a puzzle, up to a size.
pub(crate) struct Puzzles<P> {
    most_cells: usize,
    puzzle: PhantomData<fn() -> P>,
}

pub(super) type Found<C> = Result<Option<Judged<Sample<C>>>>;

impl<P: Contest> Puzzles<P> {
    pub fn up_to(most_cells: usize) -> Self {
        Self { most_cells, puzzle: PhantomData }
    }

    /// Runs the items' cases until one fails. `passed` is given each that does not.
    pub(super) fn first_failure<T: 'static>(
        &self,
        stress: &mut Stress<'_>,
        items: impl Iterator<Item = T> + Send + 'static,
        sample: impl Fn(T) -> Option<Sample<P::Case>> + Send + Sync + 'static,
        passed: impl FnMut(Judged<Sample<P::Case>>),
    ) -> Found<P::Case> {
        let most_cells = self.most_cells;
        let test = move |item: T, _: Cancelled<'_>| {
            let sample = watched(GENERATOR, || sample(item))?;
            let sample = sample.filter(|sample| P::size(&sample.case) <= most_cells);
            sample.map(test_of::<P>).transpose()
        };
        stress.first_failure(items, test, passed)
    }
}

fn test_of<P: Contest>(sample: Sample<P::Case>) -> Result<Test<Sample<P::Case>>> {
    let expected = watch::about(Arc::new(sample.clone()), || answer::likely::<P>(&sample))?;
    let (input, expected) = (P::stdin(&sample.case).into(), expected.map(String::into_bytes));
    Ok(Test { shape: sample.label, case: sample, input, expected })
}

impl<P: Contest> Cases for Puzzles<P> {
    type Case = Sample<P::Case>;

    /// The examples, the edge cases and generated cases, from small to large.
    fn hunt(
        &self,
        stress: &mut Stress<'_>,
        first: Vec<Self::Case>,
        time: Duration,
    ) -> Found<P::Case> {
        let (large, small) =
            fixed_cases::<P>().into_iter().partition(|sample| P::size(&sample.case) >= LARGE_SIZE);
        let stages = [
            (first, None),
            (small, Some((Scale::Small, 0.45))),
            (Vec::new(), Some((Scale::Medium, 0.25))),
            (large, Some((Scale::Large, 0.3))),
        ];
        for (mut fixed, drawn) in stages {
            fixed.sort_by_key(|sample: &Self::Case| P::size(&sample.case));
            let mut failure = self.try_each(stress, fixed)?;
            if let (None, Some((scale, share))) = (&failure, drawn) {
                let (started, seed) = (Instant::now(), stress.seed);
                let indices = (0..).take_while(move |_| started.elapsed() < time.mul_f64(share));
                let draw = move |index: u64| generated::<P>(seed, index, scale);
                failure = self.first_failure(stress, indices, draw, drop)?;
            }
            if failure.is_some() {
                return Ok(failure);
            }
        }
        Ok(None)
    }

    fn try_each(&self, stress: &mut Stress<'_>, cases: Vec<Self::Case>) -> Found<P::Case> {
        self.first_failure(stress, cases.into_iter(), Some, drop)
    }

    fn shrink(
        &self,
        stress: &Stress<'_>,
        failure: &Judged<Self::Case>,
    ) -> (Option<Judged<Self::Case>>, Option<Fault>) {
        let (solver, verdict) = (Arc::clone(&stress.solver), failure.verdict);
        let shrinker = Shrinker::<P, Option<Judged<Self::Case>>> {
            runner: stress.runner,
            test: Arc::new(move |case, is_cancelled| {
                let test = test_of::<P>(P::admit(Sample::new("shrunk", case.clone()))?).ok()?;
                solver.reproduce(verdict, test, is_cancelled).map(Some)
            }),
            deadline: Instant::now() + SHRINK_TIME,
            fresh: match verdict {
                // What is too slow or too large on a full-size case will not be on a small one.
                Verdict::TimeLimit | Verdict::MemoryLimit => [0; 2],
                _ => FRESH_CASES,
            },
        };
        let mut best = (failure.test.case.case.clone(), None);
        let mishap = shrinker.run(&mut best).err();
        (best.1, mishap)
    }

    fn confirm(&self, stress: &Stress<'_>, wrong: &Test<Self::Case>) -> Result<()> {
        let expected = String::from_utf8(wrong.expected.clone().unwrap_or_default())?;
        let confirm = move |sample: &Self::Case| answer::confirm::<P>(sample, &expected);
        answer::under_watch::<P, _>(stress.runner, &wrong.case, confirm)
    }

    fn save(&self, judged: &Judged<Self::Case>, slot: &mut Slot<'_>) -> Result<PathBuf> {
        let why = match judged.verdict {
            Verdict::Accepted => "the slowest case for an outside solver".to_owned(),
            verdict => format!("{verdict} from an outside solver"),
        };
        let text = saved::write(&judged.test.case, &why);
        saved::check_reads_back::<P>(&text, &judged.test.case).map_err(Error::msg)?;
        Ok(slot.save(&text)?)
    }
}
