//! A quick proof that no energy is enough.
//!
//! Every jump stays in a row or a column. Call a row and a column *linked* if they cross at a free cell. Whatever its
//! energy, the walker can only reach rows and columns that a chain of such links joins to its own.

use super::board::{Board, WIDTH};
use crate::grid::Cell;

/// Tries to show that no chain of free cells, each in the same row or column as the last, joins `from` to `to`.
///
/// On success it returns a word for each row, which is not 0 exactly if such a chain joins the row to `from`. It
/// returns `None` if the two cells are joined, or if that is still undecided after `rounds` rounds of spreading from
/// columns to rows and back.
#[inline(always)]
pub(super) fn rows_apart(free: &Board, from: Cell, to: Cell, rounds: usize) -> Option<Vec<u64>> {
    let mut columns: Vec<u64> = vec![0; free.shape.strips];
    columns[from.col / WIDTH] = 1 << (from.col % WIDTH);
    // A row's word is not 0 if the row has a free cell in one of `columns`, the columns linked to `from` so far.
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
