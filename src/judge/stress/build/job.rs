//! What every language's build is given, and gives.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;

use crate::bench::runner::Cancelled;
use crate::judge::stress::Limits;
use crate::judge::stress::process::{self, Run, Words};
use crate::judge::stress::verdict::Verdict;
use crate::puzzle::contest::Class;

/// Far more than any judge gives a compiler.
const COMPILER: Limits =
    Limits { time: Duration::from_secs(120), megabytes: 4096, output: 1 << 20 };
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
    pub(in crate::judge::stress) fn trim(&self, run: &mut Run) {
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
pub(super) enum Forms {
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
pub(super) struct Job<'a> {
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
        let run = process::run(compiler, b"", COMPILER, Some(self.folder), self.is_cancelled);
        let run = run.context("this source needs a tool that may not be installed")?;
        let run = run.ok_or(Unbuilt::Stopped)?;
        let stdout = String::from_utf8_lossy(&run.stdout).into_owned();
        match Verdict::against(&run, COMPILER) {
            None => Ok(stdout),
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
