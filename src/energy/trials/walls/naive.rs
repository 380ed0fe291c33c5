//! The free cells of a seeded board, by the rules.

use super::{FreeCells, MOST_CELLS, SeededBoard};
use crate::energy::case::MAX_THRESHOLD;
use crate::energy::trials::draws;
use crate::grid::Cell;

/// The literal loop. `None` if the board is too large for it.
pub(super) fn by_loop(case @ SeededBoard { seed, board }: &SeededBoard) -> Option<FreeCells> {
    let mut is_free = (board.cells() <= MOST_CELLS).then(|| vec![true; board.cells()])?;
    let mut x = *seed;
    for patch in &board.patches {
        for row in patch.top..=patch.bottom {
            for col in patch.left..=patch.right {
                x = draws::next(x);
                is_free[row * board.cols + col] = x >= patch.threshold;
            }
        }
    }
    let cells = Cell::all(board.rows, board.cols);
    Some(case.with_ends(cells.filter(|cell| is_free[cell.row * board.cols + cell.col])))
}

/// For a board that ends as rock all over. Each value comes once in 2³¹ draws, so the one draw that is shown to
/// give a hole's value is the only one.
pub(super) fn by_leaps(case @ SeededBoard { seed, board }: &SeededBoard) -> Option<FreeCells> {
    let (rock, earlier) = case.covering_rock()?;
    let x = draws::after(*seed, earlier.iter().map(|patch| patch.width() * patch.height()).sum());
    let hole = |value: u32| {
        let index = draws::before(x, value);
        assert_eq!(draws::after(x, index + 1), value, "draw {index} gives the value");
        (index < board.cells()).then(|| Cell::new(index / board.cols, index % board.cols))
    };
    Some(case.with_ends((rock.threshold..=MAX_THRESHOLD).filter_map(hole)))
}
