//! How long this process's threads have been ready to run, and have had to wait for a core.
//!
//! Only Linux reports this. On other systems every wait reads as zero.

use std::collections::HashMap;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

/// For each live thread, keyed by its folder in `/proc`, the total time that it has so far waited for a core.
pub(super) struct Waits(HashMap<PathBuf, Duration>);

impl Waits {
    pub fn now() -> Self {
        let wait_of = |thread: PathBuf| {
            // `schedstat` has three fields: nanoseconds on a core, nanoseconds waiting for a core, and a count.
            let line = fs::read_to_string(thread.join("schedstat")).ok()?;
            Some((thread, Duration::from_nanos(line.split(' ').nth(1)?.parse().ok()?)))
        };
        let threads = fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
        Self(threads.filter_map(|thread| wait_of(thread.path())).collect())
    }

    /// Returns the longest that any one thread has waited for a core between the snapshot `before` and this one.
    /// Every thread of the process counts, since a solver may start threads of its own.
    pub fn longest_since(&self, before: &Self) -> Duration {
        let added = |(thread, wait): (&PathBuf, &Duration)| {
            wait.saturating_sub(before.0.get(thread).copied().unwrap_or_default())
        };
        self.0.iter().map(added).max().unwrap_or_default()
    }
}
