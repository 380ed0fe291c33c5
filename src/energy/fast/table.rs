//! The table that proves a large case Impossible, from what the search for its answer has left behind.
//!
//! **Why it is right.** A table need not give the most energy that a cell *can* be stood on with. It may give more,
//! as long as that is too little for the target. The search ends with some energy `k` for which the start's side
//! has closed every longer length. Its cells get the length that reached them. Any other cell gets `k`, or one less
//! than it is known to *need*. A jump of `d` onto a cell that needs at most `d` comes from a cell that needs at most
//! `d`, and the table gives no such cell so much. If no jump leads out of the start's side, the others get none.
//!
//! **Why it is quick.** It takes no more search than the answer did, and two bytes for each free cell.

use super::board::{Board, WIDTH, ones};
use crate::grid::Cell;

/// The table for a start whose rows share no column with the others: any energy in those, and none elsewhere.
pub(super) fn of_linked_rows(free: &Board, linked: &[u64], energy: usize) -> Vec<u16> {
    let mut table = Energies::new(free);
    table.update(free, |cell, _| if linked[cell.row] == 0 { 0 } else { energy });
    table.entries
}

/// An energy for each free cell of a board, row by row.
pub(super) struct Energies {
    pub entries: Vec<u16>,
    /// For each word of the board, the index of the entry of its first free cell.
    firsts: Vec<u32>,
}

impl Energies {
    /// All are 0.
    pub fn new(free: &Board) -> Self {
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

    /// The entry of a free cell.
    #[inline(always)]
    pub fn of(&mut self, free: &Board, cell: Cell) -> &mut u16 {
        let word = free.shape.word(cell.col / WIDTH, cell.row);
        let before = (free.words[word] & !(u64::MAX << (cell.col % WIDTH))).count_ones();
        &mut self.entries[(self.firsts[word] + before) as usize]
    }

    /// Gives each free cell the energy that `update` makes of the cell and its entry so far.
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

    /// Row by row, an entry for every cell, which is 0 for a wall.
    pub fn with_walls(self, free: &Board) -> Vec<u16> {
        let (cols, mut entries) = (free.shape.cols, self.entries.into_iter());
        let mut table = vec![0; free.shape.rows * cols];
        for (row, line) in table.chunks_mut(cols).enumerate() {
            for (strip, cells) in line.chunks_mut(WIDTH).enumerate() {
                ones(free.strip(strip)[row])
                    .zip(&mut entries)
                    .for_each(|(bit, entry)| cells[bit] = entry);
            }
        }
        table
    }
}
