//! A quick proof that short jumps are of no use.
//!
//! A *moat* is a run of solid rows, or of solid columns, between the start and the target. Only a
//! jump that is longer than its width crosses it. If the start's side has used all such lengths and
//! has no cell beyond the moat, the case is Impossible.

use std::ops::Range;

use super::board::{Board, WIDTH, ones};
use crate::grid::Cell;

/// The widest moat. It may have no width at all.
pub(super) struct Moat {
    pub width: usize,
    /// 0 for rows and 1 for columns.
    axis: usize,
    /// The lines on the target's side.
    beyond: Range<usize>,
}

impl Moat {
    pub fn between(free: &Board, start: Cell, target: Cell) -> Self {
        let mut widest = Self { width: 0, axis: 0, beyond: 0..usize::MAX };
        let ends = [(start.row, target.row), (start.col, target.col)];
        for (axis, (lines, (from, to))) in occupied_lines(free).iter().zip(ends).enumerate() {
            let banks = lines.iter().filter(|line| (from.min(to)..=from.max(to)).contains(line));
            for (&low, &high) in banks.clone().zip(banks.skip(1)) {
                if high - low - 1 > widest.width {
                    let beyond = if from < to { high..usize::MAX } else { 0..high };
                    widest = Self { width: high - low - 1, axis, beyond };
                }
            }
        }
        widest
    }

    /// Whether none of these cells is beyond the moat.
    pub fn holds_back(&self, cells: &Board) -> bool {
        !occupied_lines(cells)[self.axis].iter().any(|line| self.beyond.contains(line))
    }
}

/// The rows that hold a cell, and the columns that do, in order.
fn occupied_lines(board: &Board) -> [Vec<usize>; 2] {
    let (mut rows, mut cols) = (vec![0; board.shape.rows], Vec::new());
    for strip in 0..board.shape.strips {
        let mut any = 0;
        for (row, word) in rows.iter_mut().zip(board.strip(strip)) {
            *row |= word;
            any |= word;
        }
        cols.extend(ones(any).map(|bit| strip * WIDTH + bit));
    }
    [(0..rows.len()).filter(|&row| rows[row] != 0).collect(), cols]
}
