//! Large cities that are built round a small one, so that the naive solver's answer for the small one gives theirs.
//!
//! A small city, the *core*, is placed anywhere in a *sea* of cells that all have one value. Above it there may be a
//! *legend*: rows that show values one by one between cells of sea. Solvers number values in order of first appearance,
//! so the legend decides which numbers the core's values get. Below the core there may be a *corridor*: a path of cells
//! whose values all differ.
//!
//! ```text
//!   p ~ b ~ q ~ a ~     legend
//!   ~ ~ ~ ~ ~ ~ ~ ~
//!   ~ ~ ~ ~ ~ ~ ~ ~
//!   ~ ~ a b ~ ~ ~ ~     core
//!   ~ ~ c a ~ ~ ~ ~
//!   ~ ~ ~ 1 ~ ~ ~ ~
//!   ~ ~ ~ 2 ~ ~ ~ ~
//!   ~ ~ ~ 3 4 5 6 7     corridor
//! ```
//!
//! **Why the answer is known.** A walk stands on the sea once at most, so it never crosses two cells of sea, and a walk
//! in the legend has three cells at most. The naive solver solves the core with one cell of sea round it, and with a
//! straight corridor that is longer than any walk in the core. A longest walk that can enter the corridor then follows
//! it to its end, and gains a cell for each cell that the corridor gains. A short cut through the sea at a bend of the
//! corridor gains nothing, since the walk could step on the sea at the corridor's end instead.

use fastrand::Rng;

use super::draft::{CityDraft, clashing_width};
use crate::grid::Cell;
use crate::klingon::case::MAX_SIDE;
use crate::klingon::naive;
use crate::puzzle::{Dice, Sample, Scale};

/// The most cells of a walk in the legend.
const LEGEND_WALK: usize = 3;
/// How many rows of sea separate the core from the legend, and each horizontal run of a corridor from the next. No walk
/// can cross two.
const GAP: usize = 2;

/// The widths of the sea, in cells, on the four sides of the core and its corridor.
#[derive(Clone, Copy)]
struct Margins {
    top: usize,
    left: usize,
    right: usize,
    bottom: usize,
}

/// The layout of a grown city, apart from its legend: the small core, the sea round it, and the corridor below it.
#[derive(Clone, Copy)]
struct CityPlan<'a> {
    core: &'a CityDraft,
    /// The value of every cell of the sea.
    sea: usize,
    margins: Margins,
    /// The column of the core below which the corridor begins.
    door: usize,
    /// The corridor's length in cells, or 0 if there is no corridor.
    corridor: usize,
}

pub(super) fn grown(dice: &mut Dice<'_>, core: &CityDraft, scale: Scale) -> Sample<CityDraft> {
    let core = &renumbered(core);
    let sea = dice.roll(0..=2 * core.distinct_values()).min(core.distinct_values());
    let corridor = if dice.one_in(6) { corridor_length(dice, scale) } else { 0 };
    let has_legend = !dice.one_in(4);
    let mut margins = margins(dice, core, scale, corridor);
    margins.top = margins.top.max(if has_legend { GAP } else { 0 });
    let plan = CityPlan { core, sea, margins, door: dice.roll(0..=core.cols - 1), corridor };

    let mut city = plan.city(CityPlan::winding_corridor);
    if has_legend {
        let legend = legend(dice, &plan, scale);
        city = under_legend(
            &city,
            &legend[..legend.len().min((MAX_SIDE - city.rows) * city.cols / 2)],
            sea,
        );
    }
    let sample = Sample::new(if corridor > 0 { "corridor" } else { "grown" }, city);
    match plan.answer() {
        answer if answer >= LEGEND_WALK || core.start.is_some() => sample.expecting(answer),
        _ => sample,
    }
}

/// A copy of `draft` with its values renumbered 0, 1, 2… in order of first appearance, so that no number is unused.
fn renumbered(draft: &CityDraft) -> CityDraft {
    let case = draft.numbered(0);
    CityDraft {
        start: draft.start,
        ..CityDraft::new(draft.rows, draft.cols, |cell| case.value(cell))
    }
}

/// Draws a corridor's length in cells, each of which has its own value. It is about enough to fill one or two 64-bit
/// words of a set of values. A large city's may also have over 255 cells on each side of its middle.
fn corridor_length(dice: &mut Dice<'_>, scale: Scale) -> usize {
    let lengths: &[usize] =
        if scale == Scale::Large { &[128, 256, 560, 560] } else { &[40, 64, 128] };
    dice.pick(lengths) - dice.roll(0..=16)
}

/// Draws the widths of sea on the four sides of `core`. A medium city is mostly small enough for pruned search's bit
/// sets of cells, which have a word boundary every few rows.
fn margins(dice: &mut Dice<'_>, core: &CityDraft, scale: Scale, corridor: usize) -> Margins {
    let (rows, cols) = match scale {
        Scale::Large if corridor > 0 => (0, dice.roll(20..=70)),
        Scale::Large if dice.can_afford(8) => (dice.roll(160..=190), MAX_SIDE),
        Scale::Large => (dice.roll(0..=70), dice.roll(10..=70)),
        _ if corridor == 0 && dice.one_in(8) => (0, clashing_width(dice)),
        _ => (dice.roll(0..=if corridor > 0 { 0 } else { 20 }), dice.roll(8..=22)),
    };
    let mut split = |spare: usize| {
        let anywhere = dice.roll(0..=spare);
        let first = dice.pick(&[0, spare, anywhere, anywhere]);
        (first, spare - first)
    };
    let (top, bottom) = split(rows.saturating_sub(core.rows));
    let (left, right) = split(cols.saturating_sub(core.cols));
    Margins { top, left, right, bottom: bottom.max(usize::from(corridor > 0)) }
}

impl CityPlan<'_> {
    fn answer(&self) -> usize {
        let Margins { top, left, right, bottom } = self.margins;
        let [top, left, right, bottom] = [top, left, right, bottom].map(|margin| margin.min(1));
        let corridor = self.corridor.min(self.core.distinct_values() + 3);
        let twin = Self { margins: Margins { top, left, right, bottom }, corridor, ..*self };
        let census = naive::solve(&twin.city(Self::straight_corridor).numbered(0));
        let length = census.expect("a core is small").longest.len();
        if length >= corridor { length + self.corridor - corridor } else { length }
    }

    fn cols(&self) -> usize {
        self.margins.left + self.core.cols + self.margins.right
    }

    fn straight_corridor(&self) -> Vec<Cell> {
        let (row, col) = (self.margins.top + self.core.rows, self.margins.left + self.door);
        (row..row + self.corridor).map(|row| Cell::new(row, col)).collect()
    }

    /// The cells of a corridor that snakes downwards: down past `GAP` rows of sea and left to the city's edge, then
    /// down again and right to the other edge, and so on.
    fn winding_corridor(&self) -> Vec<Cell> {
        let mut cells = self.straight_corridor();
        for index in 1..cells.len() {
            let Cell { row, col } = cells[index - 1];
            let depth = row + 1 - cells[0].row;
            let along = match (depth % (GAP + 1), depth / (GAP + 1) % 2) {
                (0, 0) => col.checked_sub(1),
                (0, _) => Some(col + 1).filter(|&col| col < self.cols()),
                _ => None,
            };
            cells[index] = along.map_or(Cell::new(row + 1, col), |col| Cell::new(row, col));
        }
        cells
    }

    /// Builds the city without its legend, with the corridor on the cells that `corridor` returns. The core's values
    /// have the lowest numbers. The next number is reserved for the sea, which may share a core value instead. The
    /// corridor's values follow.
    fn city(&self, corridor: fn(&Self) -> Vec<Cell>) -> CityDraft {
        let (Self { core, margins, .. }, corridor) = (self, corridor(self));
        let placed = |cell: Cell| Cell::new(margins.top + cell.row, margins.left + cell.col);
        let last_row = corridor.last().map_or(margins.top + core.rows - 1, |cell| cell.row);
        let mut city = CityDraft::new(last_row + 1 + margins.bottom, self.cols(), |_| self.sea);
        let land = Cell::all(core.rows, core.cols).map(|cell| (placed(cell), core.value(cell)));
        for (cell, value) in land.chain(corridor.into_iter().zip(core.distinct_values() + 1..)) {
            city.values[cell.row * city.cols + cell.col] = value;
        }
        CityDraft { start: core.start.map(placed), ..city }
    }
}

/// Draws the values that the legend shows, in order, which decides the numbers that a solver gives them. The sea's
/// value is not among them.
fn legend(dice: &mut Dice<'_>, plan: &CityPlan<'_>, scale: Scale) -> Vec<usize> {
    let (mut rng, first_other) = (dice.rng(), plan.core.distinct_values() + 1);
    let own: Vec<usize> = (0..first_other - 1).filter(|&value| value != plan.sea).collect();
    if plan.corridor > 0 {
        // One value of the corridor is left out of the legend. It is then the city's rarest value, which is where a
        // search starts to grow its walks.
        let anywhere = dice.roll(0..=plan.corridor - 1);
        let rarest = first_other + dice.pick(&[plan.corridor / 2, anywhere]);
        let others = (first_other..first_other + plan.corridor).filter(|&value| value != rarest);
        let mut legend: Vec<usize> = own.into_iter().chain(others).collect();
        rng.shuffle(&mut legend);
        return legend;
    }
    let period = dice.pick(if scale == Scale::Large { &[64, 128, 256] } else { &[32, 64, 128] });
    let beyond = dice.roll(2..=own.len() + 2);
    clashing(&mut rng, own, first_other, period, period + dice.pick(&[0, 1, 1, beyond, beyond]))
}

/// A legend that gives the city `values` values in all. As far as possible, the core's values, `own`, get numbers that
/// equal another value's number modulo `period`, so they collide in a solver whose sets have only `period` bits. The
/// rest of the legend is new values, from `first_other` on.
fn clashing(
    rng: &mut Rng,
    mut own: Vec<usize>,
    first_other: usize,
    period: usize,
    values: usize,
) -> Vec<usize> {
    // The city's second cell is sea, so the sea gets the number 1.
    let numbers: Vec<usize> = (0..values).filter(|&number| number != 1).collect();
    let mut legend: Vec<usize> = (first_other..).take(numbers.len()).collect();
    let mut places: Vec<usize> = (0..numbers.len()).collect();
    rng.shuffle(&mut places);
    places.sort_by_key(|&place| numbers[place] % period + period >= values);
    rng.shuffle(&mut own);
    places.into_iter().zip(own).for_each(|(place, value)| legend[place] = value);
    legend
}

/// Returns `city` with rows added above it. Those hold the values of `legend` on the black cells of a chessboard, and
/// `sea` elsewhere.
fn under_legend(city: &CityDraft, legend: &[usize], sea: usize) -> CityDraft {
    let (rows, mut legend) = ((2 * legend.len()).div_ceil(city.cols), legend.iter().copied());
    let whole = CityDraft::new(rows + city.rows, city.cols, |Cell { row, col }| {
        match row.checked_sub(rows) {
            Some(row) => city.value(Cell::new(row, col)),
            None if (row + col) % 2 == 0 => legend.next().unwrap_or(sea),
            None => sea,
        }
    });
    CityDraft { start: city.start.map(|cell| Cell::new(rows + cell.row, cell.col)), ..whole }
}
