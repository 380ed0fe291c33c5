//! A city cut into compact parts of about one size.

use super::grid::Grid;
use super::tuning::Tuning;

pub(super) struct Zones {
    count: usize,
    /// The zones that a walk's two ends may lie in.
    pub pairs: Vec<[usize; 2]>,
    /// Places that are near in this order are near in the city.
    places: Vec<usize>,
    /// The values, likewise by the middle of their cells.
    pub values: Vec<usize>,
}

impl Zones {
    pub fn new(grid: &Grid, tuning: &Tuning) -> Self {
        let places = by_area(grid, grid.places().map(|place| (place, place)).collect());
        let middle = |value: usize| {
            let places = &grid.holders[value];
            let mean = |along: &dyn Fn(usize) -> usize| {
                places.iter().map(|&place| along(place)).sum::<usize>() / places.len()
            };
            mean(&|place| place / grid.stride) * grid.stride + mean(&|place| place % grid.stride)
        };
        let values =
            by_area(grid, (1..=grid.values()).map(|value| (middle(value), value)).collect());
        let count = (grid.cells() / tuning.zone_cells).clamp(1, tuning.most_zones);
        let pairs = |apart: usize| (apart..count).map(move |last| [last - apart, last]);
        Self { count, pairs: (0..count).rev().flat_map(pairs).collect(), places, values }
    }

    /// The places of each zone.
    pub fn each(&self) -> Vec<&[usize]> {
        let first = |zone: usize| zone * self.places.len() / self.count;
        (0..self.count).map(|zone| &self.places[first(zone)..first(zone + 1)]).collect()
    }
}

/// Things that each have a place, in an order that keeps near ones together.
fn by_area(grid: &Grid, mut things: Vec<(usize, usize)>) -> Vec<usize> {
    sort_by_area(grid, &mut things);
    things.into_iter().map(|(_, thing)| thing).collect()
}

/// Halves the places across their longer side, and each half likewise.
fn sort_by_area(grid: &Grid, places: &mut [(usize, usize)]) {
    let (line, step) = (|place: usize| place / grid.stride, |place: usize| place % grid.stride);
    let span = |along: &dyn Fn(usize) -> usize| {
        let spots: Vec<_> = places.iter().map(|&(place, _)| along(place)).collect();
        spots.iter().max().unwrap_or(&0) - spots.iter().min().unwrap_or(&0)
    };
    if places.len() > 2 {
        let is_wide = span(&step) > span(&line);
        places.sort_unstable_by_key(|&(place, _)| (if is_wide { step(place) } else { 0 }, place));
        let (first, second) = places.split_at_mut(places.len() / 2);
        sort_by_area(grid, first);
        sort_by_area(grid, second);
    }
}
