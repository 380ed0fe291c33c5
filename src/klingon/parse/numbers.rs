//! Normalises numbers that have spaces between thousands, as `2 500` does, or a decimal comma, as `0,5` does.

use crate::forms::is_number;
use crate::forms::table::{Field, MOST_CELLS, Row, RowSyntax};

/// The characters that may separate thousands: a space, a no-break space, a narrow no-break space and a thin space.
const SPACES: [char; 4] = [' ', '\u{A0}', '\u{202F}', '\u{2009}'];

/// A line that could be read in another way, and the remark that tells the user which reading was chosen.
type Doubt<'a> = (&'a str, &'static str);

/// Rewrites cells such as `2 500` and `0,5` as `2500` and `0.5`, except in bracketed lists. Returns remarks on lines
/// that could have been read in another way.
pub(super) fn respell<'a>(rows: &mut [Row<'a>]) -> Vec<Doubt<'a>> {
    let mut rows: Vec<&mut Row<'a>> =
        rows.iter_mut().filter(|row| row.form != RowSyntax::Listed).collect();
    let doubts = [join_thousands(&mut rows), doubt_on_commas(&rows)];
    if has_decimal_commas(&rows) {
        for cell in rows.iter_mut().flat_map(|row| &mut row.cells) {
            if let Some(number) = with_point(&cell.value) {
                cell.value = number.into();
            }
        }
    }
    doubts.into_iter().flatten().collect()
}

/// Removes the spaces between thousands in the cells of `rows`. Returns a remark on the first line that had any.
fn join_thousands<'a>(rows: &mut [&mut Row<'a>]) -> Option<Doubt<'a>> {
    let may_regroup = !would_get_ragged(rows);
    let mut first_joined = None;
    for row in rows {
        match grouped_cells(row.text) {
            Some(cells) if may_regroup => (row.cells, row.form) = (cells, RowSyntax::Delimited),
            // Without one of these delimiters, as in `100,5 200,5`, the spaces more likely separate cells than
            // thousands.
            _ if !row.text.contains([';', '|', '\t', '"']) => continue,
            _ => {}
        }
        for cell in &mut row.cells {
            if cell.value.contains(SPACES) && is_grouped(&cell.value) {
                cell.value = cell.value.replace(SPACES, "").into();
                first_joined.get_or_insert(row.text);
            }
        }
    }
    first_joined.map(|line| (line, "spaces between digits are read as parting thousands"))
}

/// Whether `rows` all have the same number of cells as they stand, but would not once `grouped_cells` had split them.
/// A first row of two cells is ignored, since it may be a header.
fn would_get_ragged(rows: &[&mut Row<'_>]) -> bool {
    let may_have_header = rows.first().is_some_and(|row| row.cells.len() == 2);
    let are_even = |width: fn(&Row<'_>) -> usize| {
        rows[usize::from(may_have_header)..].windows(2).all(|pair| width(pair[0]) == width(pair[1]))
    };
    are_even(|row| row.cells.len())
        && !are_even(|row| grouped_cells(row.text).map_or(row.cells.len(), |cells| cells.len()))
}

fn doubt_on_commas<'a>(rows: &[&mut Row<'a>]) -> Option<Doubt<'a>> {
    let delimited: Vec<_> = rows.iter().filter(|row| row.form == RowSyntax::Delimited).collect();
    match (&delimited[..], rows) {
        ([row], _) if row.text.contains([';', '|']) && row.values().all(|it| it.contains(',')) => {
            Some((row.text, "this could be several rows, but its commas are read as in numbers"))
        }
        (_, [first, ..]) if rows.iter().all(|row| is_quoted_pair(row)) => {
            Some((first.text, "these commas could be decimal, but are read as parting cells"))
        }
        _ => None,
    }
}

/// Splits `line` into numbers, if one kind of blank separates the cells and another the thousands, such as tabs and
/// spaces. Returns `None` for any other line.
fn grouped_cells(line: &str) -> Option<Vec<Field<'_>>> {
    ['\t', ' '].into_iter().find_map(|gap| {
        let pieces = || line.trim().split(gap).map(str::trim).take(MOST_CELLS);
        let fits = pieces().nth(1).is_some()
            && pieces().any(|piece| piece.contains(SPACES))
            && pieces().all(|piece| is_number(piece) || is_grouped(piece));
        fits.then(|| pieces().map(Field::new).collect())
    })
}

/// Whether `value` is a number if its spaces are read as thousands separators, and any comma as a decimal point.
fn is_grouped(value: &str) -> bool {
    is_number(&value.replace(',', ".").replace(SPACES, ","))
}

fn with_point(value: &str) -> Option<String> {
    value.contains(',').then(|| value.replace(',', ".")).filter(|number| is_number(number))
}

/// Whether the commas in the cells of `rows` are decimal commas. `1,500` could be 1.5 or 1500. So they are decimal
/// only if some cell, such as `0,5`, has no other reading, and no number has a decimal point.
fn has_decimal_commas(rows: &[&mut Row<'_>]) -> bool {
    let values = || rows.iter().flat_map(|row| row.values());
    values().any(|value| with_point(value).is_some() && !is_number(value))
        && !values().any(|value| value.contains('.') && is_number(value))
}

/// Whether `row` is a quoted pair such as `"0,5"`. That could be one decimal number, but it is also how a spreadsheet
/// saves a row of two cells that was pasted into one.
fn is_quoted_pair(row: &Row<'_>) -> bool {
    let inside = row.text.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    row.cells.len() == 2 && inside.and_then(with_point).is_some()
}
