//! `gridproof stress custom`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::{Args, SolutionArgs};
use crate::cli::input;
use crate::cli::interrupt::{self, is_stopped};
use crate::cli::output::{shell_path, shell_word};
use crate::engine::Runner;
use crate::judge::build::BuildError;
use crate::judge::comparison::Leniency;
use crate::judge::process::FileNames;
use crate::judge::samples;
use crate::judge::stress::Session;
use crate::judge::stress::custom::{CustomStress, Setup, clean_input};

#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("answers").args(["naive", "samples"]).multiple(true),
    override_usage = "gridproof stress custom [OPTIONS] <SOURCE | -- COMMAND...>",
    after_help = "Examples:
  gridproof stress custom fast.cpp --naive brute.cpp --gen gen.py --samples samples

With no generator, `gridproof generate custom --samples DIR` drafts one.
With `--flags -fsanitize=address,undefined`, a bad index or an overflow in C++ is an RE."
)]
pub(super) struct Flags {
    #[command(flatten)]
    pub subject: SolutionArgs,
    /// A folder of NAME.in, each with NAME.out or NAME.ans. Both solutions are held to these first
    #[arg(long, value_name = "DIR", conflicts_with = "case")]
    pub samples: Option<PathBuf>,
    /// A program that is plainly right. With none, only crashes, limits and the checker can fail a case
    #[arg(long, value_name = "SOURCE")]
    naive: Option<PathBuf>,
    /// A program that prints one input
    #[arg(long = "gen", value_name = "SOURCE")]
    pub generator: Option<PathBuf>,
    /// Its arguments, such as '{size=1..100} {1..size} {seed}', with a new number for each range [default: {seed}]
    #[arg(long, value_name = "WORDS", requires = "generator", allow_hyphen_values = true)]
    gen_args: Option<String>,
    /// A program that reads an input, and exits 0 or 42 if it is valid
    #[arg(long, value_name = "SOURCE")]
    validator: Option<PathBuf>,
    /// Its arguments
    #[arg(long, value_name = "WORDS", requires = "validator", allow_hyphen_values = true)]
    validator_args: Option<String>,
    /// A program that judges an output, as testlib's or Kattis's do
    #[arg(long, value_name = "SOURCE")]
    checker: Option<PathBuf>,
    /// A program that reads the input and talks with a solution, as testlib's or Kattis's do
    #[arg(long, value_name = "SOURCE", conflicts_with_all = ["files", "tolerance", "ignore_case"])]
    interactor: Option<PathBuf>,
    /// The files that the solution reads and writes, in place of stdin and stdout
    #[arg(long, value_name = "IN,OUT")]
    files: Option<FileNames>,
    /// Let the case of letters in the output differ, as in YES and Yes
    #[arg(long, conflicts_with = "checker")]
    ignore_case: bool,
    /// How far a number in the output may be off, absolutely or relatively
    #[arg(long, value_name = "X", requires = "answers", conflicts_with = "checker", value_parser = tolerance)]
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
    /// Returns the flags, quoted for a shell, that a replay command needs to give one case the same verdict.
    pub fn for_replay(&self) -> Vec<String> {
        let path = |path: &Option<PathBuf>| path.as_deref().map(shell_path);
        let files = self.files.as_ref().map(|it| format!("{},{}", it.input, it.output));
        let values = [
            ("--naive", path(&self.naive)),
            ("--checker", path(&self.checker)),
            ("--interactor", path(&self.interactor)),
            ("--validator", path(&self.validator)),
            ("--validator-args", self.validator_args.as_deref().map(shell_word)),
            ("--files", files.as_deref().map(shell_word)),
            ("--tolerance", self.tolerance.map(|it| it.to_string())),
        ];
        let flags =
            values.into_iter().filter_map(|(flag, value)| Some(format!("{flag} {}", value?)));
        flags.chain(self.ignore_case.then(|| "--ignore-case".to_owned())).collect()
    }
}

pub(super) fn stress(
    args: &Args,
    flags: &Flags,
    runner: &Runner<'_>,
) -> Result<Session, BuildError> {
    if args.case.is_none() && flags.generator.is_none() && flags.samples.is_none() {
        return Err(
            anyhow!("`stress custom` needs --gen, or else --case. {}", drafting("DIR")).into()
        );
    }
    let setup = Setup {
        naive: flags.naive.as_deref(),
        generator: flags.generator.as_deref(),
        generator_arguments: flags.gen_args.as_deref(),
        validator: flags.validator.as_deref(),
        validator_arguments: flags.validator_args.as_deref(),
        checker: flags.checker.as_deref(),
        interactor: flags.interactor.as_deref(),
        files: flags.files.as_ref(),
        leniency: Leniency { tolerance: flags.tolerance, ignores_case: flags.ignore_case },
        samples: flags.samples.as_deref().map(samples::read).transpose()?.unwrap_or_default(),
        case: args.case.as_deref().map(read_case).transpose()?,
        case_file: args.case.as_deref(),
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
    if let (Some(folder), None) = (&flags.samples, &flags.generator) {
        note!("{}", drafting(&shell_path(folder)));
    }
    Ok(session)
}

/// Returns a hint that names the command which drafts a generator from the samples in `folder`.
fn drafting(folder: &str) -> String {
    format!("`gridproof generate custom --samples {folder}` drafts a generator from the samples")
}

fn read_case(path: &Path) -> Result<Vec<u8>> {
    let (_, bytes) = input::open(path, |mut source| {
        let mut bytes = Vec::new();
        source.read_to_end(&mut bytes).map(|_| bytes)
    })?;
    Ok(clean_input(path, bytes))
}
