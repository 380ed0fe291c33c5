//! A solver and an interactor that run at once, each reading what the other prints.
//!
//! ```text
//!   solver ─▶ relay ─▶ interactor        Each program has a supervisor, and so limits, of its own.
//!          ◀─ relay ◀─                   The relays are threads of the judge, and keep a transcript.
//! ```
//!
//! The judge, which is the gridproof process, holds a program's ends of the pipes open until its run is over. So
//! neither program sees the end of its input before the judge knows how the other has ended, and the judge can tell
//! which gave up first. The one exception is an interactor that closes its stdout and goes on running, which some do to
//! signal the end of input.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::fd::AsRawFd;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use super::streams::Streams;
use super::transcript::{Side, Transcript};
use super::{Invocation, PIPE_BYTES, POLL_TIME, Run, SupervisorHandle};
use crate::engine::Cancelled;
use crate::lock::lock;

/// If both programs sleep for this long at a stretch, each is taken to be waiting for the other, and the solver is
/// ended.
pub(crate) const DEADLOCK_TIME: Duration = Duration::from_secs(2);
/// How long the interactor is given to end, after the solver has crashed or the interactor has closed its stdout. A
/// solver often crashes on the interactor's refusal, such as `-1`, before the interactor has ended. Even an
/// interactor in Python or Java has ended within this time.
const TIME_TO_END: Duration = Duration::from_millis(150);

/// The result of a dialogue: the runs of the solver and the interactor, and the last lines that they exchanged.
pub(in crate::judge) struct Dialogue {
    pub solver: Run,
    pub interactor: Run,
    /// Whether the interactor ended before it could have seen the solver's output end.
    pub has_interactor_ended_first: bool,
    pub transcript: Transcript,
}

/// The ends that either a program or the relays hold of the two pipes between them: one to read, and one to write.
struct PipeEnds {
    reader: PipeReader,
    writer: PipeWriter,
}

impl PipeEnds {
    /// Makes a program's two pipes. Returns the program's ends first, and the relays' ends second.
    fn pair() -> Result<(Self, Self)> {
        let pipe = || io::pipe().context("cannot make a pipe");
        let ((stdin, to_program), (from_program, stdout)) = (pipe()?, pipe()?);
        Ok((
            Self { reader: stdin, writer: stdout },
            Self { reader: from_program, writer: to_program },
        ))
    }

    /// Returns `call` with these ends as its stdin and stdout, which its supervisor opens through `/proc`. `partner`
    /// is the supervisor of the other program.
    fn connect(&self, call: Invocation, partner: &SupervisorHandle) -> Invocation {
        let path =
            |end: &dyn AsRawFd| format!("/proc/{}/fd/{}", std::process::id(), end.as_raw_fd());
        let (stdin, stdout) = (path(&self.reader).into(), path(&self.writer).into());
        Invocation {
            streams: Streams::Dialogue { stdin, stdout, partner: partner.child.id() },
            ..call
        }
    }
}

/// Runs `solver` and `interactor` against each other until both have ended. `None` if the dialogue was cancelled.
/// `is_rejection` is given the interactor's finished run, and returns whether the solver need not go on.
pub(in crate::judge) fn run(
    solver: Invocation,
    interactor: Invocation,
    is_rejection: impl FnOnce(&Run) -> bool + Send,
    is_cancelled: Cancelled<'_>,
) -> Result<Option<Dialogue>> {
    let (over_solver, over_interactor) = (SupervisorHandle::take()?, SupervisorHandle::take()?);
    let ((solver_ends, near), (interactor_ends, far)) = (PipeEnds::pair()?, PipeEnds::pair()?);
    let solver = Invocation {
        longest_sleep: DEADLOCK_TIME,
        ..solver_ends.connect(solver, &over_interactor)
    };
    let interactor = interactor_ends.connect(interactor, &over_solver);
    let PipeEnds { reader: interactor_stdin, writer: interactor_stdout } = interactor_ends;
    let relays =
        Relays { interactor_stdout: Mutex::new(Some(interactor_stdout)), ..Relays::default() };
    let (is_running, has_ended) = mpsc::channel::<()>();
    let is_abandoned = AtomicBool::new(false);
    let (sender, ending) = mpsc::channel();

    let runs = thread::scope(|scope| -> Result<Option<(Run, Run, bool)>> {
        let (relays, is_abandoned, solver_ends) = (&relays, &is_abandoned, solver_ends);
        let spawn = |work: Box<dyn FnOnce() + Send>| {
            thread::Builder::new().spawn_scoped(scope, work).context("cannot start a thread")
        };
        spawn(Box::new(move || relays.pass_on(Side::Solver, near.reader, &far.writer)))?;
        spawn(Box::new(move || {
            relays.pass_on(Side::Interactor, far.reader, &near.writer);
            // The solver's stdin closes when this thread ends, so first give the interactor time to end.
            _ = has_ended.recv_timeout(TIME_TO_END);
        }))?;
        spawn(Box::new(move || {
            let run = over_interactor.run(interactor, b"", &|| is_abandoned.load(Relaxed));
            relays.is_cut.store(matches!(&run, Ok(Some(run)) if is_rejection(run)), Relaxed);
            _ = sender.send(run);
            drop((interactor_stdin, lock(&relays.interactor_stdout).take(), is_running));
        }))?;

        let solver = over_solver.run(solver, b"", is_cancelled);
        let has_crashed = matches!(&solver, Ok(Some(run)) if !run.status().success());
        let mut interactor = ending.recv_timeout(TIME_TO_END * u32::from(has_crashed));
        let has_interactor_ended_first = interactor.is_ok();
        drop(solver_ends);
        while matches!(interactor, Err(mpsc::RecvTimeoutError::Timeout)) {
            is_abandoned.store(!matches!(solver, Ok(Some(_))) || is_cancelled(), Relaxed);
            interactor = ending.recv_timeout(POLL_TIME);
        }
        let interactor = interactor?.context("the interactor cannot be run")?;
        Ok(solver?.zip(interactor).map(|(one, other)| (one, other, has_interactor_ended_first)))
    })?;
    Ok(runs.map(|(solver, interactor, has_interactor_ended_first)| {
        let transcript = lock(&relays.transcript).clone();
        Dialogue { solver, interactor, has_interactor_ended_first, transcript }
    }))
}

/// The state shared by the two relay threads, each of which copies one program's stdout to the other's stdin.
#[derive(Default)]
struct Relays {
    transcript: Mutex<Transcript>,
    /// Set once the interactor has ended without accepting. A solver that goes on printing is then ended by a broken
    /// pipe.
    is_cut: AtomicBool,
    /// The judge's copy of the write end of the interactor's stdout. It is held until the interactor first prints, by
    /// when that has surely opened its own copy. Dropping it lets the relay see the interactor close its stdout.
    interactor_stdout: Mutex<Option<PipeWriter>>,
}

impl Relays {
    /// Copies what `side` prints to the other program and to the transcript, until the pipe `from` ends. Bytes that
    /// the other program no longer reads are dropped.
    fn pass_on(&self, side: Side, from: PipeReader, mut to: &PipeWriter) {
        let mut chunk = vec![0; PIPE_BYTES];
        while let Ok(count @ 1..) =
            rustix::io::retry_on_intr(|| rustix::io::read(&from, &mut chunk))
        {
            match side {
                Side::Solver if self.is_cut.load(Relaxed) => return,
                Side::Solver => {}
                Side::Interactor => *lock(&self.interactor_stdout) = None,
            }
            lock(&self.transcript).add(side, &chunk[..count]);
            _ = to.write_all(&chunk[..count]);
        }
    }
}
