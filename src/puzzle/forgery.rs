//! Helpers for the forgers of both puzzles, which offer a checker false proofs: the seed of a case's forgeries, and
//! small random changes to a list of cells.

use fastrand::Rng;

use super::TuningOverrides;
use crate::grid::Cell;

/// The name of the tuning override that holds the seed of a case's forgeries.
const SEED: &str = "forgery";
/// One forgery in this many also tampers with a proof's folder, which takes a millisecond or two. It
/// is a prime, so that it has no factor in common with the period of [`is_due`].
const FORGERIES_PER_FOLDER: usize = 7;

pub(crate) fn draw_seed(overrides: &mut TuningOverrides, rng: &mut Rng) {
    overrides.set(SEED, rng.usize(..1_000_000));
}

/// Whether the forger should run on the generated case with these `overrides`. It does if the case's forgery seed is
/// a multiple of `period`, and so on one case in `period`.
pub(crate) fn is_due(overrides: &TuningOverrides, period: usize) -> bool {
    overrides.get(SEED).is_some_and(|seed| seed.is_multiple_of(period))
}

/// Returns the random number generator for a case's forgeries, seeded from `overrides`. A case with no forgery seed,
/// such as a documented or typed one, gets the seed 0.
pub(crate) fn rng(overrides: &TuningOverrides) -> Rng {
    Rng::with_seed(overrides.get(SEED).unwrap_or(0) as u64)
}

/// Whether the forger should also tamper with a proof's folder on this case. It does on one case in
/// `FORGERIES_PER_FOLDER`, and on every case with no forgery seed.
pub(crate) fn includes_folder(overrides: &TuningOverrides) -> bool {
    overrides.get(SEED).unwrap_or(0).is_multiple_of(FORGERIES_PER_FOLDER)
}

/// Returns a copy of `cells`, a route, a walk or a loop, with one random change: a cell is removed, added or moved,
/// two are swapped, or the list is cut short or reversed. The result may still be legal, and may have a cell
/// outside the grid. `cells` must not be empty.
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
        // A detour to a nearby cell, and straight back.
        5 => _ = bent.splice(at..at, [cells[at], near]),
        6 => bent[at] = near,
        _ => bent.insert(at + rng.usize(..=1), near),
    }
    bent
}

/// Returns a random cell near the given one: a neighbour half of the time, and otherwise a diagonal neighbour or a
/// cell two or three steps along its row or column. Coordinates stop at 0.
fn near(Cell { row, col }: Cell, rng: &mut Rng) -> Cell {
    const MOVES: [[usize; 2]; 8] = [[0, 1], [1, 0], [0, 1], [1, 0], [1, 1], [0, 2], [2, 0], [0, 3]];
    let [down, right] = MOVES[rng.usize(..MOVES.len())];
    let mut moved =
        |line: usize, by: usize| if rng.bool() { line + by } else { line.saturating_sub(by) };
    Cell::new(moved(row, down), moved(col, right))
}
