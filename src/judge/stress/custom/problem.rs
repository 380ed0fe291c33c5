//! The programs of a user's problem.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, anyhow};
use tempfile::TempDir;

use super::Setup;
use super::arguments::Arguments;
use super::generator::{Generator, Input};
use super::saved::Marks;
use super::setup::Variety;
use super::shrink::Study;
use crate::engine::Cancelled;
use crate::judge::build::{Language, Settings, Unbuilt};
use crate::judge::checker::Checker;
use crate::judge::helper::{Helper, Role, on_input};
use crate::judge::process::{Limits, private_folder};
use crate::judge::solver::Solver;
use crate::judge::stress::Solution;

/// The limits of most contests. An answer may be a million numbers.
const LIMITS: Limits = Limits { time: Duration::from_secs(2), megabytes: 256, output: 32 << 20 };

pub(super) struct Problem {
    pub solver: Arc<Solver>,
    /// With none, only the limits and the checker judge.
    pub naive: Option<Helper>,
    pub generator: Option<Generator>,
    pub validator: Option<Helper>,
    pub marks: Marks,
    pub shrinks_files: bool,
    pub variety: Mutex<Variety>,
    /// The fingerprints of the inputs that a shrink has no need to try again.
    pub fruitless: Mutex<HashSet<String>>,
    pub study: OnceLock<Study>,
    /// It holds the builds.
    _folder: TempDir,
}

impl Problem {
    /// Builds all the programs side by side.
    pub fn build(
        solution: &Solution<'_>,
        setup: &Setup<'_>,
        seed: u64,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Self, Unbuilt> {
        let arguments = setup.generator_arguments.map(str::parse::<Arguments>).transpose();
        let arguments = arguments.context("--gen-args")?.unwrap_or_default();
        let (marks, folder) = (Marks::of(solution, setup), private_folder()?);
        let build = |role: Role, source: &Path| {
            let flags = if shares_flags(source, solution) { &solution.flags[..] } else { &[] };
            let settings = Settings {
                class: None,
                limits: solution.overruling(LIMITS),
                flags,
                pypy: solution.pypy,
            };
            Helper::build(role, source, folder.path(), settings, is_cancelled)
        };
        let (solver, [naive, generator, validator, checker]) = thread::scope(|scope| {
            let builds = [
                (Role::Naive, setup.naive),
                (Role::Generator, setup.generator),
                (Role::Validator, setup.validator),
                (Role::Checker, setup.checker),
            ]
            .map(|(role, source)| {
                let work = move || source.map(|it| build(role, it)).transpose();
                thread::Builder::new().spawn_scoped(scope, work).context("cannot start a thread")
            });
            let solver = solution.build(folder.path(), LIMITS, None, is_cancelled);
            (solver, builds.map(|build| build?.join().expect("a build does not panic")))
        });
        let (naive, generator, validator, checker, mut solver) =
            (naive?, generator?, validator?, checker?, solver?);
        (solver.checker, solver.tolerance) = (checker.map(Checker::new), setup.tolerance);
        Ok(Self {
            solver: Arc::new(solver),
            naive,
            generator: generator
                .map(|helper| Generator::new(helper, arguments, seed))
                .transpose()?,
            validator,
            marks,
            shrinks_files: setup.shrinks_files,
            variety: Mutex::default(),
            fruitless: Mutex::default(),
            study: OnceLock::new(),
            _folder: folder,
        })
    }

    pub fn draw(&self, index: u64, is_cancelled: Cancelled<'_>) -> Result<Option<Input>> {
        self.generator.as_ref().map_or(Ok(None), |generator| generator.draw(index, is_cancelled))
    }

    /// The naive program's, unless there is none or it was cancelled.
    pub fn answer(&self, input: &Input, is_cancelled: Cancelled<'_>) -> Result<Option<Vec<u8>>> {
        let Some(naive) = &self.naive else { return Ok(None) };
        let run =
            naive.run(&[], &input.bytes, is_cancelled).map_err(|error| self.on(input, &error))?;
        Ok(run.map(|run| run.stdout))
    }

    /// Whether the validator, if there is one, accepts an input.
    pub fn is_valid(&self, input: &[u8], is_cancelled: Cancelled<'_>) -> Result<bool> {
        let Some(validator) = &self.validator else { return Ok(true) };
        Ok(validator.invalidity(input, is_cancelled)?.is_none())
    }

    /// Fails if the validator rejects an input that no edit has made.
    pub fn ensure_valid(&self, input: &Input, is_cancelled: Cancelled<'_>) -> Result<()> {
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
    pub fn on(&self, input: &Input, error: &anyhow::Error) -> anyhow::Error {
        let call = self
            .generator
            .as_ref()
            .zip(input.index)
            .map(|(generator, index)| generator.call(index));
        let again = call.map(|call| format!("\nThe generator gave it for {call}."));
        anyhow!("{}{}", on_input(error, &input.bytes), again.unwrap_or_default())
    }
}

/// The solution's flags are for every program in its language. But where its own file is the naive program
/// too, the flags are all that tells them apart.
fn shares_flags(helper: &Path, solution: &Solution<'_>) -> bool {
    solution.source.is_some_and(|solver| {
        Language::of(solver).ok() == Language::of(helper).ok()
            && fs::read(solver).ok() != fs::read(helper).ok()
    })
}
