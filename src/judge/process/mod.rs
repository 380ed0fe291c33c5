//! One run of a solver, through a supervisor process.
//!
//! A supervisor is this same program, started afresh. It is small, so the peak memory that a child
//! inherits from its parent is small, and it has one child at a time, so every orphan that it adopts is that
//! child's. To start one costs more than most runs do, so each serves many.
//!
//! It reads a [`Request`] as a line of JSON, then the input. It answers with a [`Reply`] as a line of JSON,
//! then the bytes of stdout. If its stdin closes, as also when the judge is killed, it ends the run and itself.

pub(crate) mod dialogue;
pub(super) mod empty_folder;
mod family;
pub(super) mod sanitizers;
mod streams;
pub(crate) mod supervisor;
pub(crate) mod transcript;

use std::ffi::OsString;
use std::fs::Permissions;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Error, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use serde::{Deserialize, Serialize};
use signal_hook::consts::SIGSEGV;
use tempfile::TempDir;

pub(crate) use self::streams::{FileNames, Streams};
use crate::engine::Cancelled;
use crate::lock::lock;

/// As much as a pipe holds.
const PIPE_BYTES: usize = 1 << 16;
/// How often the judge asks whether a run is still wanted.
const POLL_TIME: Duration = Duration::from_millis(20);

/// A program and its arguments.
pub(crate) type Words = Vec<OsString>;

/// Environment variables, besides those that are inherited.
pub(super) type Variables = Vec<(OsString, OsString)>;

macro_rules! words {
    ($($word:expr),* $(,)?) => { vec![$(AsRef::<std::ffi::OsStr>::as_ref(&$word).to_owned()),*] };
}
pub(super) use words;

/// What one run may use.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Limits {
    /// Processor time, of all its processes together.
    pub time: Duration,
    /// Resident memory, likewise.
    pub megabytes: u64,
    /// The most bytes that it may print.
    pub output: usize,
}

impl Limits {
    /// How long a run may sleep, or wait for anything but a core.
    pub fn backstop(self) -> Duration {
        4 * self.time + Duration::from_secs(1)
    }

    pub(super) fn bytes(self) -> u64 {
        self.megabytes << 20
    }
}

/// Where a program runs.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) enum WorkingFolder {
    /// One of its own, as on a judge.
    Empty,
    /// The user's, in which a compiler looks for what its flags name.
    Current,
}

/// How a program is started.
#[derive(Serialize, Deserialize)]
pub(super) struct Call {
    pub command: Words,
    pub variables: Variables,
    pub limits: Limits,
    /// How long it may be asleep in all. In a dialogue, how long since its partner last did anything.
    pub longest_sleep: Duration,
    pub folder: WorkingFolder,
    pub streams: Streams,
}

impl Call {
    /// In an empty folder, on stdin and stdout, and with no variables added.
    pub fn new(command: Words, limits: Limits) -> Self {
        Self {
            command,
            variables: Vec::new(),
            limits,
            longest_sleep: limits.backstop(),
            folder: WorkingFolder::Empty,
            streams: Streams::Standard,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    pub call: Call,
    pub input_bytes: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Reply {
    pub run: Result<Run, String>,
    pub output_bytes: u64,
}

/// What a solver did.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Run {
    /// As `wait` gives it.
    pub(super) raw_status: i32,
    pub cpu: Duration,
    pub wall: Duration,
    /// Whether it was ended for having spent too long neither running nor waiting for a core.
    pub has_overslept: bool,
    /// Resident bytes, at their most.
    pub memory: u64,
    /// The bytes of stack that it could have, if the system allowed less than its memory limit.
    pub(super) short_stack: Option<u64>,
    pub has_read_input: bool,
    /// Its output, up to just past the limit. Where it is to write a file, this is what that holds.
    #[serde(skip)]
    pub stdout: Vec<u8>,
    /// A compiler's message is at the start, and a crash's at the end.
    pub stderr_start: String,
    pub stderr_end: String,
}

impl Run {
    pub fn status(&self) -> ExitStatus {
        ExitStatus::from_raw(self.raw_status)
    }

    /// Whether it crashed having used as much memory as a short stack has.
    pub fn has_filled_short_stack(&self) -> bool {
        self.status().signal() == Some(SIGSEGV)
            && self.short_stack.is_some_and(|stack| self.memory >= stack)
    }

    /// What may have caused its crash, if that is a limit from outside.
    pub fn stack_warning(&self) -> Option<String> {
        let megabytes = self.short_stack.filter(|_| self.status().signal().is_some())? as f64
            / f64::from(1 << 20);
        Some(format!(
            "Its stack was limited to {megabytes} MB by this shell's `ulimit -s`, where a judge allows all \
             its memory. Deep recursion may be the only cause."
        ))
    }

    /// How its first process ended, in words.
    pub fn ending(&self) -> String {
        match (self.status().code(), self.status().signal()) {
            (Some(code), _) => format!("exit status {code}"),
            (_, signal) => {
                let name = signal.and_then(signal_hook::low_level::signal_name);
                format!("signal {} ({})", signal.unwrap_or(0), name.unwrap_or("unknown"))
            }
        }
    }
}

/// The supervisors that have no run. They end when this process does.
static IDLE: Mutex<Vec<Supervisor>> = Mutex::new(Vec::new());

struct Supervisor {
    child: Child,
    stdin: ChildStdin,
    stdout: BufReader<ChildStdout>,
}

/// Runs a command on an input. `None` if it was cancelled. Either way, no process of it is left.
pub(super) fn run(call: Call, input: &[u8], is_cancelled: Cancelled<'_>) -> Result<Option<Run>> {
    if is_cancelled() {
        return Ok(None);
    }
    Supervisor::take()?.run(call, input, is_cancelled)
}

impl Supervisor {
    /// An idle one, or else a new one.
    fn take() -> Result<Self> {
        let idle = lock(&IDLE).pop();
        idle.map_or_else(Self::start, Ok)
    }

    fn run(mut self, call: Call, input: &[u8], is_cancelled: Cancelled<'_>) -> Result<Option<Run>> {
        let request = Request { call, input_bytes: input.len() as u64 };
        match self.ask(&request, input, is_cancelled).context("the supervisor of a run was killed")
        {
            Ok(Some(run)) => {
                lock(&IDLE).push(self);
                run.map(Some).map_err(Error::msg)
            }
            unanswered => {
                self.dismiss();
                unanswered.map(|_| None)
            }
        }
    }

    fn start() -> Result<Self> {
        // This path stays good even if the program's file is replaced by a new build.
        let mut command = Command::new("/proc/self/exe");
        // In a group of its own, Ctrl-C reaches it only as the closing of its stdin.
        command.arg0("gridproof").arg("supervise").process_group(0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().context("cannot start the supervisor of a run")?;
        let (stdin, stdout) = child.stdin.take().zip(child.stdout.take()).expect("they are piped");
        Ok(Self { child, stdin, stdout: BufReader::new(stdout) })
    }

    /// `None` if it was cancelled first.
    fn ask(
        &mut self,
        request: &Request,
        input: &[u8],
        is_cancelled: Cancelled<'_>,
    ) -> Result<Option<Result<Run, String>>> {
        self.stdin.write_all(&[&serde_json::to_vec(request)?, &b"\n"[..], input].concat())?;
        let pause = Timespec::try_from(POLL_TIME)?;
        while !matches!(
            poll(&mut [PollFd::new(self.stdout.get_ref(), PollFlags::IN)], Some(&pause)),
            Ok(1..)
        ) {
            if is_cancelled() {
                return Ok(None);
            }
        }
        let mut line = String::new();
        self.stdout.read_line(&mut line)?;
        let Reply { run, output_bytes } = serde_json::from_str(&line)?;
        let mut stdout = vec![0; output_bytes as usize];
        self.stdout.read_exact(&mut stdout)?;
        Ok(Some(run.map(|run| Run { stdout, ..run })))
    }

    /// Returns once it has ended, and its run with it.
    fn dismiss(self) {
        let Self { mut child, stdin, stdout } = self;
        drop((stdin, stdout));
        // If SIGCHLD is ignored, this waits all the same, and then finds no child.
        _ = child.wait();
    }
}

/// The mode of a folder that only its owner can open. Builds hold the text of the user's sources.
pub(super) const PRIVATE: u32 = 0o700;

/// A temporary folder that no other user can look into.
pub(crate) fn private_folder() -> Result<TempDir> {
    let made = tempfile::Builder::new().permissions(Permissions::from_mode(PRIVATE)).tempdir();
    made.with_context(|| {
        format!("cannot make a temporary folder in {}", std::env::temp_dir().display())
    })
}
