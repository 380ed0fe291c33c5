//! Decides whether a run with no failure had varied enough inputs and answers to count as a pass.

use std::collections::HashSet;

use anyhow::{Result, bail};

use super::input::{GeneratorParams, Input};
use super::problem::Problem;
use crate::engine::Cancelled;
use crate::engine::store::fingerprint;
use crate::lock::lock;
use crate::text::words;

/// A run with fewer different inputs than this is inconclusive, if they have also been repeated `TELLING_COPIES`
/// times.
const FEWEST_INPUTS: usize = 10;
/// How many times each input must have come up, on average, before a lack of variety makes a run inconclusive.
const TELLING_COPIES: usize = 3;
/// A pass gets a warning if each input came up more than this many times, on average.
const TOO_MANY_COPIES: usize = 10;

/// Counts of the generated inputs and their answers, from which `Problem::doubts` tells whether a pass means
/// anything.
#[derive(Default)]
pub(super) struct Variety {
    /// How many inputs the generator has given, repeats included.
    generated: usize,
    /// How many of the generated inputs had an expected answer that was not blank.
    answered: usize,
    /// The fingerprints (hashes) of the different generated inputs.
    inputs: HashSet<String>,
    /// The fingerprints of the different expected answers to those inputs.
    answers: HashSet<String>,
    /// The parameters and the fingerprint of the first input that was counted. They are run again at the end, to see
    /// whether the generator gives the same input for the same seed.
    first: Option<(GeneratorParams, String)>,
}

impl Variety {
    /// Adds `input` and its expected `answer` to the counts. An input that the generator did not draw is ignored.
    pub fn count(&mut self, input: &Input, answer: Option<&[u8]>) {
        let Some(params) = input.params() else { return };
        let print = fingerprint(&input.bytes);
        self.first.get_or_insert_with(|| (params.clone(), print.clone()));
        self.generated += 1;
        self.inputs.insert(print);
        self.answered += usize::from(answer.is_some_and(|answer| words(answer).next().is_some()));
        self.answers.extend(answer.map(fingerprint));
    }
}

/// The reservations about a run that found no failure.
#[derive(Default)]
pub(crate) struct Doubts {
    /// Why the run is inconclusive, if it is.
    pub gap: Option<String>,
    /// A weakness to tell the user of, which does not keep the run from passing.
    pub warning: Option<String>,
}

impl Problem {
    /// How many different inputs the generator gave.
    pub fn distinct_inputs(&self) -> usize {
        lock(&self.variety).inputs.len()
    }

    /// Whether `input` differs from every generated input that has been judged so far. A repeat is added to the count
    /// of generated inputs here, since the caller will not run it.
    pub fn is_new(&self, input: &Input) -> bool {
        let mut variety = lock(&self.variety);
        let is_repeat = variety.inputs.contains(&fingerprint(&input.bytes));
        variety.generated += usize::from(is_repeat);
        !is_repeat
    }

    /// Returns the reservations about a run that found no failure, such as a generator that ignores its seed. It is
    /// an error if nothing was really compared: the checker gave every output 0 points, or the naive program printed
    /// nothing for any input.
    pub fn doubts(&self, is_cancelled: Cancelled<'_>) -> Result<Doubts> {
        if let Some(checker) = self.solver.checker.as_ref().filter(|it| it.has_given_only_zeros()) {
            bail!(
                "{checker} gave every output 0 points, the naive program's too, so nothing was compared"
            );
        }
        let (checker, interactor) = (&self.solver.checker, &self.solver.interactor);
        if let Some(interactor) =
            interactor.as_ref().filter(|it| checker.is_none() && it.only_passes_answers_on())
        {
            let gap = format!(
                "{interactor} only copies answers to its output file, so give the --checker that judges them"
            );
            return Ok(Doubts { gap: Some(gap), warning: None });
        }
        let Variety { generated, answered, inputs, answers, first } = &*lock(&self.variety);
        let Some((generator, (params, first))) = self.generator.as_ref().zip(first.as_ref()) else {
            return Ok(Doubts::default());
        };
        let are_answers_compared = checker.is_none() && interactor.is_none();
        if let (Some(naive), 0, true) = (&self.naive, answered, are_answers_compared) {
            bail!("{naive} failed: it printed nothing for any input, so nothing was compared");
        }
        let again = generator.draw(params.clone(), is_cancelled)?;
        let ignores_seed = again.is_some_and(|input| fingerprint(&input.bytes) != *first);
        let generator = &generator.helper;
        let (distinct, copies) = (inputs.len(), generated / inputs.len());
        let few = format!("only {distinct} of the {generated} inputs differ");
        let mut doubts = Doubts::default();
        if copies >= TELLING_COPIES && (ignores_seed || distinct < FEWEST_INPUTS) {
            let cause = if ignores_seed || distinct == 1 {
                "ignores its seed"
            } else {
                "ignores its seed, or has few inputs"
            };
            doubts.gap = Some(format!("{few}: {generator} {cause}. Seed it from its argument"));
        } else if ignores_seed {
            doubts.warning =
                Some(format!("{generator} ignores its seed, so --seed will not repeat this run"));
        } else if copies > TOO_MANY_COPIES {
            doubts.warning = Some(few);
        } else if *generated > TOO_MANY_COPIES && answers.len() == 1 && interactor.is_none() {
            doubts.warning =
                Some(format!("the naive program gave the same answer to all {generated} inputs"));
        }
        Ok(doubts)
    }
}
