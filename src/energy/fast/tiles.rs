//! Sets of tiles. A tile is 8 rows by 64 columns, so such a set is a *summary* of a board at one bit per 512 cells.

use super::board::{Dimensions, HEIGHT, WIDTH};
use crate::grid::Cell;
use crate::set_bits::ones;

/// The position of a tile: its strip (`column / 64`) and its band (`row / 8`). Left of or above the board, a coordinate
/// is negative and is held as its wrapped value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tile {
    pub strip: usize,
    pub band: usize,
}

impl Tile {
    pub fn of(cell: Cell) -> Self {
        Self { strip: cell.col / WIDTH, band: cell.row / HEIGHT }
    }
}

/// A bitset of tiles. Each strip (64 columns) begins a new word, and has one bit for each band (8 rows).
#[derive(Clone, Debug)]
pub(super) struct Tiles {
    words_per_strip: usize,
    pub words: Vec<u64>,
}

impl Tiles {
    pub fn empty(shape: Dimensions) -> Self {
        let words_per_strip = shape.bands.div_ceil(64);
        Self { words_per_strip, words: vec![0; words_per_strip * shape.strips] }
    }

    #[inline(always)]
    fn word(&self, tile: Tile) -> usize {
        tile.strip * self.words_per_strip + tile.band / 64
    }

    #[inline(always)]
    pub fn contains(&self, tile: Tile) -> bool {
        self.words[self.word(tile)] >> (tile.band % 64) & 1 == 1
    }

    /// The tile that bit `bit` of `self.words[word]` stands for.
    #[inline(always)]
    pub fn tile(&self, word: usize, bit: usize) -> Tile {
        Tile { strip: word / self.words_per_strip, band: word % self.words_per_strip * 64 + bit }
    }

    pub fn iter(&self) -> impl Iterator<Item = Tile> {
        let words = self.words.iter().enumerate();
        words.flat_map(move |(index, &word)| ones(word).map(move |bit| self.tile(index, bit)))
    }

    /// Adds `tile` if `wanted` is true, without a branch. If `wanted` is false, `tile` may be off the board.
    #[inline(always)]
    pub fn insert_if(&mut self, wanted: bool, tile: Tile) {
        let tile = std::hint::select_unpredictable(wanted, tile, Tile { strip: 0, band: 0 });
        let word = self.word(tile);
        self.words[word] |= u64::from(wanted) << (tile.band % 64);
    }

    #[inline(always)]
    pub fn remove_if(&mut self, unwanted: bool, tile: Tile) {
        let word = self.word(tile);
        self.words[word] &= !(u64::from(unwanted) << (tile.band % 64));
    }

    /// Overwrites this set with the tiles of `open` on which a jump of `length` from a tile of `from` may land. It may
    /// include tiles on which no jump does land.
    pub fn set_to_landings(&mut self, from: &Self, length: usize, open: &Self) {
        let per_strip = self.words_per_strip;
        let (across, along) = (length / WIDTH * per_strip, length / HEIGHT);
        let at = |words: &[u64], index: usize| words.get(index).copied().unwrap_or(0);
        for (strip, own) in from.words.chunks(per_strip).enumerate() {
            // The 64 bits of this strip from band `first` on, each ORed with the next band's bit, since a tile that is
            // moved vertically can overlap two tiles.
            let straddled = |first: isize| {
                let (word, bit) = (first.div_euclid(64) as usize, first.rem_euclid(64));
                let pair =
                    u128::from(at(own, word.wrapping_add(1))) << 64 | u128::from(at(own, word));
                ((pair | pair >> 1) >> bit) as u64
            };
            for word in 0..per_strip {
                let (index, band) = (strip * per_strip + word, 64 * word as isize);
                if open.words[index] == 0 {
                    self.words[index] = 0;
                    continue;
                }
                let landings = straddled(band + along as isize)
                    | straddled(band - along as isize - 1)
                    | at(&from.words, index + across)
                    | at(&from.words, index + across + per_strip)
                    | at(&from.words, index.wrapping_sub(across))
                    | at(&from.words, index.wrapping_sub(across + per_strip));
                self.words[index] = landings & open.words[index];
            }
        }
    }
}
