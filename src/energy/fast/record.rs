//! Records how the search reached each cell, in a few bits per cell, so that a route can be traced back.
//!
//! Two bits per cell give the direction from which the jump came. The jump's length is not stored per cell. Instead,
//! when a side of the search finishes (*closes*) a length, the cells that this length reached are appended to a log. To
//! find a cell's length, `way_back` undoes the log, length by length, until it has removed that cell.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::board::{Board, Dimensions, HEIGHT, WIDTH};
use super::tiles::{Tile, Tiles};
use crate::grid::Cell;
use crate::set_bits::ones;

/// The number of `u16` log entries that a tile's 512 cells take as a bit mask. A tile with fewer new cells than this is
/// logged as a list, with one entry per cell.
const MASK: usize = HEIGHT * WIDTH / 16;

/// The direction and the length of the jump by which each cell was reached. The start's and the target's sides of the
/// search never share a cell, so one record serves both.
pub(super) struct JumpRecord {
    /// The cells that were reached by a vertical jump.
    by_column: Board,
    /// The cells that were reached from below or from the right. With `by_column`, this gives the jump's direction.
    from_later: Board,
    /// The cells that are in either of `logs`.
    logged: Board,
    logs: [ReachedLog; 2],
}

/// The cells that one side of the search has reached, grouped by the jump length that reached them.
struct ReachedLog {
    /// During the search, the jump length in progress. While a route is traced back, the length that was undone last.
    length: usize,
    /// The tiles in which the length in progress has reached a cell.
    tiles: Vec<Tile>,
    /// The same tiles as a set, so that none is listed twice.
    has_tile: Tiles,
    /// One group of entries for each tile of each finished length: the new cells (as a list or a bit mask, see `MASK`),
    /// then their count, the tile's strip and its band. The groups are read from the end.
    entries: Vec<u16>,
    /// For each finished length that reached a cell: (the length, the index of its first entry in `entries`).
    lengths: Vec<(usize, usize)>,
}

impl JumpRecord {
    pub fn new(shape: Dimensions) -> Self {
        let log = || ReachedLog {
            length: 0,
            tiles: Vec::new(),
            has_tile: Tiles::empty(shape),
            entries: Vec::new(),
            lengths: Vec::new(),
        };
        let board = || Board::empty(shape);
        Self { by_column: board(), from_later: board(), logged: board(), logs: [log(), log()] }
    }

    /// Records that `side` has reached new cells in `tile` by jumps of `length`. `came[0]` has those that were reached
    /// by a vertical jump, and `came[1]` those that were reached from below or from the right.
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

    /// Ends the current jump length of `side`, by appending to its log the cells of `reached` that are not logged yet.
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

    /// Pops the most recent jump length off the log of `side`: removes its cells from `logged`, and stores the length
    /// in the log's `length`.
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

    /// Traces the jumps back from `cell`, which `side` has reached, to that side's `origin`. Returns the cells in that
    /// order, with both ends. It consumes the side's log, so it can be called only once for each side.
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
            // Prefer a jump to a cell that this side reached with an earlier length, since that makes the route
            // shorter. Otherwise follow the recorded direction.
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
