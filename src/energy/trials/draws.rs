//! The sequence behind the walls, for generators that aim at one draw.

use crate::energy::case::{Case, MAX_THRESHOLD};

const MULTIPLIER: u32 = 1_103_515_245;
const INCREMENT: u32 = 12_345;
/// Its product with the multiplier is 1, modulo 2³².
const INVERSE: u32 = 4_005_161_829;

/// The value before the first draw.
pub(super) fn seed(Case { rows, cols, start, target, .. }: &Case) -> u32 {
    (rows + 2 * cols + 3 * start.row + 4 * start.col + 5 * target.row + 6 * target.col) as u32
}

pub(super) fn next(value: u32) -> u32 {
    value.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT) & MAX_THRESHOLD
}

pub(super) fn previous(value: u32) -> u32 {
    value.wrapping_sub(INCREMENT).wrapping_mul(INVERSE) & MAX_THRESHOLD
}

/// How many draws come before the one that gives this value. Each value comes once in 2³¹ draws, and a
/// leap of 2ᵏ draws changes bit `k` and none below it.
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
