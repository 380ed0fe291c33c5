//! A budget for a search that asks now and then whether to stop.

use std::cell::Cell;

/// Counts the asking and not the time, so that a result repeats.
pub(super) struct Polls {
    /// `None` once the search has been told to stop.
    left: Cell<Option<u64>>,
}

impl Polls {
    pub fn new(budget: u64) -> Self {
        Self { left: Cell::new(Some(budget)) }
    }

    /// Spends one poll, and says whether the search must stop.
    pub fn ask(&self) -> bool {
        self.left.update(|left| left?.checked_sub(1));
        self.ran_out()
    }

    pub fn ran_out(&self) -> bool {
        self.left.get().is_none()
    }
}
