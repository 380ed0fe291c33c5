//! Helpers: the programs that a user brings besides the solution, which are the naive program, generator, validator,
//! checker and interactor. A helper's failure is an error of the set-up, and no verdict on the solution.

use std::ffi::OsString;
use std::fmt;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use tempfile::NamedTempFile;

use super::build::{BuildError, BuildOptions, Language, Program, build};
use super::process::sanitizers;
use super::process::{self, EnvVars, Invocation, ResourceLimits, Run, Streams, words};
use super::verdict::Verdict;
use crate::engine::Cancelled;

/// A helper's time limit is this many times the solution's, before any allowance for the solution's language.
const TIME_FACTOR: u32 = 5;
/// The lowest time limit that a helper gets, however low the solution's is.
const LEAST_TIME: Duration = Duration::from_secs(5);
/// The lowest memory limit that a helper gets. It gets the solution's limit, before any allowance for the solution's
/// language, if that is higher.
const LEAST_MEGABYTES: u64 = 1024;
/// The status with which a Kattis validator accepts an input or an output.
pub(super) const KATTIS_ACCEPTS: i32 = 42;
/// The exit statuses with which a shell says that it could not run a command.
const SHELL_FAILS: [i32; 2] = [126, 127];
/// What Python, Java, Rust and the sanitizers print on stderr at a crash. They then exit with an ordinary non-zero
/// status, which alone could not be told from a deliberate rejection.
const UNCAUGHT: [&str; 4] =
    ["Traceback (most recent call last)", "Exception in thread", " panicked at ", "Sanitizer: "];
/// What the supported languages print on stderr when an `assert` fails.
const ASSERTED: [&str; 4] = ["AssertionError", "Assertion `", "Assertion failed", "\nassertion "];
/// The most characters of an input or a checker's output that a message repeats.
const SHOWN: usize = 2_000;

#[derive(Clone, Copy)]
pub(crate) enum HelperRole {
    Naive,
    Generator,
    Validator,
    Checker,
    Interactor,
}

/// A program that the user brings besides the solution, such as a generator or a checker, ready to run.
#[derive(Clone)]
pub(crate) struct Helper {
    role: HelperRole,
    pub(super) source: PathBuf,
    pub(super) program: Program,
    pub(super) limits: ResourceLimits,
    pub(super) variables: EnvVars,
    pub(super) streams: Streams,
    /// The helper's own temporary folder, which holds its build and the files that are passed to it.
    pub(super) folder: PathBuf,
}

impl fmt::Display for Helper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let role = match self.role {
            HelperRole::Naive => "naive program",
            HelperRole::Generator => "generator",
            HelperRole::Validator => "validator",
            HelperRole::Checker => "checker",
            HelperRole::Interactor => "interactor",
        };
        write!(f, "the {role}, {},", self.source.display())
    }
}

impl Helper {
    /// Builds `source` in a new folder under `workshop`. A file in no known language must be executable, and is run
    /// as it is. `beside` has the build options, with the solution's limits, from which the helper's are derived.
    pub fn build(
        role: HelperRole,
        source: &Path,
        workshop: &Path,
        beside: BuildOptions<'_>,
        is_cancelled: Cancelled<'_>,
    ) -> Result<Self, BuildError> {
        let folder = tempfile::tempdir_in(workshop);
        let folder =
            folder.with_context(|| format!("cannot write in {}", workshop.display()))?.keep();
        let time = LEAST_TIME.max(TIME_FACTOR * beside.limits.time);
        let megabytes = LEAST_MEGABYTES.max(beside.limits.megabytes);
        let limits = ResourceLimits { time, megabytes, ..beside.limits };
        let program = Program::of(words![Path::new(".").join(source)]);
        let mut helper = Self {
            role,
            source: source.to_owned(),
            program,
            limits,
            variables: match role {
                HelperRole::Naive => sanitizers::strict(),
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
        let options =
            BuildOptions { limits, is_recorded: matches!(role, HelperRole::Generator), ..beside };
        let blame = |unbuilt: BuildError| match unbuilt {
            BuildError::Refused(why) => {
                anyhow!("{helper} does not compile:\n{}", why.trim_end()).into()
            }
            BuildError::Error(error) => error.context(format!("{helper} cannot be built")).into(),
            BuildError::Stopped => BuildError::Stopped,
        };
        helper.program = build(source, &helper.folder, options, is_cancelled).map_err(blame)?;
        Ok(helper)
    }

    /// Runs the helper with `input` on stdin. It is an error if the helper exceeds a limit or does not exit with
    /// status 0. `None` if it was cancelled.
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

    /// Runs the helper as a validator, and returns its message if it rejects `input`. `Ok(None)` if it accepts the
    /// input, by exit status 0 or 42, or was cancelled.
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

    /// Writes `content` to a temporary file in the helper's folder. The file is removed when the result is dropped.
    pub(super) fn file(&self, content: &[u8]) -> Result<NamedTempFile> {
        let file = NamedTempFile::new_in(&self.folder);
        file.and_then(|mut file| file.write_all(content).map(|()| file))
            .with_context(|| format!("cannot write in {}", self.folder.display()))
    }

    /// Runs the helper to its end, and returns the run whatever its exit status. `None` if it was cancelled.
    pub(super) fn start(
        &self,
        arguments: &[OsString],
        input: &[u8],
        is_cancelled: Cancelled<'_>,
    ) -> Result<Option<Run>> {
        let run = process::run(self.call(arguments), input, is_cancelled);
        run.with_context(|| format!("{self} failed"))
    }

    pub(super) fn call(&self, arguments: &[OsString]) -> Invocation {
        let command = [&self.program.command, arguments].concat();
        let (variables, streams) = (self.variables.clone(), self.streams.clone());
        Invocation { variables, streams, ..Invocation::new(command, self.limits) }
    }

    pub(super) fn failure(&self, run: &Run) -> anyhow::Error {
        let ResourceLimits { time, megabytes, output } = self.limits;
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

/// Whether a helper's `run` ended in a crash, as opposed to a deliberate rejection by its exit status or by a failed
/// `assert`.
pub(super) fn has_crashed(run: &Run) -> bool {
    let is_refusal = ASSERTED.iter().any(|words| run.stderr_end.contains(words));
    let is_abrupt = run.status().code().is_none_or(|status| SHELL_FAILS.contains(&status))
        || UNCAUGHT.iter().any(|it| run.stderr_start.contains(it) || run.stderr_end.contains(it));
    is_abrupt && !is_refusal && !run.status().success()
}

/// Returns what a helper has printed, cut to fit an error message: the start of stdout, then the end of stderr.
pub(super) fn said(run: &Run) -> String {
    start_of(&run.stdout) + &run.stderr_end
}

/// Returns `error`, a helper's failure, with the start of the `input` that caused it appended.
pub(super) fn on_input(error: &anyhow::Error, input: &[u8]) -> anyhow::Error {
    let heading = if input.len() > SHOWN { "The input begins" } else { "The input" };
    anyhow!("{error:#}\n{heading}:\n{}", start_of(input.trim_ascii_end()))
}

/// Returns the first `SHOWN` characters of `text`, to be quoted in a message.
pub(super) fn start_of(text: &[u8]) -> String {
    format!("{:.SHOWN$}", String::from_utf8_lossy(text))
}
