//! A user's own problem: cases from their generator, and answers from their naive program.

mod arguments;
mod case;
mod form;
mod generator;
mod saved;
mod setup;
mod shrink;

use std::collections::HashSet;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use anyhow::{Result, anyhow};

pub(crate) use self::arguments::Arguments;
use self::case::Case;
pub(crate) use self::case::{Provenance, Validity};
pub(crate) use self::generator::Generator;
use self::generator::Input;
pub(crate) use self::saved::{Marks, Programs, SavedInputs, clean_input};
use self::setup::Variety;
use self::shrink::Study;
use super::helper::{Helper, on_input};
use super::solver::Solver;
use super::verdict::words;
use crate::bench::runner::{Cancelled, Source, listed};
use crate::judge::as_fault;

pub(crate) struct Problem {
    pub solver: Arc<Solver>,
    /// With none, only the limits and the checker judge.
    naive: Option<Helper>,
    generator: Option<Generator>,
    validator: Option<Helper>,
    /// Whether even a small case from a file is shrunk.
    pub shrinks_files: bool,
    variety: Mutex<Variety>,
    /// The fingerprints of the inputs that a shrink has no need to try again.
    fruitless: Mutex<HashSet<String>>,
    study: OnceLock<Study>,
}

impl Problem {
    pub fn new(
        solver: Solver,
        naive: Option<Helper>,
        generator: Option<Generator>,
        validator: Option<Helper>,
    ) -> Self {
        let (shrinks_files, variety, fruitless, study) = Default::default();
        let solver = Arc::new(solver);
        Self { solver, naive, generator, validator, shrinks_files, variety, fruitless, study }
    }

    /// These inputs, then the generator's for `time`.
    pub fn stages(self: &Arc<Self>, mut given: Vec<Vec<u8>>, time: Duration) -> Vec<Source> {
        given.sort_by_cached_key(|bytes| size(bytes));
        let given: Vec<Case> =
            given.into_iter().map(|bytes| Case::new(self, Input::of(bytes))).collect();
        let problem = Arc::clone(self);
        let draw = move |index: u64, is_cancelled: Cancelled<'_>| {
            let input = problem.draw(index, is_cancelled).map_err(as_fault)?;
            Ok(input.map(|input| Case::new(&problem, input).erased()))
        };
        let saved = Source::all("regressions", listed(given.into_iter().map(Case::erased)));
        vec![saved, Source::generated("generated", time, draw)]
    }

    fn draw(&self, index: u64, is_cancelled: Cancelled<'_>) -> Result<Option<Input>> {
        self.generator.as_ref().map_or(Ok(None), |generator| generator.draw(index, is_cancelled))
    }

    /// The naive program's, unless there is none or it was cancelled.
    fn answer(&self, input: &Input, is_cancelled: Cancelled<'_>) -> Result<Option<Vec<u8>>> {
        let Some(naive) = &self.naive else { return Ok(None) };
        let run =
            naive.run(&[], &input.bytes, is_cancelled).map_err(|error| self.on(input, &error))?;
        Ok(run.map(|run| run.stdout))
    }

    /// Whether the validator, if there is one, accepts an input.
    fn is_valid(&self, input: &[u8], is_cancelled: Cancelled<'_>) -> Result<bool> {
        let Some(validator) = &self.validator else { return Ok(true) };
        Ok(validator.invalidity(input, is_cancelled)?.is_none())
    }

    /// Fails if the validator rejects an input that no edit has made.
    fn ensure_valid(&self, input: &Input, is_cancelled: Cancelled<'_>) -> Result<()> {
        let Some(validator) = &self.validator else { return Ok(()) };
        let objection = validator.invalidity(&input.bytes, is_cancelled);
        let Some(objection) = objection.map_err(|error| self.on(input, &error))? else {
            return Ok(());
        };
        let whose = if input.index.is_some() {
            "an input of the generator's"
        } else {
            "an input from a file"
        };
        Err(self.on(
            input,
            &anyhow!("{}", format!("{validator} rejects {whose}\n{objection}").trim_end()),
        ))
    }

    /// A helper's failure, with the input and how to make it again.
    fn on(&self, input: &Input, error: &anyhow::Error) -> anyhow::Error {
        let call = self
            .generator
            .as_ref()
            .zip(input.index)
            .map(|(generator, index)| generator.call(index));
        let again = call.map(|call| format!("\nThe generator gave it for {call}."));
        anyhow!("{}{}", on_input(error, &input.bytes), again.unwrap_or_default())
    }
}

/// Inputs are ordered by their words, then by their bytes.
fn size(input: &[u8]) -> (usize, usize) {
    (words(input).count(), input.len())
}
