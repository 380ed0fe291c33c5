//! Cuts a city into *windows*. A window is the neighbourhood of one cell of a rare value, and is large enough to hold
//! every walk through that cell.
//!
//! **Why it is right.** A walk holds one of those cells, or lies in the rest of the city, which has fewer values. A
//! walk that gets `d` steps away from a cell has stood on `d + 1` values within that distance of it. So the cell's
//! window ends just before the first distance `d` within which there are fewer than `d + 1` values.

use std::mem::replace;

use super::divide::Region;
use super::grid::{Grid, NOWHERE};
use super::tuning::Tuning;

/// Returns regions that between them hold every walk: a window round each cell of the rarest values, and one region for
/// the rest of the city. Values get windows, rarest first, until the windows' total size would pass `window_coverings`
/// times the city's. With a fixed start, the only region is the start's window.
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

/// The state that the breadth-first searches for the windows share.
struct Survey<'a> {
    grid: &'a Grid,
    /// For each value, whether its cells have their windows already, so that later windows can leave it out.
    is_gone: Vec<bool>,
    /// For each place, the centre of the last window that reached it. It is a visited mark that needs no clearing.
    place_seen_from: Vec<usize>,
    /// For each value, the centre of the last window that reached a cell with that value.
    value_seen_from: Vec<usize>,
}

impl Survey<'_> {
    /// Finds, by BFS, a region that holds every walk through `centre` that avoids the values in `is_gone`.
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
