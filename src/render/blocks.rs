//! A board that is too large to draw cell by cell, as blocks that are shaded by their share of walls.

use crate::energy::{Case, fast};
use crate::grid::Cell;

/// The count of shades. Shade 0 is a block with no wall, and shade 5 a block with only walls. Any other block
/// has shade `ceil(4 * walls / cells)`, from 1 to 4.
pub(super) const SHADES: usize = 6;

/// A division of a board into equal rectangles of cells. Those at the bottom and right edges may be cut short.
#[derive(Clone, Copy)]
pub(super) struct Blocks {
    /// The height and width of one block, in cells.
    pub size: [usize; 2],
    /// The count of rows of blocks, and of columns of blocks.
    pub count: [usize; 2],
}

impl Blocks {
    /// Divides the board into the smallest blocks that give at most `most[0]` rows and `most[1]` columns of
    /// blocks.
    pub fn new(case: &Case, most: [usize; 2]) -> Self {
        let lines = [case.rows(), case.cols()];
        let size = [0, 1].map(|axis| lines[axis].div_ceil(most[axis]));
        Self { size, count: [0, 1].map(|axis| lines[axis].div_ceil(size[axis])) }
    }

    /// Returns the row-major index of the block that contains `cell`.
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
