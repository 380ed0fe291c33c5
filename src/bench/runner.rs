//! The one loop that puts cases to a test, for `check`, `stress`, shrinking and the library.
//!
//! ```text
//!   source ─▶ a worker on each core ─▶ the first failure, by index
//!                  └─ the calling thread watches each worker's step and case
//! ```
//!
//! No thread can be killed, so workers own all that they use, and one that hangs is left behind.

use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::draw::GENERATOR;
use super::fault::{Fault, watched};
use crate::puzzle::watch::{Post, Subject, TICK, Watchdog};
use crate::puzzle::{guard, lock};

/// How long one step may take by default. The slowest honest one takes about a second on an idle
/// machine, and a hang late in a default `check` must still be reported within 30 s.
pub(crate) const PATIENCE: Duration = Duration::from_secs(15);
/// How long workers whose cases no longer matter have to clear up, as by ending a child process.
const GRACE: Duration = Duration::from_secs(1);
/// Twice a main thread's, so that a solver that works there works here.
const STACK_BYTES: usize = 16 << 20;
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

type Test<T, R, F> = dyn Fn(T, Cancelled<'_>) -> Result<R, F> + Send + Sync;

/// What the workers of one run share.
struct Shared<T, R, F> {
    /// The count of items that have been taken, and the rest.
    source: Mutex<(u64, Box<dyn Iterator<Item = T> + Send>)>,
    test: Box<Test<T, R, F>>,
    /// Items from this index on no longer matter.
    cutoff: AtomicU64,
    /// Collected every tick, since waking the calling thread costs more than a small case does.
    passes: Mutex<Vec<(u64, R)>>,
}

/// The calling thread's view of a worker.
struct Worker {
    index: Arc<AtomicU64>,
    watchdog: Watchdog,
}

/// A worker's last word: its number, and its failure with that failure's index.
type Farewell<F> = (usize, Option<(u64, Ending<F>)>);

impl Default for Runner<'_> {
    fn default() -> Self {
        Self { patience: PATIENCE, stop: &|| false }
    }
}

impl Runner<'_> {
    /// Tests items on all cores until one fails. Of several failures, the one that comes first in
    /// the source counts. `passed` gets the index and result of each earlier pass, in any order.
    pub fn run<T: 'static, R: Send + 'static, F: Send + 'static>(
        &self,
        source: impl Iterator<Item = T> + Send + 'static,
        test: impl Fn(T, Cancelled<'_>) -> Result<R, F> + Send + Sync + 'static,
        mut passed: impl FnMut(u64, R),
    ) -> Ending<F> {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let threads = source.size_hint().1.map_or(cores, |items| items.min(cores));
        let shared = Arc::new(Shared {
            source: Mutex::new((0, Box::new(source.fuse()))),
            test: Box::new(test),
            cutoff: AtomicU64::new(IDLE),
            passes: Mutex::default(),
        });
        self.supervise(&shared, threads, &mut passed)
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

    fn supervise<T: 'static, R: Send + 'static, F: Send + 'static>(
        &self,
        shared: &Arc<Shared<T, R, F>>,
        threads: usize,
        passed: &mut dyn FnMut(u64, R),
    ) -> Ending<F> {
        if (self.stop)() {
            return Ending::Stopped;
        }
        let (sender, farewells) = mpsc::channel();
        let mut workers: Vec<Option<Worker>> =
            (0..threads).map(|number| Some(shared.spawn(number, sender.clone()))).collect();
        let (mut failures, mut passes) = (Vec::new(), Vec::new());
        let (mut is_stopped, mut settled_at) = (false, None);
        while workers.iter().any(Option::is_some) {
            if let Ok((number, failure)) = farewells.recv_timeout(TICK) {
                workers[number] = None;
                failures.extend(failure);
            }
            for (index, breakdown) in workers.iter_mut().filter_map(|slot| self.take_if_hung(slot))
            {
                shared.cutoff.fetch_min(index, SeqCst);
                failures.push((index, Ending::Broken(breakdown)));
            }
            if !is_stopped && (self.stop)() {
                is_stopped = true;
                shared.cutoff.store(0, SeqCst);
            }
            // A pass is reported once no case before it can still fail.
            passes.append(&mut lock(&shared.passes));
            let in_hand = workers.iter().flatten().map(|worker| worker.index.load(SeqCst));
            let (oldest, cutoff) = (in_hand.min().unwrap_or(IDLE), shared.cutoff.load(SeqCst));
            let ripe = passes.extract_if(.., |(index, _)| *index < oldest.min(cutoff));
            ripe.for_each(|(index, result)| passed(index, result));
            let is_settled = cutoff != IDLE && oldest >= cutoff;
            if is_settled && settled_at.get_or_insert_with(Instant::now).elapsed() > GRACE {
                break;
            }
        }
        let first = failures.into_iter().min_by_key(|&(index, _)| index);
        let end = first.as_ref().map_or(IDLE, |&(index, _)| index);
        passes
            .into_iter()
            .filter(|&(index, _)| index < end)
            .for_each(|(at, pass)| passed(at, pass));
        match first {
            Some((_, failure)) => failure,
            None if is_stopped => Ending::Stopped,
            None => Ending::Exhausted,
        }
    }

    fn take_if_hung(&self, slot: &mut Option<Worker>) -> Option<(u64, Breakdown)> {
        let overdue = slot.as_mut()?.watchdog.look(self.patience)?;
        let fault = Fault::hang(overdue.step, self.patience);
        Some((slot.take()?.index.load(SeqCst), Breakdown { fault, subject: overdue.subject }))
    }
}

impl<T: 'static, R: Send + 'static, F: Send + 'static> Shared<T, R, F> {
    fn spawn(self: &Arc<Self>, number: usize, farewell: Sender<Farewell<F>>) -> Worker {
        let (post, index) = (Post::default(), Arc::new(AtomicU64::new(IDLE)));
        let worker = Worker { index: Arc::clone(&index), watchdog: Watchdog::new(post.clone()) };
        let shared = Arc::clone(self);
        let work = move || {
            post.occupy();
            let worked = guard(|| shared.work(&index));
            let failure = worked.unwrap_or_else(|text| Some(broken(Fault::panic("bench", text))));
            let failure = failure.map(|ending| (index.load(SeqCst), ending));
            failure.iter().for_each(|&(index, _)| _ = shared.cutoff.fetch_min(index, SeqCst));
            // Nobody listens to a worker that was left behind.
            _ = farewell.send((number, failure));
        };
        thread::Builder::new().stack_size(STACK_BYTES).spawn(work).expect("a thread can start");
        worker
    }

    /// Tests items until none is left that matters, or one fails.
    fn work(&self, in_hand: &AtomicU64) -> Option<Ending<F>> {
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
            let item = match watched(GENERATOR, || source.1.next()) {
                Ok(item) => item?,
                Err(fault) => return Some(broken(fault)),
            };
            drop(source);
            match (self.test)(item, &is_cancelled) {
                Ok(result) => lock(&self.passes).push((index, result)),
                Err(failure) => return Some(Ending::Failed(failure)),
            }
        }
    }
}

fn broken<F>(fault: Fault) -> Ending<F> {
    Ending::Broken(Breakdown { fault, subject: None })
}
