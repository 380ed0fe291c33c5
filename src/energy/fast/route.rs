//! Shortens a route that the search has found, so that it is easier for a person to read.

use crate::grid::Cell;

/// Returns `route` with runs of jumps replaced by single jumps, where the lengths then still never grow. `energy` is
/// the starting energy. From each cell, up to `shortcuts` cells of the route are tried in each direction, and the
/// usable one that comes latest in the route is taken. The result need not be the shortest route.
pub(super) fn shorten(route: &[Cell], mut energy: usize, shortcuts: usize) -> Vec<Cell> {
    if route.len() <= 3 {
        return route.to_vec();
    }
    let transposed = |cell: Cell| Cell::new(cell.col, cell.row);
    let rows = CellsByLine::of(route.iter().copied());
    let columns = CellsByLine::of(route.iter().copied().map(transposed));
    let jump = |from: usize, to: usize| route.get(to).and_then(|&to| route[from].line_distance(to));
    let (mut short, mut at) = (vec![route[0]], 0);
    while at + 1 < route.len() {
        let fits = |&&(_, to): &&(usize, usize)| jump(at, to) >= jump(to, to + 1).or(Some(1));
        let in_row = rows.furthest(route[at], energy, shortcuts);
        let in_reach = in_row.chain(columns.furthest(transposed(route[at]), energy, shortcuts));
        let to = in_reach.filter(fits).fold(at + 1, |to, &(_, place)| to.max(place));
        (energy, at) = (jump(at, to).unwrap_or(energy), to);
        short.push(route[to]);
    }
    short
}

/// A route's cells, indexed by row. Each row has a list of (column, index in the route), sorted by column. Built from
/// transposed cells, it indexes the route by column.
struct CellsByLine(Vec<Vec<(usize, usize)>>);

impl CellsByLine {
    fn of(route: impl Iterator<Item = Cell> + Clone) -> Self {
        let mut lines = vec![Vec::new(); route.clone().map(|cell| cell.row + 1).max().unwrap_or(0)];
        route.enumerate().for_each(|(place, cell)| lines[cell.row].push((cell.col, place)));
        lines.iter_mut().for_each(|line| line.sort_unstable());
        Self(lines)
    }

    /// Of the route's cells in the row of `cell` and at most `reach` columns from it, the `count` leftmost and the
    /// `count` rightmost, as (column, index in the route). The two groups may overlap.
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
