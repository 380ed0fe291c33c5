//! Generators for the shapes of city, each of which is meant to expose some kind of bug in a solver.

use fastrand::Rng;

use super::draft::{Bounds, CityDraft};
use crate::grid::Cell;
use crate::klingon::naive;
use crate::puzzle::{Dice, Sample};

/// A city in which every cell has its own value. Its answer is `rows * cols`, since a walk from the top left corner can
/// snake through every cell.
pub(super) fn all_distinct(
    dice: &mut Dice<'_>,
    rows: usize,
    cols: usize,
    bounds: Bounds,
) -> Sample<CityDraft> {
    let mut draft = CityDraft::new(rows, cols, |cell| cell.row * cols + cell.col);
    draft.start = (bounds.is_cornered || dice.one_in(3)).then_some(Cell::new(0, 0));
    Sample::new("all-distinct", draft).expecting(rows * cols)
}

/// A city whose cells take their value from their diagonal, `row + col`, which gives it very many walks. Up to three
/// cells then get random values.
pub(super) fn diagonals(dice: &mut Dice<'_>, rows: usize, cols: usize, values: usize) -> CityDraft {
    let wraps = dice.one_in(2);
    let mut draft = CityDraft::new(rows, cols, |Cell { row, col }| match wraps {
        true => (row + col) % values,
        false => (row + col).min(values.saturating_sub(2)),
    });
    for _ in 0..dice.roll(0..=3) {
        draft.values[dice.roll(0..=rows * cols - 1)] = dice.roll(0..=values - 1);
    }
    draft
}

/// A city filled row by row with `0..values`, repeated as needed, in which up to four pairs of cells are then swapped.
pub(super) fn near_distinct(rng: &mut Rng, rows: usize, cols: usize, values: usize) -> CityDraft {
    let mut draft = CityDraft::new(rows, cols, |cell| (cell.row * cols + cell.col) % values);
    for _ in 0..rng.usize(..=4) {
        draft.values.swap(rng.usize(..rows * cols), rng.usize(..rows * cols));
    }
    draft
}

/// A city built round a planted walk that is known to be a longest one, even though it may leave out some values.
///
/// A *hermit* is the only cell with its value, and all its neighbours are *guards*, which all share one value. A walk
/// stands on one guard at most, so if it has over three cells it holds one hermit at most. The planted walk starts on a
/// hermit, and holds every value in the city except those of the other hermits.
pub(super) fn hermits(
    dice: &mut Dice<'_>,
    rows: usize,
    cols: usize,
    values: usize,
    bounds: Bounds,
) -> Sample<CityDraft> {
    const GUARD: usize = 0;
    const BLANK: usize = usize::MAX;
    let (mut draft, mut rng) = (CityDraft::new(rows, cols, |_| BLANK), dice.rng());
    let first = if bounds.is_cornered { 0 } else { rng.usize(..rows * cols) };
    let mut next_value = GUARD + 1;
    // Add up to three further hermits, whose values the walk leaves out. For a long walk only the SAT engine can prove
    // that it must leave them out, so with many values they are added only to a city that is small enough for that
    // engine.
    let most = if values <= 26 || rows * cols <= 1_600 { 3 } else { 0 };
    let others = (0..dice.roll(0..=most)).map(|_| rng.usize(..rows * cols));
    for hermit in [first].into_iter().chain(others) {
        if draft.values[hermit] == BLANK {
            draft.values[hermit] = next_value;
            draft.around(hermit).for_each(|guard| draft.values[guard] = GUARD);
            next_value += 1;
        }
    }
    let (first_plain, mut length) = (next_value, 1);
    let mut steps: Vec<usize> = draft.around(first).collect();
    while !steps.is_empty() && (length == 1 || next_value < values) {
        // Draw two steps, and take the one with more blank neighbours, so that the walk is seldom trapped.
        let room =
            |&step: &usize| draft.around(step).filter(|&at| draft.values[at] == BLANK).count();
        let at = std::cmp::max_by_key(
            steps[rng.usize(..steps.len())],
            steps[rng.usize(..steps.len())],
            room,
        );
        if length > 1 {
            (draft.values[at], next_value) = (next_value, next_value + 1);
        }
        length += 1;
        steps = draft.around(at).filter(|&step| draft.values[step] == BLANK).collect();
    }
    // Blank cells become guards, or decoys that repeat a value of the walk. Beside a long walk only one in eight is a
    // decoy, since a city full of them would take too long to prove.
    let decoys = if length <= 24 { 1 } else { 8 };
    for value in draft.values.iter_mut().filter(|value| **value == BLANK) {
        let is_decoy = next_value > first_plain && rng.usize(..decoys) == 0;
        *value = if is_decoy { rng.usize(first_plain..next_value) } else { GUARD };
    }
    draft.start =
        (bounds.is_cornered || dice.one_in(3)).then(|| Cell::new(first / cols, first % cols));
    let sample = Sample::new("hermits", draft);
    if length >= 3 { sample.expecting(length) } else { sample }
}

/// A city with a small island in its middle. The shore round the island repeats one of the island's values, and the sea
/// beyond has one other value. The longest walk then often avoids the city's border and its commonest value. If the
/// shore is two cells wide, no walk joins the island to the sea.
pub(super) fn island(dice: &mut Dice<'_>, rows: usize, cols: usize, values: usize) -> CityDraft {
    const SEA: usize = 0;
    let (height, width) = (dice.roll(1..=rows.min(3)), dice.roll(1..=cols.min(4)));
    let (top, left) = ((rows - height) / 2, (cols - width) / 2);
    let land = |at: usize| 1 + at % values.saturating_sub(1).max(1);
    let shore = land(dice.roll(0..=height * width - 1));
    let shore_width = dice.roll(1..=2);
    CityDraft::new(rows, cols, |Cell { row, col }| {
        let nearest =
            Cell::new(row.clamp(top, top + height - 1), col.clamp(left, left + width - 1));
        match row.abs_diff(nearest.row) + col.abs_diff(nearest.col) {
            0 => land((row - top) * width + col - left),
            distance if distance <= shore_width => shore,
            _ => SEA,
        }
    })
}

/// Tries a few random changes of one cell of the small city `draft`, and keeps the first that makes its longest walk
/// longer, if any does. Few walks then have the new length and many nearly do, so an engine that misses any walk is
/// likely to give a wrong answer.
pub(super) fn sharpen(draft: &mut CityDraft, rng: &mut Rng) {
    const TRIES: usize = 6;
    const MOST_WALKS: u64 = 2_000;
    let longest = |draft: &CityDraft| {
        Some(naive::solve_within(&draft.numbered(0), MOST_WALKS)?.longest.len())
    };
    let Some(before) = longest(draft) else { return };
    for _ in 0..TRIES {
        let (cell, value) = (rng.usize(..draft.values.len()), rng.usize(..draft.distinct_values()));
        let old = std::mem::replace(&mut draft.values[cell], value);
        if longest(draft) > Some(before) {
            return;
        }
        draft.values[cell] = old;
    }
}

/// A maze, dug by a random depth-first search. Its corridor cells all have different values, and its walls share up to
/// three values. Up to three cells are then overwritten, which may add loops or repeat a value.
pub(super) fn maze(dice: &mut Dice<'_>, rows: usize, cols: usize) -> CityDraft {
    let (walls, mut rng) = (dice.pick(&[1, 1, 2, 2, 3]), dice.rng());
    let mut draft = CityDraft::new(rows, cols, |_| rng.usize(..walls));
    let mut dug = vec![rng.usize(..rows * cols)];
    let mut trail = dug.clone();
    draft.values[dug[0]] = walls;
    while let Some(&tip) = trail.last() {
        let is_dug = |&at: &usize| draft.values[at] >= walls;
        let keeps_a_tree =
            |next: &usize| !is_dug(next) && draft.around(*next).filter(is_dug).count() == 1;
        match rng.choice(Vec::from_iter(draft.around(tip).filter(keeps_a_tree))) {
            Some(next) => {
                draft.values[next] = walls + dug.len();
                dug.push(next);
                trail.push(next);
            }
            None => _ = trail.pop(),
        }
    }
    for extra in 0..dice.roll(0..=3) {
        let value = if dice.one_in(2) { dug.len() + extra } else { rng.usize(..dug.len()) };
        draft.values[rng.usize(..rows * cols)] = walls + value;
    }
    draft
}

/// A city of 2 by 2 rooms between walls of one value, in which every room cell has its own value. Each room is a loop,
/// so a model of the SAT formula has many loops that the provers must forbid.
pub(super) fn courts(rows: usize, cols: usize) -> CityDraft {
    CityDraft::new(
        rows,
        cols,
        |Cell { row, col }| if row % 3 == 2 || col % 3 == 2 { 0 } else { 1 + row * cols + col },
    )
}

/// A city of small square rooms of random values, between walls of one value that are one or two cells thick. The two
/// highest values are each put on one cell, so that a longest walk may have to choose between them.
pub(super) fn rooms(dice: &mut Dice<'_>, rows: usize, cols: usize, values: usize) -> CityDraft {
    const WALL: usize = 0;
    let (side, thickness, mut rng) = (dice.roll(2..=4), dice.roll(1..=2), dice.rng());
    let is_wall = |line: usize| line % (side + thickness) >= side;
    let common = values.saturating_sub(2).max(1);
    let mut draft = CityDraft::new(rows, cols, |Cell { row, col }| {
        if is_wall(row) || is_wall(col) { WALL } else { rng.usize(..common) }
    });
    (common..values).for_each(|rare| draft.values[rng.usize(..rows * cols)] = rare);
    draft
}
