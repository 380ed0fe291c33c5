//! One bit per cell, laid out so that every jump is a plain vector load.
//!
//! ```text
//!   pad | strip 0: rows 0, 1, 2, … | pad | strip 1: rows 0, 1, 2, … | pad
//! ```
//!
//! A *strip* is 64 columns, one word per row. A *tile* is eight words of a strip: one vector.
//! A vertical jump loads eight words from further along the strip. A horizontal jump loads the same
//! rows of two other strips and shifts them. A jump off the board loads a pad, which stays zero.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use crate::grid::Cell;

/// Columns per strip.
pub(super) const WIDTH: usize = 64;
/// Rows per tile.
pub(super) const HEIGHT: usize = 8;

/// The dimensions of a board, and the arithmetic of its layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    pub rows: usize,
    pub cols: usize,
    pub strips: usize,
    /// Tiles per strip.
    pub bands: usize,
}

impl Shape {
    pub fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols, strips: cols.div_ceil(WIDTH), bands: rows.div_ceil(HEIGHT) }
    }

    /// The index of a row's word in a strip.
    #[inline(always)]
    pub fn word(self, strip: usize, row: usize) -> usize {
        HEIGHT + strip * (self.bands + 1) * HEIGHT + row
    }

    /// The index of the eight words from `row` on, or of a pad if none of them is on the board.
    /// Coordinates left of or above the board have wrapped round.
    #[inline(always)]
    pub fn window(self, strip: usize, row: usize) -> usize {
        let padded_row = row.wrapping_add(HEIGHT);
        let on_board = strip < self.strips && padded_row < (self.bands + 1) * HEIGHT;
        if on_board { self.word(strip, padded_row) - HEIGHT } else { 0 }
    }

    /// The cells one jump away, in the order up, down, left, right. `None` is off the board.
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

/// A set of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Board {
    pub shape: Shape,
    pub words: Vec<u64>,
}

impl Board {
    pub fn empty(shape: Shape) -> Self {
        Self { shape, words: vec![0; shape.word(shape.strips, 0)] }
    }

    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        self.words[self.shape.word(cell.col / WIDTH, cell.row)] >> (cell.col % WIDTH) & 1 == 1
    }

    pub fn insert(&mut self, cell: Cell) {
        self.words[self.shape.word(cell.col / WIDTH, cell.row)] |= 1 << (cell.col % WIDTH);
    }

    /// A bit for each of the 64 lengths from `first` on: whether a jump from this cell lands in the set.
    #[inline(always)]
    pub fn landings(&self, Cell { row, col }: Cell, first: usize) -> u64 {
        // The 64 cells of the row from this column on. One left of the board has wrapped round.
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

    /// A strip's words, one per row.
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

/// One bit for each row of a tile that holds a cell.
#[inline(always)]
pub(super) fn occupied_rows<S: Simd>(tile: u64x8<S>) -> u64 {
    tile.simd_ne(0).to_bitmask()
}

/// The places of a word's set bits, lowest first.
#[inline(always)]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(place)
    })
}
