//! Reads a city as people write it. `docs/input.md` lists the forms.

mod lines;

use self::lines::{Line, error};
use super::case::{Case, MAX_SIDE};
use crate::grid::Cell;
use crate::text::{ParseError, canonical_number, quoted};

/// The most characters in a value.
const LONGEST_VALUE: usize = 40;

/// Whether the first line of a grid is `R C`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Header {
    /// It is if it fits as one. If it also fits as a row, that is an error.
    #[default]
    Detect,
    /// It is.
    Present,
    /// It is not.
    Absent,
}

/// Reads the one city in a text, with its `start: ROW,COL` line if it has one.
pub fn parse(text: &str, header: Header) -> Result<Case, ParseError> {
    let text = &lines::blank_noise(text);
    let mut lines = lines::lines(text)?;
    let start =
        lines.iter().position(|line| start_words(line).is_some()).map(|at| lines.remove(at));
    lines.drain(..title_lines(&lines));
    // A spreadsheet's grid need not begin in its first column.
    let indent = |line: &Line<'_>| line.cells.iter().take_while(|cell| cell.is_empty()).count();
    let margin = lines.iter().map(indent).min().unwrap_or(0);
    lines.iter_mut().for_each(|line| drop(line.cells.drain(..margin)));

    let size = take_header(text, &mut lines, header)?;
    split_characters(text, &mut lines, size.map(|(_, [_, cols])| cols))?;
    let (rows, cols) = measure(text, &lines)?;
    if let Some((line, [r, c])) = size.filter(|&(_, size)| size != [rows, cols]) {
        return Err(error(
            text,
            line,
            format!("the header says {r}×{c}, but the grid is {rows}×{cols}"),
        ));
    }
    let cells = lines.iter().flat_map(|line| &line.cells);
    let is_numeric = 2 * cells.clone().filter(|cell| is_number(cell)).count() >= rows * cols;
    let labels = cells.map(|cell| label(text, cell, is_numeric));
    let labels: Vec<String> = labels.collect::<Result<_, _>>()?;
    let case = Case::from_fn(rows, cols, |cell| &labels[cell.row * cols + cell.col]);
    let Some(line) = start else { return Ok(case) };
    let fail = |message: String| error(text, line.text, message);
    let cell = parse_cell(start_words(&line).unwrap_or_default()).map_err(fail)?;
    case.with_start(Some(cell)).map_err(|cause| fail(cause.to_string()))
}

/// Reads `3,4`, `3 4` or `(3, 4)`.
pub(crate) fn parse_cell(text: &str) -> Result<Cell, String> {
    let words = text.split([' ', ',', '(', ')']).filter(|word| !word.is_empty());
    match words.take(3).map(str::parse).collect::<Vec<_>>()[..] {
        [Ok(row), Ok(col)] => Ok(Cell::new(row, col)),
        _ => Err(format!("{} is not a cell; write ROW,COL, counted from 0", quoted(text.trim()))),
    }
}

fn start_words<'a>(line: &Line<'a>) -> Option<&'a str> {
    let (name, words) = line.text.split_once([':', '='])?;
    name.trim().eq_ignore_ascii_case("start").then(|| words.trim())
}

fn is_number(cell: &str) -> bool {
    canonical_number(cell).is_some()
}

/// How many lines at the top are a title or column headings. A row with a slip in it is neither.
fn title_lines(lines: &[Line<'_>]) -> usize {
    let Some(last) = lines.last() else { return 0 };
    let first_cell =
        |line: &Line<'_>| line.cells.iter().find(|cell| !cell.is_empty()).copied().map(is_number);
    let is_prose = |line: &Line<'_>| {
        let words = line.text.split(|c: char| !c.is_alphabetic());
        words.take(MAX_SIDE).any(|word| word.chars().nth(1).is_some())
    };
    let grid = lines.iter().position(|line| line.is_bracketed || first_cell(line) == Some(true));
    let is_letters = last.cells.len() == 1 || !is_prose(last);
    let is_title = |line: &&Line<'_>| match (grid, &line.cells[..], &last.cells[..]) {
        (None, ..) => is_letters && is_prose(line) && line.text.trim().contains([' ', ':']),
        (_, [one], [other]) if one.len() == other.len() && grid == Some(lines.len() - 1) => false,
        (_, cells, row) if is_prose(line) && cells.len() != row.len() => true,
        (_, cells, _) => {
            !cells.iter().any(|cell| is_number(cell) || cell.eq_ignore_ascii_case("nan"))
        }
    };
    let titles = lines[..grid.unwrap_or(lines.len() - 1)].iter().take_while(is_title).count();
    // Rows of letters above a stray row of numbers are not a title.
    if titles > 3 || grid.is_some_and(|grid| titles < grid) { 0 } else { titles }
}

/// Takes the first line off if it is `R C`, and gives it with its numbers.
fn take_header<'a>(
    text: &str,
    lines: &mut Vec<Line<'a>>,
    header: Header,
) -> Result<Option<(&'a str, [usize; 2])>, ParseError> {
    let Some((first, body)) = lines.split_first() else { return Ok(None) };
    let size = match first.cells[..] {
        [rows, cols] if !first.is_bracketed => rows.parse().ok().zip(cols.parse().ok()),
        _ => None,
    };
    let is_pair = |line: &Line<'_>| {
        line.cells.len() == 2 && line.cells.iter().copied().any(is_number) && !line.is_bracketed
    };
    let fits_as_row = body.first().is_none_or(is_pair);
    match (header, size) {
        (Header::Present, None) => {
            Err(error(text, first.text, "--header was given, but this line is not `R C`"))
        }
        (Header::Detect, Some(size)) if fits_as_row && size == (body.len(), 2) && size.0 > 0 => {
            let message = "this line could be a header, `R C`, or the first row; say which with \
                           --header or --no-header";
            Err(error(text, first.text, message))
        }
        (Header::Absent, _) | (_, None) => Ok(None),
        (Header::Detect, Some(_)) if fits_as_row => Ok(None),
        (_, Some(size)) => Ok(Some((lines.remove(0).text, size.into()))),
    }
}

/// Makes a cell of each character where every row is one word.
fn split_characters(
    text: &str,
    lines: &mut [Line<'_>],
    cols: Option<usize>,
) -> Result<(), ParseError> {
    let Some(word) = lines.first().and_then(|line| line.cells.first().copied()) else {
        return Ok(());
    };
    if lines.iter().any(|line| line.is_bracketed || line.cells.len() != 1) {
        return Ok(());
    }
    if is_number(word) && cols.is_none_or(|cols| cols == 1) {
        let is_digits = |line: &Line<'_>| {
            line.cells[0].len() == word.len() && line.cells[0].bytes().all(|b| b.is_ascii_digit())
        };
        if cols.is_none() && lines.len() > 1 && word.len() > 1 && lines.iter().all(is_digits) {
            let (rows, cols) = (lines.len(), word.len());
            let message = format!(
                "these could be rows of digits or one column of numbers; say which with a first \
                 line, `{rows} {cols}` or `{rows} 1`"
            );
            return Err(error(text, word, message));
        }
        return Ok(());
    }
    for line in lines {
        line.cells = line.cells[0].split_inclusive(|_| true).take(MAX_SIDE + 1).collect();
    }
    Ok(())
}

/// The counts of rows and columns of a grid that has no gaps.
fn measure(text: &str, lines: &[Line<'_>]) -> Result<(usize, usize), ParseError> {
    let cols = lines.first().map_or(0, |line| line.cells.len());
    if cols == 0 {
        return Err(ParseError::at(
            text,
            0,
            "there is no grid; write a row of values on each line",
        ));
    }
    for (row, line) in lines.iter().enumerate() {
        let count = line.cells.len();
        let (place, message) = match line.cells.iter().find(|cell| cell.is_empty()) {
            _ if row == MAX_SIDE => return Err(lines::too_many_rows(text, line.text)),
            _ if count > MAX_SIDE => {
                (line.text, format!("this row has more than {MAX_SIDE} cells, which is the limit"))
            }
            Some(empty) => {
                (*empty, "this cell is empty; each needs a value, and rows no names".into())
            }
            None if count != cols => {
                (line.text, format!("this row has {count} cells, not {cols} like the first"))
            }
            None => continue,
        };
        return Err(error(text, place, message));
    }
    Ok((lines.len(), cols))
}

/// A cell's value in its one spelling. A city is all numbers or all words, so a slip is noticed.
fn label(text: &str, cell: &str, is_numeric: bool) -> Result<String, ParseError> {
    let is_word = cell.starts_with(char::is_alphabetic) && cell.chars().all(char::is_alphanumeric);
    let cause = match canonical_number(cell) {
        _ if cell.len() > LONGEST_VALUE => format!("is longer than {LONGEST_VALUE} bytes"),
        Some(number) if is_numeric => return Ok(number),
        None if is_word && !is_numeric => return Ok(cell.to_owned()),
        Some(_) => "is a number, but most cells are not".to_owned(),
        None if is_numeric => "is not a number in full, as most cells are".to_owned(),
        None => "is neither a number nor a word".to_owned(),
    };
    Err(error(text, cell, format!("{} {cause}", quoted(cell))))
}
