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

use super::fault::{Fault, Part, watched};
use super::panics::{guard, unique_thread_name};
use super::test::{Cancelled, Pass};
use super::watch::{Activity, OnDrop, Step, Subject, TICK, Watchdog};
use crate::lock::lock;

/// How long one step may take by default. The slowest honest one takes about a second, and a hang late in
/// a default `check` must still be reported within 30 s.
pub(crate) const PATIENCE: Duration = Duration::from_secs(15);
/// How long workers whose cases no longer matter have to clear up, as by ending a child process.
const GRACE: Duration = Duration::from_secs(1);
/// Twice a main thread's, so that a solver that works there works here.
const STACK_BYTES: usize = 16 << 20;
/// How many passes may wait to be reported. Waking the calling thread for each would cost more than
/// a small case does, and a longer queue would let a slow callback fall far behind.
const BACKLOG: usize = 256;
/// The index of a worker that holds no job.
const IDLE: u64 = u64::MAX;

/// One piece of work, such as drawing a case and testing it. Its error halts the jobs after it.
pub(super) type Job<Halt> = Box<dyn FnOnce(Cancelled<'_>) -> Result<Pass, Halt> + Send>;
pub(super) type Jobs<Halt> = Box<dyn Iterator<Item = Job<Halt>> + Send>;

#[derive(Clone)]
pub(crate) struct Pool {
    /// The most workers. With none, the calling thread does the work, and the pool sees no hang.
    pub threads: usize,
    /// How long one watched step may take before it has hung.
    pub patience: Duration,
    /// Ends the work early once it is true.
    pub stop: Option<Arc<AtomicBool>>,
}

/// A job that gave nothing back: it hung, or it panicked outside any watched step.
pub(super) struct Mishap {
    pub fault: Fault,
    /// The case that it hung on, if it had one.
    pub subject: Option<Arc<dyn Subject>>,
}

/// What the workers of one run share. A job that halts keeps the reason elsewhere, so none of this is generic.
struct Shared {
    /// The count of jobs that have been taken, and the rest.
    queue: Mutex<(u64, Jobs<()>)>,
    /// Jobs from this index on no longer matter.
    cutoff: AtomicU64,
    /// The index of each job that has halted, and its mishap if it had one.
    halts: Mutex<Vec<(u64, Option<Mishap>)>>,
    passes: SyncSender<Pass>,
    caller: Thread,
}

/// What a worker tells the calling thread of itself.
struct Status {
    /// The index of its job.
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

    /// Does jobs on all its threads until one halts or the pool is stopped. Of several halts, the one that
    /// comes first among the jobs counts, whichever came first in time. `passed` gets each pass, in any order.
    pub(super) fn first_halt<Halt: Send + 'static>(
        &self,
        jobs: impl Iterator<Item = Job<Halt>> + Send + 'static,
        passed: &mut dyn FnMut(Pass),
    ) -> Result<Option<Halt>, Mishap> {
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
            Some((_, Some(mishap))) => Err(mishap),
            Some((first, None)) => Ok(lock(&reasons)
                .drain(..)
                .find(|&(index, _)| index == first)
                .map(|(_, halt)| halt)),
        }
    }

    /// Does one piece of work on one worker. `None` if the pool was stopped first.
    pub(super) fn alone<R: Send + 'static>(
        &self,
        work: impl FnOnce(Cancelled<'_>) -> R + Send + 'static,
    ) -> Result<Option<R>, Mishap> {
        let job: Job<R> = Box::new(|is_cancelled| Err(work(is_cancelled)));
        self.first_halt(once(job), &mut drop)
    }

    /// Calls code that may panic or hang, and blames either on this part. A request to stop waits for it.
    pub fn call<R: Send + 'static>(
        &self,
        part: Part,
        work: impl FnOnce() -> R + Send + 'static,
    ) -> Result<R, Fault> {
        let unstoppable = Self { stop: None, ..*self };
        let result =
            unstoppable.alone(move |_| watched(part, work)).map_err(|mishap| mishap.fault)?;
        result.expect("work that cannot be stopped comes to its end")
    }

    /// The index of the first job that halts, and its mishap if it had one.
    fn work(&self, jobs: Jobs<()>, passed: &mut dyn FnMut(Pass)) -> Option<(u64, Option<Mishap>)> {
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
        // A panic in a callback must not leave the workers going.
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
    fn work_unwatched(&self, shared: &Shared, passed: &mut dyn FnMut(Pass)) {
        shared.work(&IDLE.into(), &mut |pass| {
            passed(pass);
            if self.is_stopped() {
                shared.cutoff.store(0, SeqCst);
            }
        });
    }

    /// Waits until no worker holds a job that matters.
    fn supervise(&self, shared: &Shared, mut workers: Vec<Worker>, report: &mut dyn FnMut()) {
        let mut settled_at = None;
        while !workers.is_empty() {
            thread::park_timeout(TICK);
            report();
            workers.retain_mut(|Worker { status, watchdog }| match watchdog.look(self.patience) {
                Some(Step { part, subject, .. }) => {
                    let mishap = Mishap { fault: Fault::hang(part, self.patience), subject };
                    shared.halt(&status.in_hand, Some(mishap));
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
    /// Notes that the job in hand has halted, so that no later one matters.
    fn halt(&self, in_hand: &AtomicU64, mishap: Option<Mishap>) {
        let index = in_hand.load(SeqCst);
        // In this order, whoever sees the cutoff will find its halt.
        lock(&self.halts).push((index, mishap));
        // A step may have ended just as it was found overdue, and left its worker idle.
        self.cutoff.fetch_min(index.min(IDLE - 1), SeqCst);
    }

    fn pass(&self, pass: Pass) {
        if let Err(TrySendError::Full(pass)) = self.passes.try_send(pass) {
            self.caller.unpark();
            // Nobody listens to a worker that was left behind.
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
                let fault = Fault::panic(Part::Support("bench"), panic);
                shared.halt(&status.in_hand, Some(Mishap { fault, subject: None }));
            }
            status.is_done.store(true, SeqCst);
            shared.caller.unpark();
        };
        let thread = thread::Builder::new().name(unique_thread_name()).stack_size(STACK_BYTES);
        thread.spawn(work).map(|_| worker)
    }

    /// Does jobs until none is left that matters, or one halts.
    fn work(&self, in_hand: &AtomicU64, passed: &mut dyn FnMut(Pass)) {
        loop {
            // The wait for the queue never ends if another worker has hung in it.
            in_hand.store(IDLE, SeqCst);
            let mut queue = lock(&self.queue);
            let (taken, jobs) = &mut *queue;
            let index = std::mem::replace(taken, *taken + 1);
            in_hand.store(index, SeqCst);
            let is_cancelled = || self.cutoff.load(SeqCst) <= index;
            if is_cancelled() {
                return;
            }
            // The jobs may come from a puzzle's own iterator, such as that of its examples.
            let job = match watched(Part::Generator, || jobs.next()) {
                Ok(Some(job)) => job,
                Ok(None) => return,
                Err(fault) => return self.halt(in_hand, Some(Mishap { fault, subject: None })),
            };
            drop(queue);
            match job(&is_cancelled) {
                Ok(pass) => passed(pass),
                Err(()) => return self.halt(in_hand, None),
            }
        }
    }
}

/// How many threads can work at once. Finding out takes as long as a hundred small cases.
pub(crate) fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| thread::available_parallelism().map_or(1, usize::from))
}
