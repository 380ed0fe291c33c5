//! Runs a program under limits of time, memory and output, through a supervisor process.
//!
//! A supervisor is the gridproof executable, started afresh as `gridproof supervise`. It is small, so the peak memory
//! that a child inherits from its parent is small, and it has one child at a time, so every orphan that it adopts is
//! that child's. Starting a supervisor costs more than most runs do, so each serves many runs. The gridproof process
//! that asks for the runs is called the judge.
//!
//! A supervisor reads a [`SupervisorRequest`] as a line of JSON, then the input. It answers with a [`SupervisorReply`]
//! as a line of JSON, then the bytes of stdout. If its stdin closes, as also when the judge is killed, it ends the run
//! and itself.
//!
//! This file is the judge's side. Read the others in this order:
//!
//! 1. `supervisor.rs` is the supervisor's side, and `tree.rs` measures and kills a run's processes.
//! 2. `streams.rs`, `empty_folder.rs` and `sanitizers.rs` set up a run's input and output, folder and environment.
//! 3. `dialogue.rs` runs a solver against an interactor, and `transcript.rs` keeps what they said.

pub(crate) mod dialogue;
pub(super) mod empty_folder;
pub(super) mod sanitizers;
mod streams;
pub(crate) mod supervisor;
pub(crate) mod transcript;
mod tree;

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

/// The size of a buffer for reading from a pipe, which is as much as a pipe holds.
const PIPE_BYTES: usize = 1 << 16;
/// How often this process, while waiting for a supervisor's reply, checks whether the run has been cancelled.
const POLL_TIME: Duration = Duration::from_millis(20);

/// A program and its arguments.
pub(crate) type CommandLine = Vec<OsString>;

/// Environment variables, besides those that are inherited.
pub(super) type EnvVars = Vec<(OsString, OsString)>;

macro_rules! words {
    ($($word:expr),* $(,)?) => { vec![$(AsRef::<std::ffi::OsStr>::as_ref(&$word).to_owned()),*] };
}
pub(super) use words;

/// What one run may use.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct ResourceLimits {
    /// Processor time, of all the run's processes together.
    pub time: Duration,
    /// Resident memory in MiB, of all the run's processes together.
    pub megabytes: u64,
    /// The most bytes of output that the program may print.
    pub output: usize,
}

impl ResourceLimits {
    /// Returns how long a run may sleep or be blocked before it is ended. This stops a program that hangs without
    /// using processor time. Time spent waiting for a free core does not count.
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
    /// A new, empty temporary folder, as on a contest's judge.
    Empty,
    /// The user's current folder, in which a compiler looks for the files that its flags name.
    Current,
}

/// How a program is started.
#[derive(Serialize, Deserialize)]
pub(super) struct Invocation {
    pub command: CommandLine,
    pub variables: EnvVars,
    pub limits: ResourceLimits,
    /// The total time that the program may spend asleep or blocked. In a dialogue, the count starts again whenever
    /// the other program does any work.
    pub longest_sleep: Duration,
    pub folder: WorkingFolder,
    pub streams: Streams,
}

impl Invocation {
    /// Returns an invocation that runs `command` in an empty folder, on stdin and stdout, with no environment variables
    /// added.
    pub fn new(command: CommandLine, limits: ResourceLimits) -> Self {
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
pub(super) struct SupervisorRequest {
    pub call: Invocation,
    pub input_bytes: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SupervisorReply {
    pub run: Result<Run, String>,
    pub output_bytes: u64,
}

/// The result of one run of a program: how it ended, what it used and what it printed.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Run {
    /// The raw status from the `wait` system call, which encodes the exit status or the fatal signal.
    pub(super) raw_status: i32,
    pub cpu: Duration,
    pub wall: Duration,
    /// Whether the program was killed for sleeping or being blocked for longer than `Invocation::longest_sleep`.
    pub has_overslept: bool,
    /// The peak resident memory, in bytes.
    pub memory: u64,
    /// The stack limit in bytes, if the system allowed less than was wanted. `None` if the run had the stack that was
    /// wanted, which is the memory limit, up to 2 GiB.
    pub(super) short_stack: Option<u64>,
    pub has_read_input: bool,
    /// The program's output, cut one byte past the output limit. If the program has written the output file that its
    /// `Streams` name, this is that file's content.
    #[serde(skip)]
    pub stdout: Vec<u8>,
    /// The start of stderr, which is where a compiler's first error is.
    pub stderr_start: String,
    /// The end of stderr, which is where a crash's message is.
    pub stderr_end: String,
}

impl Run {
    pub fn status(&self) -> ExitStatus {
        ExitStatus::from_raw(self.raw_status)
    }

    /// Whether the program probably overflowed a stack that the system had kept small: it died of SIGSEGV, having
    /// used at least `short_stack` bytes of memory.
    pub fn has_filled_short_stack(&self) -> bool {
        self.status().signal() == Some(SIGSEGV)
            && self.short_stack.is_some_and(|stack| self.memory >= stack)
    }

    /// Returns a warning that `ulimit -s` may be to blame, if the program died of a signal while its stack was
    /// limited to `short_stack`.
    pub fn stack_warning(&self) -> Option<String> {
        let megabytes = self.short_stack.filter(|_| self.status().signal().is_some())? as f64
            / f64::from(1 << 20);
        Some(format!(
            "Its stack was limited to {megabytes} MB by this shell's `ulimit -s`, where a judge allows all \
             its memory. Deep recursion may be the only cause."
        ))
    }

    /// Describes how the program's main process ended, such as `exit status 1` or `signal 11 (SIGSEGV)`.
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

/// The idle supervisors, kept to serve later runs. They end when this process does.
static IDLE: Mutex<Vec<SupervisorHandle>> = Mutex::new(Vec::new());

struct SupervisorHandle {
    child: Child,
    stdin: ChildStdin,
    stdout: BufReader<ChildStdout>,
}

/// Runs `call` on `input` under a supervisor. `None` if it was cancelled. Either way, none of the run's processes is
/// left alive.
pub(super) fn run(
    call: Invocation,
    input: &[u8],
    is_cancelled: Cancelled<'_>,
) -> Result<Option<Run>> {
    if is_cancelled() {
        return Ok(None);
    }
    SupervisorHandle::take()?.run(call, input, is_cancelled)
}

impl SupervisorHandle {
    /// Takes a supervisor from the idle ones, or starts a new one if none is idle.
    fn take() -> Result<Self> {
        let idle = lock(&IDLE).pop();
        idle.map_or_else(Self::start, Ok)
    }

    fn run(
        mut self,
        call: Invocation,
        input: &[u8],
        is_cancelled: Cancelled<'_>,
    ) -> Result<Option<Run>> {
        let request = SupervisorRequest { call, input_bytes: input.len() as u64 };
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
        // The supervisor gets its own process group, so Ctrl-C reaches it only as the closing of its stdin.
        command.arg0("gridproof").arg("supervise").process_group(0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().context("cannot start the supervisor of a run")?;
        let (stdin, stdout) = child.stdin.take().zip(child.stdout.take()).expect("they are piped");
        Ok(Self { child, stdin, stdout: BufReader::new(stdout) })
    }

    /// Sends `request` and `input` to the supervisor, and waits for its reply: the run, or the supervisor's error
    /// message. `None` if the run was cancelled before the reply came.
    fn ask(
        &mut self,
        request: &SupervisorRequest,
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
        let SupervisorReply { run, output_bytes } = serde_json::from_str(&line)?;
        let mut stdout = vec![0; output_bytes as usize];
        self.stdout.read_exact(&mut stdout)?;
        Ok(Some(run.map(|run| Run { stdout, ..run })))
    }

    /// Closes the supervisor's pipes, which makes it kill any run and exit, and waits until it has done so.
    fn dismiss(self) {
        let Self { mut child, stdin, stdout } = self;
        drop((stdin, stdout));
        // The error is dropped: if SIGCHLD is ignored, `wait` still blocks until the supervisor exits, and then finds
        // no child.
        _ = child.wait();
    }
}

/// The permission bits of a folder that only its owner can open. Build folders need them, since they hold the text of
/// the user's sources.
pub(super) const PRIVATE: u32 = 0o700;

/// A temporary folder that no other user can look into.
pub(crate) fn private_folder() -> Result<TempDir> {
    let made = tempfile::Builder::new().permissions(Permissions::from_mode(PRIVATE)).tempdir();
    made.with_context(|| {
        format!("cannot make a temporary folder in {}", std::env::temp_dir().display())
    })
}
