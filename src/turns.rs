//! Threads that run one at a time, in an order that a seed decides.
//!
//! The turn changes hands only just before a lock is taken. A race between what a thread reads and what it
//! then does under a lock, which real threads would lose once in millions of runs, is then lost in a few,
//! and again with the same seed.

use std::cell::RefCell;
use std::sync::{Arc, Condvar, Mutex, MutexGuard};

use fastrand::Rng;

/// A change of hands takes as long as a small case does. After so many, a thread runs for as long as it can.
const MOST_CHANGES: usize = 40;

thread_local! {
    static TURNS: RefCell<Option<Arc<Turns>>> = const { RefCell::new(None) };
}

pub(crate) struct Turns {
    state: Mutex<State>,
    changed: Condvar,
}

struct State {
    /// The threads that have not ended. The first has the turn.
    queue: Vec<usize>,
    dice: Rng,
    /// The turn changes hands at one lock in this many.
    rarity: usize,
    changes: usize,
}

/// A thread's place in the queue, which it gives up when this is dropped, by a panic too.
pub(crate) struct Place(Arc<Turns>);

impl Turns {
    /// Thread 0 has the first turn.
    pub fn new(seed: u64) -> Arc<Self> {
        let mut dice = Rng::with_seed(seed);
        let state = State { queue: vec![0], rarity: 2 << dice.u32(..4), dice, changes: 0 };
        Arc::new(Self { state: Mutex::new(state), changed: Condvar::new() })
    }

    /// Queues a thread that has been started, and will join.
    pub fn admit(&self, thread: usize) {
        self.state().queue.push(thread);
    }

    /// Waits for this thread's first turn.
    pub fn join(self: &Arc<Self>, thread: usize) -> Place {
        self.wait(self.state(), thread);
        TURNS.set(Some(Arc::clone(self)));
        Place(Arc::clone(self))
    }

    pub fn of_this_thread() -> Option<Arc<Self>> {
        TURNS.try_with(|turns| turns.borrow().clone()).ok()?
    }

    /// Passes the turn on now and then.
    pub fn offer(&self) {
        let mut state = self.state();
        let rarity = state.rarity;
        if state.changes < MOST_CHANGES && state.dice.usize(..rarity) == 0 {
            drop(state);
            self.pass();
        }
    }

    /// Gives the turn to another thread, if there is one, and waits for it to come back.
    pub fn pass(&self) {
        let mut state = self.state();
        let (own, threads) = (state.queue[0], state.queue.len());
        let other = state.dice.usize(1.min(threads - 1)..threads);
        state.queue.swap(0, other);
        state.changes += 1;
        self.changed.notify_all();
        self.wait(state, own);
    }

    fn wait(&self, state: MutexGuard<'_, State>, thread: usize) {
        drop(self.changed.wait_while(state, |state| state.queue[0] != thread));
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("nothing panics under this lock")
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        TURNS.set(None);
        self.0.state().queue.remove(0);
        self.0.changed.notify_all();
    }
}
