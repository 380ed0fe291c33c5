//! The optimised solver. Several search methods, the *engines*, race to find the length of a longest walk: some find
//! ever longer walks, and some prove ever smaller upper bounds.
//!
//! ```text
//!   1 ── longest walk so far ──▶  optimum  ◀── upper bound ── count of values
//!            anneal, plain                   pruned, sat, plain, maze, divide
//! ```
//!
//! **Why it is right.** An engine may only offer a legal walk or rule out a length, and each module says why its walks
//! and proofs are sound. The answer is proven when the best walk is as long as the upper bound.
//!
//! **Why it is quick.** No method wins everywhere, so `schedule` gives the time to those that make progress. `plain`
//! settles cities that are regular or have few walks, and `pruned` cities with up to about 40 values. `sat` settles
//! narrow strips, and cities whose longest walk leaves out only a few values. `maze` settles cities that are nearly
//! trees without their walls, and `divide` cities that fall apart into regions. `anneal` usually has the best walk long
//! before, so that the other engines need only refute a walk of one cell more.
//!
//! Three words recur. A *place* is a cell's index in the flat array of `Grid`. *Effort* is a count of work, scaled to
//! be roughly nanoseconds. A *slice* is the short stretch of work that an engine does before the scheduler chooses
//! again.
//!
//! Read `grid.rs` and `race.rs` first, for what the engines share, and then `schedule.rs` and `portfolio.rs`, for how
//! they are run. The engines can follow in any order, each with its helpers: `plain.rs`; `pruned.rs` with `bits.rs`,
//! `walks.rs` and `shares.rs`; `sat.rs` with `formula.rs` and `zones.rs`; `anneal.rs` with `chain.rs`; `divide.rs` with
//! `rooms.rs` and `windows.rs`; and `maze`. `tuning.rs` holds the limits that the bench varies, and `cores.rs` spreads
//! the threads over the cores.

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
    /// A flag that stops the search once it is set to true.
    pub cancel: Option<&'a AtomicBool>,
    /// Called with the best solution so far: once at the start, and then, in order, whenever the walk gets longer or
    /// the upper bound falls. The search waits for the call to return.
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
    search(case, options, BenchSetup::within(Effort::MAX))
}

/// What the bench may change about a search.
#[derive(Clone, Copy)]
pub(super) struct BenchSetup {
    /// The most effort that each thread may spend, in units of roughly a nanosecond.
    pub budget: Effort,
    /// The one engine to run alone, or `None` to run all that suit the city.
    pub only: Option<Method>,
    pub tuning: Tuning,
    /// An upper bound on the length of a walk, in cells, if one is known in advance. The search trusts it.
    pub bound: Option<usize>,
}

impl BenchSetup {
    /// The set-up that users get (all engines, the usual tuning), but limited to `budget` effort on each thread.
    pub fn within(budget: Effort) -> Self {
        Self { budget, only: None, tuning: Tuning::usual(), bound: None }
    }
}

/// Like `solve`, but with the budget, engines, tuning and known bound of `setup`.
pub(super) fn search(case: &Case, options: Options<'_>, setup: BenchSetup) -> Solution {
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

/// Whether a search of `case` with `setup` would have any engine to run. It has none if `setup.only` names a method
/// that cannot handle the city, such as one for which the city is too large.
pub(super) fn has_engines(case: &Case, setup: BenchSetup) -> bool {
    let race = Race::new(Grid::new(case), Options::default(), setup.tuning);
    setup.only.is_none_or(|method| !portfolio::alone(&race, method, 1).is_empty())
}
