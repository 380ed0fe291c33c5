//! Cuts a city into windows, round the cells of its rarest values.
//!
//! **Why it is right.** A walk holds one of those cells, or lies in the rest of the city, which has
//! fewer values. A walk that gets `d` steps away from a cell has stood on `d + 1` values within that
//! distance of it. So the cell's window ends at the first distance that has fewer.

use std::mem::replace;

use super::divide::Region;
use super::grid::{Grid, NOWHERE};
use super::tuning::Tuning;

/// Regions that between them hold every walk. The value whose windows would cover the city too often
/// stays with the rest.
pub(super) fn regions(grid: &Grid, tuning: &Tuning) -> Vec<Region> {
    let mut survey = Survey {
        grid,
        is_gone: vec![false; grid.values() + 1],
        place_seen_from: vec![NOWHERE; grid.size()],
        value_seen_from: vec![NOWHERE; grid.values() + 1],
    };
    if let Some(start) = grid.start {
        return vec![survey.window(start)];
    }
    let (mut regions, mut covered) = (Vec::new(), 0);
    'values: for value in grid.rarest_first() {
        let mut windows = Vec::new();
        for &centre in &grid.holders[value] {
            windows.push(survey.window(centre));
            covered += windows[windows.len() - 1].size();
            if covered > tuning.window_coverings * grid.cells() {
                break 'values;
            }
        }
        regions.extend(windows);
        survey.is_gone[value] = true;
    }
    let bound = survey.is_gone[1..].iter().filter(|&&is_gone| !is_gone).count();
    let rest: Vec<_> = grid.places().filter(|&place| !survey.is_gone[grid.value(place)]).collect();
    regions.push(Region { bound, parts: vec![rest.into()] });
    regions
}

struct Survey<'a> {
    grid: &'a Grid,
    /// For each value, whether the walks that hold it have their windows already.
    is_gone: Vec<bool>,
    /// The centre of the last window that came to each place, and to each value.
    place_seen_from: Vec<usize>,
    value_seen_from: Vec<usize>,
}

impl Survey<'_> {
    /// The region of the walks through a place that keep off the values that are gone.
    fn window(&mut self, centre: usize) -> Region {
        let (grid, own) = (self.grid, self.grid.value(centre));
        let (mut places, mut values, mut ring) = (vec![centre], 1, 0..1);
        for distance in 1.. {
            for index in ring.clone() {
                for next in grid.steps(places[index]) {
                    let value = grid.value(next);
                    let is_first = |seen_from: &mut usize| replace(seen_from, centre) != centre;
                    if value != own
                        && !self.is_gone[value]
                        && is_first(&mut self.place_seen_from[next])
                    {
                        places.push(next);
                        values += usize::from(is_first(&mut self.value_seen_from[value]));
                    }
                }
            }
            ring = ring.end..places.len();
            if ring.is_empty() || values <= distance {
                break;
            }
        }
        places.truncate(ring.start);
        Region { bound: values, parts: vec![places.into()] }
    }
}
