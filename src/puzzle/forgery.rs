//! What the forgers of both puzzles share: the seed of their forgeries, and the bending of a list of cells.

use fastrand::Rng;

use super::Settings;
use crate::grid::Cell;

/// The setting that seeds a case's forgeries.
const SEED: &str = "forgery";
/// One forgery in this many also tampers with a proof's folder, which takes a millisecond or two. It
/// is a prime, so that it has no factor in common with the period of [`is_due`].
const FORGERIES_PER_FOLDER: usize = 7;

pub(crate) fn draw_seed(settings: &mut Settings, rng: &mut Rng) {
    settings.set(SEED, rng.usize(..1_000_000));
}

/// Whether the forger runs on this generated case, as it does on one in `period`.
pub(crate) fn is_due(settings: &Settings, period: usize) -> bool {
    settings.get(SEED).is_some_and(|seed| seed.is_multiple_of(period))
}

/// The randomness of a case's forgeries. A documented or typed case has the seed 0.
pub(crate) fn rng(settings: &Settings) -> Rng {
    Rng::with_seed(settings.get(SEED).unwrap_or(0) as u64)
}

/// Whether this case's forgeries include a folder, as those with the seed 0 do.
pub(crate) fn includes_folder(settings: &Settings) -> bool {
    settings.get(SEED).unwrap_or(0).is_multiple_of(FORGERIES_PER_FOLDER)
}

/// A route, a walk or a loop with one small change, which may leave it legal. A cell may leave the grid.
pub(crate) fn bent(cells: &[Cell], rng: &mut Rng) -> Vec<Cell> {
    let mut bent = cells.to_vec();
    let (last, anywhere) = (cells.len() - 1, rng.usize(..cells.len()));
    let (at, other) = ([0, last, anywhere, anywhere][rng.usize(..4)], rng.usize(..cells.len()));
    let near = near(cells[at], rng);
    match rng.u8(..9) {
        0 => _ = bent.remove(at),
        1 => bent.truncate(at),
        2 => bent.swap(at, other),
        3 => bent.reverse(),
        4 => bent.insert(at + rng.usize(..=1), cells[other]),
        // There and back again.
        5 => _ = bent.splice(at..at, [cells[at], near]),
        6 => bent[at] = near,
        _ => bent.insert(at + rng.usize(..=1), near),
    }
    bent
}

/// Mostly a neighbour of the cell, and else one that is a little further in its line, or diagonal to it.
fn near(Cell { row, col }: Cell, rng: &mut Rng) -> Cell {
    const MOVES: [[usize; 2]; 8] = [[0, 1], [1, 0], [0, 1], [1, 0], [1, 1], [0, 2], [2, 0], [0, 3]];
    let [down, right] = MOVES[rng.usize(..MOVES.len())];
    let mut moved =
        |line: usize, by: usize| if rng.bool() { line + by } else { line.saturating_sub(by) };
    Cell::new(moved(row, down), moved(col, right))
}
