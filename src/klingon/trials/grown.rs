//! Large cities with the answer of a small one, which the naive solver has judged.
//!
//! A small *core* is set anywhere in a *sea* of one value. Above it a *legend* may show values between
//! cells of sea. Solvers number values as they first appear, so the legend gives the core's any numbers.
//! Below it may hang a *corridor* of values that are all different.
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
//! **Why the answer stays.** A walk stands on the sea once at most, so it never crosses two cells of it,
//! and a walk in the legend has three cells at most. The naive solver judges the core with one cell of
//! sea round it, and with a straight corridor that is longer than any walk in the core. A longest walk
//! that can enter the corridor then follows it to its end, and gains a cell for each that is added. To cut
//! a bend by the sea gains nothing, since the end offers the sea too.

use fastrand::Rng;

use super::draft::{Draft, clashing_width};
use crate::grid::Cell;
use crate::klingon::case::MAX_SIDE;
use crate::klingon::naive;
use crate::puzzle::{Dice, Sample, Scale};

/// The most cells of a walk in the legend.
const LEGEND_WALK: usize = 3;
/// Two rows of sea part the core from the legend, and each lane of a corridor from the next.
const GAP: usize = 2;

#[derive(Clone, Copy)]
struct Margins {
    top: usize,
    left: usize,
    right: usize,
    bottom: usize,
}

/// All of a grown city but its legend.
#[derive(Clone, Copy)]
struct Plan<'a> {
    core: &'a Draft,
    sea: usize,
    margins: Margins,
    /// The core's column that the corridor hangs from, and its length, which may be 0.
    door: usize,
    corridor: usize,
}

pub(super) fn grown(dice: &mut Dice<'_>, core: &Draft, scale: Scale) -> Sample<Draft> {
    let core = &renumbered(core);
    let sea = dice.roll(0..=2 * core.distinct_values()).min(core.distinct_values());
    let corridor = if dice.one_in(6) { corridor_length(dice, scale) } else { 0 };
    let has_legend = !dice.one_in(4);
    let mut margins = margins(dice, core, scale, corridor);
    margins.top = margins.top.max(if has_legend { GAP } else { 0 });
    let plan = Plan { core, sea, margins, door: dice.roll(0..=core.cols - 1), corridor };

    let mut city = plan.city(Plan::winding_corridor);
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

/// The same city with its values counted from 0, and none left out.
fn renumbered(draft: &Draft) -> Draft {
    let case = draft.numbered(0);
    Draft { start: draft.start, ..Draft::new(draft.rows, draft.cols, |cell| case.value(cell)) }
}

/// About a word or two of values. In a large city, also enough to pass 255 on each side of its middle.
fn corridor_length(dice: &mut Dice<'_>, scale: Scale) -> usize {
    let lengths: &[usize] =
        if scale == Scale::Large { &[128, 256, 560, 560] } else { &[40, 64, 128] };
    dice.pick(lengths) - dice.roll(0..=16)
}

/// A medium city mostly fits the sets of pruned search, whose words end every few rows.
fn margins(dice: &mut Dice<'_>, core: &Draft, scale: Scale, corridor: usize) -> Margins {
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

impl Plan<'_> {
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

    /// Down past a gap and along to one side, then down again and along to the other.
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

    /// The values of the core come first, then one that only the sea may have, then the corridor's.
    fn city(&self, corridor: fn(&Self) -> Vec<Cell>) -> Draft {
        let (Self { core, margins, .. }, corridor) = (self, corridor(self));
        let placed = |cell: Cell| Cell::new(margins.top + cell.row, margins.left + cell.col);
        let last_row = corridor.last().map_or(margins.top + core.rows - 1, |cell| cell.row);
        let mut city = Draft::new(last_row + 1 + margins.bottom, self.cols(), |_| self.sea);
        let land = Cell::all(core.rows, core.cols).map(|cell| (placed(cell), core.value(cell)));
        for (cell, value) in land.chain(corridor.into_iter().zip(core.distinct_values() + 1..)) {
            city.values[cell.row * city.cols + cell.col] = value;
        }
        Draft { start: core.start.map(placed), ..city }
    }
}

/// Every value but the sea's, in the order that is to number them.
fn legend(dice: &mut Dice<'_>, plan: &Plan<'_>, scale: Scale) -> Vec<usize> {
    let (mut rng, first_other) = (dice.rng(), plan.core.distinct_values() + 1);
    let own: Vec<usize> = (0..first_other - 1).filter(|&value| value != plan.sea).collect();
    if plan.corridor > 0 {
        // One value of the corridor is left out. It is then the rarest, which a search grows walks from.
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

/// A legend for so many values in all, in which the core's own get numbers that differ by `period`, as far
/// as they can. The rest are new values, from `first_other` on.
fn clashing(
    rng: &mut Rng,
    mut own: Vec<usize>,
    first_other: usize,
    period: usize,
    values: usize,
) -> Vec<usize> {
    // The sea comes second, and so has the number 1.
    let numbers: Vec<usize> = (0..values).filter(|&number| number != 1).collect();
    let mut legend: Vec<usize> = (first_other..).take(numbers.len()).collect();
    let mut places: Vec<usize> = (0..numbers.len()).collect();
    rng.shuffle(&mut places);
    places.sort_by_key(|&place| numbers[place] % period + period >= values);
    rng.shuffle(&mut own);
    places.into_iter().zip(own).for_each(|(place, value)| legend[place] = value);
    legend
}

/// The city with rows above it, whose black cells hold the legend.
fn under_legend(city: &Draft, legend: &[usize], sea: usize) -> Draft {
    let (rows, mut legend) = ((2 * legend.len()).div_ceil(city.cols), legend.iter().copied());
    let whole =
        Draft::new(rows + city.rows, city.cols, |Cell { row, col }| match row.checked_sub(rows) {
            Some(row) => city.value(Cell::new(row, col)),
            None if (row + col) % 2 == 0 => legend.next().unwrap_or(sea),
            None => sea,
        });
    Draft { start: city.start.map(|cell| Cell::new(rows + cell.row, cell.col)), ..whole }
}
