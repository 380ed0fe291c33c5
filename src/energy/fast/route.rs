//! From the jump length that first reached each cell back to a route.
//!
//! A cell first reached by length `k` is joined, through cells of the same length, to a cell that
//! its side had reached earlier. A breadth-first search finds that chain, and repeats from there.

use std::collections::VecDeque;

use super::sweep::Sweep;
use crate::grid::Cell;

/// From here up, an entry is no length but the direction in which the search came to the cell.
const CAME: u16 = u16::MAX - 3;

/// The cells from `cell`, which the sweep reached by jumps of `length`, back to its origin.
/// The entries of `lengths` that it has used are overwritten.
pub(super) fn trace(sweep: &Sweep, lengths: &mut [u16], cell: Cell, mut length: u16) -> Vec<Cell> {
    let shape = sweep.reached.shape;
    let index = |cell: Cell| cell.row * shape.cols + cell.col;
    let mut route = vec![cell];
    while let Some(&from) = route.last().filter(|&&cell| cell != sweep.origin) {
        lengths[index(from)] = CAME;
        let mut queue = VecDeque::from([from]);
        let (mut cell, exit) = 'search: loop {
            let cell = queue.pop_front().expect("every reached cell was reached from another");
            for (next, came) in shape.jumps(cell, length.into()).into_iter().zip(CAME..=u16::MAX) {
                let Some(next) = next.filter(|&next| sweep.reached.contains(next)) else {
                    continue;
                };
                let entry = &mut lengths[index(next)];
                if *entry == length {
                    *entry = came;
                    queue.push_back(next);
                } else if *entry < CAME {
                    // Had `next` been reached later, this length would have reached it first.
                    break 'search (cell, next);
                }
            }
        };
        let stretch = route.len();
        route.push(exit);
        while cell != from {
            route.push(cell);
            let opposite = usize::from(lengths[index(cell)] - CAME) ^ 1;
            cell = shape.jumps(cell, length.into())[opposite].expect("the search came from there");
        }
        route[stretch..].reverse();
        length = lengths[index(exit)];
    }
    route
}

/// Replaces runs of jumps by single ones wherever the energies allow, for a route that reads well.
pub(super) fn shorten(route: &[Cell], mut energy: usize, shortcuts: usize) -> Vec<Cell> {
    if route.len() <= 3 {
        return route.to_vec();
    }
    let turned = |cell: Cell| Cell::new(cell.col, cell.row);
    let rows = Lines::of(route.iter().copied());
    let columns = Lines::of(route.iter().copied().map(turned));
    let jump = |from: usize, to: usize| route.get(to).and_then(|&to| route[from].line_distance(to));
    let (mut short, mut at) = (vec![route[0]], 0);
    while at + 1 < route.len() {
        let fits = |&&(_, to): &&(usize, usize)| jump(at, to) >= jump(to, to + 1).or(Some(1));
        let in_row = rows.furthest(route[at], energy, shortcuts);
        let in_reach = in_row.chain(columns.furthest(turned(route[at]), energy, shortcuts));
        let to = in_reach.filter(fits).fold(at + 1, |to, &(_, place)| to.max(place));
        (energy, at) = (jump(at, to).unwrap_or(energy), to);
        short.push(route[to]);
    }
    short
}

/// For each row, the columns of a route's cells in it, in order, and their places in the route.
struct Lines(Vec<Vec<(usize, usize)>>);

impl Lines {
    fn of(route: impl Iterator<Item = Cell> + Clone) -> Self {
        let mut lines =
            vec![Vec::new(); route.clone().fold(0, |rows, cell| rows.max(cell.row + 1))];
        route.enumerate().for_each(|(place, cell)| lines[cell.row].push((cell.col, place)));
        lines.iter_mut().for_each(|line| line.sort_unstable());
        Self(lines)
    }

    /// On each side, the `count` cells in a cell's row that are furthest from it, yet within `reach`.
    fn furthest(
        &self,
        cell: Cell,
        reach: usize,
        count: usize,
    ) -> impl Iterator<Item = &(usize, usize)> {
        let line = &self.0[cell.row];
        let first = line.partition_point(|&(col, _)| col + reach < cell.col);
        let last = line.partition_point(|&(col, _)| col <= cell.col + reach);
        let ends = line[first..last].iter();
        ends.clone().take(count).chain(ends.rev().take(count))
    }
}
