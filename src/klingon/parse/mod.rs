//! Reads a city as people write it. `docs/input.md` lists the forms.
//!
//! Every line is accounted for. It is a row, a header, a start, a blank or a comment; or it is left out with a remark,
//! which is a warning to the user; or, if it might be a row after all, it is an error. A `Diagnostics` holds the text,
//! collects the remarks, and gives each remark or error its position.
//!
//! Read `read` below first, and then the files in the order of its steps. `json.rs` reads JSON. For other text,
//! `start.rs` takes out the start, `list.rs` splits the rest into rows, `titles.rs` finds the titles, `numbers.rs`
//! normalises numbers, `headings.rs` drops headings and row labels, and `walls.rs` checks the `#` comments. Last,
//! `grid.rs` makes a city of the rows.

mod grid;
mod headings;
mod json;
mod list;
mod numbers;
mod start;
mod titles;
mod walls;

pub use self::grid::Header;
use self::start::Start;
pub(crate) use self::start::parse_cell;
use super::case::Case;
use crate::forms::table::Row;
use crate::forms::{self, Diagnostics, StrippedText, without_margins};
use crate::text::{ParseError, Remarked};

/// Reads the one city in a text, with its `start: ROW,COL` line if it has one. Titles, headings and row
/// labels are left out.
pub fn parse(text: &str, header: Header) -> Result<Case, ParseError> {
    read(text, header).map(|city| city.value)
}

/// Like [`parse`], with remarks on what was left out.
pub(crate) fn read(text: &str, header: Header) -> Result<Remarked<Case>, ParseError> {
    let StrippedText { mut text, hash_comments, remarks } = without_margins(text);
    if let Some(&[document]) = forms::json::documents(&text).as_deref() {
        let mut diagnostics = Diagnostics::new(&text);
        let (rows, start) = json::rows(&mut diagnostics, document)?;
        let case = city(&mut diagnostics, rows, start, header)?;
        return Ok(Remarked { value: case, remarks: diagnostics.close(remarks) });
    }
    let start = Start::take(&mut text)?;
    let mut diagnostics = Diagnostics::new(&text);
    let mut rows = list::rows(&mut diagnostics)?;
    let titles = take_titles(&mut rows);
    let on_numbers = numbers::respell(&mut rows);
    headings::leave_out(&mut diagnostics, &titles, &mut rows, header)?;
    walls::check_none_is_a_comment(&diagnostics, &rows, &hash_comments)?;
    let case = city(&mut diagnostics, rows, start, header)?;
    on_numbers.into_iter().for_each(|(place, message)| diagnostics.remark(place, message));
    Ok(Remarked { value: case, remarks: diagnostics.close(remarks) })
}

/// Removes the title lines from the top of `rows`, and returns them. Titles are told from rows by their numbers, so
/// they are found on a copy in which numbers such as `0,5` are normalised. `rows` itself is normalised only
/// afterwards, so that a title cannot affect how the grid's numbers are read.
fn take_titles<'a>(rows: &mut Vec<Row<'a>>) -> Vec<Row<'a>> {
    let mut respelled = rows.clone();
    numbers::respell(&mut respelled);
    rows.drain(..titles::count(&respelled)).collect()
}

fn city<'a>(
    diagnostics: &mut Diagnostics<'a>,
    rows: Vec<Row<'a>>,
    start: Option<Start>,
    header: Header,
) -> Result<Case, ParseError> {
    start::check_none_left_out(diagnostics)?;
    list::check_no_size_left_out(diagnostics, &rows)?;
    let case = grid::read(diagnostics, rows, header)?;
    let Some(Start { cell, offset }) = start else { return Ok(case) };
    case.with_start(Some(cell))
        .map_err(|cause| ParseError::at(diagnostics.text, offset, cause.to_string()))
}
