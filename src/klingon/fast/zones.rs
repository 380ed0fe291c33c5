//! A city cut into compact parts of about one size.

use super::grid::Grid;
use super::tuning::Tuning;
use crate::gather::gather;

pub(super) struct Zones {
    count: usize,
    /// The zones that a walk's two ends may lie in.
    pub pairs: Vec<[usize; 2]>,
    /// Places that are near in this order are near in the city.
    places: Vec<usize>,
}

impl Zones {
    pub fn new(grid: &Grid, tuning: &Tuning) -> Self {
        let mut places = gather(grid.places());
        sort_by_area(grid, &mut places);
        let count = (grid.cells() / tuning.zone_cells).clamp(1, tuning.most_zones);
        let pairs = |apart: usize| (apart..count).map(move |last| [last - apart, last]);
        Self { count, pairs: gather((0..count).rev().flat_map(pairs)), places }
    }

    /// The places of each zone.
    pub fn each(&self) -> Vec<&[usize]> {
        let first = |zone: usize| zone * self.places.len() / self.count;
        gather((0..self.count).map(|zone| &self.places[first(zone)..first(zone + 1)]))
    }
}

/// Halves the places across their longer side, and each half likewise.
fn sort_by_area(grid: &Grid, places: &mut [usize]) {
    let (line, step) = (|place: usize| place / grid.stride, |place: usize| place % grid.stride);
    let span = |along: &dyn Fn(usize) -> usize| {
        let spots = gather(places.iter().map(|&place| along(place)));
        spots.iter().max().unwrap_or(&0) - spots.iter().min().unwrap_or(&0)
    };
    if places.len() > 2 {
        let is_wide = span(&step) > span(&line);
        places.sort_unstable_by_key(|&place| (if is_wide { step(place) } else { 0 }, place));
        let (first, second) = places.split_at_mut(places.len() / 2);
        sort_by_area(grid, first);
        sort_by_area(grid, second);
    }
}
