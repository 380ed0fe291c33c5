//! Builds the table of energies that proves a large case Impossible, from the state in which the search ended.
//!
//! **Why it is right.** A table need not give the exact energy with which a cell can be stood on. It may give more, as
//! long as that is too little to reach the target. The search ends with some energy `k` for which the start's side has
//! finished every longer length. Each cell of that side gets the length that reached it. Any other cell gets `k`, or
//! one less than the energy that it is known to *need* to reach the target, if that is lower.
//!
//! No jump breaks the table's rule: a jump of `d` onto a cell that needs at most `d` comes from a cell that also needs
//! at most `d`, and the table gives such a cell less than `d`. If no jump leads out of the start's side at all, every
//! other cell gets 0.
//!
//! **Why it is quick.** It takes no more search than the answer did, and two bytes for each free cell.

use super::board::{Board, WIDTH};
use crate::grid::Cell;
use crate::set_bits::ones;

/// The table, with an entry for each free cell, for a case that `lines::rows_apart` has shown to be Impossible.
/// `linked` is that function's result. Cells in the rows that are linked to the start get `energy`, and all others get
/// 0.
pub(super) fn of_linked_rows(free: &Board, linked: &[u64], energy: usize) -> Vec<u16> {
    let mut table = Energies::new(free);
    table.update(free, |cell, _| if linked[cell.row] == 0 { 0 } else { energy });
    table.entries
}

/// An energy for each free cell of a board, row by row.
pub(super) struct Energies {
    pub entries: Vec<u16>,
    /// For each word of the bitboard of free cells, the index in `entries` of the word's first free cell.
    firsts: Vec<u32>,
}

impl Energies {
    /// A table with the energy 0 for each cell of `free`.
    pub fn new(free: &Board) -> Self {
        // The entries go row by row, but the board is stored strip by strip. To read it in that order takes two
        // passes: the first counts each row's free cells, and the second numbers them from the row's first index.
        let count = |word: u64| word.count_ones();
        let mut next = vec![0; free.shape.rows];
        for strip in 0..free.shape.strips {
            next.iter_mut()
                .zip(free.strip(strip))
                .for_each(|(in_row, &word)| *in_row += count(word));
        }
        let mut total = 0;
        for in_row in &mut next {
            total += std::mem::replace(in_row, total);
        }
        let mut firsts = vec![0; free.words.len()];
        for strip in 0..free.shape.strips {
            let firsts = &mut firsts[free.shape.word(strip, 0)..];
            for ((first, next), &word) in firsts.iter_mut().zip(&mut next).zip(free.strip(strip)) {
                (*first, *next) = (*next, *next + count(word));
            }
        }
        Self { entries: vec![0; total as usize], firsts }
    }

    /// The entry of `cell`, which must be free. `free` must be the board that this table was made for.
    #[inline(always)]
    pub fn of(&mut self, free: &Board, cell: Cell) -> &mut u16 {
        let word = free.shape.word(cell.col / WIDTH, cell.row);
        let before = (free.words[word] & !(u64::MAX << (cell.col % WIDTH))).count_ones();
        &mut self.entries[(self.firsts[word] + before) as usize]
    }

    /// Replaces the entry of each free cell by `update(cell, entry)`.
    pub fn update(&mut self, free: &Board, update: impl Fn(Cell, usize) -> usize) {
        for strip in 0..free.shape.strips {
            let firsts = &self.firsts[free.shape.word(strip, 0)..];
            for (row, (&word, &first)) in free.strip(strip).iter().zip(firsts).enumerate() {
                for (bit, entry) in ones(word).zip(&mut self.entries[first as usize..]) {
                    *entry =
                        update(Cell::new(row, strip * WIDTH + bit), usize::from(*entry)) as u16;
                }
            }
        }
    }
}
