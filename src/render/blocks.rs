//! A board that is too large to draw cell by cell, as blocks that are shaded by their share of walls.

use crate::energy::{Case, fast};
use crate::grid::Cell;

/// Shade 0 has no wall, and the last has no free cell. Those between go up by quarters.
pub(super) const SHADES: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Blocks {
    /// Cells to a block, down and across.
    pub size: [usize; 2],
    /// Blocks down and across.
    pub count: [usize; 2],
}

impl Blocks {
    /// The smallest blocks of which there are at most so many, down and across.
    pub fn new(case: &Case, most: [usize; 2]) -> Self {
        let lines = [case.rows(), case.cols()];
        let size = [0, 1].map(|axis| lines[axis].div_ceil(most[axis]));
        Self { size, count: [0, 1].map(|axis| lines[axis].div_ceil(size[axis])) }
    }

    /// The index of a cell's block, row by row.
    pub fn of(self, cell: Cell) -> usize {
        cell.row / self.size[0] * self.count[1] + cell.col / self.size[1]
    }

    pub fn shades(self, case: &Case) -> Vec<usize> {
        let (layout, [down, across]) = (fast::layout(case), self.size);
        let shade = |block: Cell| {
            let (top, left) = (block.row * down, block.col * across);
            let cells = Cell::all(down.min(case.rows() - top), across.min(case.cols() - left));
            let is_wall = |at: &Cell| layout.is_wall(Cell::new(top + at.row, left + at.col));
            match (cells.clone().filter(is_wall).count(), cells.count()) {
                (walls, all) if walls == all => SHADES - 1,
                (walls, all) => (4 * walls).div_ceil(all),
            }
        };
        Cell::all(self.count[0], self.count[1]).map(shade).collect()
    }
}
