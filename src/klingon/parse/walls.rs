//! `#` begins a comment, but mazes are drawn with it too:
//!
//! ```text
//!   1 2 # 3        ABC
//!   4 5 # 6        ###
//!                  FGH
//! ```
//!
//! If each `#` began a comment, these would be read as different cities, with different answers. So a text is refused
//! if its rows are also of equal length with a comment read as cells, or if a line of nothing but `#`s lies between
//! its rows.

use std::collections::HashSet;

use super::grid::might_be_header;
use crate::forms::table::{MOST_CELLS, Row, RowSyntax};
use crate::forms::{Diagnostics, is_number};
use crate::text::ParseError;

const WALL: char = '#';
const MIGHT_BE_WALL: &str = "this `#` could be a wall or begin a comment; a city has no walls, so \
                             give the cell a value, or else begin the comment with `//`";

/// Fails if a `#` that was read as the start of a comment could be a maze's wall among `rows`. `comments` holds each
/// such comment, with its byte offset in `diagnostics.text`.
pub(super) fn check_none_is_a_comment(
    diagnostics: &Diagnostics<'_>,
    rows: &[Row<'_>],
    comments: &[(usize, &str)],
) -> Result<(), ParseError> {
    let rows = match rows {
        [first, rest @ ..] if might_be_header(first) && !rest.is_empty() => rest,
        _ => rows,
    };
    let line_of_walls = comments.iter().find(|&&(at, comment)| {
        let is_all_walls = comment.chars().all(|it| it == WALL || it.is_whitespace());
        let is_between_rows = is_below_top(diagnostics, rows, at)
            && rows.iter().any(|it| diagnostics.offset(it.text) > at);
        is_all_walls
            && comment.matches(WALL).count() > 1
            && is_between_rows
            && line_before(diagnostics, at).trim().is_empty()
    });
    if let Some(&(at, _)) = line_of_walls {
        return Err(diagnostics.error(&diagnostics.text[at..], MIGHT_BE_WALL));
    }
    if comments.is_empty() || rows.iter().any(|row| row.form == RowSyntax::Listed) {
        return Ok(());
    }
    let packed = rows.iter().all(|row| row.cells.len() == 1).then(|| Style::of(rows, true));
    let mut styles = packed.into_iter().chain([Style::of(rows, false)]);
    match styles.find_map(|style| first_wall(diagnostics, rows, comments, &style)) {
        Some(at) => Err(diagnostics.error(&diagnostics.text[at..], MIGHT_BE_WALL)),
        None => Ok(()),
    }
}

fn is_below_top(diagnostics: &Diagnostics<'_>, rows: &[Row<'_>], offset: usize) -> bool {
    rows.first().is_some_and(|top| diagnostics.offset(top.text) <= offset)
}

/// The text from the beginning of the line that contains `offset`, up to `offset`.
fn line_before<'a>(diagnostics: &Diagnostics<'a>, offset: usize) -> &'a str {
    diagnostics.text[..offset].rsplit('\n').next().unwrap_or_default()
}

/// The byte offset of the first comment that could be a wall: with the comments read as cells in this `style`, its
/// line and all the rows have the same width.
fn first_wall(
    diagnostics: &Diagnostics<'_>,
    rows: &[Row<'_>],
    comments: &[(usize, &str)],
    style: &Style<'_>,
) -> Option<usize> {
    // The offset of each comment that could be cells, and the width that its line would then have.
    let walled: Vec<(usize, usize)> = comments
        .iter()
        .filter_map(|&(at, comment)| {
            let cells = style.cells_in(comment)?;
            if !is_below_top(diagnostics, rows, at) && style.is_title(cells, rows) {
                return None;
            }
            Some((at, style.cells(&[line_before(diagnostics, at), cells].concat()).len()))
        })
        .collect();
    let width_with_walls = |row: &Row<'_>| {
        let end = diagnostics.offset(row.text) + row.text.len();
        let comment = walled.binary_search_by_key(&end, |&(at, _)| at);
        comment.map_or_else(|_| style.cells(row.text).len(), |index| walled[index].1)
    };
    let widths: HashSet<usize> = rows.iter().map(width_with_walls).collect();
    // Rows such as `ABC` have width 1 when read as words, and so does a lone `#` or a banner. That match does not
    // make the comment a row.
    let is_row = |width: usize| width > 1 || !style.has_words;
    let fits = |width: usize| is_row(width) && widths.iter().all(|&other| other == width);
    walled.iter().find(|&&(_, width)| fits(width)).map(|&(at, _)| at)
}

/// Whether `value` has several characters, and is not a number.
fn is_word(value: &str) -> bool {
    value.chars().nth(1).is_some() && !is_number(value)
}

/// One way to split a city's lines into cells, and the values that its rows have when split in that way.
struct Style<'a> {
    /// Whether each character is a cell, as in `ABC`.
    is_packed: bool,
    values: HashSet<&'a str>,
    has_words: bool,
}

impl<'a> Style<'a> {
    fn of(rows: &[Row<'a>], is_packed: bool) -> Self {
        let mut style = Self { is_packed, values: HashSet::new(), has_words: false };
        style.values = rows.iter().flat_map(|row| style.cells(row.text)).collect();
        style.has_words = style.values.iter().any(|value| is_word(value));
        style
    }

    fn cells<'line>(&self, line: &'line str) -> Vec<&'line str> {
        if self.is_packed {
            return line.trim().matches(|_| true).take(MOST_CELLS).collect();
        }
        let pieces = line.split(|c: char| c.is_whitespace() || ",;|\"'".contains(c));
        pieces.filter(|piece| !piece.is_empty()).take(MOST_CELLS).collect()
    }

    /// Splits `comment` into cells, and returns those that are not just `#`, with any `#` trimmed from their ends.
    fn values_in<'line>(&self, comment: &'line str) -> impl Iterator<Item = &'line str> + Clone {
        self.cells(comment)
            .into_iter()
            .map(|cell| cell.trim_matches(WALL))
            .filter(|it| !it.is_empty())
    }

    /// The prefix of `comment` that could be walls and values of the city, or `None` if there is none. A real
    /// comment, begun by `//` or by the last `#`, may follow the prefix.
    fn cells_in<'line>(&self, comment: &'line str) -> Option<&'line str> {
        let is_value = |value: &str| match is_word(value) {
            true => self.has_words && value.chars().all(char::is_alphanumeric),
            false => value != " ",
        };
        let whole = comment.split("//").next()?;
        let parts = [whole, &whole[..whole.rfind(WALL)?]];
        parts.into_iter().find(|part| !part.is_empty() && self.values_in(part).all(is_value))
    }

    /// Whether `comment`, which stands above `rows`, is a title and not cells: it gives the grid's size, or has a
    /// word that is not in the city.
    fn is_title(&self, comment: &str, rows: &[Row<'_>]) -> bool {
        let size = rows
            .first()
            .map(|top| [rows.len(), self.cells(top.text).len()].map(|it| it.to_string()));
        size.is_some_and(|size| self.values_in(comment).eq(size.iter().map(String::as_str)))
            || self.values_in(comment).any(|value| is_word(value) && !self.values.contains(value))
    }
}
