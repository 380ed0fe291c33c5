//! A part of a city that can be searched by itself.

use std::sync::Arc;

/// Some cells of a city.
pub(super) struct Region {
    /// None of the walks that it was cut out for is longer.
    pub bound: usize,
    /// Its places. Regions share parts, and a place may be in more than one of them.
    pub parts: Vec<Arc<[usize]>>,
}

impl Region {
    pub fn places(&self) -> impl Iterator<Item = usize> + Clone {
        self.parts.iter().flat_map(|part| part.iter().copied())
    }

    /// About the count of its places.
    pub fn size(&self) -> usize {
        self.parts.iter().map(|part| part.len()).sum()
    }
}
