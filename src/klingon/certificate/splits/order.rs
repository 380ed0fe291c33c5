//! The elimination order of the dynamic program, which gives a tree decomposition of the graph. The cells that are not
//! walls are eliminated, or *settled*, one by one: all of a cell's edges are accounted for, and the cell is then
//! forgotten.
//!
//! Any order gives the right length. A good one, which the proof supplies, has a small width: each cell has few
//! neighbours left when it is eliminated.

use std::collections::BTreeSet;
use std::ops::Range;

use super::tables::Slot;

/// One step of the elimination order, which eliminates one cell.
pub(super) struct EliminationStep {
    /// The eliminated cell, as `row * cols + col`.
    pub cell: usize,
    /// The indices of the cells that are eliminated later and are joined to `cell`, either directly or by a path
    /// through cells that were eliminated earlier.
    pub waiting: BTreeSet<usize>,
    /// The slot that stands for `cell` in the tables. It differs from the slot of every cell in `waiting`.
    pub slot: Slot,
}

/// Eliminates the cells in `order`, and gives each a slot from `slots`. `neighbours` holds, by cell index, the
/// neighbours of each cell that must be eliminated, and `None` for any other cell. Returns the steps, or `None` if
/// `order` does not list exactly those cells once each, or needs more slots.
pub(super) fn steps(
    order: &[usize],
    mut neighbours: Vec<Option<BTreeSet<usize>>>,
    slots: Range<Slot>,
) -> Option<Vec<EliminationStep>> {
    let mut steps = Vec::new();
    for &cell in order {
        let waiting = neighbours[cell].take().filter(|waiting| waiting.len() < slots.len())?;
        for &next in &waiting {
            let of_next = neighbours[next].as_mut().expect("a waiting cell is unsettled");
            of_next.remove(&cell);
            of_next.extend(waiting.iter().filter(|&&other| other != next));
        }
        steps.push(EliminationStep { cell, waiting, slot: 0 });
    }
    let mut slot_of = vec![0; neighbours.len()];
    for step in steps.iter_mut().rev() {
        step.slot =
            slots.clone().find(|&slot| step.waiting.iter().all(|&cell| slot_of[cell] != slot))?;
        slot_of[step.cell] = step.slot;
    }
    neighbours.iter().all(Option::is_none).then_some(steps)
}
