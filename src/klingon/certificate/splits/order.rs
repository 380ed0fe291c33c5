//! The turns in which the cells that are no wall are *settled*, one by one.
//!
//! Any order gives the right length. A good one, which the proof supplies, keeps few cells waiting at any time.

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

/// `None` unless the order has each cell once that has a set of neighbours, and needs no more than these slots.
pub(super) fn turns(
    order: &[usize],
    mut neighbours: Vec<Option<BTreeSet<usize>>>,
    slots: Range<Slot>,
) -> Option<Vec<Turn>> {
    let mut turns = Vec::new();
    for &cell in order {
        let waiting = neighbours[cell].take().filter(|waiting| waiting.len() < slots.len())?;
        for &next in &waiting {
            let of_next = neighbours[next].as_mut().expect("a waiting cell is unsettled");
            of_next.remove(&cell);
            of_next.extend(waiting.iter().filter(|&&other| other != next));
        }
        turns.push(Turn { cell, waiting, slot: 0 });
    }
    let mut slot_of = vec![0; neighbours.len()];
    for turn in turns.iter_mut().rev() {
        turn.slot =
            slots.clone().find(|&slot| turn.waiting.iter().all(|&cell| slot_of[cell] != slot))?;
        slot_of[turn.cell] = turn.slot;
    }
    neighbours.iter().all(Option::is_none).then_some(turns)
}
