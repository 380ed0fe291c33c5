//! What a search is given, and what it gives.

use std::fmt;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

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
