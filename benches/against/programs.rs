//! The release's program and the working tree's, run side by side.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::common::process::PROGRAM;

pub struct Programs {
    pub old_source: PathBuf,
    pub old: PathBuf,
    pub new: PathBuf,
}

/// How a command ended, and what it printed on stdout.
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
}

impl Programs {
    pub fn new(old_source: PathBuf, old: PathBuf) -> Self {
        Self { old_source, old, new: PROGRAM.into() }
    }

    /// Runs the old program and then the new, each in an empty folder. `FILE` in the command stands
    /// for the file.
    pub fn both(&self, command: &str, file: &Path) -> [Ran; 2] {
        [&self.old, &self.new].map(|program| run(program, folder().path(), command, file))
    }
}

pub fn folder() -> TempDir {
    TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).expect("the build folder is writable")
}

pub fn run(program: &Path, folder: &Path, command: &str, file: &Path) -> Ran {
    let words = command.split(' ').map(|word| if word == "FILE" { file } else { Path::new(word) });
    let mut command = Command::new(program);
    let output = command.args(words).current_dir(folder).stdin(Stdio::null()).output();
    let output = output.expect("the program starts");
    Ran { status: output.status.code(), out: String::from_utf8_lossy(&output.stdout).into_owned() }
}

/// How the exit status differs, if it does.
pub fn status_difference([old, new]: &[Ran; 2]) -> Option<String> {
    let shown = |ran: &Ran| ran.status.map_or("a signal".to_owned(), |status| status.to_string());
    (old.status != new.status).then(|| format!("it exits with {}, not {}", shown(new), shown(old)))
}

/// How the status or any of the output differs.
pub fn exact_difference(both @ [old, new]: &[Ran; 2]) -> Option<String> {
    status_difference(both)
        .or_else(|| (old.out != new.out).then(|| "it prints something else".to_owned()))
}
