//! How long this process's threads have been ready to run, and have had to wait for a core.
//!
//! Only Linux says. Elsewhere no thread seems to have waited.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

/// The whole wait so far of each live thread, by its folder in `/proc`.
pub(super) struct Waits(HashMap<PathBuf, Duration>);

impl Waits {
    pub fn now() -> Self {
        let wait_of = |thread: PathBuf| {
            // The line has the nanoseconds on a core, those in the queue for one, and a count.
            let line = fs::read_to_string(thread.join("schedstat")).ok()?;
            Some((thread, Duration::from_nanos(line.split(' ').nth(1)?.parse().ok()?)))
        };
        let threads = fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
        Self(threads.filter_map(|thread| wait_of(thread.path())).collect())
    }

    /// The longest that any thread has waited in between. Any, since a solver may start threads of its own.
    pub fn longest_since(&self, before: &Self) -> Duration {
        let added = |(thread, wait): (&PathBuf, &Duration)| {
            wait.saturating_sub(before.0.get(thread).copied().unwrap_or_default())
        };
        self.0.iter().map(added).max().unwrap_or_default()
    }
}
