//! A user's own problem: cases from their generator, and answers from their naive program.
//!
//! This file has the steps of a run. Read the others in this order:
//!
//! 1. `problem.rs` builds the programs, and `setup.rs` checks that the helper programs work.
//! 2. `input.rs` defines an input. `generator.rs` and `arguments.rs` make new ones, and `saved.rs` picks earlier
//!    ones.
//! 3. `case.rs` implements `Test`, and `variety.rs` says whether the inputs were varied enough for a pass.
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
use self::input::{Input, InputOrigin};
use self::problem::Problem;
pub(crate) use self::saved::clean_input;
use self::saved::{ProgramHashes, SavedInputs};
use super::{RunLength, Session, UserSolution};
use crate::engine::store::has_prefix;
use crate::engine::{Cancelled, CaseSource, Pool, Quota, Runner, Shrinker, listed};
use crate::judge::build::BuildError;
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
    /// The file that `case` was read from.
    pub case_file: Option<&'a Path>,
    /// Whether a failing input from a file is shrunk even if it is already short enough to read (`--shrink`).
    pub shrinks_files: bool,
}

/// The extra results that a `Session` has when it tested a user's own problem.
#[derive(Default)]
pub(crate) struct CustomResults {
    /// How many different inputs the generator gave.
    pub distinct: usize,
    /// Whether any input was tried with nothing to give its right answer: it was no sample, and there is neither a
    /// naive program nor an interactor.
    pub lacks_answers: bool,
    /// What vouches that the failing input is valid. `None` if nothing failed, or if the input came from a file and
    /// there is no validator.
    pub valid_by: Option<Validity>,
    pub guess: Option<Guess>,
    /// Whether the failing input is one of the statement's samples.
    pub is_sample: bool,
    /// Whether the failing input is a finding that an earlier run saved.
    pub is_earlier: bool,
    /// An earlier finding that the solution fails on, and that may be another problem's.
    pub doubtful_failure: Option<PathBuf>,
    pub warning: Option<String>,
}

/// The stress test of a user's own problem, ready to run: the programs are built, and the helpers have been checked.
pub(crate) struct CustomStress {
    problem: Arc<Problem>,
    samples: Vec<SampleTest>,
    case: Option<Vec<u8>>,
    /// Whether `case` was read from a saved guess (see `guess.rs`) and there is no validator to vouch for it. Nothing
    /// is then saved, so that shrinking a guess cannot turn it into a finding.
    is_guess: bool,
    pub saved: SavedInputs,
}

impl CustomStress {
    pub fn build(
        solution: &UserSolution<'_>,
        setup: Setup<'_>,
        runner: &Runner<'_>,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Self, BuildError> {
        let earlier = match (&setup.case, &runner.store) {
            (None, Some(store)) => {
                store.files(ProgramHashes::PREFIX).map_err(anyhow::Error::from)?
            }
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
    pub fn stress(&self, runner: &Runner<'_>, length: RunLength) -> Result<Session> {
        let Self { problem, .. } = self;
        // With a validator, the time for shrinking is doubled: half for the generator's choices, and half for edits
        // of the text. With none, the edits make a guess, which has a shrink and a time of its own.
        let shrinks = if problem.validator.is_some() { 2 } else { 1 };
        let runner = Runner {
            // The pool need not watch for hangs: no code under test runs in this process, and each program has its
            // own limits.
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
        let mut facts = CustomResults { distinct, lacks_answers, ..CustomResults::default() };
        if let Some((finding, failure)) = outcome.report.finding.as_ref().zip(outcome.failure) {
            let input = &failure.case.input;
            facts.is_earlier = self.case.is_none() && self.saved.own.contains(&input.bytes);
            facts.is_sample = matches!(input.origin, InputOrigin::Sample(_));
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

    fn stages(&self, length: RunLength) -> Vec<CaseSource<Problem>> {
        let samples: Vec<Case> = self.samples.iter().map(Case::of_sample).collect();
        let given = self.case.iter().chain(&self.saved.own).cloned();
        let mut given: Vec<Input> = given.map(Input::from_file).collect();
        given.sort_by_cached_key(Input::size);
        let [drawing, counting, adding] = [(); 3].map(|()| Arc::clone(&self.problem));
        let draw = move |index: u64, is_cancelled: Cancelled<'_>| {
            Ok(drawing.draw(index, is_cancelled)?.map(Case::new))
        };
        // The extra stage does not run an input that has been tried already, since the last few of the 100 different
        // inputs may take hundreds of draws.
        let draw_new = move |index: u64, is_cancelled: Cancelled<'_>| {
            Ok(adding
                .draw(index, is_cancelled)?
                .filter(|input| adding.is_new(input))
                .map(Case::new))
        };
        vec![
            CaseSource::all("samples", listed(samples.into_iter())),
            CaseSource::all("regressions", listed(given.into_iter().map(Case::new))),
            CaseSource::generated("generated", Quota::new(length.time(), 1), draw),
            length.extra_stage(move || counting.distinct_inputs(), draw_new),
        ]
    }
}
