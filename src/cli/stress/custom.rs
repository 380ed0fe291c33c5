//! `gridproof stress custom`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::{Args, Reason};
use crate::cli::input;
use crate::cli::interrupt::{self, is_stopped};
use crate::cli::output::{shell_path, shell_word};
use crate::engine::Runner;
use crate::judge::build::Unbuilt;
use crate::judge::stress::Session;
use crate::judge::stress::custom::{CustomStress, Setup, clean_input};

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

pub(super) fn stress(args: &Args, runner: &Runner<'_>) -> Result<(Session, Reason), Unbuilt> {
    let flags = &args.custom;
    if args.case.is_none() && flags.generator.is_none() {
        return Err(anyhow!("`stress custom` needs --gen, or else --case").into());
    }
    let setup = Setup {
        naive: flags.naive.as_deref(),
        generator: flags.generator.as_deref(),
        generator_arguments: flags.gen_args.as_deref(),
        validator: flags.validator.as_deref(),
        checker: flags.checker.as_deref(),
        tolerance: flags.tolerance,
        case: args.case.as_deref().map(read_case).transpose()?,
        shrinks_files: flags.shrink,
    };
    // From here on there is a build folder to remove, so no signal may just end the process.
    interrupt::catch_all();
    let stress = CustomStress::build(&args.solution()?, setup, runner, &is_stopped)?;
    for path in &stress.saved.invalid {
        note!("{} is left out, since the validator rejects it", path.display());
    }
    if let count @ 1.. = stress.saved.of_other_problems {
        let folder = args.findings.display();
        note!("{count} of the findings in {folder} are of other problems; --case runs one");
    }
    let session = args.show_progress(runner, |runner| stress.stress(runner, args.length()))?;
    if let Some(facts) = &session.custom {
        facts.warning.iter().for_each(|warning| note!("warning: {warning}"));
        if facts.is_earlier {
            note!("This is an earlier finding. If it is no longer a valid input, delete its file.");
        }
    }
    Ok((session, None))
}

fn read_case(path: &Path) -> Result<Vec<u8>> {
    let (_, bytes) = input::open(path, |mut source| {
        let mut bytes = Vec::new();
        source.read_to_end(&mut bytes).map(|_| bytes)
    })?;
    Ok(clean_input(path, bytes))
}
