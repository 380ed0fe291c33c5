//! The rows of a city in JSON: a list of them, or an object with one such list and perhaps a start.

use super::grid::too_many_rows;
use super::list;
use super::start::{START, Start, parse_cell};
use crate::forms::Diagnostics;
use crate::forms::json::{DEEPEST, Json, field, is_nested};
use crate::forms::table::{MOST_CELLS, Row};
use crate::klingon::case::MAX_SIDE;
use crate::text::{ParseError, quoted};

pub(super) fn rows<'a>(
    diagnostics: &mut Diagnostics<'a>,
    mut value: &'a str,
) -> Result<(Vec<Row<'a>>, Option<Start>), ParseError> {
    let mut start = None;
    for _ in 0..DEEPEST {
        value = match Json::open(value) {
            Json::Object(entries) => grid_among(diagnostics, value, &entries, &mut start)?,
            Json::List(items) => match items[..] {
                [only] if is_nested(only) && only[1..].contains(['[', '{']) => only,
                _ => return Ok((rows_of(diagnostics, value, &items)?, start)),
            },
            Json::Scalar => break,
        };
    }
    Err(diagnostics.error(value, "there is no grid; write a list of rows"))
}

/// Returns the value of the one entry of a JSON object that can hold the grid: the one that is a list or an object. A
/// `start` entry is stored in `start`, and other scalars are left out with a remark. Fails if there is no such entry
/// or more than one, or if another key might give a start.
fn grid_among<'a>(
    diagnostics: &mut Diagnostics<'a>,
    object: &'a str,
    entries: &[(String, &'a str)],
    start: &mut Option<Start>,
) -> Result<&'a str, ParseError> {
    let mut grid = None;
    for &(ref key, value) in entries {
        let name = key.to_lowercase();
        if name == START && value != "null" && start.is_none() {
            let cell = parse_cell(value).map_err(|message| diagnostics.error(value, message))?;
            *start = Some(Start { cell, offset: diagnostics.offset(value) });
        } else if name.contains(START) && value != "null" {
            return Err(diagnostics
                .error(value, "this might give a start; write one, as \"start\": [ROW, COL]"));
        } else if !is_nested(value) {
            diagnostics.leave_out(value, &format!("the value of {}", quoted(key)));
        } else if grid.replace(value).is_some() {
            return Err(diagnostics.error(value, list::SECOND_LIST));
        }
    }
    grid.ok_or_else(|| diagnostics.error(object, "there is no grid; write a list of rows"))
}

fn rows_of<'a>(
    diagnostics: &mut Diagnostics<'a>,
    list: &'a str,
    items: &[&'a str],
) -> Result<Vec<Row<'a>>, ParseError> {
    let row = |text: &'a str, cells: &[&'a str]| {
        Row::listed(text, cells.iter().copied().take(MOST_CELLS).map(field).collect())
    };
    if !items.iter().copied().any(is_nested) {
        return list::flat(diagnostics, row(&list[1..list.len() - 1], items));
    }
    if let Some(item) = items.get(MAX_SIDE) {
        return Err(too_many_rows(diagnostics, item));
    }
    let open = |&item: &&'a str| match Json::open(item) {
        Json::List(cells) if cells.iter().copied().any(is_nested) => {
            Err(diagnostics.error(item, "this list is deeper than a row; a file holds one city"))
        }
        Json::List(cells) => Ok(row(item, &cells)),
        _ => Err(diagnostics.error(item, list::OUTSIDE)),
    };
    items.iter().map(open).collect()
}
