//! Reduced views of grids that are too large for the terminal.

use super::blocks::{Blocks, SHADES};
use super::room::ScreenSpace;
use super::text::{label_width, padded};
use crate::grid::Cell;
use crate::{energy, klingon};

const SHADING: [char; SHADES] = [' ', '░', '░', '▒', '▓', '█'];
const THE_REST: &str = "A pipe gets the whole grid, and `show --output` draws a picture.";

/// Draws the board within `room`, with one shaded character for each block of cells. `S` marks the start, `T`
/// the target, and `*` the blocks in which the jumps of `route` land.
pub(super) fn board(case: &energy::Case, route: &[Cell], room: ScreenSpace) -> String {
    let legend = |[down, across]: [usize; 2]| {
        let landings = if route.is_empty() { "" } else { ", * where jumps land" };
        format!(
            "{}×{}, with {down}×{across} cells to a character. Energy {}.\n\
             ░▒▓ more and more walls, █ only walls, S start, T target{landings}.\n{THE_REST}",
            case.rows(),
            case.cols(),
            case.energy()
        )
    };
    let inside = inside_frame(room.below(&legend([case.rows(), case.cols()])));
    let blocks = Blocks::new(case, [inside.rows, inside.cols]);
    let mut marks: Vec<char> =
        blocks.shades(case).into_iter().map(|shade| SHADING[shade]).collect();
    route.iter().for_each(|&cell| marks[blocks.of(cell)] = '*');
    marks[blocks.of(case.target())] = 'T';
    marks[blocks.of(case.start())] = 'S';
    framed(marks.chunks(blocks.count[1]), &legend(blocks.size))
}

/// Draws `walk` within `room` as a line of Braille dots in a frame, without the cells' values.
pub(super) fn walk(case: &klingon::Case, walk: &[Cell], room: ScreenSpace) -> String {
    let legend =
        format!("The walk from S, in a city of {}×{}.\n{THE_REST}", case.rows(), case.cols());
    let sketch = Sketch::new(case, walk, inside_frame(room.below(&legend)));
    framed(sketch.lines.iter().map(Vec::as_slice), &legend)
}

/// Draws the top left corner of the city, with as many rows and columns as fit in `room`.
pub(super) fn corner(case: &klingon::Case, room: ScreenSpace) -> String {
    let legend = |rows: usize, cols: usize| {
        format!("The first {rows}×{cols} cells of {}×{}.\n{THE_REST}", case.rows(), case.cols())
    };
    let width = label_width(case);
    let rows = room.below(&legend(case.rows(), case.cols())).rows.min(case.rows());
    let cols = ((room.cols + 1) / (width + 1)).clamp(1, case.cols());
    let line = |row: usize| {
        let labels = (0..cols).map(|col| padded(case.label(Cell::new(row, col)), width));
        labels.collect::<Vec<_>>().join(" ") + "\n"
    };
    (0..rows).map(line).chain([legend(rows, cols)]).collect()
}

fn inside_frame(room: ScreenSpace) -> ScreenSpace {
    ScreenSpace { cols: room.cols.saturating_sub(2), ..room }.less(2)
}

fn framed<'a>(lines: impl Iterator<Item = &'a [char]> + Clone, legend: &str) -> String {
    let edge = "─".repeat(lines.clone().next().map_or(0, <[char]>::len));
    let lines: String = lines.map(|line| format!("│{}│\n", String::from_iter(line))).collect();
    format!("┌{edge}┐\n{lines}└{edge}┘\n{legend}")
}

/// A walk drawn in Braille characters, whose 4 by 2 dots are the finest detail that a terminal draws. `S` marks
/// the walk's first cell.
pub(crate) struct Sketch {
    pub lines: Vec<Vec<char>>,
    /// The scale: the distance between neighbouring cells, in Braille dots. It is below 1 for a very large
    /// city.
    pitch: f64,
}

/// The bit of each dot in a Braille character, by row and column.
const DOTS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
const NO_DOTS: u32 = 0x2800;
/// The largest `pitch`: four dots, so that each row of cells takes one row of characters. A larger scale would
/// show no more detail.
const WIDEST_PITCH: f64 = DOTS.len() as f64;

impl Sketch {
    pub fn new(case: &klingon::Case, walk: &[Cell], room: ScreenSpace) -> Self {
        let last = Cell::new(case.rows() - 1, case.cols() - 1);
        let fitting = |dots: usize, steps: usize| (dots - 1) as f64 / steps as f64;
        let pitch = fitting(4 * room.rows, last.row).min(fitting(2 * room.cols, last.col));
        // From a pitch of 2 up, round down to a whole count of dots, so that all steps look equally long.
        let pitch = if pitch < 2.0 { pitch } else { pitch.floor().min(WIDEST_PITCH) };
        let mut sketch = Self { lines: Vec::new(), pitch };
        let end = sketch.place(last);
        sketch.lines = vec![vec![' '; end.col + 1]; end.row + 1];
        walk.windows(2).for_each(|step| sketch.join(step[0], step[1]));
        if let Some(Cell { row, col }) = walk.first().map(|&first| sketch.place(first)) {
            sketch.lines[row][col] = 'S';
        }
        sketch
    }

    /// Returns the row and column, in `lines`, of the character in which the city's `cell` is drawn.
    pub fn place(&self, cell: Cell) -> Cell {
        let dot = self.dot(cell);
        Cell::new(dot.row / 4, dot.col / 2)
    }

    fn dot(&self, Cell { row, col }: Cell) -> Cell {
        Cell::new((row as f64 * self.pitch) as usize, (col as f64 * self.pitch) as usize)
    }

    fn join(&mut self, from: Cell, to: Cell) {
        let (from, to) = (self.dot(from), self.dot(to));
        for row in from.row.min(to.row)..=from.row.max(to.row) {
            for col in from.col.min(to.col)..=from.col.max(to.col) {
                let character = &mut self.lines[row / 4][col / 2];
                let code = u32::from(*character).max(NO_DOTS) | DOTS[row % 4][col % 2];
                *character = char::from_u32(code).expect("every set of dots has a character");
            }
        }
    }
}
