//! The optimised solver: engines that race, from both sides, to one number.
//!
//! ```text
//!   1 ── longest walk so far ──▶  optimum  ◀── upper bound ── count of values
//!            anneal, plain                   pruned, sat, plain, divide
//! ```
//!
//! **Why it is right.** An engine may only offer a legal walk or rule out a length, and each module
//! says why its own are sound. The answer is proven when the two meet.
//!
//! **Why it is quick.** No method wins everywhere, so `schedule` gives the time to those that make
//! progress. `plain` settles cities that are regular or have few walks, `pruned` those with up to about
//! 45 values, `sat` those whose longest walk leaves out only a few, and `divide` those that fall apart.
//! `anneal` usually has the best walk long before, so that the others need only refute one length more.

mod anneal;
mod bits;
mod chain;
mod divide;
mod formula;
mod grid;
mod options;
mod plain;
mod portfolio;
mod pruned;
mod race;
mod region;
mod rooms;
mod sat;
mod schedule;
mod shares;
mod windows;
mod zones;

use self::grid::Grid;
pub use self::options::{MAX_THREADS, Options, Solution};
pub(super) use self::portfolio::Method;
use self::race::{Effort, Race};
use super::Case;

/// Searches until a longest walk is proven, or until the options stop it.
pub fn solve(case: &Case, options: Options<'_>) -> Solution {
    search(case, options, None, Effort::MAX)
}

/// Runs one engine, or all, for a budget of roughly nanoseconds on each thread.
pub(super) fn search(
    case: &Case,
    options: Options<'_>,
    only: Option<Method>,
    budget: u64,
) -> Solution {
    let race = Race::new(Grid::new(case), options);
    let threads = options.threads.clamp(1, MAX_THREADS);
    let entries = match only {
        Some(method) => portfolio::alone(&race, method, threads),
        None => portfolio::all(&race, threads),
    };
    schedule::run(&race, entries, threads, budget);
    race.result()
}
