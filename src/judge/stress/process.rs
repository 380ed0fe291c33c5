//! One run of a solver, through a supervisor process.
//!
//! The supervisor is this same program, started afresh. It is small, so the peak memory that a child
//! inherits from its parent is small, and it has one child, so every orphan that it adopts is that
//! child's. It reads one line, the input, and ends the run early if its stdin closes, which also
//! happens if the judge is killed. It answers with one line and the bytes that the solver wrote.

use std::ffi::OsString;
use std::io::{Read, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

/// The most bytes that a solver may print.
pub(super) const OUTPUT_LIMIT: usize = 1 << 20;

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// By the wall clock.
    pub time: Duration,
    /// Resident bytes.
    pub memory: u64,
}

/// What a solver did.
pub(crate) struct Run {
    pub status: ExitStatus,
    pub time: Duration,
    pub memory: u64,
    /// Up to just past the limit.
    pub stdout: Vec<u8>,
    /// The end of it.
    pub stderr: Vec<u8>,
}

impl Run {
    pub(super) fn encode(&self) -> Vec<u8> {
        let (status, time, printed) =
            (self.status.into_raw(), self.time.as_micros(), self.stdout.len());
        let line = format!("{status} {time} {} {printed}\n", self.memory);
        [line.as_bytes(), &self.stdout, &self.stderr].concat()
    }

    fn decode(bytes: &[u8]) -> Option<Self> {
        let (line, rest) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')? + 1);
        let numbers: Vec<u64> =
            str::from_utf8(line).ok()?.split_whitespace().flat_map(str::parse).collect();
        let [status, time, memory, printed] = numbers[..] else { return None };
        let (stdout, stderr) = rest.split_at_checked(printed as usize)?;
        let (status, time) = (ExitStatus::from_raw(status as i32), Duration::from_micros(time));
        Some(Self { status, time, memory, stdout: stdout.to_vec(), stderr: stderr.to_vec() })
    }
}

/// Runs a command on an input. `None` if `cancel` came true. Either way, no process of it is left.
pub(super) fn run(
    command: &[OsString],
    input: &str,
    limits: Limits,
    cancel: &dyn Fn() -> bool,
) -> Result<Option<Run>> {
    if cancel() {
        return Ok(None);
    }
    // This path stays good even if the program's file is replaced by a new build.
    let mut supervisor = Command::new("/proc/self/exe");
    supervisor.arg0("gridproof").arg("supervise");
    supervisor
        .args([limits.time.as_micros().to_string(), limits.memory.to_string()])
        .arg("--")
        .args(command);
    // In a group of its own, Ctrl-C reaches it only as the closing of its stdin.
    supervisor.process_group(0).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = supervisor.spawn().context("cannot start the supervisor of a run")?;
    let (mut stdin, mut stdout) =
        child.stdin.take().zip(child.stdout.take()).expect("they are piped");
    // A supervisor that has failed says why on its stdout.
    _ = stdin.write_all(format!("{}\n", serde_json::Value::from(input)).as_bytes());

    let pause = Timespec { tv_sec: 0, tv_nsec: 20_000_000 };
    let has_answered = || {
        poll(&mut [PollFd::new(&stdout, PollFlags::IN)], Some(&pause)).is_ok_and(|ready| ready > 0)
    };
    let is_cancelled = loop {
        if has_answered() {
            break false;
        } else if cancel() {
            break true;
        }
    };
    drop(stdin);
    let mut reply = Vec::new();
    stdout.read_to_end(&mut reply)?;
    child.wait()?;
    match Run::decode(&reply) {
        _ if is_cancelled => Ok(None),
        Some(run) => Ok(Some(run)),
        None if reply.is_empty() => bail!("the supervisor of a run was killed"),
        None => bail!("{}", String::from_utf8_lossy(&reply)),
    }
}
