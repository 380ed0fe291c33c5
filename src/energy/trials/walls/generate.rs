//! Generates boards with *rock* (a patch of nearly solid walls), and a seed that puts a *hole* (a free cell) on the
//! rock's edge, or only just outside it.
//!
//! There are two families of board:
//!
//! - `rock` has rock that lies among other patches, which may cover its hole or lie under it.
//! - `vast-rock` is too large to be generated cell by cell. It tests the arithmetic that skips ahead by up to 400
//!   million draws (steps of the random number generator), and that finds which cell draws a given value.

use super::SeededBoard;
use crate::energy::case::{Case, Limits, MAX_THRESHOLD, Patch};
use crate::energy::trials::draws;
use crate::energy::trials::overlaps::{by_an_edge, overlaps};
use crate::energy::trials::shapes::rectangle;
use crate::grid::Cell;
use crate::puzzle::{Dice, Sample, Scale};

/// The most rows and columns of a small board. That gives up to three strips of 64 columns, and room for rock that is
/// large enough for the fast solver to compute its holes directly, not cell by cell.
const SMALL: [usize; 2] = [40, 140];
/// The shortest side of a `vast-rock` board. Such a board has more than `MOST_CELLS` cells, so it is never generated
/// cell by cell.
const LEAST_VAST_SIDE: usize = 400;

pub(super) fn generate(dice: &mut Dice<'_>, scale: Scale) -> Sample<SeededBoard> {
    let value = MAX_THRESHOLD - dice.pick(&[0, 0, 0, 1, 2, 5, 15]);
    // The threshold is at or close to `value`, so that `value` is often the lowest draw that leaves a cell free, or the
    // highest that makes a wall.
    let threshold =
        MAX_THRESHOLD.min(value.saturating_add_signed(dice.pick(&[0, 0, 0, 1, -1, -3])));
    let (shape, (board, rock)) = match scale {
        Scale::Small => ("rock", among_patches(dice, threshold)),
        _ => ("vast-rock", over_vast_board(dice, threshold)),
    };
    let earlier: usize = board.patches[..rock].iter().map(|it| it.width() * it.height()).sum();
    let seed = draws::seed_for(value, earlier + telling_draw(dice, &board.patches[rock]));
    Sample::new(shape, SeededBoard { seed, board })
}

/// A small board with up to four overlapping patches and, among them, a nearly solid patch with `threshold`. Returns
/// the board and the index of that patch.
fn among_patches(dice: &mut Dice<'_>, threshold: u32) -> (Case, usize) {
    let [rows, cols] = SMALL.map(|most| 1 + by_an_edge(dice, most));
    let mut board = bare(dice, rows, cols);
    overlaps(dice, &mut board);
    board.patches.truncate(dice.roll(0..=4));
    let rock = match dice.roll(0..3) {
        0 => Patch::whole(rows, cols, threshold),
        1 => rectangle(dice, rows, cols, threshold),
        _ => Patch { threshold, ..*board.patches.last().unwrap_or(&Patch::whole(rows, cols, 0)) },
    };
    let index = dice.roll(0..=board.patches.len());
    board.patches.insert(index, rock);
    (board, index)
}

fn over_vast_board(dice: &mut Dice<'_>, threshold: u32) -> (Case, usize) {
    let [rows, cols] = [(); 2].map(|()| {
        let most = dice.pick(&[Limits::Contest, Limits::Large]).side();
        let any = dice.roll(LEAST_VAST_SIDE..=most);
        dice.pick(&[most, any])
    });
    let mut board = bare(dice, rows, cols);
    board.patches = dice.list(0..=3, |dice| rectangle(dice, rows, cols, 0));
    board.patches.push(Patch::whole(rows, cols, threshold));
    let rock = board.patches.len() - 1;
    (board, rock)
}

/// A board of `rows` by `cols` cells with a random start and target, and no patch yet.
fn bare(dice: &mut Dice<'_>, rows: usize, cols: usize) -> Case {
    let [start, target] = [(); 2].map(|()| Cell::new(dice.roll(0..rows), dice.roll(0..cols)));
    Case { rows, cols, patches: Vec::new(), start, target, energy: 1 }
}

/// Picks which draw is to give the rare value that makes a hole, counting the first cell of `rock` as draw 1. It is
/// that of a corner, of the second row's first cell or of a random cell; a draw just before or after the rock; or a
/// draw at or beyond a power of two.
fn telling_draw(dice: &mut Dice<'_>, rock: &Patch) -> usize {
    let (width, area) = (rock.width(), rock.width() * rock.height());
    let (anywhere, power) = (dice.roll(1..=area), 1 << dice.roll(0..=30));
    let edges = [0, 1, width, width + 1, area + 1 - width, area, area + 1];
    // Draws beyond a power of two catch an index that loses its high bits, which would bring a hole from far outside
    // into the rock.
    let others = [anywhere, anywhere, anywhere, power, power + 1, power + anywhere];
    dice.pick(&[&edges[..], &others].concat())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::super::naive;
    use super::*;

    #[test]
    fn holes_land_on_each_corner_of_a_rock() {
        let mut with_holes = BTreeSet::new();
        for seed in 0..500 {
            let case = Dice::seeded(seed, |dice| generate(dice, Scale::Small)).case;
            let (board, free) = (&case.board, naive::by_loop(&case).unwrap().0);
            let rock = board.patches.last().unwrap();
            let is_solid = rock.threshold > MAX_THRESHOLD - 100;
            if !is_solid || rock.width() == 1 || rock.height() == 1 {
                continue;
            }
            let corners = [rock.top, rock.bottom]
                .map(|row| [Cell::new(row, rock.left), Cell::new(row, rock.right)]);
            for (corner, cell) in corners.concat().into_iter().enumerate() {
                if free.contains(&cell) && ![board.start, board.target].contains(&cell) {
                    with_holes.insert(corner);
                }
            }
        }
        assert_eq!(with_holes.len(), 4);
    }
}
