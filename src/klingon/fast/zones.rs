//! A city cut into *zones*: compact areas of about equal size. The SAT provers divide their work by the zones in which
//! a walk's two ends lie.

use super::grid::Grid;
use super::tuning::Tuning;

/// A division of a city's cells into compact areas of about equal size.
pub(super) struct Zones {
    count: usize,
    /// Every pair of zones that a walk's two ends may lie in, including each zone paired with itself.
    pub pairs: Vec<[usize; 2]>,
    /// The places of all the cells, ordered so that places near in the list are near in the city. Each zone is one
    /// stretch of the list.
    places: Vec<usize>,
    /// All the values, in the same kind of spatial order, by the mean position of each value's cells.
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

/// Takes pairs of (place, item), and returns the items in an order that keeps those with nearby places together.
fn by_area(grid: &Grid, mut things: Vec<(usize, usize)>) -> Vec<usize> {
    sort_by_area(grid, &mut things);
    things.into_iter().map(|(_, thing)| thing).collect()
}

/// Sorts pairs of (place, item) in the order of a k-d tree: splits them at the median along the longer side of their
/// bounding box, and sorts each half likewise.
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
