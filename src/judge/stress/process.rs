//! One run of a solver, through a supervisor process.
//!
//! The supervisor is this same program, started afresh. It is small, so the peak memory that a child
//! inherits from its parent is small, and it has one child, so every orphan that it adopts is that
//! child's. It reads a [`Request`] as a line of JSON, then the input, and ends the run early if its
//! stdin closes, which also happens if the judge is killed. It answers with a line of JSON, a [`Run`]
//! or an error, then the bytes of stdout.

use std::ffi::OsString;
use std::io::{Read, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use anyhow::{Context, Error, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use serde::{Deserialize, Serialize};

use crate::bench::runner::Cancelled;

/// A program and its arguments.
pub(crate) type Words = Vec<OsString>;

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
    /// The wall-clock time after which a run is taken to be asleep. A solver that needs all of its
    /// limit is still within it beside three other busy processes on its core.
    pub fn backstop(self) -> Duration {
        4 * self.time + Duration::from_secs(1)
    }

    pub(super) fn bytes(self) -> u64 {
        self.megabytes << 20
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    pub limits: Limits,
    pub input_bytes: usize,
}

/// What a solver did.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Run {
    /// As `wait` gives it.
    pub(super) raw_status: i32,
    pub cpu: Duration,
    pub wall: Duration,
    /// Resident bytes, at their most.
    pub memory: u64,
    pub has_read_input: bool,
    /// Up to just past the limit.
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

/// Runs a command on an input. `None` if it was cancelled. Either way, no process of it is left.
///
/// Its temporary files go to `scratch`, if that is given.
pub(super) fn run(
    command: &[OsString],
    input: &[u8],
    limits: Limits,
    scratch: Option<&Path>,
    is_cancelled: Cancelled<'_>,
) -> Result<Option<Run>> {
    if is_cancelled() {
        return Ok(None);
    }
    // This path stays good even if the program's file is replaced by a new build.
    let mut supervisor = Command::new("/proc/self/exe");
    supervisor.arg0("gridproof").args(["supervise", "--"]).args(command);
    supervisor.envs(scratch.map(|folder| ("TMPDIR", folder)));
    // In a group of its own, Ctrl-C reaches it only as the closing of its stdin.
    supervisor.process_group(0).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = supervisor.spawn().context("cannot start the supervisor of a run")?;
    let (mut stdin, mut stdout) =
        child.stdin.take().zip(child.stdout.take()).expect("they are piped");
    // A supervisor that has failed says why on its stdout.
    let request = serde_json::to_string(&Request { limits, input_bytes: input.len() })?;
    _ = stdin.write_all(&[request.as_bytes(), b"\n", input].concat());

    let pause = Timespec { tv_sec: 0, tv_nsec: 20_000_000 };
    let has_answered = || {
        poll(&mut [PollFd::new(&stdout, PollFlags::IN)], Some(&pause)).is_ok_and(|ready| ready > 0)
    };
    let was_cancelled = loop {
        if has_answered() {
            break false;
        } else if is_cancelled() {
            break true;
        }
    };
    drop(stdin);
    let mut reply = Vec::new();
    stdout.read_to_end(&mut reply)?;
    child.wait()?;
    if was_cancelled { Ok(None) } else { decode(&reply).map(Some) }
}

fn decode(reply: &[u8]) -> Result<Run> {
    let end = reply.iter().position(|&byte| byte == b'\n');
    let (line, stdout) = reply.split_at(end.context("the supervisor of a run was killed")? + 1);
    let run: Result<Run, String> = serde_json::from_slice(line)?;
    Ok(Run { stdout: stdout.to_vec(), ..run.map_err(Error::msg)? })
}
