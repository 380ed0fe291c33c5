//! The one loop that puts cases to a test, for `check`, `stress`, shrinking and the library.
//!
//! ```text
//!   source ─▶ a worker on each core ─▶ the first failure, by index
//!                  └─ the calling thread watches each worker's step and case
//! ```
//!
//! No thread can be killed, so workers own all that they use, and one that hangs is left behind.
//!
//! There are some ninety kinds of run. The workers see only boxed jobs and results, since a copy of
//! them for each kind would be half of all the code to compile.

use std::any::Any;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::mpsc::{self, SyncSender, TrySendError};
use std::sync::{Arc, Mutex};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use super::draw::GENERATOR;
use super::fault::{Fault, watched};
use crate::lock::lock;
use crate::puzzle::guard;
use crate::puzzle::watch::{OnDrop, Post, Step, Subject, TICK, Watchdog};

/// How long one step may take by default. The slowest honest one takes about a second on an idle
/// machine, and a hang late in a default `check` must still be reported within 30 s.
pub(crate) const PATIENCE: Duration = Duration::from_secs(15);
/// How long workers whose cases no longer matter have to clear up, as by ending a child process.
const GRACE: Duration = Duration::from_secs(1);
/// Twice a main thread's, so that a solver that works there works here.
const STACK_BYTES: usize = 16 << 20;
/// How many passes may wait to be reported. Waking the calling thread for each would cost more than
/// a small case does, and a longer queue would let a slow callback fall far behind.
const BACKLOG: usize = 256;
/// The index of a worker that holds no case.
const IDLE: u64 = u64::MAX;

/// The settings of a run. Its callbacks are called on the calling thread alone.
#[derive(Clone, Copy)]
pub(crate) struct Runner<'a> {
    pub patience: Duration,
    /// Ends the run early once it is true.
    pub stop: &'a dyn Fn() -> bool,
}

/// How a run ended.
pub(crate) enum Ending<F> {
    /// Every case passed.
    Exhausted,
    Stopped,
    /// The test's own failure.
    Failed(F),
    /// A hang, or a panic that the test did not catch.
    Broken(Breakdown),
}

pub(crate) struct Breakdown {
    pub fault: Fault,
    /// The case that was in hand, if there was one.
    pub subject: Option<Arc<dyn Subject>>,
}

/// Tells a slow test that its result is no longer wanted.
pub(crate) type Cancelled<'a> = &'a dyn Fn() -> bool;

/// A test's result or failure, of a type that only [`Runner::run`] knows.
type Boxed = Box<dyn Any + Send>;
/// The test of one item.
type Job = Box<dyn FnOnce(Cancelled<'_>) -> Result<Boxed, Boxed>>;
type Jobs = Box<dyn Iterator<Item = Job> + Send>;

/// What the workers of one run share.
struct Shared {
    /// The count of jobs that have been taken, and the rest.
    source: Mutex<(u64, Jobs)>,
    /// Jobs from this index on no longer matter.
    cutoff: AtomicU64,
    /// Each with its index.
    failures: Mutex<Vec<(u64, Ending<Boxed>)>>,
    passes: SyncSender<(u64, Boxed)>,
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

impl Default for Runner<'_> {
    fn default() -> Self {
        Self { patience: PATIENCE, stop: &|| false }
    }
}

impl Runner<'_> {
    /// Tests items on all cores until one fails. Of several failures, the one that comes first in
    /// the source counts. `passed` gets the index and result of each pass, in any order.
    pub fn run<T: 'static, R: Send + 'static, F: Send + 'static>(
        &self,
        source: impl Iterator<Item = T> + Send + 'static,
        test: impl Fn(T, Cancelled<'_>) -> Result<R, F> + Send + Sync + 'static,
        mut passed: impl FnMut(u64, R),
    ) -> Ending<F> {
        let test = Arc::new(test);
        let jobs = source.map(move |item| -> Job {
            let test = Arc::clone(&test);
            Box::new(move |cancelled| test(item, cancelled).map(boxed).map_err(boxed))
        });
        match self.run_jobs(Box::new(jobs), &mut |index, pass| passed(index, unboxed(pass))) {
            Ending::Exhausted => Ending::Exhausted,
            Ending::Stopped => Ending::Stopped,
            Ending::Failed(failure) => Ending::Failed(unboxed(failure)),
            Ending::Broken(breakdown) => Ending::Broken(breakdown),
        }
    }

    fn run_jobs(&self, source: Jobs, passed: &mut dyn FnMut(u64, Boxed)) -> Ending<Boxed> {
        if (self.stop)() {
            return Ending::Stopped;
        }
        let threads = cores().min(source.size_hint().1.unwrap_or(usize::MAX));
        let (passes, backlog) = mpsc::sync_channel(BACKLOG);
        let shared = Arc::new(Shared {
            source: Mutex::new((0, Box::new(source.fuse()))),
            cutoff: AtomicU64::new(IDLE),
            failures: Mutex::default(),
            passes,
            caller: thread::current(),
        });
        // A panic in a callback must not leave the workers going.
        let _dismiss = OnDrop(|| shared.cutoff.store(0, SeqCst));
        let workers = (0..threads).map(|_| shared.spawn()).collect();
        let mut report =
            || backlog.try_iter().take(BACKLOG).for_each(|(index, pass)| passed(index, pass));
        let is_stopped = self.supervise(&shared, workers, &mut report);
        report();
        let failures = std::mem::take(&mut *lock(&shared.failures));
        match failures.into_iter().min_by_key(|&(index, _)| index) {
            Some((_, failure)) => failure,
            None if is_stopped => Ending::Stopped,
            None => Ending::Exhausted,
        }
    }

    /// Does one piece of work under watch. `None` if the run was stopped.
    pub fn call<R: Send + 'static>(
        &self,
        name: &'static str,
        work: impl FnOnce() -> R + Send + 'static,
    ) -> Result<Option<R>, Breakdown> {
        let mut result = None;
        let source = std::iter::once(work);
        match self.run(source, move |work, _| watched(name, work), |_, done| result = Some(done)) {
            Ending::Exhausted | Ending::Stopped => Ok(result),
            Ending::Failed(fault) => Err(Breakdown { fault, subject: None }),
            Ending::Broken(breakdown) => Err(breakdown),
        }
    }

    /// Like [`call`](Self::call), for work that a request to stop must not lose.
    pub fn finish<R: Send + 'static>(
        &self,
        name: &'static str,
        work: impl FnOnce() -> R + Send + 'static,
    ) -> Result<R, Breakdown> {
        let unstoppable = Runner { stop: &|| false, ..*self };
        Ok(unstoppable.call(name, work)?.expect("only a stop leaves no result"))
    }

    /// Waits until no worker holds a case that matters. Gives whether the run was stopped.
    fn supervise(
        &self,
        shared: &Shared,
        mut workers: Vec<Worker>,
        report: &mut dyn FnMut(),
    ) -> bool {
        let (mut is_stopped, mut settled_at) = (false, None);
        while !workers.is_empty() {
            thread::park_timeout(TICK);
            report();
            workers.retain_mut(|Worker { status, watchdog }| match watchdog.look(self.patience) {
                Some(Step { name, subject, .. }) => {
                    let breakdown = Breakdown { fault: Fault::hang(name, self.patience), subject };
                    shared.fail(status.in_hand.load(SeqCst), Ending::Broken(breakdown));
                    false
                }
                None => !status.is_done.load(SeqCst),
            });
            if (self.stop)() {
                is_stopped = true;
                shared.cutoff.store(0, SeqCst);
            }
            let cutoff = shared.cutoff.load(SeqCst);
            let is_needed = |worker: &Worker| worker.status.in_hand.load(SeqCst) < cutoff;
            let is_settled = cutoff != IDLE && !workers.iter().any(is_needed);
            if is_settled && settled_at.get_or_insert_with(Instant::now).elapsed() > GRACE {
                break;
            }
        }
        is_stopped
    }
}

impl Shared {
    fn fail(&self, index: u64, failure: Ending<Boxed>) {
        // In this order, whoever sees the cutoff will find its failure.
        lock(&self.failures).push((index, failure));
        // A step may have ended just as it was found overdue, and left its worker idle.
        self.cutoff.fetch_min(index.min(IDLE - 1), SeqCst);
    }

    fn pass(&self, index: u64, result: Boxed) {
        if let Err(TrySendError::Full(pass)) = self.passes.try_send((index, result)) {
            self.caller.unpark();
            // Nobody listens to a worker that was left behind.
            _ = self.passes.send(pass);
        }
    }

    fn spawn(self: &Arc<Self>) -> Worker {
        let status = Arc::new(Status { in_hand: IDLE.into(), is_done: false.into() });
        let (post, shared) = (Post::default(), Arc::clone(self));
        let worker = Worker { status: Arc::clone(&status), watchdog: Watchdog::new(post.clone()) };
        let work = move || {
            let worked = post.occupy(|| guard(|| shared.work(&status.in_hand)));
            let failure = worked.unwrap_or_else(|text| Some(broken(Fault::panic("bench", text))));
            if let Some(failure) = failure {
                shared.fail(status.in_hand.load(SeqCst), failure);
            }
            status.is_done.store(true, SeqCst);
            shared.caller.unpark();
        };
        thread::Builder::new().stack_size(STACK_BYTES).spawn(work).expect("a thread can start");
        worker
    }

    /// Does jobs until none is left that matters, or one fails.
    fn work(&self, in_hand: &AtomicU64) -> Option<Ending<Boxed>> {
        loop {
            // The wait for the source never ends if another worker has hung in it.
            in_hand.store(IDLE, SeqCst);
            let mut source = lock(&self.source);
            let index = source.0;
            in_hand.store(index, SeqCst);
            let is_cancelled = || self.cutoff.load(SeqCst) <= index;
            if is_cancelled() {
                return None;
            }
            source.0 += 1;
            let job = match watched(GENERATOR, || source.1.next()) {
                Ok(job) => job?,
                Err(fault) => return Some(broken(fault)),
            };
            drop(source);
            match job(&is_cancelled) {
                Ok(result) => self.pass(index, result),
                Err(failure) => return Some(Ending::Failed(failure)),
            }
        }
    }
}

/// How many threads can work at once.
pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

fn boxed(value: impl Any + Send) -> Boxed {
    Box::new(value)
}

fn unboxed<T: Any>(value: Boxed) -> T {
    *value.downcast().expect("a run gets back the types that it boxed")
}

fn broken(fault: Fault) -> Ending<Boxed> {
    Ending::Broken(Breakdown { fault, subject: None })
}
