//! What one run may use.

use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Limits {
    /// Processor time, of all its processes together.
    pub time: Duration,
    /// Resident memory, likewise.
    pub megabytes: u64,
    /// The most bytes that it may print.
    pub output: usize,
}

impl Limits {
    /// The wall-clock time after which a run is taken to be asleep. A solver that needs all of its
    /// limit is still within it beside three other busy processes on its core.
    pub fn backstop(self) -> Duration {
        4 * self.time + Duration::from_secs(1)
    }

    pub(super) fn bytes(self) -> u64 {
        self.megabytes << 20
    }
}
