//! Simpler Energy cases: smaller boards first, then fewer patches, then less energy.

use std::ops::Range;

use super::Energy;
use super::engines::AUDITED_CELLS;
use super::freeze;
use crate::energy::case::{Case, Limits, MAX_THRESHOLD, Patch};
use crate::energy::{fast, naive};
use crate::grid::{Cell, cuts};
use crate::puzzle::consult;

pub(super) fn simpler(case: &Case) -> Vec<Case> {
    let route =
        consult::<Energy, _>("certificate", case, fast::route).flatten().unwrap_or_default();
    let (frozen, mut cases) = (frozen(case, &route), shorter_routes(&route));
    // Also try a board that is half walls at random. Every cell of it depends on its draw, so a fault in wall
    // generation still shows there, whichever rows and columns are cut.
    let patches = vec![Patch::whole(case.rows, case.cols, MAX_THRESHOLD / 2)];
    let noisy = Case { patches, ..case.clone() };
    for base in frozen.iter().chain([case, &noisy]) {
        cases.extend(cuts(case.rows).filter_map(|cut| without(base, cut, 0..0)));
        cases.extend(cuts(case.cols).filter_map(|cut| without(base, 0..0, cut)));
    }
    cases.extend(frozen);
    for index in 0..case.patches.len() {
        for threshold in [None, Some(0), Some(MAX_THRESHOLD)] {
            let mut case = case.clone();
            match threshold {
                Some(threshold) => case.patches[index].threshold = threshold,
                None => _ = case.patches.remove(index),
            }
            cases.push(case);
        }
    }
    cases.extend(
        [1, case.energy / 2, case.energy - 1].into_iter().filter_map(|e| case.with_energy(e)),
    );
    cases.retain(|simpler| !simpler.patches.is_empty() && weight(simpler) < weight(case));
    cases.sort_by_key(|case| case.cells());
    cases.dedup();
    cases
}

/// A measure of how complex a case is, compared in order: its cells, its patches with random walls, all its patches and
/// its energy. Each shrinking step must lower it, so shrinking ends.
fn weight(case: &Case) -> [usize; 4] {
    let random = |patch: &&Patch| ![0, MAX_THRESHOLD].contains(&patch.threshold);
    let random_patches = case.patches.iter().filter(random).count();
    [case.cells(), random_patches, case.patches.len(), case.energy]
}

/// Up to two versions of `case` whose walls do not depend on the random draws, and so stay put when rows or columns are
/// cut. One has the same walls as `case`, and in the other only the cells of `route` are free.
fn frozen(case: &Case, route: &[Cell]) -> Vec<Case> {
    let Case { rows, cols, .. } = *case;
    let walls = (case.cells() <= AUDITED_CELLS).then(|| naive::walls(case));
    let same = walls
        .and_then(|walls| freeze::patches(rows, cols, |cell| walls[cell.row * cols + cell.col]));
    let patches = [same, stones(rows, cols, route)].into_iter().flatten();
    patches.map(|patches| Case { patches, ..case.clone() }).collect()
}

/// Patches that make a board solid walls except for the cells of `route`. Returns `None` if `route` has fewer than two
/// cells, or if that takes more than ten patches. The route's ends need no patch, since the start and the target are
/// always free.
fn stones(rows: usize, cols: usize, route: &[Cell]) -> Option<Vec<Patch>> {
    let inner = route.get(1..route.len().checked_sub(1)?).filter(|inner| inner.len() < 10)?;
    let cells = inner.iter().filter(|cell| cell.row < rows && cell.col < cols);
    let solid = Patch::whole(rows, cols, MAX_THRESHOLD);
    Some([solid].into_iter().chain(cells.map(|&cell| Patch::single(cell, 0))).collect())
}

/// Cases built round simpler versions of `route`: with one jump left out, or with shorter jumps whose lengths keep
/// their order. Cutting rows and columns cannot give these, since it makes equal jumps unequal.
fn shorter_routes(route: &[Cell]) -> Vec<Case> {
    let moved = |from: usize, to: usize| to as isize - from as isize;
    let jump = |pair: &[Cell]| [moved(pair[0].row, pair[1].row), moved(pair[0].col, pair[1].col)];
    let jumps: Vec<[isize; 2]> = route.windows(2).map(jump).take(10).collect();
    let resized = |resize: &dyn Fn(isize) -> isize| {
        jumps.iter().map(|jump| jump.map(|by| by.signum() * resize(by.abs()))).collect::<Vec<_>>()
    };
    let mut routes = vec![resized(&|length| (length + 1) / 2)];
    for (index, [down, right]) in jumps.iter().enumerate() {
        routes.push([&jumps[..index], &jumps[index + 1..]].concat());
        routes.push(resized(&|length| length - isize::from(length >= (down + right).abs())));
    }
    routes.iter().filter_map(|jumps| board_round(jumps)).collect()
}

fn board_round(jumps: &[[isize; 2]]) -> Option<Case> {
    let [rows, cols] = [0, 1].map(|axis| {
        let places = (0..=jumps.len())
            .map(|count| jumps[..count].iter().map(|jump| jump[axis]).sum::<isize>());
        let lowest = places.clone().min().unwrap_or(0);
        places.map(|place| place.abs_diff(lowest)).collect::<Vec<usize>>()
    });
    let route: Vec<Cell> = rows.iter().zip(&cols).map(|(&row, &col)| Cell::new(row, col)).collect();
    let (rows, cols) = (rows.iter().max()? + 1, cols.iter().max()? + 1);
    let (start, target, patches) = (route[0], route[jumps.len()], stones(rows, cols, &route)?);
    let case = Case { rows, cols, patches, start, target, energy: 1 };
    case.with_energy(start.line_distance(route[1])?)
        .filter(|_| rows.max(cols) <= Limits::Large.side())
}

/// `case` with the rows `cut_rows` and the columns `cut_cols` removed. Patches shrink to match, or vanish. A start or
/// target on a removed line moves to the next line that is left, or else to the last. The energy is capped at what the
/// smaller board allows.
fn without(case: &Case, cut_rows: Range<usize>, cut_cols: Range<usize>) -> Option<Case> {
    let (rows, cols) = (case.rows - cut_rows.len(), case.cols - cut_cols.len());
    let moved =
        |line: usize, cut: &Range<usize>| line - (line.clamp(cut.start, cut.end) - cut.start);
    let span = |first: usize, last: usize, cut: &Range<usize>| {
        let (first, end) = (moved(first, cut), moved(last + 1, cut));
        (first < end).then(|| (first, end - 1))
    };
    let patches = case.patches.iter().filter_map(|patch| {
        let (top, bottom) = span(patch.top, patch.bottom, &cut_rows)?;
        let (left, right) = span(patch.left, patch.right, &cut_cols)?;
        Some(Patch { top, left, bottom, right, ..*patch })
    });
    let [start, target] = [case.start, case.target].map(|cell| {
        Cell::new(
            moved(cell.row, &cut_rows).min(rows - 1),
            moved(cell.col, &cut_cols).min(cols - 1),
        )
    });
    Case { rows, cols, patches: patches.collect(), start, target, energy: 1 }
        .with_energy(case.energy.min(rows.max(cols)))
}
