//! Builds a city from rows of cells, which may begin with a header `R C` that gives the counts of rows and columns.

use crate::forms::table::{Field, Row, RowSyntax};
use crate::forms::{Diagnostics, canonical_number, is_number};
use crate::klingon::case::{Case, MAX_SIDE};
use crate::text::{ParseError, quoted};

/// The most non-blank lines that are read. It leaves room for the tallest city, its header and a long title.
pub(super) const MOST_ROWS: usize = MAX_SIDE + 50;
/// The most bytes in the text of one cell.
const LONGEST_VALUE: usize = 40;

/// Whether the first line of a grid is a header `R C`, which gives the counts of rows and columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Header {
    /// Decide from the text. A first line of two whole numbers is a header, unless it could be the first row of a
    /// grid of two columns. If both readings fit, that is an error.
    #[default]
    Detect,
    /// The first line is a header.
    Present,
    /// There is no header, so the first line is a row of the city.
    Absent,
}

pub(super) fn read<'a>(
    diagnostics: &mut Diagnostics<'a>,
    mut rows: Vec<Row<'a>>,
    header: Header,
) -> Result<Case, ParseError> {
    let size = take_header(diagnostics, &mut rows, header)?;
    split_characters(diagnostics, &mut rows, size.map(|(_, [_, cols])| cols))?;
    let (height, width) = (rows.len(), measure(diagnostics, &rows)?);
    if let Some((line, [r, c])) = size.filter(|&(_, size)| size != [height, width]) {
        return Err(diagnostics
            .error(line, format!("the header says {r}×{c}, but the grid is {height}×{width}")));
    }
    if size.is_none() {
        remark_on_gap(diagnostics, &rows);
    }
    if size.is_none() && header == Header::Detect {
        remark_on_run_in_header(diagnostics, &rows);
    }
    let cells = rows.iter().flat_map(|row| &row.cells);
    let is_numeric =
        2 * cells.clone().filter(|cell| is_number(&cell.value)).count() >= height * width;
    let labels: Vec<String> =
        cells.map(|cell| label(diagnostics, cell, is_numeric)).collect::<Result<_, _>>()?;
    Ok(Case::from_fn(height, width, |cell| &labels[cell.row * width + cell.col]))
}

/// Adds a remark if gaps split `rows` into blocks that each have several rows. Two cities, one under the other, would
/// otherwise be read as one without warning.
fn remark_on_gap<'a>(diagnostics: &mut Diagnostics<'a>, rows: &[Row<'a>]) {
    let are_close = |upper: &Row<'_>, lower: &Row<'_>| {
        let between =
            &diagnostics.text[diagnostics.offset(upper.text)..diagnostics.offset(lower.text)];
        lower.form == RowSyntax::Listed || between.matches('\n').count() <= 1
    };
    let blocks: Vec<&[Row<'a>]> = rows.chunk_by(are_close).collect();
    if blocks.len() > 1 && blocks.iter().all(|block| block.len() > 1) {
        diagnostics
            .remark(blocks[1][0].text, "the rows go on after a gap, and are read as one city");
    }
}

/// Adds a remark if the grid is a single row that also reads as `R C` followed by `R * C` cells. That is how a header
/// and its grid look once their line ends are lost.
fn remark_on_run_in_header<'a>(diagnostics: &mut Diagnostics<'a>, rows: &[Row<'a>]) {
    if let [row] = rows
        && let [r, c, rest @ ..] = &row.cells[..]
        && let (Ok(r @ 1..=MAX_SIDE), Ok(c @ 1..=MAX_SIDE)) = (r.value.parse(), c.value.parse())
        && r * c == rest.len()
    {
        let message =
            format!("this is read as one row, but also fits a header `{r} {c}` and its grid");
        diagnostics.remark(row.text, message);
    }
}

/// The error for a text of over [`MOST_ROWS`] lines, which points at the first row past the limit. Rows are counted
/// from the first line that has as many cells as the last, since the lines above that are not rows.
pub(super) fn too_many_lines(diagnostics: &Diagnostics<'_>, lines: &[Row<'_>]) -> ParseError {
    let last = &lines[lines.len() - 1];
    let mut rows = lines.iter().skip_while(|line| line.cells.len() != last.cells.len());
    too_many_rows(diagnostics, rows.nth(MAX_SIDE).unwrap_or(last).text)
}

pub(super) fn too_many_rows(diagnostics: &Diagnostics<'_>, place: &str) -> ParseError {
    diagnostics.error(place, format!("the city has more than {MAX_SIDE} rows, which is the limit"))
}

/// Whether `row` is two whole numbers, as a header `R C` is.
pub(super) fn might_be_header(row: &Row<'_>) -> bool {
    row.cells.len() == 2 && row.values().all(|side| side.parse::<usize>().is_ok())
}

/// Removes the first of `rows` if it is a header `R C`, and returns its text and `[R, C]`. Fails if a required header
/// is missing, or if `Header::Detect` cannot tell it from a row.
fn take_header<'a>(
    diagnostics: &Diagnostics<'_>,
    rows: &mut Vec<Row<'a>>,
    header: Header,
) -> Result<Option<(&'a str, [usize; 2])>, ParseError> {
    let Some((first, body)) = rows.split_first() else { return Ok(None) };
    let size = match &first.cells[..] {
        [r, c] if first.form != RowSyntax::Listed => r.value.parse().ok().zip(c.value.parse().ok()),
        _ => None,
    };
    let is_pair = |row: &Row<'_>| {
        row.cells.len() == 2 && row.values().any(is_number) && row.form != RowSyntax::Listed
    };
    let fits_as_row = body.first().is_none_or(is_pair);
    match (header, size) {
        (Header::Present, None) => {
            Err(diagnostics.error(first.text, "--header was given, but this line is not `R C`"))
        }
        (Header::Detect, Some(size)) if fits_as_row && size == (body.len(), 2) && size.0 > 0 => {
            let message = "this line could be a header, `R C`, or the first row; say which with \
                           --header or --no-header";
            Err(diagnostics.error(first.text, message))
        }
        (Header::Absent, _) | (_, None) => Ok(None),
        (Header::Detect, Some(_)) if fits_as_row => Ok(None),
        (_, Some(size)) => Ok(Some((rows.remove(0).text, size.into()))),
    }
}

/// If every row is a single word, such as `ABC`, splits each into one cell per character. `cols` is the header's
/// count of columns, if there is a header. Nothing is split if that is 1, or if there is no header and the first row
/// is a number.
fn split_characters(
    diagnostics: &Diagnostics<'_>,
    rows: &mut [Row<'_>],
    cols: Option<usize>,
) -> Result<(), ParseError> {
    if rows.is_empty()
        || rows.iter().any(|row| row.form == RowSyntax::Listed || row.cells.len() != 1)
    {
        return Ok(());
    }
    match cols {
        Some(1) => return Ok(()),
        None if is_number(&rows[0].cells[0].value) => return check_one_column(diagnostics, rows),
        _ => {}
    }
    for row in rows {
        let Field { value, place } = row.cells.remove(0);
        // If the word had quotes or escapes, its offsets differ from the source's. An error at any character then
        // points at the whole word.
        let field = |(at, character): (usize, char)| Field {
            value: character.to_string().into(),
            place: if value == place { &place[at..] } else { place },
        };
        row.cells = value.char_indices().take(MAX_SIDE + 1).map(field).collect();
    }
    Ok(())
}

/// Fails if a grid with one number in each row could also be read as having several columns, as with rows such as
/// `123` and `456`, or `"1,234"`.
fn check_one_column(diagnostics: &Diagnostics<'_>, rows: &[Row<'_>]) -> Result<(), ParseError> {
    let (mut words, height, first) =
        (rows.iter().flat_map(Row::values), rows.len(), &rows[0].cells[0]);
    let width = first.value.len();
    let is_digits = |word: &str| word.len() == width && word.bytes().all(|b| b.is_ascii_digit());
    let message = if words.clone().all(|word| word.contains(',')) {
        format!(
            "these commas could part cells or thousands; take the quotes off, or add a first line, `{height} 1`"
        )
    } else if height > 1 && width > 1 && words.all(is_digits) {
        format!(
            "these could be rows of digits or one column of numbers; say which with a first \
             line, `{height} {width}` or `{height} 1`"
        )
    } else {
        return Ok(());
    };
    Err(diagnostics.error(first.place, message))
}

/// Returns the grid's count of columns. Fails if there are no rows, if a cell is empty, if the rows differ in length,
/// or if a side is over `MAX_SIDE`.
fn measure(diagnostics: &Diagnostics<'_>, rows: &[Row<'_>]) -> Result<usize, ParseError> {
    let as_wide = |width: &usize| rows.iter().filter(|row| row.cells.len() == *width).count();
    let Some(width @ 1..) = rows.iter().rev().map(|row| row.cells.len()).max_by_key(as_wide) else {
        return Err(diagnostics
            .error(diagnostics.text, "there is no grid; write a row of values on each line"));
    };
    // Empty cells that begin every row are a margin, since a spreadsheet's grid need not begin in its first column.
    let margin = rows.iter().map(|row| row.indent).min().unwrap_or(0);
    for (index, row) in rows.iter().enumerate() {
        let count = row.cells.len();
        let empty = row.cells.iter().find(|cell| cell.value.is_empty()).map(|cell| cell.place);
        let (place, message) = match (row.indent > margin).then_some(row.text).or(empty) {
            _ if index == MAX_SIDE => return Err(too_many_rows(diagnostics, row.text)),
            _ if count > MAX_SIDE => {
                (row.text, format!("this row has more than {MAX_SIDE} cells, which is the limit"))
            }
            Some(empty) => (empty, "this cell is empty, but each needs a value".into()),
            None if count != width => {
                let cells = if count == 1 { "cell" } else { "cells" };
                (row.text, format!("this row has {count} {cells}, not {width} like the others"))
            }
            None => continue,
        };
        return Err(diagnostics.error(place, message));
    }
    Ok(width)
}

/// A cell's value in canonical form, so that equal numbers have equal text. Fails if the value is too long, or is not
/// of the city's kind: a number if `is_numeric`, and otherwise a word. Kinds may not mix, so that a typo is noticed.
fn label(
    diagnostics: &Diagnostics<'_>,
    Field { value, place }: &Field<'_>,
    is_numeric: bool,
) -> Result<String, ParseError> {
    let is_word =
        value.starts_with(char::is_alphabetic) && value.chars().all(char::is_alphanumeric);
    let cause = match canonical_number(value) {
        _ if value.len() > LONGEST_VALUE => format!("is longer than {LONGEST_VALUE} bytes"),
        Some(number) if is_numeric => return Ok(number),
        None if is_word && !is_numeric => return Ok(value.to_string()),
        Some(_) => "is a number, but most cells are not".to_owned(),
        None if is_numeric => "is not a number in full, as most cells are".to_owned(),
        None => "is neither a number nor a word".to_owned(),
    };
    Err(diagnostics.error(place, format!("{} {cause}", quoted(value))))
}
