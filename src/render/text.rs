//! Cases and their solutions as plain text.

use crate::energy::{self, fast};
use crate::puzzle::Cell;

/// The board in the documented form: a row per line, `1` for a wall. With the solution, `S` is the
/// start, `T` the target and `*` a cell on the route, which follows in full.
pub(crate) fn energy(case: &energy::Case, solution: bool) -> String {
    let (layout, stride) = (fast::layout(case), case.cols() + 1);
    let mut board = vec![b'\n'; case.rows() * stride - 1];
    let mut mark = |cell: Cell, mark: u8| board[cell.row * stride + cell.col] = mark;
    Cell::all(case.rows(), case.cols())
        .for_each(|cell| mark(cell, b'0' + u8::from(layout.is_wall(cell))));
    if solution {
        let found = fast::route(case);
        found.iter().flatten().for_each(|&cell| mark(cell, b'*'));
        mark(case.target(), b'T');
        mark(case.start(), b'S');
        let verdict =
            found.map_or("Impossible".to_owned(), |found| format!("Possible: {}", route(&found)));
        board.extend(format!("\n\n{verdict}").bytes());
    }
    String::from_utf8(board).expect("every mark is ASCII")
}

/// A route with the energy of each jump: `(0,1) -3-> (3,1) -2-> (3,3)`.
pub(crate) fn route(route: &[Cell]) -> String {
    let jump =
        |pair: &[Cell]| format!(" -{}-> {}", pair[0].line_distance(pair[1]).unwrap_or(0), pair[1]);
    route.iter().take(1).map(Cell::to_string).chain(route.windows(2).map(jump)).collect()
}
