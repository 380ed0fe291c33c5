//! A city cut into compact parts of about one size.

use super::grid::Grid;

/// Smaller zones would cost more to begin than to refute.
const ZONE_CELLS: usize = 24;
/// Five make 15 pairs, which is plenty for two threads. Eight were no quicker than four on one.
const MOST_ZONES: usize = 5;

pub(super) struct Zones {
    count: usize,
    /// Places that are near in this order are near in the city.
    places: Vec<usize>,
}

impl Zones {
    pub fn new(grid: &Grid) -> Self {
        let mut places: Vec<usize> = grid.places().collect();
        sort_by_area(grid, &mut places);
        Self { count: (grid.cells() / ZONE_CELLS).clamp(1, MOST_ZONES), places }
    }

    /// The zones that a walk's two ends may lie in.
    pub fn pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        let count = self.count;
        (0..count).rev().flat_map(move |apart| (apart..count).map(move |last| [last - apart, last]))
    }

    /// The places of each zone.
    pub fn each(&self) -> impl Iterator<Item = &[usize]> {
        let first = |zone: usize| zone * self.places.len() / self.count;
        (0..self.count).map(move |zone| &self.places[first(zone)..first(zone + 1)])
    }
}

/// Halves the places across their longer side, and each half likewise.
fn sort_by_area(grid: &Grid, places: &mut [usize]) {
    let (line, step) = (|place: usize| place / grid.stride, |place: usize| place % grid.stride);
    let span = |along: &dyn Fn(usize) -> usize| {
        let spots = places.iter().map(|&place| along(place));
        spots.clone().max().unwrap_or(0) - spots.min().unwrap_or(0)
    };
    if places.len() > 2 {
        let is_wide = span(&step) > span(&line);
        places.sort_unstable_by_key(|&place| (if is_wide { step(place) } else { 0 }, place));
        let (first, second) = places.split_at_mut(places.len() / 2);
        sort_by_area(grid, first);
        sort_by_area(grid, second);
    }
}
