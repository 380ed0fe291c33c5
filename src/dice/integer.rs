//! Integers as choices: one choice, or two for a type of 128 bits.

use super::Dice;
use super::bias::{BiasedRng, Span};
use super::number::Scalar;

const WORD: i128 = 1 << 64;

macro_rules! ends_and_neighbours {
    () => {
        const LEAST: Self = Self::MIN;
        const MOST: Self = Self::MAX;

        fn next_above(self) -> Option<Self> {
            self.checked_add(1)
        }

        fn next_below(self) -> Option<Self> {
            self.checked_sub(1)
        }
    };
}

macro_rules! narrow_integers {
    ($($type:ty),*) => {$(
        impl Scalar for $type {
            ends_and_neighbours!();

            fn biased(bias: &mut BiasedRng, low: Self, high: Self) -> Self {
                bias.integer(Span::of(low as i128, high as i128)) as Self
            }

            fn choices(self) -> impl IntoIterator<Item = i128> {
                [self as i128]
            }

            fn follow(dice: &mut Dice<'_>, low: Self, high: Self) -> Self {
                dice.follow(low as i128, high as i128) as Self
            }
        }
    )*};
}

narrow_integers!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

/// A 128-bit integer, which `words` splits into its two choices: `[n / 2^64, n % 2^64]`. The division truncates, so
/// neither part has the opposite sign to `n`.
trait Wide: Copy {
    fn words(self) -> [i128; 2];
}

impl Wide for i128 {
    fn words(self) -> [i128; 2] {
        [self / WORD, self % WORD]
    }
}

impl Wide for u128 {
    fn words(self) -> [i128; 2] {
        [(self / WORD as u128) as i128, (self % WORD as u128) as i128]
    }
}

macro_rules! wide_integer {
    ($type:ty, $span:expr) => {
        impl Scalar for $type {
            ends_and_neighbours!();

            fn biased(bias: &mut BiasedRng, low: Self, high: Self) -> Self {
                bias.integer($span(low, high)) as Self
            }

            fn choices(self) -> impl IntoIterator<Item = i128> {
                self.words()
            }

            fn follow(dice: &mut Dice<'_>, low: Self, high: Self) -> Self {
                follow_words(dice, low.words(), high.words()) as Self
            }
        }
    };
}

wide_integer!(i128, Span::of);
wide_integer!(u128, Span::unsigned);

fn follow_words(dice: &mut Dice<'_>, low: [i128; 2], high: [i128; 2]) -> i128 {
    let multiples = dice.follow(low[0], high[0]);
    let least = match multiples {
        _ if multiples == low[0] => low[1],
        1.. => 0,
        _ => 1 - WORD,
    };
    let most = match multiples {
        _ if multiples == high[0] => high[1],
        ..0 => 0,
        _ => WORD - 1,
    };
    multiples.wrapping_mul(WORD).wrapping_add(dice.follow(least, most))
}
