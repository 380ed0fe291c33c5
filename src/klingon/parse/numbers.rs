//! Numbers as much of the world writes them: `2 500` and `0,5`.

use crate::forms::is_number;
use crate::forms::table::{Field, Form, MOST_CELLS, Row};

/// What may stand between thousands: a space, and its kinds that do not break or are thin.
const SPACES: [char; 4] = [' ', '\u{A0}', '\u{202F}', '\u{2009}'];

type Doubt<'a> = (&'a str, &'static str);

/// Gives such cells their plain spelling, and names the lines that have another reading.
pub(super) fn respell<'a>(rows: &mut [Row<'a>]) -> Vec<Doubt<'a>> {
    let mut rows: Vec<&mut Row<'a>> =
        rows.iter_mut().filter(|row| row.form != Form::Listed).collect();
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

fn join_thousands<'a>(rows: &mut [&mut Row<'a>]) -> Option<Doubt<'a>> {
    let may_regroup = !would_get_ragged(rows);
    let mut first_joined = None;
    for row in rows {
        match grouped_cells(row.text) {
            Some(cells) if may_regroup => (row.cells, row.form) = (cells, Form::Delimited),
            // In `100,5 200,5` it is more likely the spaces that part the cells.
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

/// Whether the rows under any header are equally long now, and would not be with their thousands joined.
fn would_get_ragged(rows: &[&mut Row<'_>]) -> bool {
    let may_have_header = rows.first().is_some_and(|row| row.cells.len() == 2);
    let are_even = |width: fn(&Row<'_>) -> usize| {
        rows[usize::from(may_have_header)..].windows(2).all(|pair| width(pair[0]) == width(pair[1]))
    };
    are_even(|row| row.cells.len())
        && !are_even(|row| grouped_cells(row.text).map_or(row.cells.len(), |cells| cells.len()))
}

fn doubt_on_commas<'a>(rows: &[&mut Row<'a>]) -> Option<Doubt<'a>> {
    let delimited: Vec<_> = rows.iter().filter(|row| row.form == Form::Delimited).collect();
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

/// The cells of a line of numbers, if one kind of blank parts them and another their thousands.
fn grouped_cells(line: &str) -> Option<Vec<Field<'_>>> {
    ['\t', ' '].into_iter().find_map(|gap| {
        let pieces = || line.trim().split(gap).map(str::trim).take(MOST_CELLS);
        let fits = pieces().nth(1).is_some()
            && pieces().any(|piece| piece.contains(SPACES))
            && pieces().all(|piece| is_number(piece) || is_grouped(piece));
        fits.then(|| pieces().map(Field::new).collect())
    })
}

/// Whether it is a number once its spaces are taken for marks between thousands.
fn is_grouped(value: &str) -> bool {
    is_number(&value.replace(',', ".").replace(SPACES, ","))
}

fn with_point(value: &str) -> Option<String> {
    value.contains(',').then(|| value.replace(',', ".")).filter(|number| is_number(number))
}

/// `1,500` may be either. So commas are decimal if one of them can only be, and no number has a point.
fn has_decimal_commas(rows: &[&mut Row<'_>]) -> bool {
    let values = || rows.iter().flat_map(|row| row.values());
    values().any(|value| with_point(value).is_some() && !is_number(value))
        && !values().any(|value| value.contains('.') && is_number(value))
}

/// Such as `"0,5"`, which is also how a spreadsheet saves a row that was pasted into one cell.
fn is_quoted_pair(row: &Row<'_>) -> bool {
    let inside = row.text.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    row.cells.len() == 2 && inside.and_then(with_point).is_some()
}
