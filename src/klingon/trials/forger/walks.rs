//! Tests the checker on mutated walks and loops, and on proofs by counting values. Its verdict on each must match that
//! of a naive transcription of the rules in this file.

use std::collections::HashSet;

use fastrand::Rng;

use super::{ForgerStop, fault, random_walk};
use crate::grid::Cell;
use crate::klingon::case::Case;
use crate::klingon::certificate::Certificate;
use crate::klingon::certificate::ProofFlaw;
use crate::klingon::certificate::formula::Formula;
use crate::puzzle::forgery::bent;

/// How many mutated copies of each walk and each loop are offered to the checker.
const BENDS: usize = 10;

pub(super) fn forge(case: &Case, longest: &[Cell], rng: &mut Rng) -> Result<(), ForgerStop> {
    for walk in [longest.to_vec(), random_walk(case, rng)] {
        (0..BENDS).try_for_each(|_| try_walk(case, bent(&walk, rng)))?;
    }
    for walk in [longest.to_vec(), random_walk(case, rng)] {
        let longer = walk.len() + 1;
        if Certificate::new(walk, None).check(case).is_ok() == has_values_for(case, longer) {
            return fault(format!(
                "the checker is wrong about whether counting rules out {longer} cells"
            ));
        }
    }
    // Only `forbid_loop` is tested here, so ask for more cells than there are values. That formula has just two
    // clauses, and is quick to build.
    let Ok(mut formula) = Formula::new(case, case.distinct_values() + 1, false, &[]) else {
        return fault("there is no formula for a length past the count of values");
    };
    let ring = ring(case, rng);
    let there_and_back =
        longest.iter().chain(longest.iter().rev().skip(1)).skip(1).copied().collect();
    let others = [there_and_back, longest.to_vec(), ring.repeat(2), ring.clone()];
    for cells in (0..BENDS).map(|_| bent(&ring, rng)).chain(others) {
        if formula.forbid_loop(&cells).is_ok() != is_loop(case, &cells) {
            return fault(format!("the checker is wrong about whether {cells:?} is a loop"));
        }
    }
    Ok(())
}

fn try_walk(case: &Case, cells: Vec<Cell>) -> Result<(), ForgerStop> {
    let certificate = Certificate::new(cells, None);
    let is_refused = matches!(certificate.check(case), Err(ProofFlaw::Walk(_)));
    if is_refused == is_walk(case, &certificate.walk) {
        return fault(format!(
            "the checker is wrong about whether {:?} is a walk",
            certificate.walk
        ));
    }
    Ok(())
}

/// The cells round the edge of a small random rectangle, clockwise. It may reach one cell outside the city, or have
/// only one row or column, and is then not a valid loop.
fn ring(case: &Case, rng: &mut Rng) -> Vec<Cell> {
    let [(top, bottom), (left, right)] = [case.rows(), case.cols()].map(|lines| {
        let first = rng.usize(..lines);
        (first, lines.min(first + [0, 1, 1, 1, 2][rng.usize(..5)]))
    });
    let mut ring: Vec<Cell> = (left..=right).map(|col| Cell::new(top, col)).collect();
    ring.extend((top + 1..=bottom).map(|row| Cell::new(row, right)));
    ring.extend((left..right).rev().map(|col| Cell::new(bottom, col)));
    ring.extend((top + 1..bottom).rev().map(|row| Cell::new(row, left)));
    ring
}

/// Whether `case` has enough different values for a walk of `length` cells, both in all and on each chessboard colour,
/// between which a walk alternates.
fn has_values_for(case: &Case, length: usize) -> bool {
    let values_on = |colour: usize| {
        let cells = case.cells().filter(|cell| (cell.row + cell.col) % 2 == colour);
        cells.map(|cell| case.value(cell)).collect::<HashSet<usize>>().len()
    };
    let fits_from = |first: usize| {
        (0..2).all(|colour| {
            (first..first + length).filter(|step| step % 2 == colour).count() <= values_on(colour)
        })
    };
    let may_start =
        case.start().map_or(fits_from(0) || fits_from(1), |start| fits_from(start.row + start.col));
    length <= case.distinct_values() && may_start
}

fn is_walk(case: &Case, cells: &[Cell]) -> bool {
    cells.first().is_some_and(|&first| case.start().is_none_or(|start| start == first))
        && is_path(case, cells)
        && all_differ(&Vec::from_iter(cells.iter().map(|&cell| case.value(cell))))
}

fn is_loop(case: &Case, cells: &[Cell]) -> bool {
    cells.len() > 2 && is_path(case, &[cells, &cells[..1]].concat()) && all_differ(cells)
}

/// Whether the cells are in the city, each one step from the last.
fn is_path(case: &Case, cells: &[Cell]) -> bool {
    let is_step =
        |pair: &[Cell]| pair[0].row.abs_diff(pair[1].row) + pair[0].col.abs_diff(pair[1].col) == 1;
    cells.iter().all(|cell| cell.row < case.rows() && cell.col < case.cols())
        && cells.windows(2).all(is_step)
}

fn all_differ<T: PartialEq>(things: &[T]) -> bool {
    things.iter().enumerate().all(|(index, thing)| !things[..index].contains(thing))
}
