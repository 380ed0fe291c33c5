//! How each cell was reached, in a few bits a cell, for the way back.
//!
//! Two bits give the side from which the jump came. Its length is not kept by cell. As each length is
//! closed its cells go in a log, and the way back undoes that log until it comes to the cell.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::board::{Board, HEIGHT, Shape, WIDTH, ones};
use super::tiles::{Tile, Tiles};
use crate::grid::Cell;

/// A tile as a mask takes this many entries of a log. Fewer cells than that are listed.
const MASK: usize = HEIGHT * WIDTH / 16;

/// The sides never share a cell, so one record serves both.
pub(super) struct Record {
    /// The cells that were reached along a column, and those reached from below or from the right.
    by_column: Board,
    from_later: Board,
    /// The cells that are in a log.
    logged: Board,
    logs: [Log; 2],
}

/// One side's cells, length by length.
struct Log {
    /// The length that is not closed yet, and the tiles where it has reached a cell.
    length: usize,
    tiles: Vec<Tile>,
    has_tile: Tiles,
    /// For each tile of each length: its cells, then their count, its strip and its band.
    entries: Vec<u16>,
    /// Each length that reached a cell, and where its entries begin.
    lengths: Vec<(usize, usize)>,
}

impl Record {
    pub fn new(shape: Shape) -> Self {
        let log = || Log {
            length: 0,
            tiles: Vec::new(),
            has_tile: Tiles::empty(shape),
            entries: Vec::new(),
            lengths: Vec::new(),
        };
        let board = || Board::empty(shape);
        Self { by_column: board(), from_later: board(), logged: board(), logs: [log(), log()] }
    }

    /// Notes new cells of a tile, by the two sets that say where they came from.
    #[inline(always)]
    pub fn note<S: Simd>(&mut self, side: usize, length: usize, tile: Tile, came: [u64x8<S>; 2]) {
        let here = self.logged.shape.word(tile.strip, tile.band * HEIGHT);
        self.by_column.store(here, self.by_column.load(came[0].simd, here) | came[0]);
        self.from_later.store(here, self.from_later.load(came[1].simd, here) | came[1]);
        let log = &mut self.logs[side];
        log.length = length;
        if !log.has_tile.contains(tile) {
            log.has_tile.insert_if(true, tile);
            log.tiles.push(tile);
        }
    }

    /// Logs the cells that a side has reached since it last closed a length.
    pub fn close(&mut self, side: usize, reached: &Board) {
        let log = &mut self.logs[side];
        if !log.tiles.is_empty() {
            log.lengths.push((log.length, log.entries.len()));
        }
        for tile in log.tiles.drain(..) {
            log.has_tile.remove_if(true, tile);
            let (first, mut new) =
                (reached.shape.word(tile.strip, tile.band * HEIGHT), [0; HEIGHT]);
            let mut count = 0;
            for (new, index) in new.iter_mut().zip(first..) {
                *new = reached.words[index] & !self.logged.words[index];
                self.logged.words[index] |= *new;
                count += new.count_ones() as usize;
            }
            for (row, word) in new.into_iter().enumerate() {
                if count < MASK {
                    ones(word).for_each(|bit| log.entries.push((row * WIDTH + bit) as u16));
                } else {
                    log.entries.extend([0, 16, 32, 48].map(|shift| (word >> shift) as u16));
                }
            }
            log.entries.extend([count, tile.strip, tile.band].map(|number| number as u16));
        }
    }

    /// Takes the last length's cells out of a side's log.
    fn undo(&mut self, side: usize) {
        let log = &mut self.logs[side];
        let begin;
        (log.length, begin) = log.lengths.pop().expect("a logged cell has a length");
        let mut entries = &log.entries[begin..];
        while let [ref earlier @ .., count, strip, band] = *entries {
            let cells;
            (entries, cells) = earlier.split_at(earlier.len() - MASK.min(count.into()));
            let first = self.logged.shape.word(strip.into(), usize::from(band) * HEIGHT);
            let words = &mut self.logged.words[first..first + HEIGHT];
            if cells.len() < MASK {
                for cell in cells.iter().copied().map(usize::from) {
                    words[cell / WIDTH] &= !(1 << (cell % WIDTH));
                }
            } else {
                for (word, quarters) in words.iter_mut().zip(cells.chunks(4)) {
                    *word &=
                        !quarters.iter().rfold(0, |mask, &quarter| mask << 16 | u64::from(quarter));
                }
            }
        }
        log.entries.truncate(begin);
    }

    /// The cells from one that a side has reached back to its origin. It uses the side's log up.
    pub fn way_back(
        &mut self,
        side: usize,
        reached: &Board,
        mut cell: Cell,
        origin: Cell,
    ) -> Vec<Cell> {
        let mut cells = vec![cell];
        while cell != origin {
            while self.logged.contains(cell) {
                self.undo(side);
            }
            let jumps = self.logged.shape.jumps(cell, self.logs[side].length);
            // A jump straight to a cell of an earlier length makes for a shorter route.
            let is_earlier = |&from: &Cell| self.logged.contains(from) && reached.contains(from);
            let by_row = usize::from(!self.by_column.contains(cell));
            let came = jumps[2 * by_row + usize::from(self.from_later.contains(cell))];
            cell =
                jumps.into_iter().flatten().find(is_earlier).or(came).expect("it came from there");
            cells.push(cell);
        }
        cells
    }
}
