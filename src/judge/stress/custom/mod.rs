//! A user's own problem: cases from their generator, and answers from their naive program.
//!
//! This file has the steps of a run. Read the others in this order:
//!
//! 1. `problem.rs` builds the programs, and `setup.rs` looks for their faults.
//! 2. `input.rs` has an input. `generator.rs` and `arguments.rs` make new ones, and `saved.rs` picks earlier ones.
//! 3. `case.rs` is the test, and `variety.rs` says whether a pass was earned.
//! 4. `shrink.rs` has the smaller inputs that are tried after a failure, and `guess.rs` those that may be invalid.

mod arguments;
mod case;
mod generator;
mod guess;
mod input;
mod problem;
mod saved;
mod setup;
mod shrink;
mod variety;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use self::case::Case;
pub(crate) use self::case::Validity;
pub(crate) use self::guess::Guess;
use self::input::{Input, Origin};
use self::problem::Problem;
pub(crate) use self::saved::clean_input;
use self::saved::{Marks, SavedInputs};
use super::{Length, Session, Solution};
use crate::engine::store::has_prefix;
use crate::engine::{Cancelled, Pool, Quota, Runner, Shrinker, Source, listed};
use crate::judge::build::Unbuilt;
use crate::judge::comparison::Leniency;
use crate::judge::process::FileNames;
use crate::judge::samples::SampleTest;

/// The programs that a user brings besides the solution, and how they are used.
pub(crate) struct Setup<'a> {
    pub naive: Option<&'a Path>,
    pub generator: Option<&'a Path>,
    pub generator_arguments: Option<&'a str>,
    pub validator: Option<&'a Path>,
    pub validator_arguments: Option<&'a str>,
    pub checker: Option<&'a Path>,
    pub interactor: Option<&'a Path>,
    pub files: Option<&'a FileNames>,
    pub leniency: Leniency,
    pub samples: Vec<SampleTest>,
    /// The one input to try, in place of saved and generated ones.
    pub case: Option<Vec<u8>>,
    /// The file that it was read from.
    pub case_file: Option<&'a Path>,
    /// Whether even a small input from a file is shrunk.
    pub shrinks_files: bool,
}

/// What a session on a user's own problem has besides.
#[derive(Default)]
pub(crate) struct Facts {
    /// How many different inputs the generator gave.
    pub distinct: usize,
    /// Whether any input was tried with no answer to compare with: no sample's, no naive program's and no
    /// interactor's.
    pub lacks_answers: bool,
    /// `None` for a file's input, with no validator.
    pub valid_by: Option<Validity>,
    pub guess: Option<Guess>,
    /// Whether the failure is on a sample.
    pub is_sample: bool,
    /// Whether the failure is on an earlier finding.
    pub is_earlier: bool,
    /// An earlier finding that the solution fails on, and that may be another problem's.
    pub doubtful_failure: Option<PathBuf>,
    pub warning: Option<String>,
}

/// A problem whose programs are built, and have shown no fault of their own.
pub(crate) struct CustomStress {
    problem: Arc<Problem>,
    samples: Vec<SampleTest>,
    case: Option<Vec<u8>>,
    /// Whether that is a guess, which no validator vouches for. To shrink one must not make a finding of it.
    is_guess: bool,
    pub saved: SavedInputs,
}

impl CustomStress {
    pub fn build(
        solution: &Solution<'_>,
        setup: Setup<'_>,
        runner: &Runner<'_>,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Self, Unbuilt> {
        let earlier = match (&setup.case, &runner.store) {
            (None, Some(store)) => store.files(Marks::PREFIX).map_err(anyhow::Error::from)?,
            _ => Vec::new(),
        };
        let problem = Problem::build(solution, &setup, runner.seed, is_cancelled)?;
        problem.look_at_helpers(setup.case.as_deref(), &setup.samples, is_cancelled)?;
        let saved = SavedInputs::sort(earlier, &problem, is_cancelled)?;
        let is_guess = setup.validator.is_none()
            && setup.case_file.is_some_and(|file| has_prefix(file, guess::PREFIX));
        let Setup { samples, case, .. } = setup;
        Ok(Self { problem: Arc::new(problem), samples, case, is_guess, saved })
    }

    /// Tries the samples, the inputs that were saved or given, and then the generator's.
    pub fn stress(&self, runner: &Runner<'_>, length: Length) -> Result<Session> {
        let Self { problem, .. } = self;
        // Edits of the text get as long again as a generator's choices. A guess has its own shrink.
        let shrinks = if problem.validator.is_some() { 2 } else { 1 };
        let runner = Runner {
            // No code under test runs in this process, and each program has its own limits.
            pool: Pool { patience: Duration::MAX, ..runner.pool.clone() },
            store: runner.store.clone().filter(|_| !self.is_guess),
            shrinker: runner.shrinker.map(|shrinker| Shrinker { time: shrinks * shrinker.time }),
            ..runner.clone()
        };
        let outcome = runner.run(problem, self.stages(length))?;
        let mut session = Session::of(&problem.solver, &outcome)?;
        let has_judge = problem.naive.is_some() || problem.solver.interactor.is_some();
        let lacks_answers = !has_judge && session.cases() > self.samples.len() as u64;
        let distinct = problem.distinct_inputs();
        let mut facts = Facts { distinct, lacks_answers, ..Facts::default() };
        if let Some((finding, failure)) = outcome.report.finding.as_ref().zip(outcome.failure) {
            let input = &failure.case.input;
            facts.is_earlier = self.case.is_none() && self.saved.own.contains(&input.bytes);
            facts.is_sample = matches!(input.origin, Origin::Sample(_));
            facts.valid_by = problem.validity(input);
            facts.guess = guess::guess(&runner, problem, finding, &failure);
        } else {
            let is_stopped = || runner.pool.is_stopped();
            let doubts = problem.doubts(&is_stopped)?;
            facts.warning = doubts.warning;
            facts.doubtful_failure =
                self.saved.doubtful_failure(problem, &is_stopped).map(Path::to_owned);
            session.doubts.extend(doubts.gap.or(length.shortfall(distinct)));
            session.doubts.extend(facts.doubtful_failure.iter().map(|file| {
                format!(
                    "it fails on {}, which was saved for programs that have changed since. Delete the file \
                     if it is another problem's input",
                    file.display()
                )
            }));
        }
        if problem.generator.is_none() && !self.samples.is_empty() {
            session.doubts.push("with no --gen, no new input was tried".to_owned());
        }
        Ok(Session { custom: Some(facts), ..session })
    }

    fn stages(&self, length: Length) -> Vec<Source<Problem>> {
        let samples: Vec<Case> = self.samples.iter().map(Case::of_sample).collect();
        let given = self.case.iter().chain(&self.saved.own).cloned();
        let mut given: Vec<Input> = given.map(Input::from_file).collect();
        given.sort_by_cached_key(Input::size);
        let [drawing, counting, adding] = [(); 3].map(|()| Arc::clone(&self.problem));
        let draw = move |index: u64, is_cancelled: Cancelled<'_>| {
            Ok(drawing.draw(index, is_cancelled)?.map(Case::new))
        };
        // The last few of 100 different inputs may take hundreds of draws, so repeats are not run.
        let draw_new = move |index: u64, is_cancelled: Cancelled<'_>| {
            Ok(adding
                .draw(index, is_cancelled)?
                .filter(|input| adding.is_new(input))
                .map(Case::new))
        };
        vec![
            Source::all("samples", listed(samples.into_iter())),
            Source::all("regressions", listed(given.into_iter().map(Case::new))),
            Source::generated("generated", Quota::new(length.time(), 1), draw),
            length.extra_stage(move || counting.distinct_inputs(), draw_new),
        ]
    }
}
