//! The optimised solver: engines that race, from both sides, to one number.
//!
//! ```text
//!   1 ── longest walk so far ──▶  optimum  ◀── upper bound ── count of values
//!            anneal, plain                   pruned, sat, plain, maze, divide
//! ```
//!
//! **Why it is right.** An engine may only offer a legal walk or rule out a length, and each module
//! says why its own are sound. The answer is proven when the two meet.
//!
//! **Why it is quick.** No method wins everywhere, so `schedule` gives the time to those that make
//! progress. `plain` settles cities that are regular or have few walks, `pruned` those with up to about
//! 40 values, `sat` strips and those whose longest walk leaves out only a few, `maze` those that are nearly
//! trees without their walls, and `divide` those that fall apart. `anneal` usually has the best walk long before, so that the
//! others need only refute one length more.

mod anneal;
mod bits;
mod chain;
mod cores;
mod divide;
mod formula;
mod grid;
mod maze;
mod plain;
mod portfolio;
mod pruned;
mod race;
mod rooms;
mod sat;
mod schedule;
mod shares;
mod tuning;
mod walks;
mod windows;
mod zones;

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use self::grid::Grid;
pub(super) use self::maze::{Event, MazeSearch, Split};
pub(super) use self::portfolio::Method;
use self::race::{Effort, Race};
pub(super) use self::tuning::Tuning;
use super::Case;
use crate::grid::Cell;

/// The most threads that a search uses.
pub const MAX_THREADS: usize = 64;

/// How to search. The default is one thread and no limit, and its result repeats exactly.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct Options<'a> {
    /// Stops the search after this long.
    pub time_limit: Option<Duration>,
    /// How many threads search, up to [`MAX_THREADS`]. 0 counts as 1.
    pub threads: usize,
    /// Stops the search once it is true.
    pub cancel: Option<&'a AtomicBool>,
    /// Called with each longer walk and each lower bound, in order. The search waits for it.
    pub on_progress: Option<&'a (dyn Fn(&Solution) + Sync)>,
    /// Called whenever an engine asks whether to stop, which each does many times a second.
    pub(crate) on_poll: Option<&'a (dyn Fn() + Sync)>,
}

impl fmt::Debug for Options<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Options");
        fields.field("time_limit", &self.time_limit).field("threads", &self.threads);
        fields.finish_non_exhaustive()
    }
}

/// The best that a search has found and proven.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The longest walk found. It begins on the case's start, if that is fixed.
    pub walk: Vec<Cell>,
    /// No walk is longer than this.
    pub upper_bound: usize,
}

impl Solution {
    /// Whether the walk is proven to be a longest one.
    pub fn is_optimal(&self) -> bool {
        self.walk.len() == self.upper_bound
    }
}

/// Searches until a longest walk is proven, or until the options stop it.
pub fn solve(case: &Case, options: Options<'_>) -> Solution {
    search(case, options, Setup::within(Effort::MAX))
}

/// What the bench may change about a search.
#[derive(Clone, Copy)]
pub(super) struct Setup {
    /// Roughly nanoseconds, on each thread.
    pub budget: Effort,
    /// One engine in place of all.
    pub only: Option<Method>,
    pub tuning: Tuning,
    /// A length that no walk is known to exceed.
    pub bound: Option<usize>,
}

impl Setup {
    /// The search that users get, but for its budget.
    pub fn within(budget: Effort) -> Self {
        Self { budget, only: None, tuning: Tuning::usual(), bound: None }
    }
}

pub(super) fn search(case: &Case, options: Options<'_>, setup: Setup) -> Solution {
    let race = Race::new(Grid::new(case), options, setup.tuning);
    if let Some(bound) = setup.bound {
        race.rule_out(bound.saturating_add(1));
    }
    let threads = options.threads.clamp(1, MAX_THREADS);
    let runners = threads.max(setup.tuning.runners);
    let entries = match setup.only {
        Some(method) => portfolio::alone(&race, method, runners),
        None => portfolio::all(&race, runners),
    };
    schedule::run(&race, entries, threads, setup.budget);
    race.result()
}

/// Whether a search with this set-up has any engine. A method alone has none in a city that is too large for it.
pub(super) fn has_engines(case: &Case, setup: Setup) -> bool {
    let race = Race::new(Grid::new(case), Options::default(), setup.tuning);
    setup.only.is_none_or(|method| !portfolio::alone(&race, method, 1).is_empty())
}
