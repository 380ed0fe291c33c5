//! Generates boards with overlapping patches, to test wall generation. The audit compares every cell with the naive
//! solver's walls, so a wrong cell is found even if the answer does not depend on it.

use super::shapes::leaving;
use crate::energy::case::{Case, Limits, Patch};
use crate::puzzle::Dice;

/// Adds a series of patches to `case`, each of which differs from the last by moving one side. So they often only just
/// cover one another, or only just fail to. Their sides tend to lie on the boundaries of vectors and words.
pub(super) fn overlaps(dice: &mut Dice<'_>, case: &mut Case) {
    let most = dice.pick(&[
        3,
        Limits::Contest.patches(),
        Limits::Contest.patches(),
        Limits::Large.patches(),
    ]);
    let lines = [case.rows, case.rows, case.cols, case.cols];
    let mut sides = lines.map(|lines| by_an_edge(dice, lines));
    for _ in 0..dice.roll(1..=most) {
        let [top, bottom, left, right] = sides;
        let (top, bottom) = (top.min(bottom), top.max(bottom));
        let (left, right) = (left.min(right), left.max(right));
        case.patches.push(Patch {
            top,
            left,
            bottom,
            right,
            threshold: leaving(dice, 0..=700_000),
        });
        let side = dice.roll(0..=3);
        let (nearby, anywhere) = (sides[side] + dice.roll(0..=2), by_an_edge(dice, lines[side]));
        sides[side] = dice.pick(&[nearby.saturating_sub(1).min(lines[side] - 1), anywhere]);
    }
}

/// A random row or column index below `lines`. It is often within 1 of a multiple of 16 or 64, where a vector or a word
/// ends.
pub(super) fn by_an_edge(dice: &mut Dice<'_>, lines: usize) -> usize {
    let step = dice.pick(&[1, 16, 64]);
    let edge = step * dice.roll(0..=lines.div_ceil(step));
    (edge + dice.roll(0..=2)).saturating_sub(1).min(lines - 1)
}
