//! Finds the shortest jump that takes one side of the search to a new cell, so that shorter lengths can be skipped.
//!
//! **Why it is right.** Such a jump goes from a reached cell to a free cell that is not reached. Somewhere along it, a
//! reached and an unreached free cell have only walls between them, and that pair is no further apart than the jump is
//! long. So only such pairs need be measured. Until the side grows, no length below the least of their distances adds
//! anything to it.
//!
//! **Why it is quick.** One pass over the board replaces a pass over its summary of tiles for each skipped length. That
//! pays where a side fills a wide region, and all other free cells are far away.

use super::board::{Board, WIDTH};
use crate::set_bits::ones;

/// The length of the shortest jump from a cell of `reached` to a cell of `free` that is not reached, or `usize::MAX` if
/// there is no such jump. Once it finds a length of at most `short` it stops early, and the result need not be the
/// least.
pub(super) fn shortest_way_out(free: &Board, reached: &Board, short: usize) -> usize {
    let mut shortest = usize::MAX;
    // For each row, the column of the last free cell seen so far, and whether that cell is reached.
    let mut latest: Vec<Option<(usize, bool)>> = vec![None; free.shape.rows];
    for strip in 0..free.shape.strips {
        let (free, reached) = (free.strip(strip), reached.strip(strip));
        shortest = down_columns(free, reached, shortest);
        for ((&free, &reached), latest) in free.iter().zip(reached).zip(&mut latest) {
            let is_mixed = reached != 0 && reached != free;
            for bit in ones(if is_mixed { free } else { outermost(free) }) {
                let (col, is_reached) = (strip * WIDTH + bit, reached >> bit & 1 == 1);
                if let Some((before, was_reached)) = latest.replace((col, is_reached))
                    && was_reached != is_reached
                {
                    shortest = shortest.min(col - before);
                }
            }
        }
        if shortest <= short {
            break;
        }
    }
    shortest
}

/// The length of the shortest vertical jump between a reached and an unreached free cell in one strip, or `shortest` if
/// that is less. `free` and `reached` are the strip's words, one per row.
fn down_columns(free: &[u64], reached: &[u64], mut shortest: usize) -> usize {
    // Masks of the columns whose last free cell so far is reached (`inside`), or is not reached (`outside`).
    let (mut inside, mut outside) = (0, 0);
    for (row, (&cells, &reached)) in free.iter().zip(reached).enumerate() {
        let unreached = cells & !reached;
        let changes = reached & outside | unreached & inside;
        if changes != 0 {
            let mut above = free[..row].iter().rev().take(shortest);
            shortest =
                above.position(|word| word & changes != 0).map_or(shortest, |walls| walls + 1);
        }
        (inside, outside) = (inside & !cells | reached, outside & !cells | unreached);
    }
    shortest
}

/// `word` with only its lowest and its highest set bit kept. 0 gives 0.
fn outermost(word: u64) -> u64 {
    let highest = word.checked_ilog2().map_or(0, |bit| 1 << bit);
    word & word.wrapping_neg() | highest
}
