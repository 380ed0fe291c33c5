//! A set of places in a few machine words.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

/// A set of numbers below `64 * WORDS`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Bits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline(always)]
    pub fn of(members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::EMPTY;
        for member in members {
            set.0[member / 64] |= 1 << (member % 64);
        }
        set
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, BitOr::bitor) == 0
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.iter().fold(0, |count, word| count + word.count_ones())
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

    /// The set moved one step in each of the four directions. `stride` is below 64.
    #[inline(always)]
    pub fn moved(self, stride: usize) -> [Self; 4] {
        let word = |index: usize| self.0.get(index).copied().unwrap_or(0);
        let up = |by: usize| from_fn(|at| word(at) << by | word(at.wrapping_sub(1)) >> (64 - by));
        let down = |by: usize| from_fn(|at| word(at) >> by | word(at + 1) << (64 - by));
        [Self(up(1)), Self(down(1)), Self(up(stride)), Self(down(stride))]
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
