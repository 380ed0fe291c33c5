//! Builds patches that give a board exactly the walls that are asked for.
//!
//! The seed of the random walls depends on the size, the start and the target, so changing any of them reshuffles a
//! board. A patch with the threshold 0 is all free and one with the highest threshold is all walls, whatever the seed.
//! So such patches *freeze* a layout.

use crate::energy::case::{Case, Limits, MAX_THRESHOLD, Patch};
use crate::grid::Cell;

/// Patches that put walls on just the cells for which `is_wall` is true: one for the whole board, and rectangles over
/// it that are chosen greedily. Returns `None` if that takes more than ten patches.
///
/// Even the highest threshold frees a cell that draws 2³¹ − 1, so the walls may very rarely differ, and callers must
/// test the resulting case rather than assume its answer.
pub(super) fn patches(
    rows: usize,
    cols: usize,
    is_wall: impl Fn(Cell) -> bool,
) -> Option<Vec<Patch>> {
    let threshold = |wall: bool| if wall { MAX_THRESHOLD } else { 0 };
    let paint = |background: bool| {
        let mut patches = vec![Patch::whole(rows, cols, threshold(background))];
        let differs = |row: usize, col: usize| is_wall(Cell::new(row, col)) != background;
        for cell in Cell::all(rows, cols).filter(|cell| differs(cell.row, cell.col)) {
            if patches[1..].iter().any(|patch| {
                (patch.top..=patch.bottom).contains(&cell.row)
                    && (patch.left..=patch.right).contains(&cell.col)
            }) {
                continue;
            }
            if patches.len() == Limits::Contest.patches() {
                return None;
            }
            let right = (cell.col..cols).take_while(|&col| differs(cell.row, col)).last()?;
            let whole_row = |&row: &usize| (cell.col..=right).all(|col| differs(row, col));
            let bottom = (cell.row..rows).take_while(whole_row).last()?;
            patches.push(Patch { bottom, right, ..Patch::single(cell, threshold(!background)) });
        }
        Some(patches)
    };
    [paint(true), paint(false)].into_iter().flatten().min_by_key(Vec::len)
}

/// Every wall layout, start, target and energy on boards of up to `most` cells.
pub(super) fn every_case(most: usize) -> impl Iterator<Item = Case> + Send {
    Cell::sizes(most).flat_map(|(rows, cols)| {
        (0..1_u32 << (rows * cols)).flat_map(move |layout| {
            let is_wall = move |cell: Cell| layout >> (cell.row * cols + cell.col) & 1 == 1;
            let patches =
                patches(rows, cols, is_wall).expect("the rarer kind has at most nine cells");
            let free: Vec<Cell> = Cell::all(rows, cols).filter(|&cell| !is_wall(cell)).collect();
            let mut cases = Vec::new();
            for (&start, &target) in
                free.iter().flat_map(|start| free.iter().map(move |end| (start, end)))
            {
                let case = |energy: usize| Case {
                    rows,
                    cols,
                    patches: patches.clone(),
                    start,
                    target,
                    energy,
                };
                cases.extend((1..=rows.max(cols)).map(case));
            }
            cases
        })
    })
}
