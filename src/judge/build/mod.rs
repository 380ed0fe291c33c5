//! Builds a source file, and gives the command that runs it.
//!
//! A source may take two forms: a whole program with its own `main`, or a class whose method the contest calls. A
//! class is run by a driver, which is code of ours that reads the input and calls it. A source may also be both, and
//! its text cannot tell which is meant, so each form is built where it can be, and a trial run decides.
//!
//! After this file, read `language.rs`, then the builders `native.rs`, `java.rs` and `python.rs`. `self_test.rs`
//! decides between the two forms, `cache.rs` keeps builds for later runs, and `recorder` instruments generators.

mod cache;
mod java;
mod language;
mod native;
mod python;
pub(super) mod recorder;
mod self_test;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow};

pub(crate) use self::language::Language;
use super::process::{self, CommandLine, Invocation, ResourceLimits, Run, WorkingFolder};
use super::verdict::Verdict;
use crate::engine::Cancelled;
use crate::puzzle::contest::Class;
use crate::text;

/// The limits on one run of a compiler. They are far more than any contest's judge gives.
const COMPILER: ResourceLimits =
    ResourceLimits { time: Duration::from_secs(120), megabytes: 4096, output: 1 << 20 };
/// The system's error messages that show in a compiler's stderr when a disk is full.
const NO_ROOM: [&str; 2] = ["No space left on device", "Disk quota exceeded"];
/// The marker that a class's driver prints before the value that the class returned. Output before it is the class's
/// own, which the contest ignores.
const RETURNED: &[u8] = b"\nThe class returned:\n";

#[derive(Clone, Copy)]
pub(crate) struct BuildOptions<'a> {
    /// The class that the source may define in place of being a whole program, as on TopCoder. `None` if only a whole
    /// program will do.
    pub class: Option<&'a Class>,
    /// The limits under which the built program will run. Java's heap and stack sizes are derived from them.
    pub limits: ResourceLimits,
    /// The user's extra flags, for the compiler or for the Python interpreter.
    pub flags: &'a [String],
    pub pypy: bool,
    /// Whether the source is a generator, whose random choices are to be recorded where that is possible.
    pub is_recorded: bool,
}

/// A program that is ready to run: a built source, or a command that the user gave.
#[derive(Clone)]
pub(crate) struct Program {
    pub command: CommandLine,
    /// How the program was built and is run, in words for the report.
    pub description: String,
    /// Whether the program is a class with a driver, whose output has the `RETURNED` marker.
    is_driven: bool,
}

impl Program {
    pub fn of(command: CommandLine) -> Self {
        Self { command, description: "the command as it was given".to_owned(), is_driven: false }
    }

    /// If the program is a class with a driver, cuts the stdout of `run` down to the line after the last `RETURNED`
    /// marker, which is the class's answer. Other output is left as it is.
    pub(super) fn trim(&self, run: &mut Run) {
        let mut windows = run.stdout.windows(RETURNED.len());
        if let Some(at) = self.is_driven.then(|| windows.rposition(|at| at == RETURNED)).flatten() {
            let mut lines = run.stdout[at + RETURNED.len()..].split(|&byte| byte == b'\n');
            run.stdout = lines.next().unwrap_or_default().to_vec();
        }
    }
}

/// Why a build gave no program.
pub(crate) enum BuildError {
    /// The source does not compile. This holds the compiler's message.
    Refused(String),
    /// The build was cancelled.
    Stopped,
    /// An error that is not the source's fault, such as a missing compiler.
    Error(anyhow::Error),
}

impl From<anyhow::Error> for BuildError {
    fn from(error: anyhow::Error) -> Self {
        Self::Error(error)
    }
}

/// The forms in which a source has been built: just one, or both as a whole program and as a class with a driver.
enum BuiltForms {
    One(Program),
    Both {
        whole: Program,
        /// The class with its driver, or the compiler's message if the driver cannot call the class.
        class: Result<Program, String>,
    },
}

impl BuiltForms {
    pub fn of(whole: Option<Program>, class: Option<Program>) -> Option<Self> {
        match (whole, class) {
            (Some(whole), Some(class)) => Some(Self::Both { whole, class: Ok(class) }),
            (whole, class) => whole.or(class).map(Self::One),
        }
    }
}

/// One build: a source file, its text, the folder to build it in, and the options.
struct BuildJob<'a> {
    pub source: PathBuf,
    pub text: String,
    pub folder: &'a Path,
    pub options: BuildOptions<'a>,
    pub is_cancelled: Cancelled<'a>,
}

impl BuildJob<'_> {
    pub fn write(&self, name: &str, text: &str) -> Result<PathBuf, BuildError> {
        let path = self.folder.join(name);
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    /// Returns a command line: the words of `ours`, which are a compiler or interpreter and our flags, then the
    /// user's flags.
    pub fn tool(&self, ours: &str) -> CommandLine {
        let theirs = self.options.flags.iter().map(String::as_str);
        ours.split(' ').chain(theirs).map(Into::into).collect()
    }

    /// Runs a compiler's command line, and returns its stdout. It is supervised, so that it cannot outlive the judge.
    pub fn compile(&self, compiler: &CommandLine) -> Result<String, BuildError> {
        let call = Invocation {
            variables: vec![("TMPDIR".into(), self.folder.into())],
            folder: WorkingFolder::Current,
            ..Invocation::new(compiler.clone(), COMPILER)
        };
        let run = process::run(call, b"", self.is_cancelled);
        let run = run.context("this source needs a tool that may not be installed")?;
        let run = run.ok_or(BuildError::Stopped)?;
        let stdout = String::from_utf8_lossy(&run.stdout).into_owned();
        match Verdict::against(&run, COMPILER) {
            None => Ok(stdout),
            Some(_) if NO_ROOM.iter().any(|words| run.stderr_start.contains(words)) => {
                let folder = self.folder.display();
                Err(anyhow!("there is no room to build in {folder}; free some, or set TMPDIR")
                    .into())
            }
            Some(_) if run.status().code().is_some() => {
                Err(BuildError::Refused(stdout + &run.stderr_start))
            }
            Some(verdict) => Err(BuildError::Refused(format!("the compiler itself got {verdict}"))),
        }
    }

    /// Returns the `Program` for a whole program that `command` runs. `tool`, which built it, goes in the
    /// description.
    pub fn whole(&self, tool: &CommandLine, command: CommandLine) -> Program {
        let description = format!("`{}`, run as a whole program", shown(tool));
        Program { command, description, is_driven: false }
    }

    /// Returns the `Program` for `class` with its driver, which `command` runs. `tool`, which built it, goes in the
    /// description.
    pub fn driven(&self, tool: &CommandLine, class: &Class, command: CommandLine) -> Program {
        let description = format!("`{}`, called as the class {}", shown(tool), class.name);
        Program { command, description, is_driven: true }
    }
}

fn shown(tool: &CommandLine) -> String {
    tool.join(" ".as_ref()).to_string_lossy().into_owned()
}

/// Builds `source` in `folder`, which must exist for as long as the program is used.
pub(crate) fn build(
    source: &Path,
    folder: &Path,
    options: BuildOptions<'_>,
    is_cancelled: Cancelled<'_>,
) -> Result<Program, BuildError> {
    let language = Language::of(source)?;
    let bytes = fs::File::open(source).and_then(text::read_bytes);
    let bytes = bytes.with_context(|| format!("cannot read {}", source.display()))?;
    let text = String::from_utf8_lossy(&bytes).into_owned();
    let class = options.class.filter(|class| text.contains(class.name));
    // A compiler cannot mistake an absolute path for a flag.
    let source = std::path::absolute(source).context("cannot find the current folder")?;
    let job =
        BuildJob { source, text, folder, options: BuildOptions { class, ..options }, is_cancelled };
    match (build_form(&job, language), class.and_then(|_| self_test::submitted(&job.text))) {
        (Err(BuildError::Refused(_)), Some(text)) => build_submitted(job, text, language),
        (built, _) => built,
    }
}

/// Builds `text`, which is the source without the self-test that an editor plugin added. This is the fallback when
/// the full source does not compile, since a self-test may need a harness that only its author has.
fn build_submitted(
    job: BuildJob<'_>,
    text: String,
    language: Language,
) -> Result<Program, BuildError> {
    let name = job.source.file_name().unwrap_or_default().to_string_lossy();
    let source = job.write(&format!("cut-{name}"), &text)?;
    let mut program = build_form(&BuildJob { source, text, ..job }, language)?;
    program.description += ", without the lines from BEGIN CUT HERE to END CUT HERE";
    Ok(program)
}

/// Builds the source, and picks the form to judge. A source with both forms is judged as a whole program, unless its
/// `main` is only a self-test of the class.
fn build_form(job: &BuildJob<'_>, language: Language) -> Result<Program, BuildError> {
    let forms = match language {
        Language::Cpp => native::cpp(job),
        Language::C => native::c(job),
        Language::Rust => native::rust(job),
        Language::Python => python::build(job),
        Language::Java => java::build(job),
    };
    match forms? {
        BuiltForms::One(program) => Ok(program),
        BuiltForms::Both { whole, .. } if !self_test::is_one(job, &whole)? => Ok(whole),
        BuiltForms::Both { class, .. } => {
            let mut class = class.map_err(BuildError::Refused)?;
            class.description += ", not as a program";
            Ok(class)
        }
    }
}
