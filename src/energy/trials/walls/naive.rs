//! The free cells of a seeded board, by the rules.

use super::{FreeCells, MOST_CELLS, SeededBoard};
use crate::energy::case::MAX_THRESHOLD;
use crate::energy::trials::draws;
use crate::grid::Cell;

/// The free cells by the rules' own loop, with one draw for each cell of each patch. Returns `None` if the board has
/// more than `MOST_CELLS` cells.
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

/// The free cells of a board of any size, or `None` unless its last patch is rock (nearly solid walls) over the whole
/// board. For each value that leaves a cell free, it finds the draw that gives the value, and confirms that with
/// `draws::after`. Each value comes once in 2³¹ draws, so no other draw can give it.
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
