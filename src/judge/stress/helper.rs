//! The programs that a user brings besides a solver. A failure of one is an error, and no verdict.

use std::ffi::OsString;
use std::fmt;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use tempfile::NamedTempFile;

use super::build::{Language, Program, Settings, Unbuilt, build};
use super::process::{self, Limits, Run, words};
use super::verdict::Verdict;
use crate::bench::runner::Cancelled;

/// A helper may take this many times a solver's time, and at least this much time and memory.
const TIME_FACTOR: u32 = 5;
const LEAST_TIME: Duration = Duration::from_secs(5);
const LEAST_MEGABYTES: u64 = 1024;
/// The status with which a testlib checker says that it has failed itself.
const CHECKER_FAILED: i32 = 3;
/// How Python and Java begin to tell of an uncaught exception. Their status is then that of a refusal.
const UNCAUGHT: [&str; 2] = ["Traceback (most recent call last)", "Exception in thread"];
/// The most characters of an input or a checker's output that a message repeats.
const SHOWN: usize = 2_000;

#[derive(Clone)]
pub(crate) struct Helper {
    /// Such as `generator`.
    role: &'static str,
    pub(super) source: PathBuf,
    pub(super) program: Program,
    pub(super) limits: Limits,
    /// Its own, for the build and for the files that it is given.
    pub(super) folder: PathBuf,
}

impl fmt::Display for Helper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {}, {},", self.role, self.source.display())
    }
}

impl Helper {
    /// Builds a source in a new folder under `workshop`, or takes a program as it is. `beside` is what
    /// the solver is built with.
    pub fn build(
        role: &'static str,
        source: &Path,
        workshop: &Path,
        beside: Settings<'_>,
        is_cancelled: Cancelled<'_>,
    ) -> Result<Self, Unbuilt> {
        let folder =
            tempfile::tempdir_in(workshop).context("cannot make a temporary folder")?.keep();
        let time = LEAST_TIME.max(TIME_FACTOR * beside.limits.time);
        let megabytes = LEAST_MEGABYTES.max(beside.limits.megabytes);
        let limits = Limits { time, megabytes, ..beside.limits };
        let program = Program::of(words![Path::new(".").join(source)]);
        let mut helper = Self { role, source: source.to_owned(), program, limits, folder };
        if Language::of(source).is_err() {
            let file = source.metadata().with_context(|| format!("{helper} cannot be read"))?;
            if file.permissions().mode() & 0o111 == 0 {
                return Err(anyhow!(
                    "{helper} is neither a .cpp, .c, .rs, .py or .java file, nor executable"
                )
                .into());
            }
            return Ok(helper);
        }
        let settings = Settings { limits, flags: &[], ..beside };
        let blame = |unbuilt: Unbuilt| match unbuilt {
            Unbuilt::Refused(why) => {
                anyhow!("{helper} does not compile:\n{}", why.trim_end()).into()
            }
            Unbuilt::Error(error) => error.context(format!("{helper} cannot be built")).into(),
            Unbuilt::Stopped => Unbuilt::Stopped,
        };
        helper.program = build(source, &helper.folder, settings, is_cancelled).map_err(blame)?;
        Ok(helper)
    }

    /// Runs it, and fails unless it ends well. `None` if it was cancelled.
    pub(super) fn run(
        &self,
        arguments: &[OsString],
        input: &[u8],
        is_cancelled: Cancelled<'_>,
    ) -> Result<Option<Run>> {
        match self.start(arguments, input, is_cancelled)? {
            Some(run) if Verdict::against(&run, self.limits).is_some() => Err(self.failure(&run)),
            run => Ok(run),
        }
    }

    /// As a checker: what it says against an output, or `Ok(None)` if it accepts it or was cancelled.
    pub(super) fn objection(
        &self,
        [input, output, answer]: [&[u8]; 3],
        is_cancelled: Cancelled<'_>,
    ) -> Result<Option<String>> {
        let [input, output, answer] = [self.file(input)?, self.file(output)?, self.file(answer)?];
        let files = words![input.path(), output.path(), answer.path()];
        let Some(run) = self.start(&files, b"", is_cancelled)? else { return Ok(None) };
        let has_crashed = UNCAUGHT.iter().any(|words| run.stderr_start.contains(words))
            && !run.stderr_end.contains("AssertionError");
        let is_refusal =
            !has_crashed && run.status().code().is_some_and(|code| code != CHECKER_FAILED);
        match Verdict::against(&run, self.limits) {
            None => Ok(None),
            Some(Verdict::RuntimeError) if is_refusal => {
                let stdout = String::from_utf8_lossy(&run.stdout);
                Ok(Some(format!("{stdout:.SHOWN$}{}", run.stderr_end).trim().to_owned()))
            }
            Some(_) => Err(self.failure(&run)),
        }
    }

    /// A file that is removed when it is dropped.
    pub(super) fn file(&self, content: &[u8]) -> Result<NamedTempFile> {
        let file = NamedTempFile::new_in(&self.folder);
        file.and_then(|mut file| file.write_all(content).map(|()| file))
            .context("cannot write a temporary file")
    }

    fn start(
        &self,
        arguments: &[OsString],
        input: &[u8],
        is_cancelled: Cancelled<'_>,
    ) -> Result<Option<Run>> {
        let command = [&self.program.command, arguments].concat();
        let run = process::run(&command, input, self.limits, None, is_cancelled);
        run.with_context(|| format!("{self} failed"))
    }

    fn failure(&self, run: &Run) -> anyhow::Error {
        let Limits { time, megabytes, output } = self.limits;
        let how = match Verdict::against(run, self.limits) {
            Some(Verdict::TimeLimit) => {
                format!("took over {} s; --time-limit raises that too", time.as_secs_f64())
            }
            Some(Verdict::MemoryLimit) => {
                format!("needed over {megabytes} MB; --memory-limit raises that too")
            }
            Some(Verdict::OutputLimit) => format!("printed over {} MB", output >> 20),
            _ => format!("ended by {}", run.ending()),
        };
        anyhow!("{}", format!("{self} failed: it {how}\n{}", run.stderr_end).trim_end())
    }
}

/// A helper's failure, with the start of the input that it was given.
pub(super) fn on_input(error: &anyhow::Error, input: &[u8]) -> anyhow::Error {
    let input = String::from_utf8_lossy(input);
    let heading = if input.len() > SHOWN { "The input begins" } else { "The input" };
    anyhow!("{error:#}\n{heading}:\n{:.SHOWN$}", input.trim_end())
}
