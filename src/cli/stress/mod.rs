//! `gridproof stress`.

mod custom;
mod excerpt;
mod json;
mod puzzle;
mod session;
mod text;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use clap::ValueEnum;

use crate::bench::Conclusion;
use crate::bench::runner::{Runner, SHRINK_TIME, fresh_seed};
use crate::cli::findings::{DEFAULT_FOLDER, check_folder};
use crate::cli::input::{self, Form};
use crate::cli::output::{shell_path, shell_word};
use crate::energy::Energy;
use crate::judge::stress::Limits;
use crate::judge::stress::build::{Language, Unbuilt};
use crate::klingon::{Klingon, Letters};

#[derive(Clone, Copy, ValueEnum)]
enum Problem {
    /// Energy Game on Grid
    Energy,
    /// Klingon Paths
    Klingon,
    /// Klingon Paths from the top left cell, as online judges set it
    Letters,
    /// Any other, given by --naive and --gen
    Custom,
}

#[derive(clap::Args)]
#[command(
    override_usage = "gridproof stress <PUZZLE> [OPTIONS] <SOURCE | -- COMMAND...>",
    after_help = "Examples:
  gridproof stress energy mine.cpp
  gridproof stress custom fast.cpp --naive brute.cpp --gen gen.py
  gridproof stress letters --seconds 30 -- perl mine.pl
  gridproof stress energy mine.cpp --flags -fsanitize=address,undefined
  gridproof stress energy mine.cpp --slowest --seconds 60

The limits guard against accidents. They are no sandbox: run only code that you trust."
)]
pub(super) struct Args {
    /// Which puzzle the solver is for
    puzzle: Problem,
    /// A C++, C, Rust, Python or Java file
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,
    /// A program and its arguments, in place of a source file
    #[arg(last = true)]
    command: Vec<OsString>,
    /// Decides the generated cases [default: a fresh one, shown at the start]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The time for generated cases
    #[arg(long, value_name = "S", default_value = "10", value_parser = input::seconds)]
    seconds: Duration,
    /// Processor seconds for one run [default: 2; 5 for Java, 8 for Python]
    #[arg(long, value_name = "S", value_parser = input::seconds)]
    time_limit: Option<Duration>,
    /// Resident memory for one run [default: 256; 528 for Java, 544 for Python]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(8..=1_000_000))]
    memory_limit: Option<u64>,
    /// More flags for the compiler, or for Python, of every program in the solver's language
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true, conflicts_with = "command")]
    flags: Option<String>,
    /// Run Python on `pypy3`
    #[arg(long, conflicts_with = "command")]
    pypy: bool,
    /// Leave out larger cases, for a solver that is only meant to be right
    #[arg(long, value_name = "N", conflicts_with = "case", value_parser = clap::value_parser!(u32).range(1..))]
    max_cells: Option<u32>,
    /// Run the cases in this file, and no others
    #[arg(long, value_name = "FILE")]
    case: Option<PathBuf>,
    #[command(flatten)]
    form: Form,
    /// Search for the case that takes the solver longest, and judge only the first line of output
    #[arg(long)]
    slowest: bool,
    /// Where failures are saved, and tried first from
    #[arg(long, value_name = "DIR", default_value = DEFAULT_FOLDER)]
    findings: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    custom: custom::Flags,
}

impl Args {
    /// The problem's limits with the language's allowances, but for any that a flag gives.
    fn limits(&self, problem: Limits) -> Result<Limits> {
        let language = self.source.as_deref().map(Language::of).transpose()?;
        let allowed = language.map_or(problem, |language| language.allowed(problem));
        let time = self.time_limit.unwrap_or(allowed.time);
        Ok(Limits { time, megabytes: self.memory_limit.unwrap_or(allowed.megabytes), ..allowed })
    }

    /// The command that runs the solver in the same way on the case in a file.
    fn replay(&self, case: &Path) -> String {
        let problem = self.puzzle.to_possible_value().expect("no problem is hidden");
        let problem = problem.get_name();
        let mut words = vec![format!("gridproof stress {problem} --case {}", shell_path(case))];
        words.extend(self.custom.for_replay());
        words.extend(self.case.iter().flat_map(|_| self.form.flags()).map(str::to_owned));
        words.extend(self.time_limit.map(|limit| format!("--time-limit {}", limit.as_secs_f64())));
        words.extend(self.memory_limit.map(|limit| format!("--memory-limit {limit}")));
        words.extend(self.flags.as_deref().map(|flags| format!("--flags {}", shell_word(flags))));
        words.extend(self.pypy.then(|| "--pypy".to_owned()));
        words.extend(self.slowest.then(|| "--slowest".to_owned()));
        words.push(self.source.as_deref().map_or("--".to_owned(), shell_path));
        words.extend(self.command.iter().map(|word| shell_word(&word.to_string_lossy())));
        words.join(" ")
    }
}

pub(super) fn run(args: &Args) -> Result<Conclusion> {
    let stress = match args.puzzle {
        Problem::Custom => custom::stress,
        _ if args.custom.are_given() => {
            bail!("--naive, --gen, --validator, --checker and --shrink are for `stress custom`")
        }
        Problem::Energy => puzzle::stress::<Energy>,
        Problem::Klingon => puzzle::stress::<Klingon>,
        Problem::Letters => puzzle::stress::<Letters>,
    };
    let seed = args.seed.unwrap_or_else(fresh_seed);
    // A case that the user gave is not saved again, nor shrunk, unless they ask.
    let findings = (args.case.is_none() || args.custom.shrink).then(|| args.findings.clone());
    findings.as_deref().map(check_folder).transpose()?;
    let shrink_time = match findings.is_some() && !args.slowest {
        // A long limit would otherwise leave no time for even one run.
        true => SHRINK_TIME.max(5 * args.time_limit.unwrap_or_default()),
        false => Duration::ZERO,
    };
    let runner = Runner { seed, findings, shrink_time, ..Runner::default() };
    let (status, report) = match stress(args, runner) {
        Ok(session) if args.json => (session.status(), json::report(&session)),
        Ok(session) => (session.status(), text::report(&session)),
        Err(Unbuilt::Refused(message)) if args.json => {
            (Conclusion::Failed, json::refused(&message, seed))
        }
        Err(Unbuilt::Refused(message)) => (Conclusion::Failed, text::refused(&message)),
        Err(Unbuilt::Stopped) if args.json => (Conclusion::Inconclusive, json::stopped(seed)),
        Err(Unbuilt::Stopped) => (Conclusion::Inconclusive, text::STOPPED.to_owned()),
        Err(Unbuilt::Error(error)) => return Err(error),
    };
    say!("{}", report.trim_end());
    Ok(status)
}
