//! A deterministic scheduler for tests: threads take turns to run, one at a time, in an order that a seed
//! decides.
//!
//! The running thread changes only just before a lock is taken, or when a thread ends. Consider a race between
//! what a thread reads and what it then does under a lock. Real threads would hit it once in millions of runs.
//! Under this scheduler it shows within a few runs, and shows again with the same seed.

use std::cell::RefCell;
use std::sync::{Arc, Condvar, Mutex, MutexGuard};

use fastrand::Rng;

/// The count of thread switches after which `offer` makes no more, so that a thread runs until it ends or meets
/// a held lock. It is limited because one switch takes as long as a small case does.
const MOST_CHANGES: usize = 40;

thread_local! {
    static TURNS: RefCell<Option<Arc<Turns>>> = const { RefCell::new(None) };
}

/// A scheduler that lets only one of its threads run at a time, and switches between them as a seed decides.
pub(crate) struct Turns {
    state: Mutex<QueueState>,
    changed: Condvar,
}

struct QueueState {
    /// The numbers of the threads that have not ended. The first is the one that is running.
    queue: Vec<usize>,
    dice: Rng,
    /// Before each lock, the running thread is switched with probability `1 / rarity`. It is 2, 4, 8 or 16.
    rarity: usize,
    changes: usize,
}

/// A guard that keeps the current thread in the scheduler's queue. Dropping it, by a panic too, removes the
/// thread and lets the next one run.
pub(crate) struct QueueGuard(Arc<Turns>);

impl Turns {
    /// Creates a scheduler whose switches `seed` decides. Only thread 0 is queued, and it runs first.
    pub fn new(seed: u64) -> Arc<Self> {
        let mut dice = Rng::with_seed(seed);
        let state = QueueState { queue: vec![0], rarity: 2 << dice.u32(..4), dice, changes: 0 };
        Arc::new(Self { state: Mutex::new(state), changed: Condvar::new() })
    }

    /// Adds the thread with the number `thread` to the queue. That thread must have been spawned, and must call
    /// `join`.
    pub fn admit(&self, thread: usize) {
        self.state().queue.push(thread);
    }

    /// Puts the calling thread, whose number is `thread`, under this scheduler, and blocks until its first
    /// turn. The thread takes turns until the returned guard is dropped.
    pub fn join(self: &Arc<Self>, thread: usize) -> QueueGuard {
        self.wait(self.state(), thread);
        TURNS.set(Some(Arc::clone(self)));
        QueueGuard(Arc::clone(self))
    }

    pub fn of_this_thread() -> Option<Arc<Self>> {
        TURNS.try_with(|turns| turns.borrow().clone()).ok()?
    }

    /// Lets another thread run, with probability `1 / rarity`, unless there have been `MOST_CHANGES` switches.
    pub fn offer(&self) {
        let mut state = self.state();
        let rarity = state.rarity;
        if state.changes < MOST_CHANGES && state.dice.usize(..rarity) == 0 {
            drop(state);
            self.pass();
        }
    }

    /// Lets another thread run, chosen at random if there is any, and blocks until this thread's next turn.
    pub fn pass(&self) {
        let mut state = self.state();
        let (own, threads) = (state.queue[0], state.queue.len());
        let other = state.dice.usize(1.min(threads - 1)..threads);
        state.queue.swap(0, other);
        state.changes += 1;
        self.changed.notify_all();
        self.wait(state, own);
    }

    fn wait(&self, state: MutexGuard<'_, QueueState>, thread: usize) {
        drop(self.changed.wait_while(state, |state| state.queue[0] != thread));
    }

    fn state(&self) -> MutexGuard<'_, QueueState> {
        self.state.lock().expect("nothing panics under this lock")
    }
}

impl Drop for QueueGuard {
    fn drop(&mut self) {
        TURNS.set(None);
        self.0.state().queue.remove(0);
        self.0.changed.notify_all();
    }
}
