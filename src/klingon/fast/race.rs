//! What the engines share: the longest walk so far, and the lowest bound.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use super::grid::Grid;
use super::tuning::Tuning;
use super::{Options, Solution};
use crate::grid::Cell;
use crate::lock::lock;

/// A search that runs in slices, so that several can take turns on one thread.
pub(super) trait Racer: Send {
    /// Works for a moment.
    fn step(&mut self) -> Slice;
}

/// What a moment's work came to.
pub(super) struct Slice {
    pub effort: Effort,
    /// Whether it found a longer walk, or finished some part of a proof.
    pub is_progress: bool,
    /// Whether the engine has no more to give.
    pub is_last: bool,
}

impl Slice {
    pub fn of(effort: Effort) -> Self {
        Self { effort, is_progress: false, is_last: false }
    }

    pub fn last(self) -> Self {
        Self { is_last: true, ..self }
    }
}

/// Roughly nanoseconds, but counted and not timed, so that a run on one thread repeats exactly.
pub(super) type Effort = u64;

pub(super) struct Race<'a> {
    pub grid: Grid,
    pub tuning: Tuning,
    options: Options<'a>,
    deadline: Option<Instant>,
    best: Mutex<Solution>,
    /// Copies of the figures in `best`, which can be read without its lock.
    length: AtomicUsize,
    bound: AtomicUsize,
    /// The effort of all the slices that have ended.
    spent: AtomicU64,
    abandoned: AtomicBool,
    /// The race in the whole city, if this one is in a part of it.
    outer: Option<&'a Race<'a>>,
}

impl<'a> Race<'a> {
    /// It begins with a walk of one cell, so an engine is never asked for fewer than two.
    pub fn new(grid: Grid, options: Options<'a>, tuning: Tuning) -> Self {
        let first = grid.start.unwrap_or(grid.holders[1][0]);
        let best = Solution { walk: vec![grid.cell(first)], upper_bound: grid.ceiling() };
        options.on_progress.inspect(|report| report(&best));
        Self {
            grid,
            tuning,
            options,
            deadline: options.time_limit.and_then(|limit| Instant::now().checked_add(limit)),
            length: AtomicUsize::new(1),
            bound: AtomicUsize::new(best.upper_bound),
            best: Mutex::new(best),
            spent: AtomicU64::new(0),
            abandoned: AtomicBool::new(false),
            outer: None,
        }
    }

    /// A race in a part of the city. Its walks count here too, and it has this race's length to beat.
    pub fn within(&'a self, part: Grid) -> Self {
        Self { outer: Some(self), ..Self::new(part, Options::default(), self.tuning) }
    }

    pub fn length(&self) -> usize {
        self.outer.map_or_else(|| self.length.load(Relaxed), Race::length)
    }

    pub fn bound(&self) -> usize {
        self.bound.load(Relaxed)
    }

    pub fn spent(&self) -> Effort {
        self.spent.load(Relaxed)
    }

    pub fn spend(&self, effort: Effort) {
        self.spent.fetch_add(effort, Relaxed);
    }

    /// Whether it is not yet known if there is a walk of this length.
    pub fn is_open(&self, length: usize) -> bool {
        (self.length() + 1..=self.bound()).contains(&length)
    }

    /// Keeps a walk if it is the longest so far.
    pub fn offer(&self, places: impl IntoIterator<Item = usize>) {
        self.keep(places.into_iter().map(|place| self.grid.cell(place)).collect());
    }

    /// Like [`offer`](Self::offer), for a walk that is given as cells.
    pub fn keep(&self, walk: Vec<Cell>) {
        match self.outer {
            Some(outer) => outer.keep(walk),
            None => self.update(|best| (walk.len() > best.walk.len()).then(|| best.walk = walk)),
        }
    }

    /// Records a proof that no walk has this length, and so that none is longer.
    pub fn rule_out(&self, length: usize) {
        self.update(|best| (length <= best.upper_bound).then(|| best.upper_bound = length - 1));
    }

    fn update(&self, change: impl FnOnce(&mut Solution) -> Option<()>) {
        let mut best = lock(&self.best);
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
        self.options.on_poll.inspect(|poll| poll());
        self.length() >= self.bound()
            || self.outer.is_some_and(Race::is_over)
            || self.abandoned.load(Relaxed)
            || self.options.cancel.is_some_and(|cancel| cancel.load(Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn result(&self) -> Solution {
        lock(&self.best).clone()
    }
}
