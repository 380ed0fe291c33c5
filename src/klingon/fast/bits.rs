//! A set of cells in a few machine words.
//!
//! The grid's lines are interleaved across the words: line `i` is in word `i % WORDS`. So a step to the next line is a
//! step to the next word, and no shift carries from one word into another.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::grid::Grid;

/// A set of numbers below `64 * WORDS`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Bits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    /// Whether `WORDS` words have room for a bit for every cell of `grid`. Each line takes `stride` bits, one of which
    /// is for the frame, but the last line in a word can do without that one.
    pub fn fits(grid: &Grid) -> bool {
        grid.stride < 64 && grid.lines().div_ceil(WORDS) * grid.stride - 1 <= 64
    }

    /// The index of the bit that stands for the cell at `place`.
    pub fn bit(grid: &Grid, place: usize) -> usize {
        let (line, step) = (place / grid.stride - 1, place % grid.stride);
        64 * (line % WORDS) + line / WORDS * grid.stride + step
    }

    #[inline(always)]
    pub fn of(members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::EMPTY;
        for member in members {
            set.0[member / 64] |= 1 << (member % 64);
        }
        set
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The lowest member.
    #[inline(always)]
    pub fn first(self) -> Option<usize> {
        let lowest = |later: Option<usize>, index: usize| match self.0[index] {
            0 => later,
            word => Some(64 * index + word.trailing_zeros() as usize),
        };
        (0..WORDS).rev().fold(None, lowest)
    }

    /// A flood fill: returns the cells of `open` that can be reached from `self & open` in at most `steps` steps,
    /// without leaving `open`. `steps` must be even, and `stride` is the grid's.
    #[inline(always)]
    pub fn flood(self, open: Self, steps: usize, stride: usize) -> Self {
        let spread = |set: Self| {
            let [a, b, c, d] = set.moved(stride);
            (set | a | b | c | d) & open
        };
        let mut reached = self & open;
        for _ in 0..steps / 2 {
            let nearer = spread(reached);
            reached = spread(nearer);
            if reached == nearer {
                break;
            }
        }
        reached
    }

    /// Four copies of the set, each shifted by one cell in one direction. They may have bits that stand for no cell.
    #[inline(always)]
    pub fn moved(self, stride: usize) -> [Self; 4] {
        let (words, last) = (self.0, WORDS - 1);
        let down = |at: usize| if at > 0 { words[at - 1] } else { words[last] << stride };
        let up = |at: usize| if at < last { words[at + 1] } else { words[0] >> stride };
        [
            Self(from_fn(|at| words[at] << 1)),
            Self(from_fn(|at| words[at] >> 1)),
            Self(from_fn(down)),
            Self(from_fn(up)),
        ]
    }
}

/// How many sets of a `Family` are tested at once: the 64-bit lanes of one SIMD vector.
const LANES: usize = 4;

/// A list of bit sets, stored in groups of `LANES`. The same word of each set in a group lies side by side, so that one
/// SIMD operation tests the whole group.
pub(super) struct Family<const WORDS: usize>(Vec<[[u64; LANES]; WORDS]>);

impl<const WORDS: usize> Family<WORDS> {
    pub fn of(sets: &[Bits<WORDS>]) -> Self {
        let interleave = |sets: &[Bits<WORDS>]| {
            from_fn(|word| from_fn(|lane| sets.get(lane).map_or(0, |set| set.0[word])))
        };
        Self(sets.chunks(LANES).map(interleave).collect())
    }

    /// How many of the family's sets intersect `set`.
    #[inline(always)]
    pub fn count_meeting<S: Simd>(&self, simd: S, set: Bits<WORDS>) -> usize {
        let (none, one) = (u64x4::splat(simd, 0), u64x4::splat(simd, 1));
        let mut counts = none;
        for words in &self.0 {
            let mut common = none;
            for (&word, own) in words.iter().zip(set.0) {
                common |= u64x4::from_slice(simd, &word) & own;
            }
            counts += common.simd_eq(none).select(none, one);
        }
        counts.to_array().iter().sum::<u64>() as usize
    }
}

impl<const WORDS: usize> BitAnd for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl<const WORDS: usize> BitOr for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl<const WORDS: usize> Sub for Bits<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|at| self.0[at] & !other.0[at]))
    }
}
