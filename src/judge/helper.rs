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
use super::process::sanitizers;
use super::process::{self, Call, Limits, Run, Streams, Variables, words};
use super::verdict::Verdict;
use crate::engine::Cancelled;

/// A helper may take this many times a solver's time, and at least this much time and memory.
const TIME_FACTOR: u32 = 5;
const LEAST_TIME: Duration = Duration::from_secs(5);
const LEAST_MEGABYTES: u64 = 1024;
/// The status with which a Kattis validator accepts an input or an output.
pub(super) const KATTIS_ACCEPTS: i32 = 42;
/// Those with which a shell says that it could not run a command.
const SHELL_FAILS: [i32; 2] = [126, 127];
/// How Python, Java, Rust and the sanitizers tell of a crash. Their status is then that of a refusal.
const UNCAUGHT: [&str; 4] =
    ["Traceback (most recent call last)", "Exception in thread", " panicked at ", "Sanitizer: "];
/// How each language tells of an `assert` that failed.
const ASSERTED: [&str; 4] = ["AssertionError", "Assertion `", "Assertion failed", "\nassertion "];
/// The most characters of an input or a checker's output that a message repeats.
const SHOWN: usize = 2_000;

#[derive(Clone, Copy)]
pub(crate) enum Role {
    Naive,
    Generator,
    Validator,
    Checker,
    Interactor,
}

#[derive(Clone)]
pub(crate) struct Helper {
    role: Role,
    pub(super) source: PathBuf,
    pub(super) program: Program,
    pub(super) limits: Limits,
    pub(super) variables: Variables,
    pub(super) streams: Streams,
    /// Its own, for the build and for the files that it is given.
    pub(super) folder: PathBuf,
}

impl fmt::Display for Helper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let role = match self.role {
            Role::Naive => "naive program",
            Role::Generator => "generator",
            Role::Validator => "validator",
            Role::Checker => "checker",
            Role::Interactor => "interactor",
        };
        write!(f, "the {role}, {},", self.source.display())
    }
}

impl Helper {
    /// Builds a source in a new folder under `workshop`, or takes a program as it is. `beside` has the
    /// solver's limits.
    pub fn build(
        role: Role,
        source: &Path,
        workshop: &Path,
        beside: Settings<'_>,
        is_cancelled: Cancelled<'_>,
    ) -> Result<Self, Unbuilt> {
        let folder = tempfile::tempdir_in(workshop);
        let folder =
            folder.with_context(|| format!("cannot write in {}", workshop.display()))?.keep();
        let time = LEAST_TIME.max(TIME_FACTOR * beside.limits.time);
        let megabytes = LEAST_MEGABYTES.max(beside.limits.megabytes);
        let limits = Limits { time, megabytes, ..beside.limits };
        let program = Program::of(words![Path::new(".").join(source)]);
        let mut helper = Self {
            role,
            source: source.to_owned(),
            program,
            limits,
            variables: match role {
                Role::Naive => sanitizers::strict(),
                _ => sanitizers::lenient(),
            },
            streams: Streams::Standard,
            folder,
        };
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
        let settings = Settings { limits, is_recorded: matches!(role, Role::Generator), ..beside };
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

    /// As a validator: what it says against an input, or `Ok(None)` if that is valid or it was cancelled.
    pub(super) fn invalidity(
        &self,
        input: &[u8],
        is_cancelled: Cancelled<'_>,
    ) -> Result<Option<String>> {
        let Some(run) = self.start(&[], input, is_cancelled)? else { return Ok(None) };
        match Verdict::against(&run, self.limits) {
            None => Ok(None),
            Some(Verdict::RuntimeError) if run.status().code() == Some(KATTIS_ACCEPTS) => Ok(None),
            Some(Verdict::RuntimeError) if !has_crashed(&run) => Ok(Some(said(&run))),
            Some(_) => Err(self.failure(&run)),
        }
    }

    /// A file that is removed when it is dropped.
    pub(super) fn file(&self, content: &[u8]) -> Result<NamedTempFile> {
        let file = NamedTempFile::new_in(&self.folder);
        file.and_then(|mut file| file.write_all(content).map(|()| file))
            .with_context(|| format!("cannot write in {}", self.folder.display()))
    }

    pub(super) fn start(
        &self,
        arguments: &[OsString],
        input: &[u8],
        is_cancelled: Cancelled<'_>,
    ) -> Result<Option<Run>> {
        let run = process::run(self.call(arguments), input, is_cancelled);
        run.with_context(|| format!("{self} failed"))
    }

    pub(super) fn call(&self, arguments: &[OsString]) -> Call {
        let command = [&self.program.command, arguments].concat();
        let (variables, streams) = (self.variables.clone(), self.streams.clone());
        Call { variables, streams, ..Call::new(command, self.limits) }
    }

    pub(super) fn failure(&self, run: &Run) -> anyhow::Error {
        let Limits { time, megabytes, output } = self.limits;
        let how = match Verdict::against(run, self.limits) {
            Some(Verdict::TimeLimit) => {
                format!("took over {} s; --time-limit raises that too", time.as_secs_f64())
            }
            Some(Verdict::MemoryLimit) => {
                format!("needed over {megabytes} MB; --memory-limit raises that too")
            }
            Some(Verdict::OutputLimit) => format!("printed over {} MB", output >> 20),
            _ => format!("ended by {}. {}", run.ending(), run.stack_warning().unwrap_or_default()),
        };
        anyhow!(
            "{}",
            format!("{self} failed: it {}\n{}", how.trim_end(), run.stderr_end).trim_end()
        )
    }
}

/// Whether a checker or a validator has broken down, as against refusing by its status or by an `assert`.
pub(super) fn has_crashed(run: &Run) -> bool {
    let is_refusal = ASSERTED.iter().any(|words| run.stderr_end.contains(words));
    let is_abrupt = run.status().code().is_none_or(|status| SHELL_FAILS.contains(&status))
        || UNCAUGHT.iter().any(|it| run.stderr_start.contains(it) || run.stderr_end.contains(it));
    is_abrupt && !is_refusal && !run.status().success()
}

/// What a checker or a validator has printed, cut to fit a message.
pub(super) fn said(run: &Run) -> String {
    start_of(&run.stdout) + &run.stderr_end
}

/// A helper's failure, with the start of the input that it was given.
pub(super) fn on_input(error: &anyhow::Error, input: &[u8]) -> anyhow::Error {
    let heading = if input.len() > SHOWN { "The input begins" } else { "The input" };
    anyhow!("{error:#}\n{heading}:\n{}", start_of(input.trim_ascii_end()))
}

/// As much of a text as a message repeats.
pub(super) fn start_of(text: &[u8]) -> String {
    format!("{:.SHOWN$}", String::from_utf8_lossy(text))
}
