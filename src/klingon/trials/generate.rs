//! Cities aimed at where bugs live, and large ones whose optimum is known.

use fastrand::Rng;

use crate::grid::Cell;
use crate::klingon::case::{Case, CaseError, check_size};
use crate::puzzle::{Dice, Sample, Scale};

/// Values from 0, row by row, before they get labels.
pub struct Draft {
    pub rows: usize,
    pub cols: usize,
    pub values: Vec<usize>,
    pub start: Option<Cell>,
}

impl Draft {
    pub fn new(rows: usize, cols: usize, value: impl FnMut(Cell) -> usize) -> Self {
        Self { rows, cols, values: Cell::all(rows, cols).map(value).collect(), start: None }
    }

    pub fn value(&self, cell: Cell) -> usize {
        self.values[cell.row * self.cols + cell.col]
    }

    /// The city with its values counted from `lowest`.
    pub fn numbered(&self, lowest: usize) -> Case {
        let case = Case::from_fn(self.rows, self.cols, |cell| lowest + self.value(cell));
        case.with_start(self.start).expect("a draft's start is in it")
    }

    fn around(&self, index: usize) -> impl Iterator<Item = usize> + use<> {
        let (row, col, cols) = (index / self.cols, index % self.cols, self.cols);
        let up = (row > 0).then(|| index - cols);
        let left = (col > 0).then(|| index - 1);
        let (down, right) =
            ((row + 1 < self.rows).then_some(index + cols), (col + 1 < cols).then_some(index + 1));
        [up, left, down, right].into_iter().flatten()
    }
}

/// What a generated city must keep to.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub side: usize,
    pub values: usize,
    /// Whether the start is always the top left cell.
    pub is_cornered: bool,
}

/// A city with values uniform in `1..=values`. The same seed gives the same city.
pub fn random(seed: u64, rows: usize, cols: usize, values: u32) -> Result<Case, CaseError> {
    check_size(rows, cols)?;
    Ok(scattered(&mut Rng::with_seed(seed), rows, cols, values as usize).numbered(1))
}

/// `values` counts as 1 if it is 0.
pub fn scattered(rng: &mut Rng, rows: usize, cols: usize, values: usize) -> Draft {
    // Drawn as `u64`, so that a seed gives the same city on every platform.
    Draft::new(rows, cols, |_| rng.u64(..values.max(1) as u64) as usize)
}

/// A size and a range of values with no aim at all.
pub fn uniform(dice: &mut Dice<'_>, scale: Scale, bounds: Bounds) -> Draft {
    let side = match scale {
        Scale::Small => 5,
        Scale::Medium => 20,
        Scale::Large => bounds.side,
    };
    let (rows, cols) = (dice.roll(1..=side), dice.roll(1..=side));
    let values = dice.roll(1..=bounds.values.min(rows * cols));
    scattered(&mut dice.rng(), rows, cols, values)
}

pub fn aimed(dice: &mut Dice<'_>, scale: Scale, bounds: Bounds) -> Sample<Draft> {
    let (rows, cols, values) = size(dice, scale, bounds);
    let (rows, cols) = if dice.one_in(2) { (cols, rows) } else { (rows, cols) };
    let (rows, cols) = (rows.min(bounds.side), cols.min(bounds.side));
    let (values, rng) = (values.min(bounds.values), &mut dice.rng());
    let is_large = scale == Scale::Large;
    let (label, mut draft) = match dice.roll(0..=9) {
        0 if !is_large => ("one-value", scattered(rng, rows, cols, 1)),
        1 if rows * cols <= bounds.values => {
            let mut draft = Draft::new(rows, cols, |cell| cell.row * cols + cell.col);
            draft.start = (bounds.is_cornered || dice.one_in(3)).then_some(Cell::new(0, 0));
            // A snake covers them all.
            return Sample::new("all-distinct", draft).expecting(rows * cols);
        }
        2 | 3 => {
            ("diagonals", diagonals(dice, rows, cols, values.min(if is_large { 26 } else { 12 })))
        }
        roll if roll == 4
            || rows * cols > 100 && values > 26 && rows.min(cols) > 1
            || is_large && roll > 6 =>
        {
            return hermits(dice, rows, cols, values, bounds);
        }
        5 => ("near-distinct", near_distinct(rng, rows, cols, values)),
        // Small cities take their values from the dice, so that a fuzzer can steer each cell.
        _ if scale == Scale::Small => {
            ("random", Draft::new(rows, cols, |_| dice.roll(0..=values - 1)))
        }
        _ => ("random", scattered(rng, rows, cols, values)),
    };
    if bounds.is_cornered {
        draft.start = Some(Cell::new(0, 0));
    } else if dice.one_in(3) {
        draft.start = Some(Cell::new(dice.roll(0..=rows - 1), dice.roll(0..=cols - 1)));
    }
    Sample::new(label, draft)
}

/// Rows, columns and values. Medium cities are wide or have many values, but not both.
fn size(dice: &mut Dice<'_>, scale: Scale, bounds: Bounds) -> (usize, usize, usize) {
    match (scale, dice.roll(0..=3)) {
        (Scale::Small, 0) => (1, dice.roll(1..=12), dice.roll(1..=12)),
        (Scale::Small, _) => (dice.roll(2..=4), dice.roll(2..=5), dice.roll(2..=16)),
        (Scale::Medium, 0) if bounds.values > 128 => {
            let cols = dice.pick(&[64, 128, 197]) + dice.roll(0..=3);
            (1, cols, cols - dice.roll(0..=2))
        }
        (Scale::Medium, 0) => (dice.roll(1..=2), bounds.side - dice.roll(0..=1), bounds.values),
        (Scale::Medium, 1) => (dice.roll(4..=7), dice.roll(5..=7), dice.roll(12..=26)),
        (Scale::Medium, 2) => (dice.roll(2..=3), dice.roll(15..=90), dice.roll(4..=20)),
        (Scale::Medium, _) => (dice.roll(7..=22), dice.roll(7..=23), dice.roll(3..=10)),
        (Scale::Large, 0) => (dice.roll(6..=9), dice.roll(7..=9), dice.roll(26..=44)),
        (Scale::Large, 1) => (20, 20, dice.roll(20..=26)),
        (Scale::Large, 2) => (dice.roll(10..=40), dice.roll(10..=40), dice.roll(27..=150)),
        (Scale::Large, _) => (dice.roll(20..=200), 200, dice.roll(27..=300)),
    }
}

/// A value for each diagonal, so that walks multiply, with a few cells changed.
fn diagonals(dice: &mut Dice<'_>, rows: usize, cols: usize, values: usize) -> Draft {
    let wraps = dice.one_in(2);
    let mut draft = Draft::new(rows, cols, |Cell { row, col }| match wraps {
        true => (row + col) % values,
        false => (row + col).min(values.saturating_sub(2)),
    });
    for _ in 0..dice.roll(0..=3) {
        draft.values[dice.roll(0..=rows * cols - 1)] = dice.roll(0..=values - 1);
    }
    draft
}

/// Every value in turn, then a few cells swapped.
fn near_distinct(rng: &mut Rng, rows: usize, cols: usize, values: usize) -> Draft {
    let mut draft = Draft::new(rows, cols, |cell| (cell.row * cols + cell.col) % values);
    for _ in 0..rng.usize(..=4) {
        draft.values.swap(rng.usize(..rows * cols), rng.usize(..rows * cols));
    }
    draft
}

/// A planted walk that is known to be a longest one, though it may leave out values.
///
/// A *hermit* is the only cell with its value, and all its neighbours are *guards*, which share one.
/// A walk stands on one guard at most, so if it has over three cells it holds one hermit at most.
/// The planted walk starts on a hermit, and every other value in the city is on it.
fn hermits(
    dice: &mut Dice<'_>,
    rows: usize,
    cols: usize,
    values: usize,
    bounds: Bounds,
) -> Sample<Draft> {
    const GUARD: usize = 0;
    const BLANK: usize = usize::MAX;
    let (mut draft, mut rng) = (Draft::new(rows, cols, |_| BLANK), dice.rng());
    let first = if bounds.is_cornered { 0 } else { rng.usize(..rows * cols) };
    let mut next_value = GUARD + 1;
    // Only SAT can prove that a long walk must leave values out, and only in a city that it takes.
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
        // Of two draws, the step with more room, so that the walk is seldom trapped.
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
    // Among many values, a city full of them would take too long to prove.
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

/// Every city of up to `most` cells, up to renaming values, with no start.
pub fn every_city(most: usize) -> impl Iterator<Item = Draft> + Send {
    Cell::sizes(most).flat_map(|(rows, cols)| {
        // Each value is one that came before, or the next new one.
        let mut cities: Vec<Vec<usize>> = vec![Vec::new()];
        for _ in 0..rows * cols {
            let longer = |city: Vec<usize>| {
                let fresh = city.iter().max().map_or(0, |most| most + 1);
                (0..=fresh).map(move |value| [&city[..], &[value]].concat())
            };
            cities = cities.into_iter().flat_map(longer).collect();
        }
        cities.into_iter().map(move |values| Draft { rows, cols, values, start: None })
    })
}
