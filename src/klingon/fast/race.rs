//! What the engines share: the longest walk so far, and the smallest upper bound that has been proven.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use super::grid::Grid;
use super::tuning::Tuning;
use super::{Options, Solution};
use crate::grid::Cell;
use crate::lock::lock;

/// An engine: a search that runs in short slices, so that several engines can share one thread.
pub(super) trait Racer: Send {
    /// Does one short slice of the search, and reports its cost and outcome.
    fn step(&mut self) -> Slice;
}

/// An engine's report on one slice of its work, from which the scheduler decides what to run next.
pub(super) struct Slice {
    pub effort: Effort,
    /// Whether the slice found a longer walk, or finished some part of a proof.
    pub is_progress: bool,
    /// Whether the engine has finished, and must not be run again.
    pub is_last: bool,
}

impl Slice {
    /// A slice that cost `effort` and made no progress, of an engine that has more to do.
    pub fn of(effort: Effort) -> Self {
        Self { effort, is_progress: false, is_last: false }
    }

    /// The same slice, marked as the engine's last.
    pub fn last(self) -> Self {
        Self { is_last: true, ..self }
    }
}

/// An amount of work, in units of roughly a nanosecond. It is counted and not timed, so that a run on one thread
/// repeats exactly.
pub(super) type Effort = u64;

/// The state that all engines share while they search one city: the grid, the best solution and the reasons to stop.
pub(super) struct Race<'a> {
    pub grid: Grid,
    pub tuning: Tuning,
    options: Options<'a>,
    deadline: Option<Instant>,
    best: Mutex<Solution>,
    /// Copies of the walk's length and of the upper bound in `best`, which can be read without its lock.
    length: AtomicUsize,
    bound: AtomicUsize,
    /// The total effort of all the slices that have ended, on all threads.
    spent: AtomicU64,
    abandoned: AtomicBool,
    /// If this race searches only a region of a city, the race that the region was cut from.
    outer: Option<&'a Race<'a>>,
}

impl<'a> Race<'a> {
    /// Starts a race whose best walk is a single cell, so an engine is never asked for a walk of fewer than two cells.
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

    /// Starts an inner race on `part`, a region of this city. The inner race reports its walks to this one, and must
    /// beat this one's best walk. Its upper bound is its own, and holds only for the region.
    pub fn within(&'a self, part: Grid) -> Self {
        Self { outer: Some(self), ..Self::new(part, Options::default(), self.tuning) }
    }

    /// The count of cells on the longest walk so far. In an inner race, that is the outer race's walk.
    pub fn length(&self) -> usize {
        self.outer.map_or_else(|| self.length.load(Relaxed), Race::length)
    }

    /// The upper bound so far: no walk in this race's grid has more cells.
    pub fn bound(&self) -> usize {
        self.bound.load(Relaxed)
    }

    pub fn spent(&self) -> Effort {
        self.spent.load(Relaxed)
    }

    pub fn spend(&self, effort: Effort) {
        self.spent.fetch_add(effort, Relaxed);
    }

    /// Whether `length` is still undecided: above the best walk's length, and not above the upper bound.
    pub fn is_open(&self, length: usize) -> bool {
        (self.length() + 1..=self.bound()).contains(&length)
    }

    /// Records the walk through `places`, in that order, if it is the longest so far.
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

    /// Records that no walk has `length` cells, and so that none is longer. The upper bound falls to `length - 1`,
    /// unless it is lower already.
    pub fn rule_out(&self, length: usize) {
        self.update(|best| (length <= best.upper_bound).then(|| best.upper_bound = length - 1));
    }

    /// Applies `change` to the best solution. If it returns `Some`, publishes the new figures and calls `on_progress`.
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

    /// Whether the engines should stop: the best walk has reached the bound, the outer race is over, or the search has
    /// been abandoned, been cancelled or run out of time. Also calls `on_poll`.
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
