//! A quick proof that the energy that is left is too little.
//!
//! **Why it is right.** Seen from one edge, the board is a single line of places, its *shadow*, in
//! which a place is free if any cell behind it is. A route casts a route there: each jump either
//! keeps its length or stays in place. So a cell needs at least the energy that its row needs in one
//! shadow, and its column in the other. That finds moats, and banks from which no jump clears them.
//! Once every length above some energy is closed, any route goes on from a cell that the start has
//! reached, with at most that energy. So there is none if all those cells need more.

use std::array;

use super::board::{Board, WIDTH, ones};
use crate::grid::Cell;

/// For each row and for each column, the least energy that leads to the target's. It is 0 for a line
/// with no free cell, which is never asked about.
pub(super) struct Shadows([Vec<u16>; 2]);

impl Shadows {
    #[inline(always)]
    pub fn new(free: &Board, target: Cell) -> Self {
        let [rows, cols] = cast(free);
        Self([needs(rows, target.row), needs(cols, target.col)])
    }

    /// With less energy than this, the target is out of the cell's reach.
    pub fn need_of(&self, cell: Cell) -> usize {
        self.0[0][cell.row].max(self.0[1][cell.col]).into()
    }

    /// With less energy than this, the target is out of the reach of all these cells.
    pub fn need_of_all(&self, cells: &Board) -> usize {
        let [rows, cols] = cast(cells);
        least_need(&rows, &self.0[0]).max(least_need(&cols, &self.0[1])).into()
    }
}

/// The least need among some lines, of which there is at least one.
fn least_need(lines: &[u64], needs: &[u16]) -> u16 {
    let words = lines.iter().zip(needs.chunks(WIDTH));
    words.fold(u16::MAX, |least, (&word, needs)| {
        ones(word).fold(least, |least, bit| least.min(needs[bit]))
    })
}

/// The rows that hold a cell and the columns that do, at one bit each.
#[inline(always)]
fn cast(board: &Board) -> [Vec<u64>; 2] {
    let (mut rows, mut cols) = (vec![0; board.shape.rows], vec![0; board.shape.strips]);
    for (strip, any) in cols.iter_mut().enumerate() {
        for (row, word) in rows.iter_mut().zip(board.strip(strip)) {
            *row |= word;
            *any |= word;
        }
    }
    let pack = |rows: &[u64]| rows.iter().rfold(0, |bits, &row| bits << 1 | u64::from(row != 0));
    [rows.chunks(WIDTH).map(pack).collect(), cols]
}

/// Solves a shadow backwards from the target's place, with ever longer jumps.
fn needs(mut unreached: Vec<u64>, target: usize) -> Vec<u16> {
    let mut needs = vec![0; unreached.len() * WIDTH];
    let mut reached = vec![0; unreached.len()];
    let mut unfinished: Vec<usize> = (0..unreached.len()).collect();
    let mut landings = vec![target];
    for length in 0.. {
        for &word in &unfinished {
            let first = word * WIDTH;
            let from = [first.wrapping_sub(length), first + length].map(|at| window(&reached, at));
            ones(unreached[word] & (from[0] | from[1])).for_each(|bit| landings.push(first + bit));
        }
        while let Some(place) = landings.pop() {
            let (word, bit) = (place / WIDTH, 1 << (place % WIDTH));
            if unreached.get(word).is_some_and(|word| word & bit != 0) {
                unreached[word] &= !bit;
                reached[word] |= bit;
                needs[place] = length as u16;
                landings.extend([place.wrapping_sub(length), place + length]);
            }
        }
        unfinished.retain(|&word| unreached[word] != 0);
        if unfinished.is_empty() {
            break;
        }
    }
    needs
}

/// The 64 bits from `first` on. A place before the beginning has wrapped round.
fn window(words: &[u64], first: usize) -> u64 {
    let word = |step: usize| words.get(first.wrapping_add(step * WIDTH) / WIDTH).copied();
    let [low, high] = array::from_fn(|step| u128::from(word(step).unwrap_or(0)));
    ((high << WIDTH | low) >> (first % WIDTH)) as u64
}
