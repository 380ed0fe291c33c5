//! The supervisor's side of a run: it starts the solver, watches its limits and clears up after it.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};
use wait4::Wait4;

use super::family;
use super::process::{Limits, OUTPUT_LIMIT, Run};

/// How often memory is looked at.
const TICK: Duration = Duration::from_millis(10);
/// How much of the end of stderr is kept.
const STDERR_TAIL: usize = 2_000;

/// Does one run, as `process.rs` describes.
pub(crate) fn supervise(command: &[OsString], limits: Limits) -> io::Result<()> {
    let reply = watch(command, limits)
        .map_or_else(|error| format!("{error:#}").into_bytes(), |run| run.encode());
    io::stdout().write_all(&reply)
}

fn watch(command: &[OsString], limits: Limits) -> Result<Run> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    // From a file, a solver can read as late or as little as it likes.
    let mut input = tempfile::tempfile().context("cannot write a temporary file")?;
    input.write_all(serde_json::from_str::<String>(&line)?.as_bytes())?;
    input.rewind()?;

    // As on a judge, the stack may take all the memory. The margin lets that be seen as MLE.
    lower_or_raise(Resource::Stack, limits.memory + (16 << 20))?;
    lower_or_raise(Resource::Core, 0)?;
    family::adopt_orphans()?;
    let (program, arguments) = command.split_first().context("there is no command")?;
    let mut solver = Command::new(program);
    solver
        .args(arguments)
        .process_group(0)
        .stdin(input)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let started = Instant::now();
    let mut child =
        solver.spawn().with_context(|| format!("cannot run `{}`", program.display()))?;
    let (stdout, stderr) = child.stdout.take().zip(child.stderr.take()).expect("they are piped");
    let leader = Pid::from_child(&child);

    // Any message means that the run is over.
    let (ended, end) = mpsc::channel::<()>();
    let [cancelled, flooded] = [ended.clone(), ended.clone()];
    thread::spawn(move || {
        _ = io::stdin().read(&mut [0]);
        cancelled.send(())
    });
    let output = thread::spawn(move || {
        let (mut bytes, mut stdout) = (Vec::new(), stdout.take(OUTPUT_LIMIT as u64 + 1));
        if stdout.read_to_end(&mut bytes).is_ok_and(|count| count > OUTPUT_LIMIT) {
            _ = flooded.send(());
        }
        bytes
    });
    let errors = thread::spawn(move || tail(stderr));
    let exit = thread::spawn(move || {
        let exit = (child.wait4(), started.elapsed());
        _ = ended.send(());
        exit
    });

    let mut memory = 0;
    while started.elapsed() <= limits.time
        && memory <= limits.memory
        && end.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout)
    {
        memory = memory.max(family::resident_bytes());
    }
    if !exit.is_finished() {
        family::kill(leader);
    }
    let (usage, time) = exit.join().expect("waiting does not panic");
    family::bury(leader);
    let usage = usage.context("cannot wait for the solver")?;
    let [stdout, stderr] = [output, errors].map(|reader| reader.join().unwrap_or_default());
    Ok(Run { status: usage.status, time, memory: memory.max(usage.rusage.maxrss), stdout, stderr })
}

/// Sets a limit for the children to inherit, as far as the system allows.
fn lower_or_raise(resource: Resource, wanted: u64) -> io::Result<()> {
    let maximum = getrlimit(resource).maximum;
    Ok(setrlimit(
        resource,
        Rlimit { current: Some(wanted.min(maximum.unwrap_or(wanted))), maximum },
    )?)
}

fn tail(mut source: impl Read) -> Vec<u8> {
    let mut tail = Vec::new();
    while source.by_ref().take(1 << 16).read_to_end(&mut tail).is_ok_and(|count| count > 0) {
        tail.drain(..tail.len().saturating_sub(STDERR_TAIL));
    }
    tail
}
