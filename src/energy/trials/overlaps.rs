//! Boards that are aimed at the drawing of walls. The audit compares every cell, so the answer need not
//! hang on any.

use super::shapes::leaving;
use crate::energy::case::{Case, Limits, Patch};
use crate::puzzle::Dice;

/// Patches whose sides are on the edges of vectors and words, and that only just cover one another, or
/// only just fail to.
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

/// A line on the edge of a vector or a word, or next to it.
pub(super) fn by_an_edge(dice: &mut Dice<'_>, lines: usize) -> usize {
    let step = dice.pick(&[1, 16, 64]);
    let edge = step * dice.roll(0..=lines.div_ceil(step));
    (edge + dice.roll(0..=2)).saturating_sub(1).min(lines - 1)
}
