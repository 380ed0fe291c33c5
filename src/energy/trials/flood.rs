//! Generates open boards on which the target's row and column are solid walls. The target then cannot be reached,
//! unless the start, which is always free, happens to lie in that row or column.
//!
//! The answer is obvious, but the table that proves Impossible says for every cell which jump length first reaches it.
//! So a single jump that the solver misses is detected, even where a route could go round it.

use super::jump::near;
use super::shapes::{leaving, line};
use crate::energy::case::{Case, MAX_THRESHOLD, Patch};
use crate::grid::Cell;
use crate::puzzle::{Dice, Scale};

pub(super) fn flood(dice: &mut Dice<'_>, scale: Scale) -> Case {
    let (long, short, lengths): (usize, usize, &[usize]) = match scale {
        Scale::Large => (dice.roll(520..=1_200), dice.roll(2..=70), &[64, 128, 256, 512]),
        _ => (dice.roll(65..=260), dice.roll(2..=9), &[8, 16, 32, 64, 64, 128]),
    };
    let (rows, cols) = if dice.one_in(2) { (long, short) } else { (short, long) };
    let [start, target] = [(); 2].map(|()| Cell::new(line(dice, rows), line(dice, cols)));
    let rock = Patch::whole(rows, cols, MAX_THRESHOLD);
    // Some boards are sparse. There the search reaches every free cell of a tile while it still has few cells in all.
    let most_free = dice.pick(&[250_000, 1_000_000]);
    let patches = vec![
        Patch { threshold: leaving(dice, 30_000..=most_free), ..rock },
        Patch { top: target.row, bottom: target.row, ..rock },
        Patch { left: target.col, right: target.col, ..rock },
    ];
    // Jump lengths fall from the energy E. On an open board E, E−1 and the next few reach nearly every cell, so shorter
    // jumps are hardly tested. To test the jumps near one of `lengths`, E is therefore mostly at or just above it.
    let aimed = near(dice, lengths) + dice.roll(0..=3);
    let energy = if dice.one_in(3) { dice.roll(1..=long) } else { aimed.min(long) };
    Case { rows, cols, patches, start, target, energy }
}
