//! Splits a text into rows, including rows in brackets, as Python, NumPy, C and Java write them.

use super::grid::{MOST_ROWS, too_many_lines};
use crate::forms::table::{self, Field, Row, RowSyntax};
use crate::forms::{Diagnostics, is_number, numbers_in, offset_in};
use crate::text::ParseError;

pub(super) const SECOND_LIST: &str = "a second list begins; a file holds one city";
pub(super) const OUTSIDE: &str = "this stands outside the rows of the list";
const AMBIGUOUS: &str =
    "this list could be one row or several; put each row in brackets of its own";
const SECOND_ENTRY: &str = "a second entry begins; keep only the grid's, and write any start on a \
                            line of its own, as `start: ROW,COL`";
const INDEXED: &str = "the brackets before these cells hold labels, as R prints them; write the \
                       cells alone, as R's `write.table` does";
const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];

/// Splits `diagnostics.text` into rows. Up to the first bracket that opens a list, each line is a row. From there on,
/// each innermost list is a row.
pub(super) fn rows<'a>(diagnostics: &mut Diagnostics<'a>) -> Result<Vec<Row<'a>>, ParseError> {
    let text = diagnostics.text;
    let list = text.lines().find_map(|line| Some(diagnostics.offset(line) + opening(line)?));
    let (lines, list) = text.split_at(list.unwrap_or(text.len()));
    let mut rows: Vec<Row<'a>> = table::rows(lines).take(MOST_ROWS + 1).collect();
    if rows.len() > MOST_ROWS {
        return Err(too_many_lines(diagnostics, &rows));
    }
    let name = lines.rsplit('\n').next().unwrap_or_default();
    if !list.is_empty() && name.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
        return Err(diagnostics.error(list, "a bracket stands among the cells"));
    }
    rows.extend(innermost(diagnostics, list)?);
    Ok(rows)
}

/// The byte offset of the bracket that opens a list in `line`, if any does. The brackets of
/// `int grid[2][3] = new int[][]` do not open one, and nor do those of a title such as `Town [draft] (2)`, or of a
/// prompt such as `Out[3]:`.
fn opening(line: &str) -> Option<usize> {
    let is_prompt = |&(prompt, _): &(&str, &str)| {
        prompt.split_once('[').is_some_and(|(_, count)| count.parse::<usize>().is_ok())
    };
    if let Some((_, rest)) = line.split_once("]:").filter(is_prompt) {
        return Some(offset_in(line, rest) + opening_after_prompt(rest)?);
    }
    opening_after_prompt(line)
}

fn opening_after_prompt(line: &str) -> Option<usize> {
    let first = line.len() - line.trim_start().len();
    if line[first..].starts_with(OPENING) {
        return Some(first);
    }
    let is_declared =
        |&(name, _): &(&str, &str)| !name.contains([',', '{']) && !name.contains("([");
    let value = line.split_once('=').filter(is_declared).map_or(0, |(name, _)| name.len());
    let opens = |&at: &usize| !line[at + 1..].starts_with(|c: char| c.is_alphabetic() || c == ']');
    line[value..].match_indices(['[', '{']).map(|(at, _)| value + at).find(opens)
}

fn innermost<'a>(
    diagnostics: &mut Diagnostics<'a>,
    list: &'a str,
) -> Result<Vec<Row<'a>>, ParseError> {
    let (mut rows, mut depth, mut row_depth) = (Vec::new(), 0_usize, 0);
    let mut has_just_opened = false;
    // Each piece is the text after one bracket, up to and including the next bracket.
    for piece in list.split_inclusive(|c| OPENING.contains(&c) || CLOSING.contains(&c)) {
        let (opens, closes) = (piece.ends_with(OPENING), piece.ends_with(CLOSING));
        let (between, bracket) = piece.split_at(piece.len() - usize::from(opens || closes));
        let stray = between.trim_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
        let is_key = rows.is_empty() && stray.ends_with([':', '=']);
        if is_key && stray.contains(',') {
            diagnostics.leave_out(stray, "other entries");
        }
        if has_just_opened && closes {
            if rows.len() == MOST_ROWS {
                return Err(too_many_lines(diagnostics, &rows));
            }
            rows.push(Row { form: RowSyntax::Listed, ..Row::split(between.trim()) });
            row_depth = depth;
        } else if !(stray.is_empty()
            || table::is_rule(stray)
            || is_key
            || stray.starts_with("dtype="))
        {
            let is_unclosed = has_just_opened && !opens;
            return Err(if is_unclosed {
                unclosed(diagnostics, list)
            } else {
                diagnostics.error(stray, why_outside(stray, &rows))
            });
        }
        if opens && !rows.is_empty() && depth + 1 != row_depth {
            return Err(diagnostics.error(bracket, SECOND_LIST));
        }
        depth = (depth + usize::from(opens)).saturating_sub(closes.into());
        has_just_opened = opens;
    }
    match &rows[..] {
        _ if depth > 0 => Err(unclosed(diagnostics, list)),
        [_] if row_depth == 1 => flat(diagnostics, rows.remove(0)),
        _ => Ok(rows),
    }
}

/// The error message for `stray`, which is text among a list's brackets that belongs to no row. `rows` are the rows
/// that were read before it.
fn why_outside(stray: &str, rows: &[Row<'_>]) -> &'static str {
    let is_index = |row: &Row<'_>| row.text.trim_matches(',').parse::<usize>().is_ok();
    if stray.ends_with([':', '=']) {
        SECOND_ENTRY
    } else if !rows.is_empty() && rows.iter().all(is_index) && stray.contains(char::is_alphanumeric)
    {
        INDEXED
    } else {
        OUTSIDE
    }
}

fn unclosed(diagnostics: &Diagnostics<'_>, list: &str) -> ParseError {
    diagnostics.error(list, "this bracket is never closed")
}

/// The rows of a list that has no list nested in it. It is one row, unless each item is a row in itself, as in
/// `['ABA', 'CDB']` or MATLAB's `[1 2; 3 4]`. Fails if it spreads over several lines that could each be a row.
pub(super) fn flat<'a>(
    diagnostics: &mut Diagnostics<'a>,
    list: Row<'a>,
) -> Result<Vec<Row<'a>>, ParseError> {
    let width = list.values().next().map_or(0, str::len);
    let is_word = |item: &str| item.len() > 1 && item.starts_with(char::is_alphabetic);
    if width > 0 && list.values().all(is_word) {
        let row = |item: Field<'a>| Row {
            form: RowSyntax::Spaced,
            ..Row::listed(item.place, vec![item])
        };
        return Ok(list.cells.into_iter().map(row).collect());
    }
    // MATLAB ends each row with a semicolon.
    let is_several = |item: &str| item.contains([' ', ',']) && !is_number(item);
    if list.text.contains(';') && list.values().all(is_several) {
        let rows = list.text.split(';').map(Row::split).filter(|row| !row.cells.is_empty());
        return Ok(rows
            .take(MOST_ROWS)
            .map(|row| Row { form: RowSyntax::Listed, ..row })
            .collect());
    }
    let is_digits = |item: &str| item.len() == width && is_number(item);
    if list.text.contains(['"', '\'']) && width > 1 && list.values().all(is_digits) {
        diagnostics
            .remark(&list.text[..0], "these could be rows of digits, but are read as one row");
    }
    if table::rows(list.text).filter(|line| line.cells.len() > 1).nth(1).is_some() {
        return Err(diagnostics.error(list.text, AMBIGUOUS));
    }
    Ok(vec![list])
}

/// Fails if the grid is a single flat list, and text that was left out gives a size with that many cells.
/// `int grid[2][3] = {1, 2, 3, 4, 5, 6}` probably means two rows, and not one.
pub(super) fn check_no_size_left_out(
    diagnostics: &Diagnostics<'_>,
    rows: &[Row<'_>],
) -> Result<(), ParseError> {
    let [list @ Row { form: RowSyntax::Listed, .. }] = rows else { return Ok(()) };
    let sides: Vec<usize> =
        diagnostics.remarked().flat_map(numbers_in).flat_map(str::parse).collect();
    let fits = |size: &[usize]| {
        size[0].min(size[1]) > 1 && size[0].checked_mul(size[1]) == Some(list.cells.len())
    };
    if sides.windows(2).any(fits) { Err(diagnostics.error(list.text, AMBIGUOUS)) } else { Ok(()) }
}
