//! The supervisor's side of a run: it starts the solver, watches its limits and clears up after it.
//!
//! The supervisor has one thread, and keeps inputs and outputs in anonymous in-memory files (memfd), outside its own
//! address space. It must stay small, since a child's peak memory begins at its parent's.

use std::fs::{File, FileTimes};
use std::io::ErrorKind::{BrokenPipe, UnexpectedEof};
use std::io::{self, Read, Seek, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant, UNIX_EPOCH};

use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{MemfdFlags, memfd_create};
use rustix::process::{Pid, Resource, Rlimit, WaitId, WaitIdOptions, getrlimit, setrlimit, waitid};
use signal_hook::consts::SIGCHLD;
use tempfile::TempDir;
use wait4::Wait4;

use super::empty_folder;
use super::tree::{self, ProcessTree, Usage};
use super::{
    Invocation, PIPE_BYTES, Run, Streams, SupervisorReply, SupervisorRequest, WorkingFolder,
};

/// How often a run's use of time and memory is measured. Most runs are over before the first measurement, which is
/// the costliest.
const TICK: Duration = Duration::from_millis(25);
/// How many bytes of stderr are kept, from its start and from its end.
const STDERR_START: usize = 16_000;
const STDERR_END: usize = 2_000;
/// The highest stack limit, in bytes. Each of a solver's threads reserves as much as the limit, so it must stay
/// modest.
const MOST_STACK: u64 = 2 << 30;

/// The supervisor's main loop. Serves one request after another, by the protocol in `mod.rs`, until stdin closes.
pub(crate) fn supervise() -> Result<()> {
    match serve_requests() {
        // The `stress` process went away in the middle of a request or a reply, so there is nobody to tell.
        Err(error) if matches!(error.kind(), BrokenPipe | UnexpectedEof) => Ok(()),
        served => served.context("the supervisor of a run failed"),
    }
}

fn serve_requests() -> io::Result<()> {
    let mut supervisor = Supervisor::new().context("cannot watch a solver's processes");
    let mut line = String::new();
    while io::stdin().read_line(&mut line)? > 0 {
        let request: SupervisorRequest = serde_json::from_str(&std::mem::take(&mut line))?;
        let (mut input, mut output) = (file_in_memory()?, file_in_memory()?);
        io::copy(&mut io::stdin().take(request.input_bytes), &mut input)?;
        input.rewind()?;
        let run = match &mut supervisor {
            Ok(supervisor) => {
                supervisor.run(request.call, input, &mut output).map_err(|it| format!("{it:#}"))
            }
            Err(error) => Err(format!("{error:#}")),
        };
        let reply = SupervisorReply { run, output_bytes: output.stream_position()? };
        let mut stdout = io::stdout().lock();
        writeln!(stdout, "{}", serde_json::to_string(&reply)?)?;
        output.rewind()?;
        io::copy(&mut output, &mut stdout)?;
        stdout.flush()?;
    }
    Ok(())
}

fn file_in_memory() -> io::Result<File> {
    Ok(memfd_create("gridproof", MemfdFlags::CLOEXEC)?.into())
}

struct Supervisor {
    tree: ProcessTree,
    /// A socket to which the SIGCHLD handler writes a byte, so that `poll` wakes whenever a child ends.
    deaths: UnixStream,
    chunk: Vec<u8>,
}

/// What the periodic measurements of a run have shown: its processor time, its peak memory in bytes, and how long it
/// has been asleep.
#[derive(Default)]
struct Measurements {
    time: Duration,
    memory: u64,
    asleep: Duration,
    /// In a dialogue, the other program's processor time at the last measurement.
    partner_time: Duration,
}

impl Measurements {
    /// Adds the measurement `now`, which was taken `pause` after the previous one. `partner` is the measurement of
    /// the other program, in a dialogue.
    fn add(&mut self, now: &Usage, partner: Option<&Usage>, pause: Duration) {
        // In a dialogue, sleep is not counted while the judge (the supervisor's parent) is awake, since the judge may
        // have a line yet to pass on.
        let waits_for_judge = partner.is_some() && tree::is_parent_awake();
        if !now.is_awake && !waits_for_judge {
            self.asleep += pause;
        }
        // Waiting for a partner that is at work is no fault, however often it happens, so the count starts again.
        if let Some(partner) = partner {
            if partner.is_awake || partner.time != self.partner_time {
                self.asleep = Duration::ZERO;
            }
            self.partner_time = partner.time;
        }
        (self.time, self.memory) = (self.time.max(now.time), self.memory.max(now.memory));
    }
}

/// Collects a solver's stdout and stderr.
struct Outputs<'a> {
    /// The pipes of stdout and of stderr, in that order. Each is `None` once it has ended, or if it was not piped.
    pipes: [Option<File>; 2],
    stdout: &'a mut File,
    /// How many more bytes of stdout will be kept. It starts at the output limit plus 1, so 0 means over the limit.
    room: usize,
    stderr_start: Vec<u8>,
    stderr_end: Vec<u8>,
}

impl Supervisor {
    fn new() -> io::Result<Self> {
        let (deaths, writer) = UnixStream::pair()?;
        // Installing a handler also undoes an inherited `SIG_IGN` for SIGCHLD, under which no `wait` would work.
        signal_hook::low_level::pipe::register(SIGCHLD, writer)?;
        set_limit(Resource::Core, 0)?;
        Ok(Self { tree: ProcessTree::found()?, deaths, chunk: vec![0; PIPE_BYTES] })
    }

    /// Runs one program to its end, and writes its output to `stdout`. `input` is a file and not a pipe, so the
    /// program can read as late or as little as it likes.
    fn run(&mut self, mut call: Invocation, mut input: File, stdout: &mut File) -> Result<Run> {
        // As on a contest's judge, the stack may take all the memory. The margin lets a deep recursion pass the
        // memory limit, and so get MLE, before it overflows the stack.
        let (limits, margin) = (call.limits, 16 << 20);
        let stack = set_limit(Resource::Stack, MOST_STACK.min(limits.bytes() + margin))?;
        let folder = match call.folder {
            WorkingFolder::Empty => Some(empty_folder::move_into(&mut call)?),
            WorkingFolder::Current => None,
        };
        let folder = folder.as_ref().map_or(Path::new("."), TempDir::path);
        let streams =
            call.streams.connect(&input, folder).context("cannot give a run its input")?;
        // A program that opens `/dev/stdin` does not move our file offset, so its reads show only in the file's
        // access time. Reset that time here, for `has_read_input` below.
        input.set_times(FileTimes::new().set_accessed(UNIX_EPOCH))?;
        self.tree.begin();
        let started = Instant::now();
        let mut child = start(&call, folder, streams)?;
        let leader = Pid::from_child(&child);
        let pipes =
            [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)];
        let (pipes, room) = (pipes.map(|pipe| pipe.map(File::from)), limits.output + 1);
        let mut outputs =
            Outputs { pipes, stdout, room, stderr_start: Vec::new(), stderr_end: Vec::new() };

        let most = self.watch(leader, &call, folder, &mut outputs);
        if !has_ended(leader) {
            self.tree.kill(leader);
        }
        let (usage, wall) = (child.wait4(), started.elapsed());
        let with_orphans = self.tree.reap(leader);
        let (most, usage) = (most?, usage.context("cannot wait for the solver")?);
        for pipe in 0..outputs.pipes.len() {
            while outputs.read(pipe, &mut self.chunk)? {}
        }
        if let Some(file) = call.streams.output_file(folder) {
            outputs.stdout.set_len(0)?;
            outputs.stdout.rewind()?;
            io::copy(&mut File::open(file)?.take(room as u64), outputs.stdout)?;
        }
        Ok(Run {
            raw_status: usage.status.into_raw(),
            cpu: (usage.rusage.utime + usage.rusage.stime).max(with_orphans).max(most.time),
            wall,
            has_overslept: most.asleep > call.longest_sleep,
            memory: most.memory.max(usage.rusage.maxrss),
            short_stack: Some(stack).filter(|&stack| stack < MOST_STACK.min(limits.bytes())),
            has_read_input: input.stream_position()? > 0
                || input.metadata()?.accessed()? > UNIX_EPOCH,
            stdout: Vec::new(),
            stderr_start: String::from_utf8_lossy(&outputs.stderr_start).into_owned(),
            stderr_end: String::from_utf8_lossy(&outputs.stderr_end).into_owned(),
        })
    }

    /// Collects the solver's outputs until it ends, exceeds a limit or is cancelled, and returns what was measured.
    /// `leader` is the solver's main process.
    fn watch(
        &mut self,
        leader: Pid,
        Invocation { limits, longest_sleep, streams, .. }: &Invocation,
        folder: &Path,
        outputs: &mut Outputs<'_>,
    ) -> io::Result<Measurements> {
        let (mut most, mut last_look) = (Measurements::default(), Instant::now());
        loop {
            let [is_cancelled, has_death, has_stdout, has_stderr] =
                self.wait(outputs, last_look + TICK)?;
            if has_death {
                _ = self.deaths.read(&mut self.chunk)?;
            }
            for (pipe, _) in [has_stdout, has_stderr].iter().enumerate().filter(|(_, has)| **has) {
                outputs.read(pipe, &mut self.chunk)?;
            }
            if is_cancelled || outputs.room == 0 || has_ended(leader) {
                return Ok(most);
            }
            if last_look.elapsed() >= TICK {
                let partner = match *streams {
                    Streams::Dialogue { partner, .. } => Some(self.tree.usage_under(partner)),
                    _ => None,
                };
                most.add(&self.tree.usage(), partner.as_ref(), last_look.elapsed());
                let written = streams.output_file(folder).and_then(|file| file.metadata().ok());
                if most.time > limits.time
                    || most.memory > limits.bytes()
                    || most.asleep > *longest_sleep
                    || written.is_some_and(|file| file.len() > limits.output as u64)
                {
                    return Ok(most);
                }
                last_look = Instant::now();
            }
        }
    }

    /// Waits for something to read, or for the deadline `until`. Returns which of these are ready, in order: the
    /// supervisor's stdin (which means that the run is cancelled), `deaths`, the solver's stdout and the solver's
    /// stderr.
    fn wait(&self, outputs: &Outputs<'_>, until: Instant) -> io::Result<[bool; 4]> {
        let (stdin, [stdout, stderr]) =
            (io::stdin(), outputs.pipes.each_ref().map(|it| it.as_ref().map(File::as_fd)));
        let sources = [Some(stdin.as_fd()), Some(self.deaths.as_fd()), stdout, stderr];
        let mut open: Vec<PollFd<'_>> =
            sources.iter().flatten().map(|it| PollFd::new(it, PollFlags::IN)).collect();
        let pause = Timespec::try_from(until.saturating_duration_since(Instant::now()))
            .map_err(io::Error::other)?;
        rustix::io::retry_on_intr(|| poll(&mut open, Some(&pause)))?;
        let mut ready = open.iter().map(|source| !source.revents().is_empty());
        Ok(sources.map(|source| source.is_some() && ready.next() == Some(true)))
    }
}

impl Outputs<'_> {
    /// Reads once from stdout if `pipe` is 0, or from stderr if it is 1, with `chunk` as the buffer. Returns `false`
    /// once that pipe has ended.
    fn read(&mut self, pipe: usize, chunk: &mut [u8]) -> io::Result<bool> {
        let Some(source) = &mut self.pipes[pipe] else { return Ok(false) };
        let count = source.read(chunk)?;
        if count == 0 {
            self.pipes[pipe] = None;
        } else if pipe == 0 {
            self.stdout.write_all(&chunk[..count.min(self.room)])?;
            self.room = self.room.saturating_sub(count);
        } else {
            self.stderr_start
                .extend_from_slice(&chunk[..count.min(STDERR_START - self.stderr_start.len())]);
            self.stderr_end.extend_from_slice(&chunk[..count]);
            self.stderr_end.drain(..self.stderr_end.len().saturating_sub(STDERR_END));
        }
        Ok(count > 0)
    }
}

fn start(
    Invocation { command, variables, .. }: &Invocation,
    folder: &Path,
    (stdin, stdout): (Stdio, Stdio),
) -> Result<Child> {
    let (program, arguments) = command.split_first().context("there is no command")?;
    let mut solver = Command::new(program);
    solver.args(arguments).envs(variables.iter().cloned()).current_dir(folder).process_group(0);
    solver.stdin(stdin).stdout(stdout).stderr(Stdio::piped());
    solver.spawn().with_context(|| format!("cannot run `{}`", program.display()))
}

/// Whether `child` has ended. It is not reaped, so a later `wait` can still collect its status and resource usage.
fn has_ended(child: Pid) -> bool {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    !matches!(waitid(WaitId::Pid(child), options), Ok(None))
}

/// Sets the soft limit of `resource`, which children inherit, to `wanted` or to the hard limit if that is lower.
/// Returns the limit that was set.
fn set_limit(resource: Resource, wanted: u64) -> io::Result<u64> {
    let maximum = getrlimit(resource).maximum;
    let allowed = wanted.min(maximum.unwrap_or(wanted));
    setrlimit(resource, Rlimit { current: Some(allowed), maximum })?;
    Ok(allowed)
}
