//! Boards that are aimed at the drawing of walls. The audit compares every cell, so the answer need not
//! hang on any.

use std::iter::successors;

use super::draws;
use super::shapes::leaving;
use crate::energy::case::{Case, Limits, MAX_THRESHOLD, Patch};
use crate::grid::Cell;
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

fn by_an_edge(dice: &mut Dice<'_>, lines: usize) -> usize {
    let step = dice.pick(&[1, 16, 64]);
    let edge = step * dice.roll(0..=lines.div_ceil(step));
    (edge + dice.roll(0..=2)).saturating_sub(1).min(lines - 1)
}

/// Rock with a hole on its edge, or with one that only just misses it.
///
/// Only the few highest values make a hole, and a board seldom draws one. So this goes back from such a
/// value to a seed that a board can have, and uses up the draws between them in earlier patches.
pub(super) fn hole(dice: &mut Dice<'_>) -> Case {
    let value = MAX_THRESHOLD - dice.pick(&[0, 0, 1, 2, 5, 15]);
    let earlier = successors(Some(draws::previous(value)), |&value| Some(draws::previous(value)));
    let mut seeds = earlier.zip(1..).filter(|(seed, _)| SEEDS.contains(seed));
    let (seed, draws) = seeds.nth(dice.roll(0..=2)).expect("every value comes in its turn");
    let mut case = board_with_seed(dice, seed, draws);

    let Case { rows, cols, .. } = case;
    let (top, left) = (dice.roll(0..=rows / 3), dice.roll(0..=cols / 3));
    let (bottom, right) = (rows - 1 - dice.roll(0..=rows / 3), cols - 1 - dice.roll(0..=cols / 3));
    let threshold = MAX_THRESHOLD.min(value + u32::from(dice.one_in(4)));
    let rock = Patch { top, left, bottom, right, threshold };
    let (width, area, anywhere) =
        (rock.width(), rock.width() * rock.height(), dice.roll(1..=rows * cols));
    // Which of the rock's draws gives the value, counted from 1.
    let place = dice.pick(&[0, 1, width, width + 1, area + 1 - width, area, area + 1, anywhere]);
    let spent = draws.saturating_sub(place);
    let boards = vec![(rows, cols); spent / case.cells()];
    let rest = [(spent % case.cells() / cols, cols), (1, spent % cols)];
    let spenders = boards.into_iter().chain(rest).filter(|(rows, cols)| rows * cols > 0);
    case.patches = spenders.map(|(rows, cols)| Patch::whole(rows, cols, 0)).chain([rock]).collect();
    case
}

/// The seeds that [`board_with_seed`] can give a board whose longer side is at least `LEAST_SIDE`.
const SEEDS: std::ops::RangeInclusive<u32> = 3_000..=20_000;
const LEAST_SIDE: usize = 500;

/// A board with no patch yet, on which half the patches that it may have can take this many draws.
fn board_with_seed(dice: &mut Dice<'_>, seed: u32, draws: usize) -> Case {
    let short = draws.div_ceil(LEAST_SIDE * Limits::Large.patches() / 2) + dice.roll(0..=8);
    let [start, target] =
        [(); 2].map(|()| Cell::new(dice.roll(0..=short - 1), dice.roll(0..=short - 1)));
    let mut case = Case { rows: short, cols: short, patches: Vec::new(), start, target, energy: 1 };
    // A row adds 1 to the seed, and a column 2.
    let lacking = (seed - draws::seed(&case)) as usize;
    let more_cols = if dice.one_in(2) { lacking / 2 } else { 0 };
    (case.rows, case.cols) = (short + lacking - 2 * more_cols, short + more_cols);
    case
}
