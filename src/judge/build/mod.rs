//! From a source file to the command that runs it.
//!
//! A source may be a whole program, or define the contest's class, or both. Its words cannot tell
//! which, so each form is built where it can be, and a run decides between them.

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
use super::process::{self, Call, Limits, Run, Words, WorkingFolder};
use super::verdict::Verdict;
use crate::engine::Cancelled;
use crate::puzzle::contest::Class;
use crate::text;

/// Far more than any judge gives a compiler.
const COMPILER: Limits =
    Limits { time: Duration::from_secs(120), megabytes: 4096, output: 1 << 20 };
/// What the system says through a compiler when a disk is full.
const NO_ROOM: [&str; 2] = ["No space left on device", "Disk quota exceeded"];
/// A driver prints this, then what the class returned. The contest ignores what a class prints.
const RETURNED: &[u8] = b"\nThe class returned:\n";

#[derive(Clone, Copy)]
pub(crate) struct Settings<'a> {
    /// The contest's class, if the source may be one.
    pub class: Option<&'a Class>,
    /// Those of the program's runs.
    pub limits: Limits,
    /// The user's own, for the compiler or for Python.
    pub flags: &'a [String],
    pub pypy: bool,
    /// Whether it is a generator, whose random choices are to be recorded where they can be.
    pub is_recorded: bool,
}

/// Something that can be run.
#[derive(Clone)]
pub(crate) struct Program {
    pub command: Words,
    /// How it was built and is run, in words.
    pub description: String,
    is_driven: bool,
}

impl Program {
    pub fn of(command: Words) -> Self {
        Self { command, description: "the command as it was given".to_owned(), is_driven: false }
    }

    /// Leaves only the output that counts.
    pub(super) fn trim(&self, run: &mut Run) {
        let mut windows = run.stdout.windows(RETURNED.len());
        if let Some(at) = self.is_driven.then(|| windows.rposition(|at| at == RETURNED)).flatten() {
            let mut lines = run.stdout[at + RETURNED.len()..].split(|&byte| byte == b'\n');
            run.stdout = lines.next().unwrap_or_default().to_vec();
        }
    }
}

/// Why there is no program.
pub(crate) enum Unbuilt {
    /// With the compiler's message.
    Refused(String),
    Stopped,
    /// No fault of the source's, such as a missing compiler.
    Error(anyhow::Error),
}

impl From<anyhow::Error> for Unbuilt {
    fn from(error: anyhow::Error) -> Self {
        Self::Error(error)
    }
}

/// The ways in which a source could be built.
enum Forms {
    One(Program),
    Both {
        whole: Program,
        /// Or the compiler's message, if the class cannot be called.
        class: Result<Program, String>,
    },
}

impl Forms {
    pub fn of(whole: Option<Program>, class: Option<Program>) -> Option<Self> {
        match (whole, class) {
            (Some(whole), Some(class)) => Some(Self::Both { whole, class: Ok(class) }),
            (whole, class) => whole.or(class).map(Self::One),
        }
    }
}

/// A source file, and the folder to build it in.
struct Job<'a> {
    pub source: PathBuf,
    pub text: String,
    pub folder: &'a Path,
    pub settings: Settings<'a>,
    pub is_cancelled: Cancelled<'a>,
}

impl Job<'_> {
    pub fn write(&self, name: &str, text: &str) -> Result<PathBuf, Unbuilt> {
        let path = self.folder.join(name);
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    /// A tool with our flags, then the user's.
    pub fn tool(&self, ours: &str) -> Words {
        let theirs = self.settings.flags.iter().map(String::as_str);
        ours.split(' ').chain(theirs).map(Into::into).collect()
    }

    /// Runs a compiler, and gives its stdout. It is supervised, so that it cannot outlive the judge.
    pub fn compile(&self, compiler: &Words) -> Result<String, Unbuilt> {
        let call = Call {
            variables: vec![("TMPDIR".into(), self.folder.into())],
            folder: WorkingFolder::Current,
            ..Call::new(compiler.clone(), COMPILER)
        };
        let run = process::run(call, b"", self.is_cancelled);
        let run = run.context("this source needs a tool that may not be installed")?;
        let run = run.ok_or(Unbuilt::Stopped)?;
        let stdout = String::from_utf8_lossy(&run.stdout).into_owned();
        match Verdict::against(&run, COMPILER) {
            None => Ok(stdout),
            Some(_) if NO_ROOM.iter().any(|words| run.stderr_start.contains(words)) => {
                let folder = self.folder.display();
                Err(anyhow!("there is no room to build in {folder}; free some, or set TMPDIR")
                    .into())
            }
            Some(_) if run.status().code().is_some() => {
                Err(Unbuilt::Refused(stdout + &run.stderr_start))
            }
            Some(verdict) => Err(Unbuilt::Refused(format!("the compiler itself got {verdict}"))),
        }
    }

    /// A whole program. `tool` is what built it.
    pub fn whole(&self, tool: &Words, command: Words) -> Program {
        let description = format!("`{}`, run as a whole program", shown(tool));
        Program { command, description, is_driven: false }
    }

    /// A class with its driver.
    pub fn driven(&self, tool: &Words, class: &Class, command: Words) -> Program {
        let description = format!("`{}`, called as the class {}", shown(tool), class.name);
        Program { command, description, is_driven: true }
    }
}

fn shown(tool: &Words) -> String {
    tool.join(" ".as_ref()).to_string_lossy().into_owned()
}

/// Builds in `folder`, which must outlive the program.
pub(crate) fn build(
    source: &Path,
    folder: &Path,
    settings: Settings<'_>,
    is_cancelled: Cancelled<'_>,
) -> Result<Program, Unbuilt> {
    let language = Language::of(source)?;
    let bytes = fs::File::open(source).and_then(text::read_bytes);
    let bytes = bytes.with_context(|| format!("cannot read {}", source.display()))?;
    let text = String::from_utf8_lossy(&bytes).into_owned();
    let class = settings.class.filter(|class| text.contains(class.name));
    // An absolute path cannot pass for a flag.
    let source = std::path::absolute(source).context("cannot find the current folder")?;
    let job = Job { source, text, folder, settings: Settings { class, ..settings }, is_cancelled };
    match (build_form(&job, language), class.and_then(|_| self_test::submitted(&job.text))) {
        (Err(Unbuilt::Refused(_)), Some(text)) => build_submitted(job, text, language),
        (built, _) => built,
    }
}

/// A plugin's self-test may need a harness that only its author has.
fn build_submitted(job: Job<'_>, text: String, language: Language) -> Result<Program, Unbuilt> {
    let name = job.source.file_name().unwrap_or_default().to_string_lossy();
    let source = job.write(&format!("cut-{name}"), &text)?;
    let mut program = build_form(&Job { source, text, ..job }, language)?;
    program.description += ", without the lines from BEGIN CUT HERE to END CUT HERE";
    Ok(program)
}

/// Builds the form in which the source is to be judged.
fn build_form(job: &Job<'_>, language: Language) -> Result<Program, Unbuilt> {
    let forms = match language {
        Language::Cpp => native::cpp(job),
        Language::C => native::c(job),
        Language::Rust => native::rust(job),
        Language::Python => python::build(job),
        Language::Java => java::build(job),
    };
    match forms? {
        Forms::One(program) => Ok(program),
        Forms::Both { whole, .. } if !self_test::is_one(job, &whole)? => Ok(whole),
        Forms::Both { class, .. } => {
            let mut class = class.map_err(Unbuilt::Refused)?;
            class.description += ", not as a program";
            Ok(class)
        }
    }
}
