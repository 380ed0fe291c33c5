//! A position on a grid, and the arithmetic of grids that puzzles share.

use std::fmt;
use std::ops::Range;

/// A position on a grid, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Counted downwards.
    pub row: usize,
    /// Counted rightwards.
    pub col: usize,
}

impl Cell {
    /// The cell at `(row, col)`.
    #[inline]
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The distance to a cell in the same row or column, or `None` if they share neither.
    pub fn line_distance(self, other: Self) -> Option<usize> {
        (self.row == other.row || self.col == other.col)
            .then(|| self.row.abs_diff(other.row) + self.col.abs_diff(other.col))
    }

    /// Every cell of a grid, row by row.
    pub(crate) fn all(rows: usize, cols: usize) -> impl Iterator<Item = Self> + Clone {
        (0..rows).flat_map(move |row| (0..cols).map(move |col| Self::new(row, col)))
    }

    /// Returns the cells above, below, left and right of this one that lie within a grid of `rows` by `cols`.
    #[inline]
    pub(crate) fn neighbours(self, rows: usize, cols: usize) -> impl Iterator<Item = Self> {
        let Self { row, col } = self;
        let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
        let around = [(up, col), (row + 1, col), (row, left), (row, col + 1)];
        let around = around.into_iter().map(|(row, col)| Self::new(row, col));
        around.filter(move |cell| cell.row < rows && cell.col < cols)
    }

    /// Returns every grid size `(rows, cols)` that has at most `most` cells, in order of the count of cells.
    pub(crate) fn sizes(most: usize) -> impl Iterator<Item = (usize, usize)> {
        (1..=most).flat_map(|cells| {
            (1..=cells).filter(move |rows| cells % rows == 0).map(move |rows| (rows, cells / rows))
        })
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.row, self.col)
    }
}

/// Returns ranges within `0..lines` for a shrinker to try deleting, such as rows or columns. Their lengths are
/// powers of two, from the largest below `lines` down to 1. Deleting a long range of such a length leaves the
/// later lines at the same offsets within the solvers' machine words and tiles.
pub(crate) fn cuts(lines: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = std::iter::successors(Some(lines.next_power_of_two() / 2), |size| Some(size / 2));
    sizes.take_while(|&size| size > 0).flat_map(move |size| {
        // Try at most nine positions for each length, including the very start and the very end.
        let last = lines - size;
        let places = (0..last).step_by(size.max(last.div_ceil(8))).chain([last]);
        places.map(move |first| first..first + size)
    })
}
