//! The picture of a city: a puzzle to print, or its solution.

use super::drawing::{
    BLACK, Drawing, Grey, INNER, Point, arrowhead, between, dot, lattice, polyline, rectangle,
};
use super::font;
use crate::grid::Cell;
use crate::klingon::Case;
use crate::klingon::fast::Solution;

const LARGEST_CELL: f32 = 56.0;
/// The least side of a cell, in points, at which the steps of a walk are numbered.
const NUMBERED_CELL: f32 = 18.0;
const RIBBON: Grey = 205;

pub(super) fn draw(case: &Case, solution: Option<&Solution>) -> Drawing {
    let mut page = Drawing::new("Klingon Paths");
    let start = if case.start().is_some() { "the framed cell" } else { "any cell" };
    let kind = if case.label(Cell::new(0, 0)).starts_with(char::is_alphabetic) {
        "value"
    } else {
        "number"
    };
    let rule = format!(
        "Start on {start}, and step up, down, left or right. Never stand on a {kind} that you have already seen. How many cells can your walk have?"
    );
    page.paragraph(&rule, 11.0);

    let (rows, cols) = (case.rows(), case.cols());
    let side = LARGEST_CELL.min(INNER / rows.max(cols) as f32);
    let size = [cols as f32 * side, rows as f32 * side];
    let [left, top] = page.reserve([size[0], size[1] + 24.0]);
    let at = |cell: Cell, [x, y]: Point| {
        [left + (cell.col as f32 + x) * side, top + 12.0 + (cell.row as f32 + y) * side]
    };
    let (centre, corner) = (|cell: Cell| at(cell, [0.5; 2]), at(Cell::new(0, 0), [0.0; 2]));
    page.detail = side;
    page.stroke(lattice(corner, rows, cols, side), 150, side / 70.0);

    let walk = solution.map_or(&[][..], |solution| &solution.walk);
    page.stroke(polyline(walk.iter().copied().map(centre)), RIBBON, 0.5 * side);
    if let Some(&first) = walk.first() {
        page.stroke(dot(centre(first)), BLACK, 0.72 * side);
        page.stroke(dot(centre(first)), RIBBON, 0.65 * side);
    }
    let arrow = |step: &[Cell]| {
        let [from, to] = [step[0], step[1]].map(centre);
        arrowhead(from, between(from, to, 0.58), 0.16 * side)
    };
    page.fill(walk.windows(2).flat_map(arrow).collect(), BLACK);
    for (&cell, step) in walk.iter().zip(1_usize..).filter(|_| side >= NUMBERED_CELL) {
        let (step, size) = (step.to_string(), 0.17 * side);
        page.label(&step, at(cell, [0.04 + 0.085 * font::width(&step), 0.11]), size, 60);
    }

    let widest = case.cells().map(|cell| font::width(case.label(cell))).fold(0.0, f32::max);
    let text_size = side * f32::min(0.36, 0.66 / widest);
    case.cells().for_each(|cell| page.label(case.label(cell), centre(cell), text_size, BLACK));
    page.stroke(rectangle(corner, size), BLACK, 0.5_f32.max(side / 35.0));
    if let Some(start) = case.start() {
        page.stroke(rectangle(at(start, [0.0; 2]), [side; 2]), BLACK, side / 14.0);
    }
    page.paragraph(&caption(solution), 11.0);
    page
}

fn caption(solution: Option<&Solution>) -> String {
    let Some(solution) = solution else { return "My longest walk has ________ cells.".to_owned() };
    let limit = match solution.is_optimal() {
        true => "No walk is longer.".to_owned(),
        false => format!("A longer one may exist, of up to {}.", solution.upper_bound),
    };
    format!("This walk starts in the ring, and its length is {}. {limit}", solution.walk.len())
}
