//! The shrinker's candidates for a failing city: first with rows or columns removed, then with two values merged, then
//! with the fixed start dropped.

use crate::grid::{Cell, cuts};
use crate::klingon::case::Case;

pub(super) fn simpler(case: &Case) -> Vec<Case> {
    let (rows, cols) = (case.rows(), case.cols());
    let row_cuts = cuts(rows).map(|cut| (cut, 0..0));
    let mut cases = Vec::new();
    for (cut_rows, cut_cols) in row_cuts.chain(cuts(cols).map(|cut| (0..0, cut))) {
        let kept_rows: Vec<usize> = (0..rows).filter(|row| !cut_rows.contains(row)).collect();
        let kept_cols: Vec<usize> = (0..cols).filter(|col| !cut_cols.contains(col)).collect();
        let label = |cell: Cell| case.label(Cell::new(kept_rows[cell.row], kept_cols[cell.col]));
        // A start in a removed row or column moves to the next one that is kept, or else to the last.
        let moved =
            |kept: &[usize], line: usize| kept.partition_point(|&at| at < line).min(kept.len() - 1);
        let start =
            case.start().map(|at| Cell::new(moved(&kept_rows, at.row), moved(&kept_cols, at.col)));
        cases.extend(Case::from_fn(kept_rows.len(), kept_cols.len(), label).with_start(start));
    }
    cases.sort_by_key(|case| case.rows() * case.cols());
    // One candidate for each of the last 24 values, in which that value is replaced by the top left cell's.
    for value in (1..case.distinct_values()).rev().take(24) {
        let source = |cell: Cell| if case.value(cell) == value { Cell::new(0, 0) } else { cell };
        cases.extend(
            Case::from_fn(rows, cols, |cell| case.label(source(cell))).with_start(case.start()),
        );
    }
    cases.extend(case.start().and_then(|_| case.clone().with_start(None).ok()));
    cases
}
