//! Worker threads, with the calling thread as their watchdog.
//!
//! No thread can be killed, so workers own all that they use, and one that hangs is left behind.

use std::io;
use std::iter::once;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::mpsc::{self, SyncSender, TrySendError};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use super::fault::{BlamedPart, Fault, watched};
use super::panics::{guard, unique_thread_name};
use super::test::{Cancelled, PassKind};
use super::watch::{Activity, OnDrop, TICK, Watchdog, WatchedCase, WatchedStep};
use crate::lock::lock;

/// The default for how long one watched step, such as a call of a solver, may take before it counts as a hang. The
/// slowest step that does not hang takes about a second, and a hang late in a default `check` must still be
/// reported within 30 s.
pub(crate) const PATIENCE: Duration = Duration::from_secs(15);
/// How long the pool waits for workers whose jobs were cancelled to clear up, as by ending a child process.
const GRACE: Duration = Duration::from_secs(1);
/// The stack size of a worker. It is twice a main thread's, so that a solver that fits there does not overflow
/// here.
const STACK_BYTES: usize = 16 << 20;
/// How many results of passing cases may queue up for the calling thread. Waking that thread for each would cost
/// more than a small case does, and a longer queue would let a slow callback fall far behind.
const BACKLOG: usize = 256;
/// The value of `Status::in_hand` while a worker has no job, and of `Shared::cutoff` while no job is cancelled.
const IDLE: u64 = u64::MAX;

/// One piece of work, such as drawing a case and testing it. A job that returns an error *halts* the run: all jobs
/// that come after it in the queue are cancelled.
pub(super) type Job<Halt> = Box<dyn FnOnce(Cancelled<'_>) -> Result<PassKind, Halt> + Send>;
pub(super) type Jobs<Halt> = Box<dyn Iterator<Item = Job<Halt>> + Send>;

/// Runs jobs on worker threads. It holds only settings, since each call starts threads of its own.
#[derive(Clone)]
pub(crate) struct Pool {
    /// The most worker threads to start. With 0, the calling thread does the work, and the pool cannot detect a
    /// hang.
    pub threads: usize,
    /// How long one watched step may take before it has hung.
    pub patience: Duration,
    /// A flag that another thread may set to true to end the work early.
    pub stop: Option<Arc<AtomicBool>>,
}

/// The fault of a job that gave nothing back: it hung, it panicked outside any watched step, or the iterator of jobs
/// panicked in making it.
pub(super) struct WorkerFault {
    pub fault: Fault,
    /// The case that the job was working on when it hung, if there was one.
    pub subject: Option<Arc<dyn WatchedCase>>,
}

/// The state that the workers of one run share. It is not generic over the jobs' error type, because `first_halt`
/// keeps those errors in a list of its own.
struct Shared {
    /// How many jobs have been taken, which is the next job's index, and the jobs that are left.
    queue: Mutex<(u64, Jobs<()>)>,
    /// Jobs with this index or a higher one are cancelled.
    cutoff: AtomicU64,
    /// The index of each job that has halted, and its `WorkerFault` if it hung or panicked.
    halts: Mutex<Vec<(u64, Option<WorkerFault>)>>,
    passes: SyncSender<PassKind>,
    caller: Thread,
}

/// The state of one worker, which the worker writes and the calling thread reads.
struct Status {
    /// The index of the job that the worker is doing, or `IDLE`.
    in_hand: AtomicU64,
    is_done: AtomicBool,
}

/// The calling thread's view of a worker.
struct Worker {
    status: Arc<Status>,
    watchdog: Watchdog,
}

impl Default for Pool {
    fn default() -> Self {
        Self { threads: cores(), patience: PATIENCE, stop: None }
    }
}

impl Pool {
    pub fn is_stopped(&self) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop.load(SeqCst))
    }

    /// Runs `jobs` on the workers until one halts (returns an error), none is left or the pool is stopped. Returns
    /// that job's error if there is one, or a `WorkerFault` if the job hung or panicked. If several jobs halt, the
    /// earliest in `jobs` counts, whichever halted first in time. `passed` is called with each other result, in any
    /// order.
    pub(super) fn first_halt<Halt: Send + 'static>(
        &self,
        jobs: impl Iterator<Item = Job<Halt>> + Send + 'static,
        passed: &mut dyn FnMut(PassKind),
    ) -> Result<Option<Halt>, WorkerFault> {
        let reasons: Arc<Mutex<Vec<(u64, Halt)>>> = Arc::default();
        let kept = Arc::clone(&reasons);
        let erased = jobs.zip(0..).map(move |(job, index)| -> Job<()> {
            let kept = Arc::clone(&kept);
            Box::new(move |is_cancelled| {
                job(is_cancelled).map_err(|halt| lock(&kept).push((index, halt)))
            })
        });
        match self.work(Box::new(erased.fuse()), passed) {
            None => Ok(None),
            Some((_, Some(worker_fault))) => Err(worker_fault),
            Some((first, None)) => Ok(lock(&reasons)
                .drain(..)
                .find(|&(index, _)| index == first)
                .map(|(_, halt)| halt)),
        }
    }

    /// Runs `work` on a single worker, and returns its result. `None` means that the pool was stopped first.
    pub(super) fn alone<R: Send + 'static>(
        &self,
        work: impl FnOnce(Cancelled<'_>) -> R + Send + 'static,
    ) -> Result<Option<R>, WorkerFault> {
        let job: Job<R> = Box::new(|is_cancelled| Err(work(is_cancelled)));
        self.first_halt(once(job), &mut drop)
    }

    /// Runs `work` on a worker, and returns its result. A panic or a hang becomes a fault that is blamed on `part`.
    /// The pool's `stop` flag does not cut it short.
    pub fn call<R: Send + 'static>(
        &self,
        part: BlamedPart,
        work: impl FnOnce() -> R + Send + 'static,
    ) -> Result<R, Fault> {
        let unstoppable = Self { stop: None, ..*self };
        let result = unstoppable
            .alone(move |_| watched(part, work))
            .map_err(|worker_fault| worker_fault.fault)?;
        result.expect("work that cannot be stopped comes to its end")
    }

    /// Runs `jobs`, and returns the lowest index of a job that halted, with its fault if it hung or panicked.
    /// `None` means that no job halted.
    fn work(
        &self,
        jobs: Jobs<()>,
        passed: &mut dyn FnMut(PassKind),
    ) -> Option<(u64, Option<WorkerFault>)> {
        if self.is_stopped() {
            return None;
        }
        let threads = self.threads.min(jobs.size_hint().1.unwrap_or(usize::MAX));
        let (passes, backlog) = mpsc::sync_channel(BACKLOG);
        let shared = Arc::new(Shared {
            queue: Mutex::new((0, jobs)),
            cutoff: AtomicU64::new(IDLE),
            halts: Mutex::default(),
            passes,
            caller: thread::current(),
        });
        // Cancel all jobs on the way out, so that a panic in a callback does not leave the workers going.
        let _dismiss = OnDrop(|| shared.cutoff.store(0, SeqCst));
        // If the system has no more threads to give, fewer do the work.
        let workers: Vec<Worker> = (0..threads).map_while(|_| shared.spawn().ok()).collect();
        if workers.is_empty() {
            self.work_unwatched(&shared, passed);
        } else {
            let mut report = || backlog.try_iter().take(BACKLOG).for_each(&mut *passed);
            self.supervise(&shared, workers, &mut report);
            report();
        }
        std::mem::take(&mut *lock(&shared.halts)).into_iter().min_by_key(|&(index, _)| index)
    }

    /// Does the jobs on the calling thread.
    fn work_unwatched(&self, shared: &Shared, passed: &mut dyn FnMut(PassKind)) {
        shared.work(&IDLE.into(), &mut |pass| {
            passed(pass);
            if self.is_stopped() {
                shared.cutoff.store(0, SeqCst);
            }
        });
    }

    /// Acts as the watchdog of `workers`, and calls `report` at each tick. It returns when all have finished or
    /// hung, or once only cancelled jobs have been running for `GRACE`.
    fn supervise(&self, shared: &Shared, mut workers: Vec<Worker>, report: &mut dyn FnMut()) {
        let mut settled_at = None;
        while !workers.is_empty() {
            thread::park_timeout(TICK);
            report();
            workers.retain_mut(|Worker { status, watchdog }| match watchdog.look(self.patience) {
                Some(WatchedStep { part, subject, .. }) => {
                    let worker_fault =
                        WorkerFault { fault: Fault::hang(part, self.patience), subject };
                    shared.halt(&status.in_hand, Some(worker_fault));
                    false
                }
                None => !status.is_done.load(SeqCst),
            });
            if self.is_stopped() {
                shared.cutoff.store(0, SeqCst);
            }
            let cutoff = shared.cutoff.load(SeqCst);
            let is_needed = |worker: &Worker| worker.status.in_hand.load(SeqCst) < cutoff;
            let is_settled = cutoff != IDLE && !workers.iter().any(is_needed);
            if is_settled && settled_at.get_or_insert_with(Instant::now).elapsed() > GRACE {
                break;
            }
        }
    }
}

impl Shared {
    /// Records that the job whose index is in `in_hand` has halted, and cancels all later jobs.
    fn halt(&self, in_hand: &AtomicU64, worker_fault: Option<WorkerFault>) {
        let index = in_hand.load(SeqCst);
        // The halt is recorded before the cutoff is lowered, so a thread that sees the cutoff will find the halt.
        lock(&self.halts).push((index, worker_fault));
        // `index` is `IDLE` if a step ended just as it was found overdue. The cutoff must still be set then.
        self.cutoff.fetch_min(index.min(IDLE - 1), SeqCst);
    }

    fn pass(&self, pass: PassKind) {
        if let Err(TrySendError::Full(pass)) = self.passes.try_send(pass) {
            self.caller.unpark();
            // The send fails if the pool has returned and left this worker behind. The result is then not needed.
            _ = self.passes.send(pass);
        }
    }

    fn spawn(self: &Arc<Self>) -> io::Result<Worker> {
        let status = Arc::new(Status { in_hand: IDLE.into(), is_done: false.into() });
        let (activity, shared) = (Activity::default(), Arc::clone(self));
        let worker =
            Worker { status: Arc::clone(&status), watchdog: Watchdog::new(activity.clone()) };
        let work = move || {
            let work = || shared.work(&status.in_hand, &mut |pass| shared.pass(pass));
            if let Err(panic) = activity.track(|| guard(work)) {
                let fault = Fault::panic(BlamedPart::Support("bench"), panic);
                shared.halt(&status.in_hand, Some(WorkerFault { fault, subject: None }));
            }
            status.is_done.store(true, SeqCst);
            shared.caller.unpark();
        };
        let thread = thread::Builder::new().name(unique_thread_name()).stack_size(STACK_BYTES);
        thread.spawn(work).map(|_| worker)
    }

    /// The loop of one worker. It takes jobs from the queue and runs them, until the queue is empty, the next job
    /// is cancelled or a job halts. It keeps the current job's index in `in_hand`.
    fn work(&self, in_hand: &AtomicU64, passed: &mut dyn FnMut(PassKind)) {
        loop {
            // The worker counts as idle while it waits for the lock, which never comes if another has hung holding
            // it.
            in_hand.store(IDLE, SeqCst);
            let mut queue = lock(&self.queue);
            let (taken, jobs) = &mut *queue;
            let index = std::mem::replace(taken, *taken + 1);
            in_hand.store(index, SeqCst);
            let is_cancelled = || self.cutoff.load(SeqCst) <= index;
            if is_cancelled() {
                return;
            }
            // `next` is watched, since it may run a puzzle's own code, such as the iterator of its examples.
            let job = match watched(BlamedPart::Generator, || jobs.next()) {
                Ok(Some(job)) => job,
                Ok(None) => return,
                Err(fault) => {
                    return self.halt(in_hand, Some(WorkerFault { fault, subject: None }));
                }
            };
            drop(queue);
            match job(&is_cancelled) {
                Ok(pass) => passed(pass),
                Err(()) => return self.halt(in_hand, None),
            }
        }
    }
}

/// Returns how many threads can run at once. It is cached, since asking the system takes as long as a hundred small
/// cases.
pub(crate) fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| thread::available_parallelism().map_or(1, usize::from))
}
