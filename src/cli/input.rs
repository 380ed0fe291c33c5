//! Where cases come from: files, stdin or the built-in examples.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

use super::puzzles::CliPuzzle;
use crate::energy::Limits;
use crate::engine::Conclusion;
use crate::klingon::Header;
use crate::puzzle::{Sample, saved};
use crate::text::{self, Remark, Remarked};

/// The most parser remarks that are printed in full for one file, which is half a screen. For the rest, only
/// the line numbers are printed.
const MOST_REMARKS: usize = 12;

#[derive(clap::Args, Clone)]
pub(super) struct InputArgs {
    /// Files of cases; none, or `-`, reads stdin
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// A documented example instead of a file, such as 0, 16 or classic
    #[arg(long, value_name = "NAME", conflicts_with = "files")]
    pub example: Option<String>,
    #[command(flatten)]
    pub form: ParseFlags,
}

// The flags that decide how a file of cases is parsed.
#[derive(clap::Args, Clone, Copy)]
pub(super) struct ParseFlags {
    /// Energy: allow 20,000 a side and 100 patches
    #[arg(long)]
    large: bool,
    /// Cities: the first line is `R C`, the counts of rows and columns [default: detect that]
    #[arg(long, conflicts_with = "no_header")]
    header: bool,
    /// Cities: the first line is a row, even if it could be `R C`
    #[arg(long)]
    no_header: bool,
}

impl ParseFlags {
    /// Returns those of these flags that the user gave, spelled as on the command line, such as `--large`.
    #[cfg(target_os = "linux")]
    pub fn flags(self) -> impl Iterator<Item = &'static str> {
        let flags =
            [(self.large, "--large"), (self.header, "--header"), (self.no_header, "--no-header")];
        flags.into_iter().filter_map(|(is_given, flag)| is_given.then_some(flag))
    }

    pub fn limits(self) -> Limits {
        if self.large { Limits::Large } else { Limits::Contest }
    }

    pub fn header(self) -> Header {
        match self {
            Self { header: true, .. } => Header::Present,
            Self { no_header: true, .. } => Header::Absent,
            _ => Header::Detect,
        }
    }
}

impl<C> Sample<C> {
    /// Compares `answer` with the answer that the case's file expects. If they differ, says so on stderr and
    /// returns `Failed`. A case with no expected answer passes.
    pub(super) fn compare(&self, answer: &str) -> Conclusion {
        match &self.expected {
            Some(expected) if expected != answer => {
                note!("{}: the answer is {answer}, but {expected} was expected", self.name);
                Conclusion::Failed
            }
            _ => Conclusion::Passed,
        }
    }
}

impl InputArgs {
    /// Returns the example that `--example` names, or else every case in the files or on stdin. All files are
    /// read before any case is solved, so bad input gives no partial output.
    pub fn cases<P: CliPuzzle>(&self) -> Result<Vec<Sample<P::Case>>> {
        if let Some(name) = &self.example {
            let examples = P::examples();
            let Some(sample) = examples.iter().find(|example| example.label == name) else {
                let names: Vec<&str> = examples.iter().map(|example| example.label).collect();
                bail!(
                    "{} has no example {}; it has {}",
                    P::NAME,
                    text::quoted(name),
                    if names.is_empty() { "none".to_owned() } else { names.join(", ") }
                );
            };
            return Ok(vec![Sample { name: format!("example {name}"), ..sample.clone() }]);
        }
        let files = self.paths().map(|path| read::<P>(path, self.form));
        Ok(files.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    }

    /// Returns a copy of these arguments with `--large` set, since a board that the bench has saved may be over
    /// the usual limits.
    pub fn up_to_large(&self) -> Self {
        Self { form: ParseFlags { large: true, ..self.form }, ..self.clone() }
    }

    /// Returns the only case of the input, for a command that takes one. Any other count is an error.
    pub fn single<P: CliPuzzle>(&self) -> Result<P::Case> {
        match &self.cases::<P>()?[..] {
            [only] => Ok(only.case.clone()),
            cases => bail!("this command takes one case, but the input holds {}", cases.len()),
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let stdin = self.files.is_empty().then_some(Path::new("-"));
        self.files.iter().map(PathBuf::as_path).chain(stdin)
    }
}

/// Opens the file at `path`, or stdin for `-`, and passes it to `read`. Returns the input's name for messages,
/// and what `read` returned.
pub(super) fn open<T>(
    path: &Path,
    read: fn(Box<dyn Read>) -> io::Result<T>,
) -> Result<(String, T)> {
    let (name, content) = if path == Path::new("-") {
        if io::stdin().is_terminal() {
            note!("Reading from the keyboard. End with Ctrl-D, or give a FILE or --example.");
        }
        ("stdin".to_owned(), read(Box::new(io::stdin())))
    } else {
        (path.display().to_string(), File::open(path).and_then(|file| read(Box::new(file))))
    };
    let content = content.with_context(|| format!("cannot read {name}"))?;
    Ok((name, content))
}

pub(super) fn read<P: CliPuzzle>(path: &Path, form: ParseFlags) -> Result<Vec<Sample<P::Case>>> {
    let (file, text) = open(path, text::read)?;
    let Remarked { value: samples, remarks } =
        saved::parse(&text, |text| P::read(text, form), P::spell_answer)
            .map_err(|error| anyhow!("{file}: {error}"))?;
    let cases = Sample::in_file(&file, samples);
    tell_remarks(&Remarked { value: file, remarks });
    Ok(cases)
}

/// Prints on stderr the parser's remarks on `file`, which say what text it ignored. After the first
/// `MOST_REMARKS`, only their line numbers are printed.
pub(super) fn tell_remarks(Remarked { value: file, remarks }: &Remarked<String>) {
    let (told, others) = remarks.split_at(remarks.len().min(MOST_REMARKS));
    told.iter().for_each(|Remark { line, message }| note!("{file}: line {line}: {message}"));
    let range = |run: &[Remark]| match (run[0].line, run[run.len() - 1].line) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first} to {last}"),
    };
    let runs = others.chunk_by(|one, next| next.line <= one.line + 1);
    if !others.is_empty() {
        note!(
            "{file}: more is left out on lines {}",
            runs.map(range).collect::<Vec<_>>().join(", ")
        );
    }
}

/// Parses a flag's value as a number of seconds, from 0.001 to 100,000,000.
pub(super) fn seconds(word: &str) -> Result<Duration, String> {
    let seconds = word.parse::<f64>().ok().filter(|seconds| (0.001..=1e8).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("give a number of seconds from 0.001 to 100000000".into())
}
