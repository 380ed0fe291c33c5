//! `gridproof stress`, which looks for an input that breaks the user's own solver. The `judge` module does the
//! testing, and this folder has the flags and the reports.
//!
//! Read this file first, then `puzzle` (our own puzzles) and `custom` (any other problem). `text` and `json`
//! write the report, `hints` adds likely causes, and `excerpt` shortens the solver's output.

mod custom;
mod excerpt;
mod hints;
mod json;
mod puzzle;
mod text;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use crate::cli::findings::{DEFAULT_FOLDER, check_folder};
use crate::cli::input;
use crate::cli::interrupt;
use crate::cli::output::{progress_bar, shell_path, shell_word};
use crate::energy::Energy;
use crate::engine::Conclusion;
use crate::engine::{Fault, Pool, Runner, SHRINK_TIME, Shrinker, Store, fresh_seed};
use crate::judge::build::{BuildError, Language};
use crate::judge::stress::{RunLength, Session, UserSolution};
use crate::klingon::{Klingon, Letters};

#[derive(clap::Args)]
#[command(
    subcommand_value_name = "PUZZLE",
    subcommand_help_heading = "Puzzles",
    disable_help_subcommand = true,
    next_help_heading = "For every puzzle",
    override_usage = "gridproof stress <PUZZLE> [OPTIONS] <SOURCE | -- COMMAND...>",
    after_help = "Examples:
  gridproof stress energy mine.cpp
  gridproof stress custom fast.cpp --naive brute.cpp --gen gen.py --samples samples
  gridproof stress letters --seconds 30 -- perl mine.pl
  gridproof stress energy mine.cpp --flags -fsanitize=address,undefined
  gridproof stress energy mine.cpp --slowest --seconds 60

`gridproof stress PUZZLE --help` has more flags. The limits guard against accidents. They are no
sandbox: run only code that you trust."
)]
pub(super) struct Args {
    #[command(subcommand)]
    problem: ProblemCommand,
    /// Decides the generated cases [default: a fresh one, shown at the start]
    #[arg(global = true, long, value_name = "N")]
    seed: Option<u64>,
    /// The time for generated cases [default: 10, and up to 60 for 100 different inputs]
    #[arg(global = true, long, value_name = "S", value_parser = input::seconds)]
    seconds: Option<Duration>,
    /// Processor seconds for one run [default: 2; 5 for Java, 8 for Python]
    #[arg(global = true, long, value_name = "S", value_parser = input::seconds)]
    time_limit: Option<Duration>,
    /// Resident memory for one run [default: 256; 528 for Java, 544 for Python]
    #[arg(global = true, long, value_name = "MB", value_parser = clap::value_parser!(u64).range(8..=1_000_000))]
    memory_limit: Option<u64>,
    /// More flags for the compiler, or for Python, of every program in the solver's language
    #[arg(global = true, long, value_name = "FLAGS", allow_hyphen_values = true)]
    flags: Option<String>,
    /// Run Python on `pypy3`
    #[arg(global = true, long)]
    pypy: bool,
    /// Run what is in this file, and no other case
    #[arg(global = true, long, value_name = "FILE")]
    case: Option<PathBuf>,
    /// Where failures are saved, and tried first from
    #[arg(global = true, long, value_name = "DIR", default_value = DEFAULT_FOLDER)]
    findings: PathBuf,
    /// Print one JSON object
    #[arg(global = true, long)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum ProblemCommand {
    /// Energy Game on Grid
    Energy(puzzle::Flags),
    /// Klingon Paths
    Klingon(puzzle::Flags),
    /// Klingon Paths from the top left cell, as online judges set it
    Letters(puzzle::Flags),
    /// Any other problem, given by its samples, a naive program and a generator
    Custom(Box<custom::Flags>),
}

// The program under test. A doc comment would replace the command's own in `--help`.
#[derive(clap::Args)]
struct SolutionArgs {
    /// A C++, C, Rust, Python or Java file
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,
    /// A program and its arguments, in place of a source file
    #[arg(last = true, conflicts_with_all = ["flags", "pypy"])]
    command: Vec<OsString>,
}

impl Args {
    fn subject(&self) -> &SolutionArgs {
        match &self.problem {
            ProblemCommand::Energy(flags)
            | ProblemCommand::Klingon(flags)
            | ProblemCommand::Letters(flags) => &flags.subject,
            ProblemCommand::Custom(flags) => &flags.subject,
        }
    }

    fn solution(&self) -> Result<UserSolution<'_>> {
        let flags = shlex::split(self.flags.as_deref().unwrap_or_default());
        Ok(UserSolution {
            source: self.subject().source.as_deref(),
            command: &self.subject().command,
            flags: flags.context("--flags has a quote that is not closed")?,
            pypy: self.pypy,
            time_limit: self.time_limit,
            megabytes: self.memory_limit,
        })
    }

    fn length(&self) -> RunLength {
        match &self.problem {
            _ if self.case.is_some() => RunLength::GivenOnly,
            ProblemCommand::Custom(flags) if flags.generator.is_none() => RunLength::GivenOnly,
            _ => self.seconds.map_or(RunLength::Usual, RunLength::Exactly),
        }
    }

    /// Calls `stress` with a copy of `runner` that shows a progress bar and that Ctrl-C stops, and returns its
    /// result. The seed is printed first if cases will be generated.
    fn show_progress<T>(&self, runner: &Runner<'_>, stress: impl FnOnce(&Runner<'_>) -> T) -> T {
        if self.length() != RunLength::GivenOnly {
            note!("seed {}", runner.seed);
        }
        let bar = progress_bar(self.length().time());
        let on_shrink = &|fault: &Fault| {
            bar.set_message(format!("{}; shrinking it, which Ctrl-C cuts short", fault.message));
        };
        let pool = Pool { stop: Some(interrupt::catch().clone()), ..runner.pool.clone() };
        stress(&Runner { pool, progress: &|| bar.inc(1), on_shrink, ..runner.clone() })
    }

    /// Returns advice on a TLE (time limit exceeded) that depends on the solver's language, if there is any.
    fn speed_advice(&self) -> Option<&'static str> {
        match self.subject().source.as_deref().map(Language::of) {
            Some(Ok(Language::Python)) if !self.pypy => {
                Some("--pypy runs it on PyPy, as many judges offer to.")
            }
            None => Some(
                "A command gets no language's allowance of time, as a Java or Python file does.",
            ),
            _ => None,
        }
    }

    /// Returns the file that holds the reported case: the saved finding, or else the user's `--case` file if
    /// shrinking has not changed the case's size.
    fn file_of<'a>(&'a self, session: &'a Session) -> Option<&'a Path> {
        let shown = session.shown.as_ref()?;
        shown.file.as_deref().or(self.case.as_deref().filter(|_| shown.size == shown.original_size))
    }

    /// Returns the shell command that reruns the solver, with the same flags, on the case in the file `case`.
    fn replay(&self, case: &Path) -> String {
        self.command_with(&format!("--case {}", shell_path(case)))
    }

    /// Returns a `gridproof stress` command with the same solver, limits and judging flags as this run. `cases`
    /// is the flag that selects the inputs, such as `--case FILE` or `--samples DIR`.
    fn command_with(&self, cases: &str) -> String {
        let (problem, flags) = match &self.problem {
            ProblemCommand::Energy(flags) => ("energy", flags.for_replay(self)),
            ProblemCommand::Klingon(flags) => ("klingon", flags.for_replay(self)),
            ProblemCommand::Letters(flags) => ("letters", flags.for_replay(self)),
            ProblemCommand::Custom(flags) => ("custom", flags.for_replay()),
        };
        let mut words = [vec![format!("gridproof stress {problem} {cases}")], flags].concat();
        words.extend(self.time_limit.map(|limit| format!("--time-limit {}", limit.as_secs_f64())));
        words.extend(self.memory_limit.map(|limit| format!("--memory-limit {limit}")));
        words.extend(self.flags.as_deref().map(|flags| format!("--flags {}", shell_word(flags))));
        words.extend(self.pypy.then(|| "--pypy".to_owned()));
        let SolutionArgs { source, command } = self.subject();
        words.push(source.as_deref().map_or("--".to_owned(), shell_path));
        words.extend(command.iter().map(|word| shell_word(&word.to_string_lossy())));
        words.join(" ")
    }
}

/// Text for the report that shows why the expected answer is right, such as a drawn route. `None` if there is
/// none.
type Reason = Option<String>;

pub(super) fn run(args: &Args) -> Result<Conclusion> {
    let seed = args.seed.unwrap_or_else(fresh_seed);
    // A case given with `--case` is neither saved nor shrunk, unless the user asks with `--shrink`.
    let is_asked = matches!(&args.problem, ProblemCommand::Custom(flags) if flags.shrink);
    let findings = (args.case.is_none() || is_asked).then(|| args.findings.clone());
    findings.as_deref().map(check_folder).transpose()?;
    // Allow shrinking at least five times `--time-limit`. A long limit would otherwise leave no time for even
    // one run of the solver.
    let time = SHRINK_TIME.max(5 * args.time_limit.unwrap_or_default());
    let shrinker = findings.is_some().then_some(Shrinker { time });
    let runner = Runner { seed, store: findings.map(Store::new), shrinker, ..Runner::default() };
    let stressed = match &args.problem {
        ProblemCommand::Energy(flags) => puzzle::stress::<Energy>(args, flags, &runner),
        ProblemCommand::Klingon(flags) => puzzle::stress::<Klingon>(args, flags, &runner),
        ProblemCommand::Letters(flags) => puzzle::stress::<Letters>(args, flags, &runner),
        ProblemCommand::Custom(flags) => {
            custom::stress(args, flags, &runner).map(|session| (session, None))
        }
    };
    let (status, report) = match stressed {
        Ok((session, _)) if args.json => (session.conclusion(), json::report(args, &session)),
        Ok((session, reason)) => (session.conclusion(), text::report(args, &session, reason)),
        Err(BuildError::Refused(message)) if args.json => {
            (Conclusion::Failed, json::refused(&message, seed))
        }
        Err(BuildError::Refused(message)) => (Conclusion::Failed, text::refused(&message)),
        Err(BuildError::Stopped) if args.json => (Conclusion::Inconclusive, json::stopped(seed)),
        Err(BuildError::Stopped) => (Conclusion::Inconclusive, text::STOPPED.to_owned()),
        Err(BuildError::Error(error)) => return Err(error),
    };
    say!("{}", report.trim_end());
    Ok(status)
}
