//! The city on the screen. It scrolls to keep the cursor in view.

use std::collections::HashMap;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Style;

use super::app::{App, Mode};
use crate::cli::output::has_colour;
use crate::grid::Cell;
use crate::render::text::{label_width, link, padded};

/// Which part of the city was drawn last, and where.
#[derive(Default)]
pub(super) struct Viewport {
    area: Rect,
    /// The city's first row and first column that are in view.
    first: [usize; 2],
    /// How many rows and how many columns of the city are in view.
    count: [usize; 2],
    /// Screen columns from one cell to the next: a value, a bracket on each side and an arrow.
    pitch: usize,
}

/// Returns the size, in terminal characters, that the whole city needs to be drawn without scrolling.
pub(super) fn full_size(app: &App) -> Size {
    let width = app.city.cols() * (label_width(&app.city) + 3) - 1;
    Size::new(width as u16, 2 * app.city.rows() as u16 - 1)
}

/// Returns the style of a cell on the walk: reverse video, with the second player's cells in another colour, or
/// underlined if colour is off.
fn highlight(is_second_player: bool) -> Style {
    let style = Style::new().reversed();
    match (has_colour(), is_second_player) {
        (true, false) => style.cyan(),
        (true, true) => style.yellow(),
        (false, false) => style,
        (false, true) => style.underlined(),
    }
}

impl Viewport {
    pub fn cell_at(&self, x: u16, y: u16) -> Option<Cell> {
        let offsets =
            || [usize::from(y - self.area.y) / 2, usize::from(x - self.area.x) / self.pitch];
        let [row, col] = self.area.contains(Position { x, y }).then(offsets)?;
        (row < self.count[0] && col < self.count[1])
            .then(|| Cell::new(self.first[0] + row, self.first[1] + col))
    }

    /// Returns the top left and bottom right cells in view, or `None` if the whole city is in view.
    pub fn corners(&self, app: &App) -> Option<[Cell; 2]> {
        let ([row, col], [rows, cols]) = (self.first, self.count);
        (self.count != [app.city.rows(), app.city.cols()])
            .then(|| [Cell::new(row, col), Cell::new(row + rows - 1, col + cols - 1)])
    }

    pub fn draw(&mut self, app: &App, area: Rect, buffer: &mut Buffer) {
        let (city, width) = (&app.city, label_width(&app.city));
        (self.area, self.pitch) = (area, width + 3);
        let room = [usize::from(area.height + 1) / 2, usize::from(area.width + 1) / self.pitch];
        for (axis, (lines, cursor)) in
            [(city.rows(), app.cursor.row), (city.cols(), app.cursor.col)].into_iter().enumerate()
        {
            let count = room[axis].clamp(1, lines);
            // Scroll to keep one row or column between the cursor and the edge, so that its next steps can be
            // seen.
            let margin = usize::from(count > 2);
            let first = self.first[axis]
                .clamp((cursor + margin + 1).saturating_sub(count), cursor.saturating_sub(margin));
            (self.first[axis], self.count[axis]) = (first.min(lines - count), count);
        }

        let order: HashMap<Cell, usize> = app.walk.iter().copied().zip(0..).collect();
        let mut is_seen = vec![false; city.distinct_values()];
        app.walk.iter().for_each(|&cell| is_seen[city.value(cell)] = true);
        let mut put = |x: usize, y: usize, text: &str, style: Style| {
            let (x, y) = (area.x + x as u16, area.y + y as u16);
            if area.contains(Position { x, y }) {
                buffer.set_stringn(x, y, text, (area.right() - x).into(), style);
            }
        };
        for offset in Cell::all(self.count[0], self.count[1]) {
            let cell = Cell::new(self.first[0] + offset.row, self.first[1] + offset.col);
            let style = match order.get(&cell) {
                Some(step) => highlight(step % 2 == 1 && matches!(app.mode, Mode::Game { .. })),
                None if is_seen[city.value(cell)] && app.mode != Mode::Search => Style::new().dim(),
                None => Style::new(),
            };
            let [open, close] = if cell == app.cursor { ['[', ']'] } else { [' '; 2] };
            let (x, y, [right, below]) =
                (offset.col * self.pitch, 2 * offset.row, link(&order, cell));
            put(x, y, &format!("{open}{}{close}", padded(city.label(cell), width)), style);
            put(x + width + 2, y, &right.to_string(), Style::new().bold());
            put(x + width, y + 1, &below.to_string(), Style::new().bold());
        }
    }
}
