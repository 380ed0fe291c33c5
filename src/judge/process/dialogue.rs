//! A solver and an interactor that run at once, each reading what the other prints.
//!
//! ```text
//!   solver ─▶ relay ─▶ interactor        Each program has a supervisor, and so limits, of its own.
//!          ◀─ relay ◀─                   The relays are threads of the judge, and keep a transcript.
//! ```
//!
//! The judge holds a program's ends of the pipes until its run is over. So neither program sees the end of
//! its input before the judge knows how the other has ended, and the judge can tell which gave up first. The one
//! exception is an interactor that closes its output and goes on, which some do to say that there is no more.

use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::fd::AsRawFd;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use super::streams::Streams;
use super::transcript::{Side, Transcript};
use super::{Call, PIPE_BYTES, POLL_TIME, Run, Supervisor};
use crate::engine::Cancelled;
use crate::lock::lock;

/// If both programs sleep for this long at a stretch, each is waiting for the other.
pub(crate) const DEADLOCK_TIME: Duration = Duration::from_secs(2);
/// A solver often crashes on the interactor's refusal, such as `-1`, before the interactor has ended. Even
/// one in Python or Java has ended within this time.
const TIME_TO_END: Duration = Duration::from_millis(150);

/// What two programs did.
pub(in crate::judge) struct Dialogue {
    pub solver: Run,
    pub interactor: Run,
    /// Whether the interactor ended with no sign that the solver had.
    pub has_interactor_ended_first: bool,
    pub transcript: Transcript,
}

/// One end each of the two pipes between a program and the relays.
struct Ends {
    reader: PipeReader,
    writer: PipeWriter,
}

impl Ends {
    /// The program's ends, and the relays'.
    fn pair() -> Result<(Self, Self)> {
        let pipe = || io::pipe().context("cannot make a pipe");
        let ((stdin, to_program), (from_program, stdout)) = (pipe()?, pipe()?);
        Ok((
            Self { reader: stdin, writer: stdout },
            Self { reader: from_program, writer: to_program },
        ))
    }

    /// A call whose program reads and writes these ends.
    fn connect(&self, call: Call, partner: &Supervisor) -> Call {
        let path =
            |end: &dyn AsRawFd| format!("/proc/{}/fd/{}", std::process::id(), end.as_raw_fd());
        let (stdin, stdout) = (path(&self.reader).into(), path(&self.writer).into());
        Call { streams: Streams::Dialogue { stdin, stdout, partner: partner.child.id() }, ..call }
    }
}

/// `None` if it was cancelled. `is_rejection` tells from the interactor's run that the solver need not go on.
pub(in crate::judge) fn run(
    solver: Call,
    interactor: Call,
    is_rejection: impl FnOnce(&Run) -> bool + Send,
    is_cancelled: Cancelled<'_>,
) -> Result<Option<Dialogue>> {
    let (over_solver, over_interactor) = (Supervisor::take()?, Supervisor::take()?);
    let ((solver_ends, near), (interactor_ends, far)) = (Ends::pair()?, Ends::pair()?);
    let solver =
        Call { longest_sleep: DEADLOCK_TIME, ..solver_ends.connect(solver, &over_interactor) };
    let interactor = interactor_ends.connect(interactor, &over_solver);
    let Ends { reader: interactor_stdin, writer: interactor_stdout } = interactor_ends;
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
            // The solver's input ends with this thread.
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

/// What the two relays share.
#[derive(Default)]
struct Relays {
    transcript: Mutex<Transcript>,
    /// Set once the solver is rejected. One that goes on asking is then ended by a broken pipe.
    is_cut: AtomicBool,
    /// It is held until the interactor speaks, and so has surely opened its own.
    interactor_stdout: Mutex<Option<PipeWriter>>,
}

impl Relays {
    /// Copies what one side prints until it ends. What the other side no longer reads is dropped.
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
