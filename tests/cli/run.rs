//! Runs `gridproof` in a folder of its own.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_gridproof");
/// In place of the user's own cache of builds.
pub const CACHE: &str = env!("CARGO_TARGET_TMPDIR");
/// The variable that gives a test's folder to its scripts, since they run in empty ones.
const HERE: &str = "HERE";

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// With a cache of its own, and no sign that Cargo started it.
fn as_user(program: &str) -> Command {
    let mut command = Command::new(program);
    command.env("XDG_CACHE_HOME", CACHE).env_remove("CARGO_PKG_NAME");
    command
}

/// A user's shell that looks for programs in this folder first.
pub fn shell_with(shell: &str, programs: &Path) -> Command {
    let mut shell = as_user(shell);
    shell.env("PATH", format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()));
    shell
}

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Self { status: output.status.code().unwrap_or(-1), out, err }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "\n{}\n{}", self.out, self.err);
        self
    }

    /// Asserts that stdout or stderr holds the text.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let found = self.out.contains(text) || self.err.contains(text);
        assert!(found, "no {text:?} in\n{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error} in {self:?}"))
    }
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    /// The names in a folder, sorted.
    pub fn list(&self, name: &str) -> Vec<String> {
        let files = fs::read_dir(self.path(name)).into_iter().flatten();
        let mut names: Vec<_> =
            files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `gridproof` with the words of `line` as its arguments.
    pub fn command(&self, line: &str) -> Command {
        self.prepare(as_user(PROGRAM), line)
    }

    /// A command that heeds every signal, even if whatever started the tests ignores some, as `nohup` does.
    pub fn command_to_signal(&self, line: &str) -> Command {
        let mut env = as_user("env");
        env.args(["--default-signal", PROGRAM]);
        self.prepare(env, line)
    }

    fn prepare(&self, mut command: Command, line: &str) -> Command {
        command.args(line.split_whitespace()).current_dir(self.0.path()).env(HERE, self.0.path());
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs a command as a user would paste it, with `gridproof` installed.
    pub fn shell(&self, line: &str) -> Ran {
        let mut shell = shell_with("sh", Path::new(PROGRAM).parent().unwrap());
        shell
            .args(["-ec", line])
            .current_dir(self.0.path())
            .env(HERE, self.0.path())
            .output()
            .unwrap()
            .into()
    }

    pub fn run(&self, line: &str) -> Ran {
        self.command(line).output().unwrap().into()
    }
}

pub fn run(line: &str) -> Ran {
    Folder::new().run(line)
}

pub fn pipe(input: impl AsRef<[u8]>, line: &str) -> Ran {
    let folder = Folder::new();
    let mut child = folder.command(line).stdin(Stdio::piped()).spawn().unwrap();
    // The program may refuse the input before it has read it all.
    _ = child.stdin.take().unwrap().write_all(input.as_ref());
    child.wait_with_output().unwrap().into()
}

/// `INT` is what Ctrl-C sends.
pub fn signal(child: &Child, name: &str) {
    signal_to(child.id(), name);
}

pub fn signal_to(process: u32, name: &str) {
    let command = format!("kill -{name} {process}");
    assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
}
