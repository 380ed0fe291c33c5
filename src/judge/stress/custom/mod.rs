//! A user's own problem: cases from their generator, and answers from their naive program.
//!
//! This file has the steps of a run. `problem.rs` has the programs and builds them, `setup.rs` looks for their
//! faults, and `saved.rs` picks the earlier findings. `case.rs` is the test, and `shrink.rs` its candidates.

mod arguments;
mod case;
mod generator;
mod problem;
mod saved;
mod setup;
mod shrink;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use self::case::Case;
pub(crate) use self::case::Validity;
use self::generator::Input;
use self::problem::Problem;
pub(crate) use self::saved::clean_input;
use self::saved::{Marks, SavedInputs};
use super::{Length, Session, Solution};
use crate::engine::{
    Cancelled, Outcome, Pool, Quota, Record, Runner, Shrinker, Source, Store, listed,
};
use crate::judge::build::Unbuilt;
use crate::text::words;

/// The programs that a user brings besides the solution, and how they are used.
pub(crate) struct Setup<'a> {
    pub naive: Option<&'a Path>,
    pub generator: Option<&'a Path>,
    pub generator_arguments: Option<&'a str>,
    pub validator: Option<&'a Path>,
    pub checker: Option<&'a Path>,
    pub tolerance: Option<f64>,
    /// The one input to try, in place of saved and generated ones.
    pub case: Option<Vec<u8>>,
    /// Whether even a small input from a file is shrunk.
    pub shrinks_files: bool,
}

/// What a session on a user's own problem has besides.
#[derive(Default)]
pub(crate) struct Facts {
    /// How many different inputs the generator gave.
    pub distinct: usize,
    pub has_naive: bool,
    /// `None` for a file's input, with no validator.
    pub valid_by: Option<Validity>,
    /// Where the generator's own failing input is, if only inference speaks for the shrunk one.
    pub original: Option<PathBuf>,
    /// Whether the failure is on an earlier finding.
    pub is_earlier: bool,
    /// An earlier finding that the solution fails on, and that may be another problem's.
    pub doubtful_failure: Option<PathBuf>,
    pub warning: Option<String>,
}

/// A problem whose programs are built, and have shown no fault of their own.
pub(crate) struct CustomStress {
    problem: Arc<Problem>,
    case: Option<Vec<u8>>,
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
        problem.look_at_helpers(setup.case.as_deref(), is_cancelled)?;
        let saved = SavedInputs::sort(earlier, &problem, is_cancelled)?;
        Ok(Self { problem: Arc::new(problem), case: setup.case, saved })
    }

    /// Tries the inputs that were saved or given, and then the generator's.
    pub fn stress(&self, runner: &Runner<'_>, length: Length) -> Result<Session> {
        let runner = Runner {
            // No code under test runs in this process, and each program has its own limits.
            pool: Pool { patience: Duration::MAX, ..runner.pool.clone() },
            // A shrink has as long for the text as for a generator's choices.
            shrinker: runner.shrinker.map(|shrinker| Shrinker { time: 2 * shrinker.time }),
            ..runner.clone()
        };
        let Self { problem, .. } = self;
        let outcome = runner.run(problem, self.stages(length))?;
        let mut session = Session::of(&problem.solver, &outcome)?;
        let (distinct, has_naive) = (problem.distinct_inputs(), problem.naive.is_some());
        let mut facts = Facts { distinct, has_naive, ..Facts::default() };
        if outcome.failure.is_some() {
            self.describe_failure(&outcome, runner.store.as_ref(), &mut session, &mut facts);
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
        Ok(Session { custom: Some(facts), ..session })
    }

    fn stages(&self, length: Length) -> Vec<Source<Problem>> {
        let mut given: Vec<Vec<u8>> = self.case.iter().chain(&self.saved.own).cloned().collect();
        given.sort_by_cached_key(|bytes| size(bytes));
        let given = given.into_iter().map(|bytes| Case::new(Input::of(bytes)));
        let draw = || {
            let problem = Arc::clone(&self.problem);
            move |index: u64, is_cancelled: Cancelled<'_>| {
                Ok(problem.draw(index, is_cancelled)?.map(Case::new))
            }
        };
        let problem = Arc::clone(&self.problem);
        vec![
            Source::all("regressions", listed(given)),
            Source::generated("generated", Quota::new(length.time(), 1), draw()),
            length.extra_stage(move || problem.distinct_inputs(), draw()),
        ]
    }

    /// Says why the failing input is valid. If only inference says so, the generator's own is saved too.
    fn describe_failure(
        &self,
        Outcome { report, failure }: &Outcome<Problem>,
        store: Option<&Store>,
        session: &mut Session,
        facts: &mut Facts,
    ) {
        let (Some(failure), Some(shown)) = (failure, &mut session.shown) else { return };
        facts.is_earlier = report.stages.len() == 1 && self.case.is_none();
        facts.valid_by = self.problem.validity(&failure.case);
        let original =
            failure.case.unedited().filter(|_| facts.valid_by == Some(Validity::Inference));
        let record = original.map(|input| Record::new(&self.problem.marks.prefix(), input, 0));
        match store.zip(record).map(|(store, record)| store.save(&record)).transpose() {
            Ok(saved) => facts.original = saved.map(|saved| saved.path),
            Err(error) => shown
                .warnings
                .push(format!("the generator's own input could not be saved: {error}")),
        }
    }
}

/// Inputs are ordered by their words, then by their bytes.
fn size(input: &[u8]) -> (usize, usize) {
    (words(input).count(), input.len())
}
