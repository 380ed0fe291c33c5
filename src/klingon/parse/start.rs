//! Reads the line `start: ROW,COL`, which fixes the cell on which every walk starts.

use crate::forms::{Diagnostics, numbers_in, offset_in};
use crate::grid::Cell;
use crate::text::{ParseError, quoted};

pub(super) const START: &str = "start";

pub(super) struct Start {
    pub cell: Cell,
    /// The byte offset in the text at which the start is given, for error messages.
    pub offset: usize,
}

impl Start {
    /// Reads the first line of `text` that gives a start, such as `start: 3,4` or `Start (3, 4)`. Overwrites that
    /// line with spaces, so that other offsets stay valid.
    pub fn take(text: &mut String) -> Result<Option<Self>, ParseError> {
        let Some((line, cell)) = text.lines().find_map(|line| Some((line, start_in(line)?))) else {
            return Ok(None);
        };
        let (offset, length) = (offset_in(text, line), line.len());
        let cell = cell.map_err(|message| ParseError::at(text, offset, message))?;
        text.replace_range(offset..offset + length, &" ".repeat(length));
        Ok(Some(Self { cell, offset }))
    }
}

/// The cell that `line` gives as the start, or `None` if it is not a start line. After `start:` or `start =`,
/// anything but a cell is an error. With neither sign it is `None`, since `start` may be a word of a title or a row.
fn start_in(line: &str) -> Option<Result<Cell, String>> {
    let (name, rest) = line.trim_start_matches([' ', '\t', '"']).split_at_checked(START.len())?;
    if !name.eq_ignore_ascii_case(START) {
        return None;
    }
    match rest.trim_start_matches([' ', '\t', '"']).strip_prefix([':', '=']) {
        Some(cell) => Some(parse_cell(cell)),
        None if rest.starts_with(char::is_alphanumeric) => None,
        None => parse_cell(rest).ok().map(Ok),
    }
}

/// Reads `3,4`, `3 4` or `(3, 4)`.
pub(crate) fn parse_cell(text: &str) -> Result<Cell, String> {
    let words = text.split(|c: char| c.is_whitespace() || ",;()[]\"".contains(c));
    match words.filter(|word| !word.is_empty()).take(3).map(str::parse).collect::<Vec<_>>()[..] {
        [Ok(row), Ok(col)] => Ok(Cell::new(row, col)),
        _ => Err(format!("{} is not a cell; write ROW,COL, counted from 0", quoted(text.trim()))),
    }
}

/// Fails if text that was left out, such as a title, has the word `start` and then two numbers, other than a size
/// such as `3x4`. That might be a start in other words, or a second start.
pub(super) fn check_none_left_out(diagnostics: &Diagnostics<'_>) -> Result<(), ParseError> {
    let is_size = |word: &&str| word.contains(['x', '×']) && numbers_in(word).count() == 2;
    let has_cell = |words: &str| {
        let words = words.replace(" by ", "x");
        words.split(' ').filter(|word| !is_size(word)).flat_map(numbers_in).nth(1).is_some()
    };
    let might_be_start = |place: &&str| {
        place.to_lowercase().split_once(START).is_some_and(|(_, rest)| has_cell(rest))
    };
    let message = "this might give a start; write one line, `start: ROW,COL`, or put # before it";
    diagnostics
        .remarked()
        .find(might_be_start)
        .map_or(Ok(()), |place| Err(diagnostics.error(place, message)))
}
