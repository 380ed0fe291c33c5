//! Families of generated boards, called *shapes*, on which few routes lead from the start to the target.

use std::ops::RangeInclusive;

use super::draws;
use crate::energy::case::{Case, MAX_THRESHOLD, Patch};
use crate::grid::Cell;
use crate::puzzle::Dice;

/// A generator of one family of boards. It adds patches to a case that has none yet, and may move the start and the
/// target.
pub(super) type BoardShape = fn(&mut Dice<'_>, &mut Case);

/// The families of boards, with their names. `generate --seed` must keep its output, so neither the order of this list
/// nor the random choices that each function makes may change.
pub(super) const SHAPES: [(&str, BoardShape); 10] = [
    ("patches", patches),
    ("sparse", sparse),
    ("percolation", percolation),
    ("overdraw", overdraw),
    ("islands", islands),
    ("moat", moat),
    ("corridors", corridors),
    ("stones", stones),
    ("overshoot", overshoot),
    ("exact-threshold", exact_threshold),
];

/// A random row or column index below `lines`, with extra weight on the first and the last.
pub(super) fn line(dice: &mut Dice<'_>, lines: usize) -> usize {
    match dice.roll(0..=7) {
        6 => 0,
        7 => lines - 1,
        _ => dice.roll(0..=lines - 1),
    }
}

fn span(dice: &mut Dice<'_>, lines: usize) -> (usize, usize) {
    let (one, other) = (dice.roll(0..=lines - 1), dice.roll(0..=lines - 1));
    (one.min(other), one.max(other))
}

pub fn rectangle(dice: &mut Dice<'_>, rows: usize, cols: usize, threshold: u32) -> Patch {
    let ((top, bottom), (left, right)) = (span(dice, rows), span(dice, cols));
    Patch { top, left, bottom, right, threshold }
}

/// A patch threshold that leaves about `n` cells in a million free, where `n` is picked at random from `free`.
pub fn leaving(dice: &mut Dice<'_>, free: RangeInclusive<usize>) -> u32 {
    let walls = 1_000_000 - dice.roll(free).min(1_000_000) as u64;
    (u64::from(MAX_THRESHOLD) * walls / 1_000_000) as u32
}

fn any_threshold(dice: &mut Dice<'_>) -> u32 {
    match dice.roll(0..=5) {
        0 => 0,
        1 => MAX_THRESHOLD,
        2 => leaving(dice, 0..=100_000),
        _ => leaving(dice, 0..=1_000_000),
    }
}

/// Adds a patch over the whole board that leaves about `n / 10` free cells in each line along the board's longer side,
/// where `n` is picked at random from `tenths`.
fn cover(dice: &mut Dice<'_>, case: &mut Case, tenths: RangeInclusive<usize>) {
    let free = dice.roll(tenths) * 100_000 / case.max_energy();
    case.patches.push(Patch::whole(case.rows, case.cols, leaving(dice, free..=free)));
}

/// Covers the board with a patch that leaves few cells free: per long line, from 1 to about the square root of its
/// length. A route needs many long jumps only where lines are nearly empty, relative to their length.
fn sparse(dice: &mut Dice<'_>, case: &mut Case) {
    let most = 10 * case.max_energy().isqrt();
    cover(dice, case, 10..=most + 10);
}

fn patches(dice: &mut Dice<'_>, case: &mut Case) {
    if !dice.one_in(4) {
        cover(dice, case, 0..=20);
    }
    for _ in 0..dice.roll(1..=9) {
        let threshold = any_threshold(dice);
        case.patches.push(rectangle(dice, case.rows, case.cols, threshold));
    }
}

fn percolation(dice: &mut Dice<'_>, case: &mut Case) {
    case.patches.push(Patch::whole(case.rows, case.cols, leaving(dice, 300_000..=650_000)));
}

fn overdraw(dice: &mut Dice<'_>, case: &mut Case) {
    for _ in 0..dice.roll(1..=9) {
        case.patches.push(Patch::whole(case.rows, case.cols, any_threshold(dice)));
    }
    sparse(dice, case);
}

/// Solid walls, except for two partly free blocks: the start's at the top left, and the target's at the bottom right.
/// The blocks share at most one row and one column.
fn islands(dice: &mut Dice<'_>, case: &mut Case) {
    let whole = Patch::whole(case.rows, case.cols, MAX_THRESHOLD);
    let ((bottom, top), (right, left)) = (span(dice, case.rows), span(dice, case.cols));
    let threshold = leaving(dice, 10_000..=1_000_000);
    case.patches = vec![
        whole,
        Patch { bottom, right, threshold, ..whole },
        Patch { top, left, threshold, ..whole },
    ];
    case.start = Cell::new(dice.roll(0..=bottom), dice.roll(0..=right));
    case.target = Cell::new(dice.roll(top..=whole.bottom), dice.roll(left..=whole.right));
}

/// A partly free board with a band of solid walls right across it, between the start and the target.
fn moat(dice: &mut Dice<'_>, case: &mut Case) {
    let solid = Patch::whole(case.rows, case.cols, MAX_THRESHOLD);
    let Case { start, target, .. } = *case;
    let mut between = |one: usize, other: usize| {
        let (first, last) = span(dice, one.abs_diff(other) + 1);
        (first + one.min(other), last + one.min(other))
    };
    let band = if start.row.abs_diff(target.row) > start.col.abs_diff(target.col) {
        let (top, bottom) = between(start.row, target.row);
        Patch { top, bottom, ..solid }
    } else {
        let (left, right) = between(start.col, target.col);
        Patch { left, right, ..solid }
    };
    case.patches = vec![Patch { threshold: leaving(dice, 10_000..=700_000), ..solid }, band];
}

fn corridors(dice: &mut Dice<'_>, case: &mut Case) {
    cover(dice, case, 0..=10);
    for _ in 0..dice.roll(1..=9) {
        let whole = Patch::whole(case.rows, case.cols, leaving(dice, 10_000..=700_000));
        let (top, left) = (line(dice, case.rows), line(dice, case.cols));
        let extra = dice.roll(0..=case.rows.min(case.cols) / 50);
        case.patches.push(if dice.one_in(2) {
            Patch { top, bottom: whole.bottom.min(top + extra), ..whole }
        } else {
            Patch { left, right: whole.right.min(left + extra), ..whole }
        });
    }
}

/// Solid walls, except for the cells of one random route, at whose end the target is put. Its jump lengths are often
/// multiples of 8 or 64, the height of a tile and the width of a word.
fn stones(dice: &mut Dice<'_>, case: &mut Case) {
    case.patches.push(Patch::whole(case.rows, case.cols, MAX_THRESHOLD));
    let (mut at, mut length) = (case.start, dice.roll(1..=case.max_energy()));
    for _ in 0..dice.roll(1..=9) {
        let sideways = dice.roll(1..=case.rows + case.cols) > case.rows;
        let (place, lines) =
            if sideways { (&mut at.col, case.cols) } else { (&mut at.row, case.rows) };
        let room = (*place).max(lines - 1 - *place);
        let shorter = dice.roll(1..=length);
        length = dice.pick(&[length, length - 1, shorter, length & !7, length & !63]);
        length = if length == 0 { shorter } else { length }.min(room.max(1));
        let (back, on) =
            (place.checked_sub(length), Some(*place + length).filter(|&on| on < lines));
        *place = if dice.one_in(2) { back.or(on) } else { on.or(back) }.unwrap_or(*place);
        case.patches.push(Patch::single(at, 0));
    }
    case.target = at;
    case.patches.pop();
}

/// Solid walls, except for the cells of one route that leads away from the start, then comes back over it in shorter
/// jumps and goes on to the target. A board with no side of 5 or more gets `stones` instead.
fn overshoot(dice: &mut Dice<'_>, case: &mut Case) {
    let (long, short) = (case.max_energy(), case.rows.min(case.cols));
    if long < 5 {
        return stones(dice, case);
    }
    let length = dice.roll(2..=(long - 1) / 2);
    let far = dice.roll(2 * length..=long - 1);
    let (passed, is_mirrored) = (far - 2 * length, dice.one_in(2));
    let cell = |along: usize, across: usize| {
        let along = if is_mirrored { long - 1 - along } else { along };
        if case.cols == long { Cell::new(across, along) } else { Cell::new(along, across) }
    };
    let start = cell(passed + dice.roll(1..=length - 1), 0);
    let target =
        passed.checked_sub(length).map_or(cell(passed, length.min(short - 1)), |on| cell(on, 0));
    let stones = [far, far - length, passed].map(|along| Patch::single(cell(along, 0), 0));
    case.patches =
        [Patch::whole(case.rows, case.cols, MAX_THRESHOLD)].into_iter().chain(stones).collect();
    (case.start, case.target) = (start, target);
}

/// Covers the board with a patch whose threshold equals the value that one cell draws, or is 1 higher, so that the cell
/// is only just free or only just a wall. That cell is in line with both the start and the target.
fn exact_threshold(dice: &mut Dice<'_>, case: &mut Case) {
    let Case { rows, cols, start, target, .. } = *case;
    let cell = dice.pick(&[Cell::new(start.row, target.col), Cell::new(target.row, start.col)]);
    let x = (0..=cell.row * cols + cell.col).fold(draws::seed(case), |x, _| draws::next(x));
    case.patches.push(Patch::whole(rows, cols, (x + dice.roll(0..=1) as u32).min(MAX_THRESHOLD)));
}
