//! A quick proof that the energy that is left is too little.
//!
//! **Why it is right.** Project the board onto one axis. That gives a one-dimensional board, its *shadow*, with a place
//! for each row (or each column), which is free if the row has any free cell. A route projects to a route in the
//! shadow: each jump either keeps its length or stays in place. So a cell needs at least the energy that its row needs
//! in one shadow, and that its column needs in the other. This detects a solid band of walls that is too wide to jump,
//! or that no jump with the remaining energy clears from the places in reach.
//!
//! Once the start's side of the search has finished every length above some energy, any route goes on from a cell of
//! that side with at most that energy. So there is no route if all those cells need more.

use std::array;

use super::board::{Board, WIDTH};
use crate::grid::Cell;
use crate::set_bits::ones;

/// Lower bounds on the energy needed to reach the target, as `[by row, by column]`. A row's entry is the least energy
/// that reaches the target's row, if the walker may jump between any rows that have a free cell. Columns are alike. The
/// entry of a line with no free cell is 0, and is never read.
pub(super) struct Shadows([Vec<u16>; 2]);

impl Shadows {
    #[inline(always)]
    pub fn new(free: &Board, target: Cell) -> Self {
        let [rows, cols] = cast(free);
        Self([needs(rows, target.row), needs(cols, target.col)])
    }

    /// A lower bound on the energy with which the walker can get from `cell` to the target.
    pub fn need_of(&self, cell: Cell) -> usize {
        self.0[0][cell.row].max(self.0[1][cell.col]).into()
    }

    /// A lower bound on the energy with which the walker can get from any cell of `cells` to the target.
    pub fn need_of_all(&self, cells: &Board) -> usize {
        let [rows, cols] = cast(cells);
        least_need(&rows, &self.0[0]).max(least_need(&cols, &self.0[1])).into()
    }
}

/// The least `needs[i]` among the rows or columns `i` whose bit is set in `lines`. At least one bit must be set.
fn least_need(lines: &[u64], needs: &[u16]) -> u16 {
    let words = lines.iter().zip(needs.chunks(WIDTH));
    words.fold(u16::MAX, |least, (&word, needs)| {
        ones(word).fold(least, |least, bit| least.min(needs[bit]))
    })
}

/// Projects `board` onto both axes. Returns two bitsets: the rows that hold any cell, and the columns that do.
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

/// Solves the puzzle in one dimension. `unreached` is the bitset of free places, and the result has, for each of them,
/// the least energy that gets from there to the place `target`. It searches backwards from `target`, with ever longer
/// jumps.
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

/// The 64 bits of the bitset `words` from bit `first` on. Bits outside it read as 0, and a negative `first` is passed
/// as its wrapped value.
fn window(words: &[u64], first: usize) -> u64 {
    let word = |step: usize| words.get(first.wrapping_add(step * WIDTH) / WIDTH).copied();
    let [low, high] = array::from_fn(|step| u128::from(word(step).unwrap_or(0)));
    ((high << WIDTH | low) >> (first % WIDTH)) as u64
}
