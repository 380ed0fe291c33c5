//! What the engines share: the longest walk so far, and the lowest bound.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use super::grid::Grid;
use super::options::{Options, Solution};

/// A search that runs in slices, so that several can take turns on one thread.
pub(super) trait Runner: Send {
    /// Works for a moment, and gives the effort that took.
    fn step(&mut self) -> Effort;
}

/// Roughly nanoseconds, but counted and not timed, so that a run on one thread repeats exactly.
pub(super) type Effort = u64;

pub(super) struct Race<'a> {
    pub grid: Grid,
    options: Options<'a>,
    deadline: Option<Instant>,
    best: Mutex<Solution>,
    /// Copies of the figures in `best`, which can be read without its lock.
    length: AtomicUsize,
    bound: AtomicUsize,
    abandoned: AtomicBool,
}

impl<'a> Race<'a> {
    /// It begins with a walk of one cell, so an engine is never asked for fewer than two.
    pub fn new(grid: Grid, options: Options<'a>) -> Self {
        let first = grid.start.unwrap_or(grid.stride);
        let best = Solution { walk: vec![grid.cell(first)], upper_bound: grid.ceiling() };
        options.on_progress.inspect(|report| report(&best));
        Self {
            grid,
            options,
            deadline: options.time_limit.and_then(|limit| Instant::now().checked_add(limit)),
            length: AtomicUsize::new(1),
            bound: AtomicUsize::new(best.upper_bound),
            best: Mutex::new(best),
            abandoned: AtomicBool::new(false),
        }
    }

    pub fn length(&self) -> usize {
        self.length.load(Relaxed)
    }

    pub fn bound(&self) -> usize {
        self.bound.load(Relaxed)
    }

    /// Keeps a walk if it is the longest so far.
    pub fn offer(&self, places: impl IntoIterator<Item = usize>) {
        let walk: Vec<_> = places.into_iter().map(|place| self.grid.cell(place)).collect();
        self.update(|best| (walk.len() > best.walk.len()).then(|| best.walk = walk));
    }

    /// Records a proof that no walk has this length, and so that none is longer.
    pub fn rule_out(&self, length: usize) {
        self.update(|best| (length <= best.upper_bound).then(|| best.upper_bound = length - 1));
    }

    fn update(&self, change: impl FnOnce(&mut Solution) -> Option<()>) {
        let mut best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        if change(&mut best).is_some() {
            self.length.store(best.walk.len(), Relaxed);
            self.bound.store(best.upper_bound, Relaxed);
            self.options.on_progress.inspect(|report| report(&best));
        }
    }

    pub fn abandon(&self) {
        self.abandoned.store(true, Relaxed);
    }

    pub fn is_over(&self) -> bool {
        self.length() >= self.bound()
            || self.abandoned.load(Relaxed)
            || self.options.cancel.is_some_and(|cancel| cancel.load(Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn result(&self) -> Solution {
        self.best.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
