//! A worker on each core, and the calling thread as their watchdog.
//!
//! No thread can be killed, so workers own all that they use, and one that hangs is left behind.

use std::any::Any;
use std::io;
use std::iter::once;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::mpsc::{self, SyncSender, TrySendError};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use super::Runner;
use super::case::{AnyCase, Cancelled, Failure, Pass};
use crate::bench::fault::{Fault, GENERATOR, watched};
use crate::lock::lock;
use crate::puzzle::panics::{guard, unique_thread_name};
use crate::puzzle::watch::{OnDrop, Post, Step, TICK, Watchdog};

/// How long workers whose cases no longer matter have to clear up, as by ending a child process.
const GRACE: Duration = Duration::from_secs(1);
/// Twice a main thread's, so that a solver that works there works here.
const STACK_BYTES: usize = 16 << 20;
/// How many passes may wait to be reported. Waking the calling thread for each would cost more than
/// a small case does, and a longer queue would let a slow callback fall far behind.
const BACKLOG: usize = 256;
/// The index of a worker that holds no job.
const IDLE: u64 = u64::MAX;

/// A worker's turn, such as drawing a case and testing it.
pub(crate) type Job = Box<dyn FnOnce(Cancelled<'_>) -> Result<Pass, Failure> + Send>;
pub(crate) type Jobs = Box<dyn Iterator<Item = Job> + Send>;

/// What the workers of one run share.
struct Shared {
    /// The count of jobs that have been taken, and the rest.
    queue: Mutex<(u64, Jobs)>,
    /// Jobs from this index on no longer matter.
    cutoff: AtomicU64,
    /// Each with its index.
    failures: Mutex<Vec<(u64, Failure)>>,
    passes: SyncSender<Pass>,
    caller: Thread,
}

/// What a worker tells the calling thread of itself.
struct Status {
    in_hand: AtomicU64,
    is_done: AtomicBool,
}

/// The calling thread's view of a worker.
struct Worker {
    status: Arc<Status>,
    watchdog: Watchdog,
}

impl Runner<'_> {
    /// Does jobs on all its threads until one fails or the run is stopped. Of several failures, the one that
    /// comes first among the jobs counts. `passed` gets each pass, in any order.
    pub(in crate::bench) fn first_failure(
        &self,
        jobs: Jobs,
        passed: &mut dyn FnMut(Pass),
    ) -> Option<Failure> {
        if self.is_stopped() {
            return None;
        }
        let threads = self.threads.min(jobs.size_hint().1.unwrap_or(usize::MAX));
        let (passes, backlog) = mpsc::sync_channel(BACKLOG);
        let shared = Arc::new(Shared {
            queue: Mutex::new((0, Box::new(jobs.fuse()))),
            cutoff: AtomicU64::new(IDLE),
            failures: Mutex::default(),
            passes,
            caller: thread::current(),
        });
        // A panic in a callback must not leave the workers going.
        let _dismiss = OnDrop(|| shared.cutoff.store(0, SeqCst));
        // If the system has no more threads to give, fewer do the work.
        let workers: Vec<Worker> = (0..threads).map_while(|_| shared.spawn().ok()).collect();
        if workers.is_empty() {
            return self.work_unwatched(&shared, passed);
        }
        let mut report = || backlog.try_iter().take(BACKLOG).for_each(&mut *passed);
        self.supervise(&shared, workers, &mut report);
        report();
        let failures = std::mem::take(&mut *lock(&shared.failures));
        failures.into_iter().min_by_key(|&(index, _)| index).map(|(_, failure)| failure)
    }

    /// Does one job on one worker. It is skipped if the run is stopped.
    pub(in crate::bench) fn alone(&self, job: Job) -> Result<Pass, Failure> {
        let mut pass = Pass::Skipped;
        let failure = self.first_failure(Box::new(once(job)), &mut |done| pass = done);
        failure.map_or(Ok(pass), Err)
    }

    /// Does work as a step with this name, where it cannot hang. A request to stop waits for it.
    pub fn call<R: Send + 'static>(
        &self,
        name: &'static str,
        work: impl FnOnce() -> R + Send + 'static,
    ) -> Result<R, Fault> {
        let result: Arc<Mutex<Option<R>>> = Arc::default();
        let (done, unstoppable) = (Arc::clone(&result), Runner { stop: None, ..self.clone() });
        let ending = unstoppable.alone(Box::new(move |_| {
            *lock(&done) = Some(watched(name, work)?);
            Ok(Pass::Skipped)
        }));
        ending.map_err(|failure| failure.fault)?;
        Ok(lock(&result).take().expect("work that did not fail has left its result"))
    }

    /// Does the jobs on the calling thread, where nothing would notice a hang.
    fn work_unwatched(&self, shared: &Shared, passed: &mut dyn FnMut(Pass)) -> Option<Failure> {
        let mut report = |pass: Pass| {
            passed(pass);
            if self.is_stopped() {
                shared.cutoff.store(0, SeqCst);
            }
        };
        shared.work(&IDLE.into(), &mut report).err()
    }

    /// Waits until no worker holds a job that matters.
    fn supervise(&self, shared: &Shared, mut workers: Vec<Worker>, report: &mut dyn FnMut()) {
        let mut settled_at = None;
        while !workers.is_empty() {
            thread::park_timeout(TICK);
            report();
            workers.retain_mut(|Worker { status, watchdog }| match watchdog.look(self.patience) {
                Some(step) => {
                    shared.fail(status.in_hand.load(SeqCst), self.hang_in(step));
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

    /// Its evidence is whatever the step had in hand.
    fn hang_in(&self, Step { name, subject, .. }: Step) -> Failure {
        let evidence = subject.map(|subject| subject as Arc<dyn Any + Send + Sync>);
        let case = evidence.as_ref().and_then(|subject| subject.downcast_ref::<AnyCase>().cloned());
        Failure { case, evidence, ..Fault::hang(name, self.patience).into() }
    }
}

impl Shared {
    fn fail(&self, index: u64, failure: Failure) {
        // In this order, whoever sees the cutoff will find its failure.
        lock(&self.failures).push((index, failure));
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
        let (post, shared) = (Post::default(), Arc::clone(self));
        let worker = Worker { status: Arc::clone(&status), watchdog: Watchdog::new(post.clone()) };
        let work = move || {
            let work = || shared.work(&status.in_hand, &mut |pass| shared.pass(pass));
            let guarded = post.occupy(|| guard(work));
            let worked = guarded.unwrap_or_else(|panic| Err(Fault::panic("bench", panic).into()));
            if let Err(failure) = worked {
                shared.fail(status.in_hand.load(SeqCst), failure);
            }
            status.is_done.store(true, SeqCst);
            shared.caller.unpark();
        };
        let thread = thread::Builder::new().name(unique_thread_name()).stack_size(STACK_BYTES);
        thread.spawn(work).map(|_| worker)
    }

    /// Does jobs until none is left that matters, or one fails.
    fn work(&self, in_hand: &AtomicU64, passed: &mut dyn FnMut(Pass)) -> Result<(), Failure> {
        loop {
            // The wait for the queue never ends if another worker has hung in it.
            in_hand.store(IDLE, SeqCst);
            let mut queue = lock(&self.queue);
            let (taken, jobs) = &mut *queue;
            let index = std::mem::replace(taken, *taken + 1);
            in_hand.store(index, SeqCst);
            let is_cancelled = || self.cutoff.load(SeqCst) <= index;
            if is_cancelled() {
                return Ok(());
            }
            let Some(job) = watched(GENERATOR, || jobs.next())? else { return Ok(()) };
            drop(queue);
            passed(job(&is_cancelled)?);
        }
    }
}

/// How many threads can work at once. Finding out takes as long as a hundred small cases.
pub(crate) fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| thread::available_parallelism().map_or(1, usize::from))
}
