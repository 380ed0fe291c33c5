//! Generates boards whose answer depends on one jump, of a chosen length and direction.
//!
//! Solvers that shift words or tiles have special code for some lengths, and on other boards there is nearly always a
//! way round any one jump. These boards are solid walls, except for the cells of one route:
//!
//! ```text
//!   start ─ lead-in ─▶ ● ─ the jump ─▶ ●
//!                                      ▼ a last step across, to the target
//! ```

use crate::energy::case::{Case, Limits, MAX_THRESHOLD, Patch};
use crate::grid::Cell;
use crate::puzzle::{Dice, Scale};

#[derive(Clone, Copy)]
pub enum Direction {
    Right,
    Left,
    Down,
    Up,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Right, Self::Left, Self::Down, Self::Up];
}

/// A case of solid walls in which only the cells of `route` are free. `route` is given as running rightwards on a board
/// of `width` rows and `length` columns, which is then mirrored or transposed so that it runs in `direction`. The
/// energy is the length of the first jump, which must be the longest.
pub fn board(route: &[Cell], [width, length]: [usize; 2], direction: Direction) -> Case {
    let orient = |Cell { row, col }: Cell| match direction {
        Direction::Right => Cell::new(row, col),
        Direction::Left => Cell::new(row, length - 1 - col),
        Direction::Down => Cell::new(col, row),
        Direction::Up => Cell::new(length - 1 - col, row),
    };
    let is_sideways = matches!(direction, Direction::Right | Direction::Left);
    let (rows, cols) = if is_sideways { (width, length) } else { (length, width) };
    let stones = route[1..route.len() - 1].iter().map(|&cell| Patch::single(orient(cell), 0));
    let patches = [Patch::whole(rows, cols, MAX_THRESHOLD)].into_iter().chain(stones).collect();
    let (start, target) = (orient(route[0]), orient(route[route.len() - 1]));
    Case { rows, cols, patches, start, target, energy: route[1].col - route[0].col }
}

pub(super) fn one_jump(dice: &mut Dice<'_>, scale: Scale) -> Case {
    let (longest, widest) = match scale {
        Scale::Small => (12, 3),
        // 400 by 3 is a size that the naive solver can still afford.
        Scale::Medium => (400, 3),
        Scale::Large => (Limits::Contest.side(), 40),
    };
    let length = match (scale, dice.roll(0..=3)) {
        (Scale::Small, _) | (_, 0) => dice.roll(1..=longest - 1),
        (Scale::Medium, _) => near(dice, &[16, 32, 64, 128, 256]),
        (Scale::Large, 1) => longest - 1,
        (Scale::Large, _) => near(dice, &[256, 512, 1024]),
    };
    let mut room = longest - 1 - length;
    let mut take = |cells: usize| {
        let cells = cells.min(room);
        room -= cells;
        cells
    };
    let lead_in = dice.one_in(2).then(|| take(length + dice.pick(&[0, 0, 1, 2])));
    let lead_in = lead_in.filter(|&cells| cells >= length);
    let [before, after] = [lead_in.unwrap_or(0), 0].map(|ahead| take(margin(dice, ahead, length)));

    let width = dice.roll(1..=widest);
    let (row, from) = (dice.roll(0..=width - 1), before + lead_in.unwrap_or(0));
    let last_row = dice.roll(row.saturating_sub(length)..=(row + length).min(width - 1));
    let mut route = [(row, before), (row, from), (row, from + length), (last_row, from + length)]
        .map(|(row, col)| Cell::new(row, col))
        .to_vec();
    route.dedup();
    let case = board(&route, [width, from + length + 1 + after], dice.pick(&Direction::ALL));
    let too_little = dice.one_in(4).then(|| case.with_energy(case.energy - 1));
    too_little.flatten().unwrap_or(case)
}

/// A random number of wall cells to put at one end of the board, for a jump of `length` that begins `ahead` cells after
/// this margin. Varying the margin moves the jump across the boundaries of 64-bit words, and it is often chosen to put
/// one end of the jump on the first or the last cell of a word.
fn margin(dice: &mut Dice<'_>, ahead: usize, length: usize) -> usize {
    let end = ahead + dice.pick(&[0, length]);
    let to_edge = (end + 1).next_multiple_of(64) - end - dice.roll(0..=1);
    if length >= 8 && dice.one_in(2) { to_edge } else { dice.roll(0..=length.min(70)) }
}

/// One of `edges`, picked at random, plus −1, 0 or 1.
pub(super) fn near(dice: &mut Dice<'_>, edges: &[usize]) -> usize {
    dice.pick(edges) + dice.roll(0..=2) - 1
}
