//! A quick proof that no energy is enough.
//!
//! Every jump stays in a row or a column. So the walker never leaves the rows and columns that are
//! linked to its own through free cells, whatever its energy.

use super::board::{Board, WIDTH};
use crate::grid::Cell;

/// If no chain of shared rows and columns links two free cells: for each row, a word that is not 0 if the row is
/// linked to the first. `None` if they are linked, or so many rounds leave that open.
#[inline(always)]
pub(super) fn rows_apart(free: &Board, from: Cell, to: Cell, rounds: usize) -> Option<Vec<u64>> {
    let mut columns: Vec<u64> = vec![0; free.shape.strips];
    columns[from.col / WIDTH] = 1 << (from.col % WIDTH);
    // Not zero for each row that has a free cell in a linked column.
    let mut rows: Vec<u64> = vec![0; free.shape.rows];
    for _ in 0..rounds {
        for (strip, &linked) in columns.iter().enumerate() {
            for (row, word) in rows.iter_mut().zip(free.strip(strip)) {
                *row |= word & linked;
            }
        }
        if rows[to.row] != 0 {
            return None;
        }
        let mut grew = false;
        for (strip, linked) in columns.iter_mut().enumerate() {
            let before = *linked;
            for (&row, &word) in rows.iter().zip(free.strip(strip)) {
                *linked |= if row == 0 { 0 } else { word };
            }
            grew |= *linked != before;
        }
        if !grew {
            return Some(rows);
        }
    }
    None
}
