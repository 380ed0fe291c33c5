//! Simpler Energy cases: smaller boards first, then fewer patches, then less energy.

use std::ops::Range;

use super::case::{Case, MAX_THRESHOLD, Patch};
use super::{fast, freeze, naive};
use crate::puzzle::{Cell, cuts};

pub(super) fn simpler(case: &Case) -> Vec<Case> {
    let frozen = frozen(case);
    let mut cases = Vec::new();
    for base in frozen.iter().chain([case]) {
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
    cases.sort_by_key(|case| case.rows * case.cols);
    cases.dedup();
    cases
}

/// Falls with every step, so shrinking ends.
fn weight(case: &Case) -> [usize; 4] {
    let random = |patch: &&Patch| ![0, MAX_THRESHOLD].contains(&patch.threshold);
    let random_patches = case.patches.iter().filter(random).count();
    [case.rows * case.cols, random_patches, case.patches.len(), case.energy]
}

/// Versions of a case whose walls stay put when it is cut: the same walls, and a route's alone.
fn frozen(case: &Case) -> Vec<Case> {
    let (rows, cols) = (case.rows, case.cols);
    let walls = naive::walls(case);
    let same = freeze::patches(rows, cols, |cell| walls[cell.row * cols + cell.col]);
    // The solver under test may be the thing that panics.
    let route = crate::puzzle::guard(|| fast::route(case)).ok().flatten();
    let inner = route.and_then(|route| Some(route.get(1..route.len() - 1)?.to_vec()));
    let route_alone = inner.filter(|inner| inner.len() < 10).map(|inner| {
        let cells = inner.into_iter().filter(|cell| cell.row < rows && cell.col < cols);
        let solid = Patch::whole(rows, cols, MAX_THRESHOLD);
        [solid].into_iter().chain(cells.map(|cell| Patch::single(cell, 0))).collect()
    });
    [same, route_alone]
        .into_iter()
        .flatten()
        .map(|patches| Case { patches, ..case.clone() })
        .collect()
}

/// The case with some rows and columns taken out. What stood on them moves to the next line.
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
