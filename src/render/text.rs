//! Cases and their solutions as plain text.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::fmt::Write;

use console::measure_text_width;

use crate::energy::{self, fast};
use crate::grid::Cell;
use crate::klingon::{self, fast::Solution};

/// The board in the documented form: a row per line, `1` for a wall. With a route, `S` is the start,
/// `T` the target and `*` a cell between them.
pub(crate) fn board(case: &energy::Case, route: Option<&[Cell]>) -> String {
    let (layout, stride) = (fast::layout(case), case.cols() + 1);
    let mut board = vec![b'\n'; case.rows() * stride - 1];
    let mut mark = |cell: Cell, mark: u8| board[cell.row * stride + cell.col] = mark;
    Cell::all(case.rows(), case.cols())
        .for_each(|cell| mark(cell, b'0' + u8::from(layout.is_wall(cell))));
    if let Some(route) = route {
        route.iter().for_each(|&cell| mark(cell, b'*'));
        mark(case.target(), b'T');
        mark(case.start(), b'S');
    }
    String::from_utf8(board).expect("every mark is ASCII")
}

/// Returns the caption for a board with no route: `Impossible`, with the least energy that works if there is
/// one.
pub(crate) fn impossible(case: &energy::Case) -> String {
    match fast::least_energy(case) {
        Some(least) => format!("Impossible: the least energy that works is {least}"),
        None => "Impossible: no energy is enough".to_owned(),
    }
}

/// A route with the energy of each jump: `(0,1) -3-> (3,1) -2-> (3,3)`.
pub(crate) fn route(route: &[Cell]) -> String {
    let mut text = route.first().map(Cell::to_string).unwrap_or_default();
    for (from, to) in route.iter().zip(route.iter().skip(1)) {
        _ = write!(text, " -{}-> {to}", from.line_distance(*to).unwrap_or(0));
    }
    text
}

/// How many columns of a terminal the widest label takes. A Chinese character takes two.
pub(crate) fn label_width(case: &klingon::Case) -> usize {
    case.labels().map(measure_text_width).max().unwrap_or(0).max(1)
}

/// Right-aligns `label` in `width` terminal columns, with spaces.
pub(crate) fn padded(label: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(measure_text_width(label))) + label
}

/// The city in aligned columns.
pub(crate) fn city(case: &klingon::Case) -> String {
    let width = label_width(case);
    case.lines(" ", |cell| padded(case.label(cell), width)).join("\n")
}

/// The city with arrows between the cells of a walk. `colour` also puts those cells in reverse video.
pub(crate) fn city_with_walk(case: &klingon::Case, walk: &[Cell], colour: bool) -> String {
    let order: HashMap<Cell, usize> = walk.iter().copied().zip(0..).collect();
    let width = label_width(case);
    let values = case.lines("", |cell| {
        let is_lit = colour && order.contains_key(&cell);
        let [on, off] = if is_lit { ["\x1b[7m", "\x1b[27m"] } else { [""; 2] };
        let [next, _] = link(&order, cell);
        format!("{on}{}{off} {next} ", padded(case.label(cell), width))
    });
    let links = case.lines("   ", |cell| format!("{:>width$}", link(&order, cell)[1]));
    let lines =
        values.iter().zip(&links).flat_map(|(values, links)| [values.trim_end(), links.trim_end()]);
    lines.take(2 * case.rows() - 1).collect::<Vec<_>>().join("\n")
}

/// Like `city_with_walk`, but with one line for each row of the city, which takes half the height. Each cell of
/// the walk is followed by an arrow towards the next cell, and the last by `•`.
pub(crate) fn city_with_steps(case: &klingon::Case, walk: &[Cell], colour: bool) -> String {
    let arrow = |step: &[Cell]| match (step[1].row.cmp(&step[0].row), step[1].col > step[0].col) {
        (Ordering::Less, _) => (step[0], '↑'),
        (Ordering::Greater, _) => (step[0], '↓'),
        (_, is_right) => (step[0], if is_right { '→' } else { '←' }),
    };
    let last = walk.last().map(|&last| (last, '•'));
    let marks: HashMap<Cell, char> = walk.windows(2).map(arrow).chain(last).collect();
    let width = label_width(case);
    let lines = case.lines(" ", |cell| match (marks.get(&cell), padded(case.label(cell), width)) {
        (Some(mark), label) if colour => format!("\x1b[7m{label}{mark}\x1b[27m"),
        (mark, label) => format!("{label}{}", mark.unwrap_or(&' ')),
    });
    lines.join("\n") + "\nEach arrow leads to the next cell, and • marks the last."
}

/// Returns the characters to draw to the right of `cell` and below it. Each is an arrow if the walk steps
/// between `cell` and that neighbour, and otherwise a space. `order` maps each cell of the walk to its index in
/// the walk.
pub(crate) fn link(order: &HashMap<Cell, usize>, cell: Cell) -> [char; 2] {
    let arrow = |to: Cell, arrows: [char; 2]| match (order.get(&cell), order.get(&to)) {
        (Some(&from), Some(&to)) if from.abs_diff(to) == 1 => arrows[usize::from(from > to)],
        _ => ' ',
    };
    [
        arrow(Cell::new(cell.row, cell.col + 1), ['→', '←']),
        arrow(Cell::new(cell.row + 1, cell.col), ['↓', '↑']),
    ]
}

pub(crate) fn walk(walk: &[Cell]) -> String {
    walk.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}

/// Returns the line of output that says whether the walk is proven to be a longest one, or else gives the upper
/// bound.
pub(crate) fn proof(solution: &Solution) -> String {
    match solution.is_optimal() {
        true => "proven: no walk is longer".to_owned(),
        false => {
            format!("unproven: the search was stopped; the upper bound is {}", solution.upper_bound)
        }
    }
}
