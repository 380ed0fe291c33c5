//! A user's own problem: cases from their generator, and answers from their naive program.

mod generator;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

pub(crate) use self::generator::{Generator, Input};
use super::helper::{Helper, on_input};
use super::search::{Cases, SHRINK_TIME, Stress};
use super::solver::{Judged, Solver, Test};
use super::verdict::{Verdict, words};
use crate::bench::Fault;
use crate::bench::runner::{Cancelled, Ending};
use crate::bench::simplify::simplify;
use crate::bench::store::{Slot, fingerprint};
use crate::lock::lock;

/// Shrinking by seeds ends after this many with no gain. A generator that picks a size of up to 1,000
/// has by then offered each of the three smallest, most likely twice.
const FRUITLESS_SEEDS: u64 = 2_000;

#[derive(Clone)]
pub(crate) struct Custom {
    naive: Helper,
    generator: Option<Generator>,
    variety: Arc<Mutex<Variety>>,
}

/// What shows whether a pass was earned.
#[derive(Default)]
pub(crate) struct Variety {
    pub generated: usize,
    /// How many of those had an answer with a word in it.
    pub answered: usize,
    /// The fingerprints of the generated inputs, and of their answers.
    pub inputs: HashSet<String>,
    pub answers: HashSet<String>,
}

type Found = Option<Judged<Input>>;

/// Inputs are ordered by their words, then by their bytes.
pub(crate) fn size(input: &[u8]) -> (usize, usize) {
    (words(input).count(), input.len())
}

impl Custom {
    pub fn new(naive: Helper, generator: Option<Generator>) -> Self {
        Self { naive, generator, variety: Arc::default() }
    }

    pub fn variety(&self) -> Variety {
        std::mem::take(&mut lock(&self.variety))
    }

    fn test_of(&self, input: Input, is_cancelled: Cancelled<'_>) -> Result<Option<Test<Input>>> {
        let run = self.naive.run(&[], &input.bytes, is_cancelled);
        let again = input.seed.map(|seed| format!("\nThe generator gave it for the seed {seed}."));
        let run = run.map_err(|error| {
            anyhow!("{}{}", on_input(&error, &input.bytes), again.unwrap_or_default())
        })?;
        let shape = if input.is_from_file() { "saved" } else { "generated" };
        Ok(run.map(|run| Test {
            shape,
            input: input.bytes.clone(),
            expected: Some(run.stdout),
            case: input,
        }))
    }

    /// The result on a smaller input, if it has the verdict. One that a helper fails on is passed over.
    fn reproduce(
        &self,
        solver: &Solver,
        verdict: Verdict,
        input: Input,
        is_over: Cancelled<'_>,
    ) -> Found {
        solver.reproduce(verdict, self.test_of(input, is_over).ok()??, is_over)
    }

    /// `None` if the generator's choices are not known, or do not decide its output.
    fn by_choices(
        &self,
        stress: &Stress<'_>,
        failure: &Judged<Input>,
        deadline: Instant,
    ) -> Option<(Found, Option<Fault>)> {
        let (generator, first) = (self.generator.clone()?, failure.test.case.clone());
        let choices = first.choices().filter(|choices| !choices.is_empty())?;
        generator
            .replay(&first, &choices, stress.runner.stop)
            .filter(|again| again.bytes == first.bytes)?;
        let (custom, solver, verdict) = (self.clone(), Arc::clone(&stress.solver), failure.verdict);
        let passed: Mutex<HashSet<String>> = Mutex::default();
        Some(simplify(stress.runner, deadline, choices, move |edited, is_simpler, is_over| {
            let input = generator.replay(&first, edited, is_over)?;
            let (made, print) =
                (input.choices().filter(|made| is_simpler(made))?, fingerprint(&input.bytes));
            if lock(&passed).contains(&print) {
                return None;
            }
            let judged = custom.reproduce(&solver, verdict, input, is_over);
            lock(&passed).extend(judged.is_none().then_some(print));
            Some((made, judged?))
        }))
    }

    /// Draws further seeds, and tries only the inputs that are smaller than the best.
    fn by_seeds(&self, stress: &Stress<'_>, failure: &Judged<Input>, deadline: Instant) -> Found {
        let (verdict, mut best) = (failure.verdict, None);
        let (mut seed, mut smallest) =
            (failure.test.case.seed.unwrap_or(stress.seed), size(&failure.test.input));
        loop {
            let (custom, solver) = (self.clone(), Arc::clone(&stress.solver));
            let generator = self.generator.clone()?;
            let test = move |seed: u64, is_cancelled: Cancelled<'_>| {
                let is_over = || is_cancelled() || Instant::now() >= deadline;
                let input = generator.draw(seed, &is_over).ok().flatten();
                let input = input.filter(|input| size(&input.bytes) < smallest);
                let judged =
                    input.and_then(|input| custom.reproduce(&solver, verdict, input, &is_over));
                judged.map_or(Ok(()), |judged| Err((seed, Box::new(judged))))
            };
            let seeds = (1..=FRUITLESS_SEEDS).map(move |step| seed.wrapping_add(step));
            let seeds = seeds.take_while(move |_| Instant::now() < deadline);
            let Ending::Failed((lucky, judged)) = stress.runner.run(seeds, test, |_, ()| ()) else {
                return best;
            };
            (seed, smallest, best) = (lucky, size(&judged.test.input), Some(*judged));
        }
    }
}

impl Cases for Custom {
    type Case = Input;

    fn hunt(&self, stress: &mut Stress<'_>, first: Vec<Input>, time: Duration) -> Result<Found> {
        let failure = self.try_each(stress, first)?;
        let (None, Some(generator)) = (&failure, self.generator.clone()) else {
            return Ok(failure);
        };
        let (custom, seed, started) = (self.clone(), stress.seed, Instant::now());
        let test = move |index: u64, is_cancelled: Cancelled<'_>| {
            let input = generator.draw(seed.wrapping_add(index), is_cancelled)?;
            input.map_or(Ok(None), |input| custom.test_of(input, is_cancelled))
        };
        let indices = (0..).take_while(move |&index| index == 0 || started.elapsed() < time);
        stress.first_failure(indices, test, |Judged { test, .. }| {
            let mut variety = lock(&self.variety);
            variety.generated += 1;
            variety.answered +=
                usize::from(test.expected.iter().any(|it| words(it).next().is_some()));
            variety.inputs.insert(fingerprint(&test.input));
            variety.answers.extend(test.expected.as_deref().map(fingerprint));
        })
    }

    fn try_each(&self, stress: &mut Stress<'_>, cases: Vec<Input>) -> Result<Found> {
        let custom = self.clone();
        let test =
            move |input: Input, is_cancelled: Cancelled<'_>| custom.test_of(input, is_cancelled);
        stress.first_failure(cases.into_iter(), test, drop)
    }

    fn shrink(&self, stress: &Stress<'_>, failure: &Judged<Input>) -> (Found, Option<Fault>) {
        if failure.test.case.is_from_file() {
            // It was shrunk when it was saved.
            return (None, None);
        }
        let deadline = Instant::now() + SHRINK_TIME;
        self.by_choices(stress, failure, deadline)
            .unwrap_or_else(|| (self.by_seeds(stress, failure, deadline), None))
    }

    /// The checker must accept the naive program's answer. With no checker, that must repeat.
    fn confirm(
        &self,
        stress: &Stress<'_>,
        Test { input, expected, .. }: &Test<Input>,
    ) -> Result<()> {
        let (naive, answer) = (&self.naive, expected.as_deref().unwrap_or_default());
        let doubt = match &stress.solver.checker {
            Some(checker) => checker.objection([input, answer, answer], &|| false)?.map(|objection| {
                anyhow!("{checker} rejects the answer of {naive} too, so one of them has failed\n{objection}")
            }),
            None => naive
                .run(&[], input, &|| false)?
                .filter(|again| words(&again.stdout).ne(words(answer)))
                .map(|_| anyhow!("{naive} failed: it gives another answer when it is rerun")),
        };
        doubt.map_or(Ok(()), |doubt| Err(on_input(&doubt, input)))
    }

    /// The file is the input and no more, so that any program can be fed it.
    fn save(&self, judged: &Judged<Input>, slot: &mut Slot<'_>) -> Result<PathBuf> {
        Ok(slot.save(&judged.test.input)?)
    }
}
