//! The random number generator that places the walls, with ways to skip through its sequence. A *draw* is one step of
//! it. Case generators use this to make a chosen cell draw a chosen value.

use std::sync::LazyLock;

use crate::energy::case::{Case, MAX_THRESHOLD};

const MULTIPLIER: u32 = 1_103_515_245;
const INCREMENT: u32 = 12_345;
/// The generator's period: each value from 0 to 2³¹ − 1 comes exactly once in this many draws.
const PERIOD: usize = 1 << 31;

/// The generator's state before the first draw of a case, by the formula in the rules.
pub(super) fn seed(Case { rows, cols, start, target, .. }: &Case) -> u32 {
    (rows + 2 * cols + 3 * start.row + 4 * start.col + 5 * target.row + 6 * target.col) as u32
}

pub(super) fn next(value: u32) -> u32 {
    value.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT) & MAX_THRESHOLD
}

/// The generator's value after `draws` steps from `seed`. It skips ahead in leaps of 2²⁰ and 2¹⁰ steps, whose maps were
/// measured by stepping one at a time. So it shares no arithmetic with the way the fast solver skips ahead.
pub(super) fn after(seed: u32, draws: usize) -> u32 {
    static LEAPS: LazyLock<[AffineMap; 3]> =
        LazyLock::new(|| [1 << 20, 1 << 10, 1].map(AffineMap::measure));
    let (mut value, mut left) = (seed, draws % PERIOD);
    for leap in &*LEAPS {
        value = (0..left / leap.draws).fold(value, |value, _| leap.from(value));
        left %= leap.draws;
    }
    value
}

/// The seed from which the generator gives `value` after exactly `draws` steps. This is the inverse of `after`.
pub(super) fn seed_for(value: u32, draws: usize) -> u32 {
    after(value, PERIOD - draws % PERIOD)
}

/// `draws` steps of the generator as one map `x ↦ scale·x + shift`. Any number of steps is such an affine map, so its
/// results for 0 and 1 determine it.
struct AffineMap {
    draws: usize,
    scale: u32,
    shift: u32,
}

impl AffineMap {
    fn measure(draws: usize) -> Self {
        let [zero, one] = [0, 1].map(|value| (0..draws).fold(value, |value, _| next(value)));
        Self { draws, scale: one.wrapping_sub(zero), shift: zero }
    }

    fn from(&self, value: u32) -> u32 {
        value.wrapping_mul(self.scale).wrapping_add(self.shift) & MAX_THRESHOLD
    }
}

/// How many draws from `seed` come before the draw that gives `value`: 0 if the very first gives it. The count is found
/// bit by bit, since a leap of 2ᵏ draws flips bit `k` of the value and changes no lower bit.
pub(super) fn before(seed: u32, value: u32) -> usize {
    let (mut at, mut count) = (next(seed), 0);
    let (mut multiplier, mut increment) = (MULTIPLIER, INCREMENT);
    for bit in 0..31 {
        if (at ^ value) >> bit & 1 == 1 {
            at = at.wrapping_mul(multiplier).wrapping_add(increment);
            count += 1 << bit;
        }
        increment = increment.wrapping_mul(multiplier.wrapping_add(1));
        multiplier = multiplier.wrapping_mul(multiplier);
    }
    count
}
