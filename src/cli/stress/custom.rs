//! `gridproof stress custom`.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use super::Args;
use super::session::{Session, workshop};
use crate::bench::runner::Runner;
use crate::bench::store::Slot;
use crate::cli::input;
use crate::cli::interrupt::is_stopped;
use crate::cli::output::{shell_path, shell_word};
use crate::judge::stress::build::{Language, Settings, Unbuilt};
use crate::judge::stress::custom::{
    Arguments, Generator, Marks, Problem, Programs, Provenance, SavedInputs, Validity, clean_input,
};
use crate::judge::stress::{Checker, Helper, Limits, Role};

/// The limits of most contests. An answer may be a million numbers.
const LIMITS: Limits = Limits { time: Duration::from_secs(2), megabytes: 256, output: 32 << 20 };

// The flags that only `stress custom` has. A doc comment would replace the command's own in `--help`.
#[derive(clap::Args)]
#[command(next_help_heading = "For `stress custom`")]
#[group(id = "custom", conflicts_with_all = ["slowest", "max_cells", "large", "header", "no_header"])]
pub(super) struct Flags {
    /// A program that is plainly right. With none, only crashes, limits and the checker can fail a case
    #[arg(long, value_name = "SOURCE")]
    naive: Option<PathBuf>,
    /// A program that prints one input
    #[arg(long = "gen", value_name = "SOURCE")]
    generator: Option<PathBuf>,
    /// Its arguments, where {seed} is a case's seed and {A..B} a number from that range [default: {seed}]
    #[arg(long, value_name = "WORDS", requires = "generator", allow_hyphen_values = true)]
    gen_args: Option<String>,
    /// A program that reads an input, and exits 0 or 42 if it is valid
    #[arg(long, value_name = "SOURCE")]
    validator: Option<PathBuf>,
    /// A program that judges an output, as testlib's or Kattis's do
    #[arg(long, value_name = "SOURCE")]
    checker: Option<PathBuf>,
    /// How far a number in the output may be off, absolutely or relatively
    #[arg(long, value_name = "X", requires = "naive", conflicts_with = "checker", value_parser = tolerance)]
    tolerance: Option<f64>,
    /// Shrink the case of --case, and save the result
    #[arg(long, requires = "case")]
    pub shrink: bool,
}

fn tolerance(text: &str) -> Result<f64> {
    let tolerance = text.parse().ok().filter(|it: &f64| (0.0..1.0).contains(it));
    tolerance.context("it must be at least 0 and below 1, such as 1e-6")
}

impl Flags {
    pub fn are_given(&self) -> bool {
        let programs = [&self.naive, &self.generator, &self.validator, &self.checker];
        self.shrink || programs.iter().any(|program| program.is_some())
    }

    /// Those that decide the verdict on one case.
    pub fn for_replay(&self) -> Vec<String> {
        let programs = [
            ("--naive", &self.naive),
            ("--checker", &self.checker),
            ("--validator", &self.validator),
        ];
        let flag = |(flag, source): (&str, &Option<PathBuf>)| {
            Some(format!("{flag} {}", shell_path(source.as_deref()?)))
        };
        let tolerance =
            self.tolerance.map(|it| format!("--tolerance {}", shell_word(&it.to_string())));
        programs.into_iter().filter_map(flag).chain(tolerance).collect()
    }
}

/// What a session of `stress custom` has besides.
#[derive(Default)]
pub(super) struct Facts {
    pub distinct: usize,
    pub has_naive: bool,
    pub valid_by: Option<Validity>,
    /// Where the generator's own failing input is, if only inference speaks for the shrunk one.
    pub original: Option<PathBuf>,
    pub gap: Option<String>,
}

pub(super) fn stress(args: &Args, runner: Runner<'_>) -> Result<Session, Unbuilt> {
    let marks = Marks::of(programs(args));
    let name: &'static str = marks.prefix().leak();
    let case = args.case.as_deref().map(read_case).transpose()?;
    let earlier = match &case {
        Some(_) => Vec::new(),
        None if args.custom.generator.is_none() => {
            Err(anyhow!("`stress custom` needs --gen, or else --case"))?
        }
        None => runner.saved_files(Marks::PREFIX, &[]).map_err(anyhow::Error::from)?,
    };
    let folder = workshop()?;
    let problem = build(args, runner.seed, folder.path())?;
    problem.look_at_helpers(case.as_deref(), &is_stopped)?;
    let saved = SavedInputs::sort(earlier, &marks, &problem, &is_stopped)?;
    tell_what_is_left_out(&saved, &args.findings);
    let given = case.iter().chain(&saved.own).cloned().collect();

    let (problem, time) =
        (Arc::new(problem), if case.is_some() { Duration::ZERO } else { args.seconds });
    // No code under test runs in this process, and each program has its own limits.
    // A shrink has as long for the text as for a generator's choices.
    let runner = Runner { patience: Duration::MAX, shrink_time: 2 * runner.shrink_time, ..runner };
    let mut session = Session::run(args, runner, Arc::clone(&problem.solver), |runner| {
        runner.run(name, problem.stages(given, time))
    })?;
    let mut facts = Facts {
        distinct: problem.distinct_inputs(),
        has_naive: args.custom.naive.is_some(),
        ..Facts::default()
    };
    match &mut session.report.finding {
        None => {
            let doubts = problem.doubts(&is_stopped)?;
            doubts.warning.iter().for_each(|warning| note!("warning: {warning}"));
            facts.gap = doubts.gap.or_else(|| {
                let file = saved.doubtful_failure(&problem, &is_stopped)?;
                Some(format!(
                    "it fails on an earlier finding, but every program has changed since that was saved. If \
                     it is another problem's input, delete it. If not, see the failure with `{}`",
                    args.replay(file)
                ))
            });
        }
        Some(finding) => {
            let provenance = Provenance::of(&finding.failure).context("a verdict has no case")?;
            facts.valid_by = provenance.valid_by;
            match provenance
                .original
                .map(|original| Slot::new(&args.findings, name).save(&original))
            {
                Some(Err(error)) => finding
                    .warnings
                    .push(format!("the generator's own input could not be saved: {error}")),
                saved => facts.original = saved.and_then(Result::ok),
            }
            if session.report.stages.len() == 1 && case.is_none() {
                note!(
                    "This is an earlier finding. If it is no longer a valid input, delete its file."
                );
            }
        }
    }
    Ok(Session { custom: Some(facts), ..session })
}

/// Builds all the programs side by side.
fn build(args @ Args { custom, .. }: &Args, seed: u64, place: &Path) -> Result<Problem, Unbuilt> {
    let arguments = custom
        .gen_args
        .as_deref()
        .map(str::parse::<Arguments>)
        .transpose()
        .context("--gen-args")?;
    let limits = Limits {
        time: args.time_limit.unwrap_or(LIMITS.time),
        megabytes: args.memory_limit.unwrap_or(LIMITS.megabytes),
        ..LIMITS
    };
    let flags = args.flags()?;
    let build = |role: Role, source: &Path| {
        let flags = if shares_flags(source, args) { &flags[..] } else { &[] };
        Helper::build(
            role,
            source,
            place,
            Settings { class: None, limits, flags, pypy: args.pypy },
            &is_stopped,
        )
    };
    let (solver, [naive, generator, validator, checker]) = thread::scope(|scope| {
        let builds = [
            (Role::Naive, &custom.naive),
            (Role::Generator, &custom.generator),
            (Role::Validator, &custom.validator),
            (Role::Checker, &custom.checker),
        ]
        .map(|(role, source)| {
            let work = move || source.as_deref().map(|it| build(role, it)).transpose();
            thread::Builder::new().spawn_scoped(scope, work).context("cannot start a thread")
        });
        let solver = args.solver(place, LIMITS, None);
        (solver, builds.map(|build| build?.join().expect("a build does not panic")))
    });
    let (naive, generator, validator, checker, mut solver) =
        (naive?, generator?, validator?, checker?, solver?);
    (solver.checker, solver.tolerance) = (checker.map(Checker::new), custom.tolerance);
    let generator = generator
        .map(|helper| Generator::new(helper, arguments.unwrap_or_default(), seed))
        .transpose()?;
    let mut problem = Problem::new(solver, naive, generator, validator);
    problem.shrinks_files = custom.shrink;
    Ok(problem)
}

/// `--flags` is for every program in the solver's language. But where the solver's own file is the naive
/// program too, the flags are all that tells them apart.
fn shares_flags(helper: &Path, args: &Args) -> bool {
    args.source.as_deref().is_some_and(|solver| {
        Language::of(solver).ok() == Language::of(helper).ok()
            && fs::read(solver).ok() != fs::read(helper).ok()
    })
}

fn programs(Args { source, command, custom, .. }: &Args) -> Programs<'_> {
    // An absolute path in a command is as likely an interpreter's, which all problems share.
    let own_words = command.iter().map(Path::new).filter(|word| word.is_relative());
    Programs {
        naive: custom.naive.as_deref(),
        generator: custom.generator.as_deref(),
        generator_arguments: custom.gen_args.as_deref().unwrap_or_default(),
        solution: source.as_deref().into_iter().chain(own_words).collect(),
    }
}

fn read_case(path: &Path) -> Result<Vec<u8>> {
    let (_, bytes) = input::open(path, |mut source| {
        let mut bytes = Vec::new();
        source.read_to_end(&mut bytes).map(|_| bytes)
    })?;
    Ok(clean_input(path, bytes))
}

fn tell_what_is_left_out(
    SavedInputs { invalid, of_other_problems, .. }: &SavedInputs,
    folder: &Path,
) {
    for path in invalid {
        note!("{} is left out, since the validator rejects it", path.display());
    }
    if *of_other_problems > 0 {
        let folder = folder.display();
        note!(
            "{of_other_problems} of the findings in {folder} are of other problems; --case runs one"
        );
    }
}
