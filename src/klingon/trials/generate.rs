//! Cities aimed at where bugs live, and large ones whose optimum is known.

use super::draft::{Bounds, Draft, scattered};
use super::grown::grown;
use super::shapes::{
    all_distinct, courts, diagonals, hermits, island, maze, near_distinct, rooms, sharpen,
};
use crate::grid::Cell;
use crate::klingon::case::{Case, CaseError, check_size};
use crate::puzzle::{Dice, Sample, Scale};

/// A city with values uniform in `1..=values`. The same seed gives the same city.
pub fn random(seed: u64, rows: usize, cols: usize, values: u32) -> Result<Case, CaseError> {
    check_size(rows, cols)?;
    Ok(scattered(seed, rows, cols, values as usize).numbered(1))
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
    scattered(dice.rng().get_seed(), rows, cols, values)
}

#[derive(Clone, Copy)]
enum Shape {
    OneValue,
    AllDistinct,
    Diagonals,
    Hermits,
    NearDistinct,
    Island,
    Rooms,
    Courts,
    Maze,
    Random,
}

use Shape::*;

/// These shapes need a value for nearly every cell. In a larger city they would be too slow for the naive solver, or
/// for the provers.
const MOST_MAZE_CELLS: usize = 150;
const MOST_COURT_CELLS: usize = 50;

/// The shapes to pick from, each as often as it is listed: where the naive solver can judge,
const ANY: &[Shape] = &[
    OneValue,
    AllDistinct,
    Diagonals,
    Diagonals,
    Hermits,
    NearDistinct,
    Island,
    Rooms,
    Courts,
    Maze,
    Random,
    Random,
    Random,
];
/// where a certificate can,
const PROVABLE: &[Shape] = &[Random, Random, Random, Diagonals, Hermits, Rooms];
/// and where only a shape's regularity or its construction gives the answer.
const CONSTRUCTED: &[Shape] = &[AllDistinct, Diagonals, Hermits, Hermits, Hermits, Hermits];

pub fn aimed(dice: &mut Dice<'_>, scale: Scale, bounds: Bounds) -> Sample<Draft> {
    // A large city that is not grown takes as long as ten that are.
    let shaped_once_in = match scale {
        Scale::Medium if !bounds.is_cornered => 2,
        Scale::Large if !bounds.is_cornered => 10,
        _ => 1,
    };
    if dice.one_in(shaped_once_in) {
        return shaped(dice, scale, bounds);
    }
    let core = core(dice);
    grown(dice, &core, scale)
}

/// A small city with many walks that meet again, of which few are longest.
fn core(dice: &mut Dice<'_>) -> Draft {
    let (rows, cols) = (dice.roll(1..=4), dice.roll(2..=5));
    let values = dice.roll(3..=rows * cols + 1).min(14);
    let mut core = Draft::new(rows, cols, |_| dice.roll(0..=values - 1));
    core.start =
        dice.one_in(3).then(|| Cell::new(dice.roll(0..=rows - 1), dice.roll(0..=cols - 1)));
    sharpen(&mut core, &mut dice.rng());
    core
}

fn shaped(dice: &mut Dice<'_>, scale: Scale, bounds: Bounds) -> Sample<Draft> {
    let (rows, cols, values, shapes) = plan(dice, scale, bounds);
    let (rows, cols) = if dice.one_in(2) { (cols, rows) } else { (rows, cols) };
    let (rows, cols, values) =
        (rows.min(bounds.side), cols.min(bounds.side), values.min(bounds.values));
    // The least city with two courts.
    let (court_rows, court_cols) = (rows.max(2), cols.max(5));
    let (label, mut draft) = match dice.pick(shapes) {
        // The answers of these two hold for their own starts.
        Hermits => return hermits(dice, rows, cols, values, bounds),
        AllDistinct
            if rows * cols <= bounds.values
                && dice.can_afford(distinct_cost(scale, rows, cols)) =>
        {
            return all_distinct(dice, rows, cols, bounds);
        }
        OneValue => ("one-value", Draft::new(rows, cols, |_| 0)),
        Diagonals => {
            // Walks double with each diagonal, and the naive solver must manage the smaller cities.
            let most = if scale == Scale::Large { 26 } else { 12 };
            ("diagonals", diagonals(dice, rows, cols, values.min(most)))
        }
        NearDistinct => ("near-distinct", near_distinct(&mut dice.rng(), rows, cols, values)),
        Island => ("island", island(dice, rows, cols, values)),
        Maze if rows * cols <= bounds.values.min(MOST_MAZE_CELLS) => {
            ("maze", maze(dice, rows, cols))
        }
        Courts if court_rows * court_cols < bounds.values.min(MOST_COURT_CELLS) => {
            ("courts", courts(court_rows, court_cols))
        }
        Rooms | Courts | Maze => ("rooms", rooms(dice, rows, cols, values)),
        // Small cities take their values from the dice, so that a fuzzer can steer each cell.
        Random | AllDistinct if scale == Scale::Small => {
            ("random", Draft::new(rows, cols, |_| dice.roll(0..=values - 1)))
        }
        Random | AllDistinct => ("random", scattered(dice.rng().get_seed(), rows, cols, values)),
    };
    if bounds.is_cornered {
        draft.start = Some(Cell::new(0, 0));
    } else if dice.one_in(3) {
        draft.start = Some(Cell::new(dice.roll(0..draft.rows), dice.roll(0..draft.cols)));
    }
    if scale == Scale::Small && label == "random" && dice.one_in(2) {
        sharpen(&mut draft, &mut dice.rng());
        return Sample::new("sharpened", draft);
    }
    Sample::new(label, draft)
}

/// How many other cities of its scale take as long as one where all values differ. Its walks double with every two
/// cells or so, until the naive solver and the engines that do not suit it have spent their budgets.
fn distinct_cost(scale: Scale, rows: usize, cols: usize) -> usize {
    match scale {
        _ if rows.min(cols) == 1 => 1,
        Scale::Large => (rows * cols).div_ceil(2_000),
        _ => 1 << ((rows * cols).clamp(10, 20) / 2 - 5),
    }
}

/// A kind of size and range of values that something can judge.
#[derive(Clone, Copy)]
enum Size {
    ShortLine,
    Block,
    /// As many values as fill a word or two, or else the longest side that there is.
    LongLine,
    Square,
    Strip,
    WideWithFewValues,
    Hard,
    FullLetters,
    Town,
    FullWidth,
}

/// The sizes to pick from, each as often as it is listed. Medium cities are wide or have many values,
/// but not both.
fn sizes(scale: Scale) -> &'static [Size] {
    use Size::*;
    match scale {
        Scale::Small => &[ShortLine, Block, Block, Block],
        Scale::Medium => &[LongLine, Square, Strip, WideWithFewValues],
        Scale::Large => &[Hard, Hard, Hard, FullLetters, Town, FullWidth],
    }
}

/// Rows, columns, values, and the shapes that can be judged at that size.
fn plan(
    dice: &mut Dice<'_>,
    scale: Scale,
    bounds: Bounds,
) -> (usize, usize, usize, &'static [Shape]) {
    match dice.pick(sizes(scale)) {
        Size::ShortLine => {
            let cols = dice.roll(1..=12);
            (1, cols, dice.roll(1..=cols), ANY)
        }
        Size::Block => {
            // With few values some walk holds them all, and no engine has anything to rule out.
            let (rows, cols) = (dice.roll(2..=4), dice.roll(2..=5));
            (rows, cols, dice.roll(2..=16).max(dice.roll(2..=16.min(rows * cols))), ANY)
        }
        Size::LongLine if bounds.values > 128 => {
            let cols = dice.pick(&[64, 128, 197]) + dice.roll(0..=3);
            (1, cols, cols - dice.roll(0..=2), ANY)
        }
        Size::LongLine => (dice.roll(1..=2), bounds.side - dice.roll(0..=1), bounds.values, ANY),
        Size::Square => (dice.roll(4..=7), dice.roll(5..=7), dice.roll(12..=26), ANY),
        Size::Strip => (dice.roll(2..=3), dice.roll(15..=90), dice.roll(4..=20), ANY),
        Size::WideWithFewValues => (dice.roll(7..=22), dice.roll(7..=23), dice.roll(3..=10), ANY),
        Size::Hard => (dice.roll(7..=9), dice.roll(8..=10), dice.roll(30..=90), PROVABLE),
        Size::FullLetters => (20, 20, dice.roll(20..=26), PROVABLE),
        Size::Town => (dice.roll(10..=40), dice.roll(10..=40), dice.roll(27..=150), CONSTRUCTED),
        Size::FullWidth => (dice.roll(20..=200), 200, dice.roll(27..=300), CONSTRUCTED),
    }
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
