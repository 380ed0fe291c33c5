//! Builds the programs of a user's own problem, and runs its generator, naive program and validator.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, anyhow};
use tempfile::TempDir;

use super::Setup;
use super::arguments::ArgumentTemplate;
use super::generator::Generator;
use super::input::{Input, InputOrigin};
use super::saved::ProgramHashes;
use super::shrink::GeneratorSurvey;
use super::variety::Variety;
use crate::engine::Cancelled;
use crate::judge::build::{BuildError, BuildOptions, Language};
use crate::judge::checker::Checker;
use crate::judge::helper::{Helper, HelperRole, on_input};
use crate::judge::interactor::Interactor;
use crate::judge::process::{ResourceLimits, Streams, private_folder};
use crate::judge::solver::Solver;
use crate::judge::stress::UserSolution;

/// The default limits of a solution, which are those of most contests. The output limit is large because an answer
/// may be a million numbers.
const LIMITS: ResourceLimits =
    ResourceLimits { time: Duration::from_secs(2), megabytes: 256, output: 32 << 20 };

/// A user's own problem: the built solution and helper programs, and what a run has learnt about their inputs.
pub(super) struct Problem {
    pub solver: Arc<Solver>,
    /// The program that gives the expected answers. Without it, an input that is no sample is judged only by the
    /// limits and by any checker or interactor.
    pub naive: Option<Helper>,
    pub generator: Option<Generator>,
    pub validator: Option<Helper>,
    pub hashes: ProgramHashes,
    pub shrinks_files: bool,
    pub variety: Mutex<Variety>,
    /// The fingerprints (hashes) of the shrinker's candidates that were invalid or did not fail, so that none is
    /// tried twice.
    pub fruitless: Mutex<HashSet<String>>,
    pub survey: GeneratorSurvey,
    /// The temporary folder with the programs' builds. It is kept here because dropping it deletes the folder.
    _folder: TempDir,
}

impl Problem {
    /// Builds the solution and all the helpers, in parallel. `seed` is the seed of the run, for the generator.
    pub fn build(
        solution: &UserSolution<'_>,
        setup: &Setup<'_>,
        seed: u64,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Self, BuildError> {
        let arguments = setup.generator_arguments.map(str::parse::<ArgumentTemplate>).transpose();
        let arguments = arguments.context("--gen-args")?.unwrap_or_default();
        let validator_arguments = shlex::split(setup.validator_arguments.unwrap_or_default())
            .context("--validator-args has a quote that is not closed")?;
        let (hashes, folder) = (ProgramHashes::of(solution, setup), private_folder()?);
        let build = |role: HelperRole, source: &Path| {
            let flags = if shares_flags(source, solution) { &solution.flags[..] } else { &[] };
            let options = BuildOptions {
                class: None,
                limits: solution.overruling(LIMITS),
                flags,
                pypy: solution.pypy,
                is_recorded: false,
            };
            Helper::build(role, source, folder.path(), options, is_cancelled)
        };
        let (solver, [naive, generator, validator, checker, interactor]) = thread::scope(|scope| {
            let builds = [
                (HelperRole::Naive, setup.naive),
                (HelperRole::Generator, setup.generator),
                (HelperRole::Validator, setup.validator),
                (HelperRole::Checker, setup.checker),
                (HelperRole::Interactor, setup.interactor),
            ]
            .map(|(role, source)| {
                let work = move || source.map(|it| build(role, it)).transpose();
                thread::Builder::new().spawn_scoped(scope, work).context("cannot start a thread")
            });
            let solver = solution.build(folder.path(), LIMITS, None, is_cancelled);
            (solver, builds.map(|build| build?.join().expect("a build does not panic")))
        });
        let (mut naive, generator, mut validator) = (naive?, generator?, validator?);
        let (checker, interactor, mut solver) = (checker?, interactor?, solver?);

        (solver.checker, solver.interactor) =
            (checker.map(Checker::new), interactor.map(Interactor::new));
        solver.leniency = setup.leniency;
        if let Some(names) = setup.files {
            solver.streams = Streams::Files(names.clone());
            // The naive program is never submitted, so it may use stdin and stdout in place of the statement's files.
            naive.iter_mut().for_each(|it| it.streams = Streams::StandardOrFiles(names.clone()));
        }
        if let Some(validator) = &mut validator {
            validator.program.command.extend(validator_arguments.into_iter().map(Into::into));
        }
        Ok(Self {
            solver: Arc::new(solver),
            naive,
            generator: generator.map(|helper| Generator::new(helper, arguments, seed)),
            validator,
            hashes,
            shrinks_files: setup.shrinks_files,
            variety: Mutex::default(),
            fruitless: Mutex::default(),
            survey: GeneratorSurvey::default(),
            _folder: folder,
        })
    }

    pub fn draw(&self, index: u64, is_cancelled: Cancelled<'_>) -> Result<Option<Input>> {
        let Some(generator) = &self.generator else { return Ok(None) };
        generator.draw(generator.params(index), is_cancelled)
    }

    /// Runs the naive program on `input`, and returns its answer. `None` if there is no naive program, or it was
    /// cancelled. `known` is a sample's own answer, which an interactor may need.
    pub fn answer(
        &self,
        input: &Input,
        known: Option<&[u8]>,
        is_cancelled: Cancelled<'_>,
    ) -> Result<Option<Vec<u8>>> {
        let Some(naive) = &self.naive else { return Ok(None) };
        let run = match &self.solver.interactor {
            Some(interactor) => {
                interactor.talk_with_naive(naive, &input.bytes, known, is_cancelled)
            }
            None => naive.run(&[], &input.bytes, is_cancelled),
        };
        Ok(run.map_err(|error| self.on(input, &error))?.map(|run| run.stdout))
    }

    /// Whether the validator accepts `input`. With no validator, every input counts as valid.
    pub fn is_valid(&self, input: &[u8], is_cancelled: Cancelled<'_>) -> Result<bool> {
        let Some(validator) = &self.validator else { return Ok(true) };
        Ok(validator.invalidity(input, is_cancelled)?.is_none())
    }

    /// Returns an error if the validator rejects `input`. It is for inputs from the generator, a sample or a file,
    /// which ought to be valid, and not for the shrinker's edits.
    pub fn ensure_valid(&self, input: &Input, is_cancelled: Cancelled<'_>) -> Result<()> {
        let Some(validator) = &self.validator else { return Ok(()) };
        let objection = validator.invalidity(&input.bytes, is_cancelled);
        let Some(objection) = objection.map_err(|error| self.on(input, &error))? else {
            return Ok(());
        };
        let whose = match &input.origin {
            InputOrigin::Generated(..) => "an input of the generator's".to_owned(),
            InputOrigin::Sample(path) => format!("the sample {}", path.display()),
            _ => "an input from a file".to_owned(),
        };
        Err(self.on(
            input,
            &anyhow!("{}", format!("{validator} rejects {whose}\n{objection}").trim_end()),
        ))
    }

    /// Returns `error`, a helper's failure, with the start of `input` appended, and the seed or arguments for which
    /// the generator gave that input, if it did.
    pub fn on(&self, input: &Input, error: &anyhow::Error) -> anyhow::Error {
        let made = self.generator.as_ref().zip(input.params());
        let call = made.map(|(generator, params)| generator.describe(params));
        let again = call.map(|call| format!("\nThe generator gave it for {call}."));
        anyhow!("{}{}", on_input(error, &input.bytes), again.unwrap_or_default())
    }
}

/// Whether the source `helper` is built with the solution's flags. It is if both are in the same language, unless
/// their contents are the same: where the solution's file is the naive program too, the flags are all that tells the
/// two apart.
fn shares_flags(helper: &Path, solution: &UserSolution<'_>) -> bool {
    solution.source.is_some_and(|solver| {
        Language::of(solver).ok() == Language::of(helper).ok()
            && fs::read(solver).ok() != fs::read(helper).ok()
    })
}
