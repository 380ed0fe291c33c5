//! A position on a grid.

use std::fmt;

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
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.row, self.col)
    }
}
