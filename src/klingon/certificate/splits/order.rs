//! An order in which to *settle* the cells that are no wall, so that few are unsettled and in use at any time.
//!
//! Any order gives the right length. A good one only keeps the tables small.

use std::collections::BTreeSet;
use std::ops::Range;

use super::tables::Slot;

/// A cell's turn to be settled.
pub(super) struct Turn {
    /// The cell's index in the city.
    pub cell: usize,
    /// Cells with later turns: its neighbours, and those of the settled cells that lead up to it.
    pub waiting: BTreeSet<usize>,
    /// It differs from the slots of all those.
    pub slot: Slot,
}

/// The turns of the cells that have a list of neighbours. `None` if there are too few slots.
///
/// Each round settles cells with the fewest neighbours, no two of them side by side, and so halves every corridor.
pub(super) fn turns(
    mut neighbours: Vec<Option<BTreeSet<usize>>>,
    slots: Range<Slot>,
) -> Option<Vec<Turn>> {
    let count = |set: &Option<BTreeSet<usize>>| set.as_ref().map(BTreeSet::len);
    let mut left: Vec<usize> =
        (0..neighbours.len()).filter(|&cell| neighbours[cell].is_some()).collect();
    let mut turns = Vec::new();
    while let Some(fewest) = left.iter().filter_map(|&cell| count(&neighbours[cell])).min() {
        let most = (fewest < slots.len()).then(|| fewest.max(2).min(slots.len() - 1))?;
        let mut touched = BTreeSet::new();
        for &cell in &left {
            let is_due = |set: &mut BTreeSet<usize>| set.len() <= most && !touched.contains(&cell);
            let Some(waiting) = neighbours[cell].take_if(is_due) else { continue };
            for &next in &waiting {
                let of_next = neighbours[next].as_mut().expect("a waiting cell is unsettled");
                of_next.remove(&cell);
                of_next.extend(waiting.iter().filter(|&&other| other != next));
            }
            touched.extend(waiting.iter().copied());
            turns.push(Turn { cell, waiting, slot: 0 });
        }
        left.retain(|&cell| neighbours[cell].is_some());
    }

    let mut slot_of = vec![0; neighbours.len()];
    for turn in turns.iter_mut().rev() {
        turn.slot =
            slots.clone().find(|&slot| turn.waiting.iter().all(|&cell| slot_of[cell] != slot))?;
        slot_of[turn.cell] = turn.slot;
    }
    Some(turns)
}
