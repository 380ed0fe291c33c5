//! A user's own problem: cases from their generator, and answers from their naive program.

mod generator;

use std::collections::HashSet;
use std::fmt;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use anyhow::{Result, anyhow};

pub(crate) use self::generator::Generator;
use self::generator::Input;
use super::helper::{Helper, on_input};
use super::solver::{Judged, Solver};
use super::verdict::{Verdict, words};
use crate::bench::Fault;
use crate::bench::runner::{
    AnyCase, Attempt, Cancelled, Draws, Failure, Pass, Purpose, Record, Source, TestCase, drawn,
    listed,
};
use crate::bench::store::fingerprint;
use crate::judge::as_fault;
use crate::lock::lock;
use crate::puzzle::choices::Choice;

/// Shrinking by seeds ends after this many with no gain. A generator that picks a size of up to 1,000
/// has by then offered each of the three smallest, most likely twice.
const FRUITLESS_SEEDS: u64 = 2_000;

pub(crate) struct Problem {
    pub solver: Arc<Solver>,
    pub naive: Helper,
    pub generator: Option<Generator>,
    pub variety: Mutex<Variety>,
}

/// What shows whether a pass was earned.
#[derive(Default)]
pub(crate) struct Variety {
    pub generated: usize,
    /// How many of those had an answer with a word in it.
    pub answered: usize,
    /// The fingerprints of the generated inputs that passed, and of their answers.
    pub inputs: HashSet<String>,
    pub answers: HashSet<String>,
}

impl Problem {
    /// These inputs, then the generator's for `time`.
    pub fn stages(self: &Arc<Self>, given: Vec<Vec<u8>>, seed: u64, time: Duration) -> Vec<Source> {
        let from_file = |bytes: Vec<u8>| self.case(Input { bytes, ..Input::default() });
        let given: Vec<AnyCase> = given.into_iter().map(from_file).collect();
        let problem = Arc::clone(self);
        let draw = move |index: u64, is_cancelled: Cancelled<'_>| {
            let input = problem.draw(seed.wrapping_add(index), is_cancelled).map_err(as_fault)?;
            Ok(input.map(|input| problem.case(input)))
        };
        let saved = Source::all("regressions", listed(given.into_iter()));
        vec![saved, Source::generated("generated", time, draw)]
    }

    fn draw(&self, seed: u64, is_cancelled: Cancelled<'_>) -> Result<Option<Input>> {
        self.generator.as_ref().map_or(Ok(None), |generator| generator.draw(seed, is_cancelled))
    }

    fn case(self: &Arc<Self>, input: Input) -> AnyCase {
        let (answer, choices) = Default::default();
        Arc::new(Case { problem: Arc::clone(self), input, answer, choices })
    }

    /// The checker must accept the naive program's answer. With no checker, that must repeat.
    fn confirm(&self, input: &[u8], answer: &[u8]) -> Result<()> {
        let naive = &self.naive;
        let doubt = match &self.solver.checker {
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
}

/// Inputs are ordered by their words, then by their bytes.
fn size(input: &Input) -> (usize, usize) {
    (words(&input.bytes).count(), input.bytes.len())
}

struct Case {
    problem: Arc<Problem>,
    input: Input,
    /// The naive program's, so that a rerun is of the solver alone.
    answer: OnceLock<Vec<u8>>,
    /// It takes a run of the generator to learn them.
    choices: OnceLock<Vec<Choice>>,
}

impl Case {
    /// `None` if the naive program was cancelled.
    fn answer(&self, is_cancelled: Cancelled<'_>) -> Result<Option<&[u8]>, Fault> {
        let Input { bytes, seed, .. } = &self.input;
        if self.answer.get().is_none() {
            let run = self.problem.naive.run(&[], bytes, is_cancelled).map_err(|error| {
                let again =
                    seed.map(|seed| format!("\nThe generator gave it for the seed {seed}."));
                as_fault(anyhow!("{}{}", on_input(&error, bytes), again.unwrap_or_default()))
            })?;
            _ = run.map(|run| self.answer.set(run.stdout));
        }
        Ok(self.answer.get().map(Vec::as_slice))
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        String::from_utf8_lossy(&self.input.bytes).fmt(f)
    }
}

impl TestCase for Case {
    fn test(&self, attempt: Attempt<'_>) -> Result<Pass, Failure> {
        let Self { problem, input: Input { bytes, seed, .. }, .. } = self;
        // Many edits of a generator's choices give one input.
        if matches!(attempt.purpose, Purpose::Shrink(_))
            && lock(&problem.variety).inputs.contains(&fingerprint(bytes))
        {
            return Ok(Pass::Skipped);
        }
        let Some(answer) = self.answer(attempt.is_cancelled)? else { return Ok(Pass::Skipped) };
        let accepted = problem.solver.test(bytes, Some(answer), attempt)?;
        let Some(judged) = accepted else { return Ok(Pass::Skipped) };
        if seed.is_none() {
            return Ok(judged.pass("saved"));
        }
        let mut variety = lock(&problem.variety);
        variety.generated += 1;
        variety.answered += usize::from(words(answer).next().is_some());
        variety.inputs.insert(fingerprint(bytes));
        variety.answers.insert(fingerprint(answer));
        Ok(judged.pass("generated"))
    }

    fn confirm(&self, failure: &Failure) -> Result<(), Fault> {
        match Judged::of(failure) {
            Some(Judged {
                verdict: Verdict::WrongAnswer, input, expected: Some(answer), ..
            }) => self.problem.confirm(input, answer).map_err(as_fault),
            Some(_) => Ok(()),
            None => Err(failure.fault.clone()),
        }
    }

    /// The file is the input and no more, so that any program can be fed it.
    fn record(&self, _: &Fault) -> Record {
        Record { bytes: self.input.bytes.clone(), size: size(&self.input).0, unsaveable: None }
    }

    /// None, unless they decide the generator's output.
    fn choices(&self) -> Vec<Choice> {
        let deciding = || {
            let choices = self.input.choices().filter(|choices| !choices.is_empty())?;
            let again =
                self.problem.generator.as_ref()?.replay(&self.input, &choices, &|| false)?;
            (again.bytes == self.input.bytes).then_some(choices)
        };
        self.choices.get_or_init(|| deciding().unwrap_or_default()).clone()
    }

    fn redraw(
        &self,
        edited: &[Choice],
        is_cancelled: Cancelled<'_>,
    ) -> Option<(AnyCase, Vec<Choice>)> {
        let input = self.problem.generator.as_ref()?.replay(&self.input, edited, is_cancelled)?;
        let made = input.choices()?;
        Some((self.problem.case(input), made))
    }

    /// The smaller inputs of further seeds. A case from a file was shrunk when it was saved.
    fn candidates(&self, _: &Failure) -> Option<Draws> {
        let seed = self.input.seed.filter(|_| self.choices().is_empty())?;
        let (problem, to_beat) = (Arc::clone(&self.problem), size(&self.input));
        Some(drawn(1..=FRUITLESS_SEEDS, move |step, is_cancelled| {
            let input = problem.draw(seed.wrapping_add(step), is_cancelled).unwrap_or_default();
            Ok(input.filter(|input| size(input) < to_beat).map(|input| problem.case(input)))
        }))
    }
}
