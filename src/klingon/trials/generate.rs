//! Generates the bench's cities: shapes that are likely to expose bugs, and large cities whose answer is known.

use super::draft::{Bounds, CityDraft, scattered};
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

/// A city of uniformly random size, range of values and cells. Unlike `aimed`, it targets no kind of bug.
pub fn uniform(dice: &mut Dice<'_>, scale: Scale, bounds: Bounds) -> CityDraft {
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
enum CityShape {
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

use CityShape::*;

/// The most cells of a generated maze. The shapes `Maze` and `Courts` need a different value for nearly every cell, so
/// a larger one would be too slow for the naive solver, or for the provers.
const MOST_MAZE_CELLS: usize = 150;
/// A city of the shape `Courts` has fewer cells than this, for the same reason as `MOST_MAZE_CELLS`.
const MOST_COURT_CELLS: usize = 50;

/// The shapes to pick from at sizes where the naive solver can give the answer. A shape that is listed twice is twice
/// as likely.
const ANY: &[CityShape] = &[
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
/// The shapes to pick from at sizes where a certificate can confirm the answer.
const PROVABLE: &[CityShape] = &[Random, Random, Random, Diagonals, Hermits, Rooms];
/// The shapes to pick from at sizes where only a shape's regularity or its construction gives the answer.
const CONSTRUCTED: &[CityShape] = &[AllDistinct, Diagonals, Hermits, Hermits, Hermits, Hermits];

/// Draws a city that is meant to expose bugs: either one of the shapes, or a small city embedded in a large one by
/// `grown.rs`.
pub fn aimed(dice: &mut Dice<'_>, scale: Scale, bounds: Bounds) -> Sample<CityDraft> {
    // A large city from `shaped` takes as long to test as ten from `grown`, so it is drawn less often.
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

/// Draws the small city that `grown` embeds in a large one. Many of its walks meet again, and few are longest.
fn core(dice: &mut Dice<'_>) -> CityDraft {
    let (rows, cols) = (dice.roll(1..=4), dice.roll(2..=5));
    let values = dice.roll(3..=rows * cols + 1).min(14);
    let mut core = CityDraft::new(rows, cols, |_| dice.roll(0..=values - 1));
    core.start =
        dice.one_in(3).then(|| Cell::new(dice.roll(0..=rows - 1), dice.roll(0..=cols - 1)));
    sharpen(&mut core, &mut dice.rng());
    core
}

fn shaped(dice: &mut Dice<'_>, scale: Scale, bounds: Bounds) -> Sample<CityDraft> {
    let (rows, cols, values, shapes) = plan(dice, scale, bounds);
    let (rows, cols) = if dice.one_in(2) { (cols, rows) } else { (rows, cols) };
    let (rows, cols, values) =
        (rows.min(bounds.side), cols.min(bounds.side), values.min(bounds.values));
    // The smallest city that has two courts, which are rooms of 2 by 2 cells, is 2 by 5.
    let (court_rows, court_cols) = (rows.max(2), cols.max(5));
    let (label, mut draft) = match dice.pick(shapes) {
        // These two shapes return at once, since their known answers hold only for the starts that they choose.
        Hermits => return hermits(dice, rows, cols, values, bounds),
        AllDistinct
            if rows * cols <= bounds.values
                && dice.can_afford(distinct_cost(scale, rows, cols)) =>
        {
            return all_distinct(dice, rows, cols, bounds);
        }
        OneValue => ("one-value", CityDraft::new(rows, cols, |_| 0)),
        Diagonals => {
            // The count of values is capped, since walks double with each diagonal that has its own value, and the
            // naive solver must manage the smaller cities.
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
        // A small city draws each cell from `dice`, and not from one seed, so that a fuzzer's input controls each cell.
        Random | AllDistinct if scale == Scale::Small => {
            ("random", CityDraft::new(rows, cols, |_| dice.roll(0..=values - 1)))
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

/// The cost of testing a `rows` by `cols` city in which all values differ, as a multiple of a usual city of this
/// `scale`. Its count of walks doubles with every two cells or so, until the naive solver and the engines that do not
/// suit it have spent their budgets.
fn distinct_cost(scale: Scale, rows: usize, cols: usize) -> usize {
    match scale {
        _ if rows.min(cols) == 1 => 1,
        Scale::Large => (rows * cols).div_ceil(2_000),
        _ => 1 << ((rows * cols).clamp(10, 20) / 2 - 5),
    }
}

/// A class of dimensions and value counts for which the answer can be checked. `plan` gives each class's ranges.
#[derive(Clone, Copy)]
enum Size {
    ShortLine,
    Block,
    /// One row of about 64, 128 or 200 cells and nearly as many values, which fill one or two 64-bit words or the
    /// longest side allowed. With the few values of Letters, it is one or two rows of about the longest side.
    LongLine,
    Square,
    Strip,
    WideWithFewValues,
    Hard,
    FullLetters,
    Town,
    FullWidth,
}

/// The size classes to pick from at `scale`. One that is listed twice is twice as likely. Unless it is a single row, a
/// medium city has many cells or many values, but not both.
fn sizes(scale: Scale) -> &'static [Size] {
    use Size::*;
    match scale {
        Scale::Small => &[ShortLine, Block, Block, Block],
        Scale::Medium => &[LongLine, Square, Strip, WideWithFewValues],
        Scale::Large => &[Hard, Hard, Hard, FullLetters, Town, FullWidth],
    }
}

/// Draws a size. Returns the counts of rows, columns and values, and the shapes whose answer can be checked at that
/// size.
fn plan(
    dice: &mut Dice<'_>,
    scale: Scale,
    bounds: Bounds,
) -> (usize, usize, usize, &'static [CityShape]) {
    match dice.pick(sizes(scale)) {
        Size::ShortLine => {
            let cols = dice.roll(1..=12);
            (1, cols, dice.roll(1..=cols), ANY)
        }
        Size::Block => {
            // The count of values is the greater of two draws. With few values some walk holds them all, and no engine
            // has anything to rule out.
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
pub fn every_city(most: usize) -> impl Iterator<Item = CityDraft> + Send {
    Cell::sizes(most).flat_map(|(rows, cols)| {
        // Each cell takes a value that an earlier cell has, or the lowest unused one, so no two cities differ only by
        // renaming.
        let mut cities: Vec<Vec<usize>> = vec![Vec::new()];
        for _ in 0..rows * cols {
            let longer = |city: Vec<usize>| {
                let fresh = city.iter().max().map_or(0, |most| most + 1);
                (0..=fresh).map(move |value| [&city[..], &[value]].concat())
            };
            cities = cities.into_iter().flat_map(longer).collect();
        }
        cities.into_iter().map(move |values| CityDraft { rows, cols, values, start: None })
    })
}
