//! A bitboard: a set of cells at one bit per cell, laid out so that every jump is a plain vector load.
//!
//! ```text
//!   pad | strip 0: rows 0, 1, 2, … | pad | strip 1: rows 0, 1, 2, … | pad
//! ```
//!
//! A *strip* is 64 columns, stored as one word per row. A *band* is eight rows. A *tile* is where a strip and a band
//! cross: eight words, which make one vector. A *window* is any eight consecutive words, aligned to a tile or not. A
//! vertical jump loads a window from further along the strip. A horizontal jump loads the same rows of two other strips
//! and shifts them. A jump off the board loads a *pad*: eight words that stay zero.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use crate::grid::Cell;

/// Columns per strip.
pub(super) const WIDTH: usize = 64;
/// Rows per tile.
pub(super) const HEIGHT: usize = 8;

/// The dimensions of a board, and the arithmetic of its layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Dimensions {
    pub rows: usize,
    pub cols: usize,
    pub strips: usize,
    /// The number of bands (groups of eight rows), which is also the number of tiles in each strip.
    pub bands: usize,
}

impl Dimensions {
    pub fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols, strips: cols.div_ceil(WIDTH), bands: rows.div_ceil(HEIGHT) }
    }

    /// The index in `Board::words` of the word that holds the 64 cells of `row` in `strip`.
    #[inline(always)]
    pub fn word(self, strip: usize, row: usize) -> usize {
        HEIGHT + strip * (self.bands + 1) * HEIGHT + row
    }

    /// The index in `Board::words` from which to load the eight rows of `strip` that begin at `row`. If they are all
    /// outside the board's tiles, it is the index of eight zero words of padding. A negative `strip` or `row` is passed
    /// as its wrapped `usize` value.
    #[inline(always)]
    pub fn window(self, strip: usize, row: usize) -> usize {
        let padded_row = row.wrapping_add(HEIGHT);
        let on_board = strip < self.strips && padded_row < (self.bands + 1) * HEIGHT;
        if on_board { self.word(strip, padded_row) - HEIGHT } else { 0 }
    }

    /// The index of `cell` in a table that has an entry for every cell of the board, row by row.
    #[inline(always)]
    pub fn table_index(self, cell: Cell) -> usize {
        cell.row * self.cols + cell.col
    }

    /// The cells at distance `length` from the given cell, in the order up, down, left, right. An entry is `None` if it
    /// would be off the board. Walls are not considered.
    #[inline(always)]
    pub fn jumps(self, Cell { row, col }: Cell, length: usize) -> [Option<Cell>; 4] {
        [
            row.checked_sub(length).map(|row| Cell::new(row, col)),
            (row + length < self.rows).then(|| Cell::new(row + length, col)),
            col.checked_sub(length).map(|col| Cell::new(row, col)),
            (col + length < self.cols).then(|| Cell::new(row, col + length)),
        ]
    }
}

/// A set of cells, such as the free ones or the reached ones, at one bit per cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Board {
    pub shape: Dimensions,
    pub words: Vec<u64>,
}

impl Board {
    pub fn empty(shape: Dimensions) -> Self {
        Self { shape, words: vec![0; shape.word(shape.strips, 0)] }
    }

    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        self.words[self.shape.word(cell.col / WIDTH, cell.row)] >> (cell.col % WIDTH) & 1 == 1
    }

    pub fn insert(&mut self, cell: Cell) {
        self.words[self.shape.word(cell.col / WIDTH, cell.row)] |= 1 << (cell.col % WIDTH);
    }

    /// Tests 64 jump lengths at once. Bit `i` of the result is set if a jump of `first + i` from the given cell, in any
    /// of the four directions, lands on a cell of this set.
    #[inline(always)]
    pub fn landings(&self, Cell { row, col }: Cell, first: usize) -> u64 {
        // The bits of the 64 cells of `row` from column `left` on. A negative `left` comes as its wrapped value, and
        // cells off the board read as 0.
        let in_row = |left: usize| {
            let word = |col: usize| match col / WIDTH {
                strip if strip < self.shape.strips => self.words[self.shape.word(strip, row)],
                _ => 0,
            };
            let pair = u128::from(word(left.wrapping_add(WIDTH))) << WIDTH | u128::from(word(left));
            (pair >> (left % WIDTH)) as u64
        };
        let in_column = |top: usize| {
            let (strip, mut cells) = (self.strip(col / WIDTH), 0);
            let above = if top > usize::MAX / 2 { top.wrapping_neg() } else { 0 };
            let words = strip.get(top.wrapping_add(above)..).unwrap_or_default();
            for (word, place) in words.iter().zip(above..WIDTH) {
                cells |= (word >> (col % WIDTH) & 1) << place;
            }
            cells
        };
        let last = first + WIDTH - 1;
        let before = in_row(col.wrapping_sub(last)) | in_column(row.wrapping_sub(last));
        before.reverse_bits() | in_row(col + first) | in_column(row + first)
    }

    /// The words of one strip (64 columns), one per row, without padding.
    #[inline(always)]
    pub fn strip(&self, strip: usize) -> &[u64] {
        &self.words[self.shape.word(strip, 0)..][..self.shape.rows]
    }

    #[inline(always)]
    pub fn strip_mut(&mut self, strip: usize) -> &mut [u64] {
        &mut self.words[self.shape.word(strip, 0)..][..self.shape.rows]
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, window: usize) -> u64x8<S> {
        u64x8::from_slice(simd, &self.words[window..window + HEIGHT])
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, window: usize, tile: u64x8<S>) {
        tile.store_slice(&mut self.words[window..window + HEIGHT]);
    }
}

/// A mask in which bit `i` is set if row `i` of `tile` holds any cell. It is 0 for an empty tile.
#[inline(always)]
pub(super) fn occupied_rows<S: Simd>(tile: u64x8<S>) -> u64 {
    tile.simd_ne(0).to_bitmask()
}
