//! Whether a run with no failure had inputs and answers enough to show anything.

use std::collections::HashSet;

use anyhow::{Result, bail};

use super::input::{Input, Recipe};
use super::problem::Problem;
use crate::engine::Cancelled;
use crate::engine::store::fingerprint;
use crate::lock::lock;
use crate::text::words;

/// Fewer different inputs than this are next to none, once each has come this often.
const FEWEST_INPUTS: usize = 10;
const TELLING_COPIES: usize = 3;
/// A pass gets a warning if it ran each input this many times, on average.
const TOO_MANY_COPIES: usize = 10;

/// What shows whether a pass was earned.
#[derive(Default)]
pub(super) struct Variety {
    generated: usize,
    /// How many of those had an answer with a word in it.
    answered: usize,
    /// The fingerprints of the generated inputs, and of their answers.
    inputs: HashSet<String>,
    answers: HashSet<String>,
    /// The recipe of one input, and its fingerprint.
    first: Option<(Recipe, String)>,
}

impl Variety {
    /// Only an input of the generator's counts.
    pub fn count(&mut self, input: &Input, answer: Option<&[u8]>) {
        let Some(recipe) = input.recipe() else { return };
        let print = fingerprint(&input.bytes);
        self.first.get_or_insert_with(|| (recipe.clone(), print.clone()));
        self.generated += 1;
        self.inputs.insert(print);
        self.answered += usize::from(answer.is_some_and(|answer| words(answer).next().is_some()));
        self.answers.extend(answer.map(fingerprint));
    }
}

/// What a run with no failure is worth.
#[derive(Default)]
pub(crate) struct Doubts {
    /// Why it is inconclusive.
    pub gap: Option<String>,
    pub warning: Option<String>,
}

impl Problem {
    /// How many different inputs the generator gave.
    pub fn distinct_inputs(&self) -> usize {
        lock(&self.variety).inputs.len()
    }

    /// Whether the generator has not given an input before. A repeat is counted as one.
    pub fn is_new(&self, input: &Input) -> bool {
        let mut variety = lock(&self.variety);
        let is_repeat = variety.inputs.contains(&fingerprint(&input.bytes));
        variety.generated += usize::from(is_repeat);
        !is_repeat
    }

    /// It is an error if nothing was compared.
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
        let Some((generator, (recipe, first))) = self.generator.as_ref().zip(first.as_ref()) else {
            return Ok(Doubts::default());
        };
        let are_answers_compared = checker.is_none() && interactor.is_none();
        if let (Some(naive), 0, true) = (&self.naive, answered, are_answers_compared) {
            bail!("{naive} failed: it printed nothing for any input, so nothing was compared");
        }
        let again = generator.draw(recipe.clone(), is_cancelled)?;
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
