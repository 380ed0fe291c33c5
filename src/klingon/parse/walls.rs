//! `#` begins a comment, but mazes are drawn with it too:
//!
//! ```text
//!   1 2 # 3        ABC
//!   4 5 # 6        ###
//!                  FGH
//! ```
//!
//! Without their comments these are other cities, with other answers. So a text is refused if it is as much
//! a rectangle with a comment taken for cells.

use std::collections::HashSet;

use super::grid::might_be_header;
use crate::forms::table::{Form, MOST_CELLS, Row};
use crate::forms::{Ledger, is_number};
use crate::text::ParseError;

const WALL: char = '#';
const MIGHT_BE_WALL: &str = "this `#` could be a wall or begin a comment; a city has no walls, so \
                             give the cell a value, or else begin the comment with `//`";

/// `comments` has each comment that began with `#`, and its offset in the ledger's text.
pub(super) fn check_none_is_a_comment(
    ledger: &Ledger<'_>,
    rows: &[Row<'_>],
    comments: &[(usize, &str)],
) -> Result<(), ParseError> {
    let rows = match rows {
        [first, rest @ ..] if might_be_header(first) && !rest.is_empty() => rest,
        _ => rows,
    };
    if comments.is_empty() || rows.iter().any(|row| row.form == Form::Listed) {
        return Ok(());
    }
    let packed = rows.iter().all(|row| row.cells.len() == 1).then(|| Style::of(rows, true));
    let mut styles = packed.into_iter().chain([Style::of(rows, false)]);
    match styles.find_map(|style| first_wall(ledger, rows, comments, &style)) {
        Some(at) => Err(ledger.error(&ledger.text[at..], MIGHT_BE_WALL)),
        None => Ok(()),
    }
}

/// The offset of the first comment that makes its line as wide as all the rows.
fn first_wall(
    ledger: &Ledger<'_>,
    rows: &[Row<'_>],
    comments: &[(usize, &str)],
    style: &Style<'_>,
) -> Option<usize> {
    // Each comment that could be cells, and the width of its line if it is.
    let walled: Vec<(usize, usize)> = comments
        .iter()
        .filter_map(|&(at, comment)| {
            let before = ledger.text[..at].rsplit('\n').next().unwrap_or_default();
            let line = [before, comment].concat();
            style.might_be_cells(before, comment).then(|| (at, style.cells(&line).len()))
        })
        .collect();
    let width_with_walls = |row: &Row<'_>| {
        let end = ledger.offset(row.text) + row.text.len();
        let comment = walled.binary_search_by_key(&end, |&(at, _)| at);
        comment.map_or_else(|_| style.cells(row.text).len(), |index| walled[index].1)
    };
    let widths: HashSet<usize> = rows.iter().map(width_with_walls).collect();
    // Above rows of letters, which are one word each, a lone `#` or a banner is no row.
    let is_row = |width: usize| width > 1 || !style.kinds.contains(&Kind::Word);
    let fits = |width: usize| is_row(width) && widths.iter().all(|&other| other == width);
    walled.iter().find(|&&(_, width)| fits(width)).map(|&(at, _)| at)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Number,
    Letter,
    Word,
    Other,
}

impl Kind {
    fn of(cell: &str) -> Self {
        match cell {
            _ if is_number(cell) => Self::Number,
            _ if !cell.chars().all(char::is_alphanumeric) => Self::Other,
            _ if cell.chars().count() == 1 => Self::Letter,
            _ => Self::Word,
        }
    }
}

/// How a city's rows are written, and what is in them.
struct Style<'a> {
    /// Whether each character is a cell, as in `ABC`.
    is_packed: bool,
    values: HashSet<&'a str>,
    kinds: HashSet<Kind>,
}

impl<'a> Style<'a> {
    fn of(rows: &[Row<'a>], is_packed: bool) -> Self {
        let mut style = Self { is_packed, values: HashSet::new(), kinds: HashSet::new() };
        style.values = rows.iter().flat_map(|row| style.cells(row.text)).collect();
        style.kinds = style.values.iter().map(|value| Kind::of(value)).collect();
        style
    }

    fn cells<'line>(&self, line: &'line str) -> Vec<&'line str> {
        if self.is_packed {
            return line.trim().matches(|_| true).take(MOST_CELLS).collect();
        }
        let pieces = line.split(|c: char| c.is_whitespace() || ",;|\"'".contains(c));
        pieces.filter(|piece| !piece.is_empty()).take(MOST_CELLS).collect()
    }

    /// Whether a comment holds only walls, and values like the city's. `before` is the rest of its line.
    fn might_be_cells(&self, before: &str, comment: &str) -> bool {
        let cells = self.cells(comment).into_iter().map(|cell| cell.trim_matches(WALL));
        let mut values = cells.filter(|value| !value.is_empty());
        let is_alike = |value: &str| match Kind::of(value) {
            // Every row may have begun with a wall.
            kind if self.kinds.is_empty() => matches!(kind, Kind::Number | Kind::Letter),
            kind => kind != Kind::Other && self.kinds.contains(&kind),
        };
        // A line of words that are all new is prose, even above a city of words.
        let is_prose = before.trim().is_empty()
            && values.clone().any(|value| Kind::of(value) == Kind::Word)
            && !values.clone().any(|value| self.values.contains(value));
        values.all(is_alike) && !is_prose
    }
}
