//! The sequence behind the walls, for generators that aim at one draw.

use std::sync::LazyLock;

use crate::energy::case::{Case, MAX_THRESHOLD};

const MULTIPLIER: u32 = 1_103_515_245;
const INCREMENT: u32 = 12_345;
/// Each value comes once in so many draws.
const PERIOD: usize = 1 << 31;

/// The value before the first draw.
pub(super) fn seed(Case { rows, cols, start, target, .. }: &Case) -> u32 {
    (rows + 2 * cols + 3 * start.row + 4 * start.col + 5 * target.row + 6 * target.col) as u32
}

pub(super) fn next(value: u32) -> u32 {
    value.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT) & MAX_THRESHOLD
}

/// The value after so many draws. It takes leaps of a million and of a thousand draws, which were measured by the
/// literal loop, so it shares no arithmetic with the fast solver's jumps.
pub(super) fn after(seed: u32, draws: usize) -> u32 {
    static LEAPS: LazyLock<[Leap; 3]> = LazyLock::new(|| [1 << 20, 1 << 10, 1].map(Leap::measure));
    let (mut value, mut left) = (seed, draws % PERIOD);
    for leap in &*LEAPS {
        value = (0..left / leap.draws).fold(value, |value, _| leap.from(value));
        left %= leap.draws;
    }
    value
}

/// The seed from which this value comes after so many draws.
pub(super) fn seed_for(value: u32, draws: usize) -> u32 {
    after(value, PERIOD - draws % PERIOD)
}

/// Some draws at once. Any count of them is a map `x ↦ scale·x + shift`, so its values at 0 and 1 give it all.
struct Leap {
    draws: usize,
    scale: u32,
    shift: u32,
}

impl Leap {
    fn measure(draws: usize) -> Self {
        let [zero, one] = [0, 1].map(|value| (0..draws).fold(value, |value, _| next(value)));
        Self { draws, scale: one.wrapping_sub(zero), shift: zero }
    }

    fn from(&self, value: u32) -> u32 {
        value.wrapping_mul(self.scale).wrapping_add(self.shift) & MAX_THRESHOLD
    }
}

/// How many draws come before the one that gives this value. A leap of 2ᵏ draws changes bit `k` of the
/// value, and none below it.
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
