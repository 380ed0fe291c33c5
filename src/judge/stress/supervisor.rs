//! The supervisor's side of a run: it starts the solver, watches its limits and clears up after it.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};
use wait4::Wait4;

use super::family::{Family, Usage};
use super::process::{Limits, Request, Run};

/// How often the limits are looked at. Most runs are over before the first look, which costs the most.
const TICK: Duration = Duration::from_millis(25);
/// How much of stderr is kept, from its start and from its end.
const STDERR_START: u64 = 16_000;
const STDERR_END: usize = 2_000;
/// Each of a solver's threads reserves as much as its stack may take, so that must stay modest.
const MOST_STACK: u64 = 2 << 30;

/// Does one run, as `process.rs` describes.
pub(crate) fn supervise(command: &[OsString]) -> io::Result<()> {
    let reply = receive().and_then(|(limits, input)| watch(command, limits, input));
    let reply = reply.map_err(|error| format!("{error:#}"));
    let mut stdout = io::stdout().lock();
    writeln!(stdout, "{}", serde_json::to_string(&reply)?)?;
    stdout.write_all(&reply.map(|run| run.stdout).unwrap_or_default())?;
    stdout.flush()
}

/// The limits, and the input as a file, from which a solver can read as late or as little as it likes.
fn receive() -> Result<(Limits, File)> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let Request { limits, input_bytes } = serde_json::from_str(&line)?;
    let mut input = tempfile::tempfile().context("cannot write a temporary file")?;
    io::copy(&mut io::stdin().take(input_bytes as u64), &mut input)?;
    input.rewind()?;
    Ok((limits, input))
}

fn watch(command: &[OsString], limits: Limits, mut input: File) -> Result<Run> {
    // As on a judge, the stack may take all the memory. The margin lets that be seen as MLE.
    lower_or_raise(Resource::Stack, MOST_STACK.min(limits.bytes() + (16 << 20)))?;
    lower_or_raise(Resource::Core, 0)?;
    let mut family = Family::found().context("cannot watch a solver's processes")?;
    let (program, arguments) = command.split_first().context("there is no command")?;
    let mut solver = Command::new(program);
    solver.args(arguments).process_group(0).stdin(input.try_clone()?);
    solver.stdout(Stdio::piped()).stderr(Stdio::piped());
    let started = Instant::now();
    let mut child =
        solver.spawn().with_context(|| format!("cannot run `{}`", program.display()))?;
    let (stdout, stderr) = child.stdout.take().zip(child.stderr.take()).expect("they are piped");
    let leader = Pid::from_child(&child);

    // A message means that the run is over, and says whether the solver has ended by itself.
    let (ended, end) = mpsc::channel::<bool>();
    let [cancelled, flooded] = [ended.clone(), ended.clone()];
    thread::spawn(move || {
        _ = io::stdin().read(&mut [0]);
        cancelled.send(false)
    });
    let output = thread::spawn(move || {
        let (mut bytes, mut stdout) = (Vec::new(), stdout.take(limits.output as u64 + 1));
        if stdout.read_to_end(&mut bytes).is_ok_and(|count| count > limits.output) {
            _ = flooded.send(false);
        }
        bytes
    });
    let errors = thread::spawn(move || start_and_end(stderr));
    let exit = thread::spawn(move || {
        let exit = (child.wait4(), started.elapsed());
        _ = ended.send(true);
        exit
    });

    let mut most = Usage::default();
    let has_ended = loop {
        match end.recv_timeout(TICK) {
            Err(RecvTimeoutError::Timeout) => {}
            has_ended => break has_ended == Ok(true),
        }
        let now = family.usage();
        most = Usage { time: most.time.max(now.time), memory: most.memory.max(now.memory) };
        let is_asleep = started.elapsed() > limits.backstop();
        if most.time > limits.time || most.memory > limits.bytes() || is_asleep {
            break false;
        }
    };
    if !has_ended {
        family.kill(leader);
    }
    let (usage, wall) = exit.join().expect("waiting does not panic");
    let with_orphans = family.reap(leader);
    let usage = usage.context("cannot wait for the solver")?;
    let [stderr_start, stderr_end] = errors.join().unwrap_or_default();
    Ok(Run {
        raw_status: usage.status.into_raw(),
        cpu: (usage.rusage.utime + usage.rusage.stime).max(with_orphans).max(most.time),
        wall,
        memory: most.memory.max(usage.rusage.maxrss),
        has_read_input: input.stream_position()? > 0,
        stdout: output.join().unwrap_or_default(),
        stderr_start,
        stderr_end,
    })
}

/// Sets a limit for the children to inherit, as far as the system allows.
fn lower_or_raise(resource: Resource, wanted: u64) -> io::Result<()> {
    let maximum = getrlimit(resource).maximum;
    let current = Some(wanted.min(maximum.unwrap_or(wanted)));
    Ok(setrlimit(resource, Rlimit { current, maximum })?)
}

fn start_and_end(mut source: impl Read) -> [String; 2] {
    let mut start = Vec::new();
    _ = source.by_ref().take(STDERR_START).read_to_end(&mut start);
    let mut end = start.clone();
    loop {
        end.drain(..end.len().saturating_sub(STDERR_END));
        if !source.by_ref().take(1 << 16).read_to_end(&mut end).is_ok_and(|count| count > 0) {
            return [start, end].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        }
    }
}
