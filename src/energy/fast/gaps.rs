//! The shortest jump that leads out of a side of the search.
//!
//! **Why it is right.** A jump out goes from a reached cell to a free one that is not reached. Somewhere
//! along it, two such cells follow one another with only walls between, so those are no further apart.
//! Until a side takes a jump of that length, no shorter one gives it anything.
//!
//! **Why it is quick.** One pass over the board stands in for one pass over its summary for each length. That
//! pays where a side fills a wide region, and all else is far away.

use super::board::{Board, WIDTH, ones};

/// `usize::MAX` if there is no such jump. It stops at the first that is no longer than `short`.
pub(super) fn shortest_way_out(free: &Board, reached: &Board, short: usize) -> usize {
    let mut shortest = usize::MAX;
    // For each row, its latest free cell's column and whether that is reached.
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

/// The least of `shortest` and the ways out within one strip's columns.
fn down_columns(free: &[u64], reached: &[u64], mut shortest: usize) -> usize {
    // The columns whose latest free cell is reached, and those whose latest is not.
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

/// A word's lowest and highest bit, if it has any.
fn outermost(word: u64) -> u64 {
    let highest = word.checked_ilog2().map_or(0, |bit| 1 << bit);
    word & word.wrapping_neg() | highest
}
