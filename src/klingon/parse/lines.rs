//! Cuts a city's text into lines of cells, whatever separates them.
//!
//! Every piece is a slice of the one text, so its address gives its place in an error.

use crate::klingon::case::MAX_SIDE;
use crate::text::ParseError;

/// More lines than a city, its header and a long title can have.
const MOST_LINES: usize = MAX_SIDE + 50;
/// What spreadsheets put in a cell that they cannot compute. These are not comments.
const CELL_ERRORS: [&str; 6] = ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!"];

/// A line of the text, or the inside of a bracketed row.
pub(super) struct Line<'a> {
    pub text: &'a str,
    /// Without quotes, and without empty ones at the end. Past a city's width, some are left off.
    pub cells: Vec<&'a str>,
    pub is_bracketed: bool,
}

/// An error at a slice of `text`.
pub(super) fn error(text: &str, piece: &str, message: impl Into<String>) -> ParseError {
    ParseError::at(text, piece.as_ptr().addr() - text.as_ptr().addr(), message)
}

/// The text with comments and the rules of tables blanked, and everything else in its place.
pub(super) fn blank_noise(text: &str) -> String {
    let mut clean = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let is_comment = |&at: &usize| !CELL_ERRORS.iter().any(|name| line[at..].starts_with(name));
        let kept = &line[..line.find('#').filter(is_comment).unwrap_or(line.len())];
        let is_rule = kept.trim().chars().all(|c| " |+-=:,;\t".contains(c));
        if !is_rule && !kept.starts_with("```") {
            clean.push_str(kept.trim_end_matches('\n'));
        }
        clean.push('\n');
    }
    clean
}

/// The lines that hold something. Where a list opens, each of its innermost lists is a line.
pub(super) fn lines(text: &str) -> Result<Vec<Line<'_>>, ParseError> {
    let mut lines = Vec::new();
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        if lines.len() == MOST_LINES {
            return Err(too_many_rows(text, line));
        }
        if let Some(bracket) = opening(line) {
            let offset = line.as_ptr().addr() - text.as_ptr().addr();
            if line[..bracket].trim_start().starts_with(|c: char| c.is_ascii_digit()) {
                return Err(error(text, &line[bracket..], "a bracket stands among the cells"));
            }
            lines.extend(rows_of_list(text, &text[offset + bracket..])?);
            break;
        }
        lines.push(Line { text: line, cells: cells(line), is_bracketed: false });
    }
    lines.retain(|line| line.is_bracketed || !line.cells.is_empty());
    Ok(lines)
}

pub(super) fn too_many_rows(text: &str, line: &str) -> ParseError {
    error(text, line, format!("the city has more than {MAX_SIDE} rows, which is the limit"))
}

/// Where a list opens. A bracket before a word, or a parenthesis inside a line, belongs to a title.
fn opening(line: &str) -> Option<usize> {
    let first = line.len() - line.trim_start().len();
    let opens = |&(at, bracket): &(usize, &str)| {
        at == first || bracket != "(" && !line[at + 1..].starts_with(char::is_alphabetic)
    };
    Some(line.match_indices(['[', '{', '(']).find(opens)?.0)
}

fn rows_of_list<'a>(text: &'a str, list: &'a str) -> Result<Vec<Line<'a>>, ParseError> {
    let is_punctuation = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let (mut rows, mut depth, mut row_depth, mut from, mut just_opened) =
        (Vec::new(), 0, 0, 0, false);
    let brackets = list.match_indices(['[', '{', '(', ']', '}', ')']);
    for (at, bracket) in brackets.chain([(list.len(), "")]) {
        let (between, opens) = (&list[from..at], ["[", "{", "("].contains(&bracket));
        let stray = between.trim_matches(is_punctuation);
        if just_opened && !opens && !bracket.is_empty() {
            if rows.len() == MOST_LINES {
                return Err(too_many_rows(text, between));
            }
            row_depth = depth;
            rows.push(Line { text: between, cells: cells(between), is_bracketed: true });
        } else if !stray.is_empty() && !stray.starts_with("dtype=") {
            // What comes before the first row is a name, as in `{"grid": [[…]]}`.
            if !rows.is_empty() || !stray.ends_with([':', '=']) {
                return Err(error(text, stray, "this stands outside the rows of the list"));
            }
        }
        if opens && !rows.is_empty() && depth + 1 != row_depth {
            return Err(error(text, &list[at..], "a second list begins; a file holds one city"));
        }
        if bracket.is_empty() && depth > 0 {
            return Err(error(text, list, "this bracket is never closed"));
        }
        depth = if opens { depth + 1 } else { usize::saturating_sub(depth, 1) };
        (from, just_opened) = (at + bracket.len(), opens);
    }
    // A flat list of strings, such as `['ABA', 'CDB']`, has a row in each.
    if let ([row], 1) = (&rows[..], row_depth)
        && row.cells.iter().all(|cell| cell.starts_with(char::is_alphabetic) && cell.len() > 1)
    {
        let line = |&text: &&'a str| Line { text, cells: vec![text], is_bracketed: false };
        return Ok(row.cells.iter().map(line).collect());
    }
    Ok(rows)
}

fn cells(line: &str) -> Vec<&str> {
    let is_padding = |c: char| c.is_whitespace() || c == '"' || c == '\'';
    let is_tabbed = line.contains('\t') && !line.trim().contains(' ');
    let separator = [';', '|', ','].into_iter().find(|&c| line.contains(c));
    let pieces: Box<dyn Iterator<Item = &str>> = match separator.or(is_tabbed.then_some('\t')) {
        Some(separator) => {
            Box::new(line.trim_end_matches(|c| c == separator || is_padding(c)).split(separator))
        }
        None => Box::new(line.split_whitespace()),
    };
    let mut cells: Vec<&str> =
        pieces.take(2 * MAX_SIDE).map(|cell| cell.trim_matches(is_padding)).collect();
    if cells == [""] {
        cells.clear();
    }
    cells
}
