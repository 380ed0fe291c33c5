//! Makes a route read well.

use crate::grid::Cell;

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
        let mut lines = vec![Vec::new(); route.clone().map(|cell| cell.row + 1).max().unwrap_or(0)];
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
