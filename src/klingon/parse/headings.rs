//! Leaves out what frames a table: its titles, the headings of its columns and the labels of its rows.
//!
//! ```text
//!   My city          a title
//!   Row  A  B  C     a corner, and headings
//!     1  5  6  5     a label, and cells
//! ```

use std::collections::HashSet;

use super::grid::Header;
use crate::forms::table::{Row, RowSyntax};
use crate::forms::{Diagnostics, is_number, offset_in};
use crate::text::ParseError;

/// The texts, in lower case, of a table's top left cell that show its first column to be row labels.
const LABEL_CORNERS: [&str; 8] = ["#", "row", "rows", "index", "idx", "id", "no", "unnamed: 0"];

/// Removes any line of column headings and any column of row labels from `rows`, which are the lines after `titles`.
/// Adds a remark to `diagnostics` for each title, and for each part that is removed.
pub(super) fn leave_out<'a>(
    diagnostics: &mut Diagnostics<'a>,
    titles: &[Row<'a>],
    rows: &mut Vec<Row<'a>>,
    header: Header,
) -> Result<(), ParseError> {
    titles.iter().for_each(|title| diagnostics.leave_out(title.text, "a title or headings"));
    let Some((first, body)) =
        rows.split_first().filter(|(first, _)| first.form != RowSyntax::Listed)
    else {
        return Ok(());
    };
    let may_be_headings = header != Header::Absent;
    let first_heads_labels = may_be_headings && heads_labels(first, body);
    let has_labels = first_heads_labels
        || is_numbered_list(rows)
        || titles.iter().any(|title| heads_labels(title, rows));
    if first_heads_labels || may_be_headings && heads_words(diagnostics, first, body)? {
        diagnostics.leave_out(rows.remove(0).text, "headings");
    }
    if has_labels {
        diagnostics.remark(rows[0].text, "the first column is left out, as the labels of the rows");
        rows.iter_mut().for_each(|row| drop(row.cells.remove(0)));
    } else {
        remark_on_counting(diagnostics, rows);
    }
    Ok(())
}

/// Adds a remark if the first column or row counts up, as in `0 1 2`, and something else also suggests labels or
/// headings. It stays in the grid, since real cells may count up too.
fn remark_on_counting<'a>(diagnostics: &mut Diagnostics<'a>, rows: &[Row<'a>]) {
    let (top, is_framed) = (&rows[0], diagnostics.remarked().next().is_some());
    let is_like_pandas = top.values().next() == Some("0");
    let may_be_labels = (is_framed || is_like_pandas) && rows.len() > 2;
    if may_be_labels && counts_up(first_column(rows)) || is_like_listing(rows) {
        diagnostics
            .remark(top.text, "the first column counts up as labels do, but is read as cells");
    } else if (top.is_underlined || is_like_pandas && rows.len() > 1) && counts_up(top.values()) {
        diagnostics.remark(top.text, "this row counts up as headings do, but is read as cells");
    }
}

/// Whether the first column looks like the line numbers of an editor or a pager: it rises, and is set off by a tab or
/// a deep indent.
fn is_like_listing(rows: &[Row<'_>]) -> bool {
    let is_set_off = |row: &Row<'_>| {
        let line = row.text.trim();
        let rest = &line[line.find(char::is_whitespace).unwrap_or(line.len())..];
        let has_one_tab = rest.rfind('\t') == Some(0);
        let is_far_in = row.text.starts_with("    ") && !rest.starts_with("    ");
        row.cells.len() > 2 && (has_one_tab || is_far_in)
    };
    // The first column of an indented grid may rise by chance, so each step must be exactly 1. With a tab, a larger
    // step is allowed too, since it is likelier that lines were deleted.
    let follows = |pair: &[Row<'_>]| {
        let number = |row: &Row<'_>| row.values().next()?.parse::<usize>().ok();
        let rise =
            number(&pair[1]).zip(number(&pair[0])).and_then(|(new, old)| new.checked_sub(old));
        rise == Some(1) || rise > Some(1) && pair[1].text.contains('\t')
    };
    rows.len() > 1 && rows.iter().any(is_set_off) && rows.windows(2).all(follows)
}

/// Whether the rows begin `1.`, `2.` and so on, and the cell after each such label has no full stop of its own.
fn is_numbered_list(rows: &[Row<'_>]) -> bool {
    let is_item = |(index, row): (usize, &Row<'_>)| match &row.cells[..] {
        [label, cell, ..] => label.value == format!("{}.", index + 1) && !cell.value.contains('.'),
        _ => false,
    };
    rows.len() > 1 && rows.iter().enumerate().all(is_item)
}

/// A class of cell text. Headings and labels stand out by being of a class that no cell of the grid has.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum TextKind {
    Number,
    Capital,
    SmallLetter,
    Word,
    /// Text with a digit in it that is not a number, such as `col1`.
    Numbered,
}

fn kinds<'a>(cells: impl Iterator<Item = &'a str>) -> HashSet<TextKind> {
    let kind = |cell: &str| match cell {
        _ if is_number(cell) => TextKind::Number,
        _ if cell.contains(|c: char| c.is_ascii_digit()) => TextKind::Numbered,
        _ if cell.chars().nth(1).is_some() => TextKind::Word,
        _ if cell.starts_with(char::is_uppercase) => TextKind::Capital,
        _ => TextKind::SmallLetter,
    };
    cells.map(kind).collect()
}

/// Whether the cells go `0 1 2`, `1 2 3`, `A B C` or `col1 col2 col3`.
fn counts_up<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let rank = |cell: &'a str| match *cell.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Some(("letter", usize::from(letter.to_ascii_lowercase() - b'a') + 1))
        }
        _ => {
            let stem = cell.trim_end_matches(|c: char| c.is_ascii_digit());
            Some((stem, cell[stem.len()..].parse().ok()?))
        }
    };
    let Some(ranks) = cells.map(rank).collect::<Option<Vec<(&str, usize)>>>() else { return false };
    ranks.first().is_some_and(|&(stem, first)| {
        first <= 1
            && ranks.iter().copied().eq((first..first + ranks.len()).map(|number| (stem, number)))
    })
}

fn first_column<'a>(rows: &'a [Row<'_>]) -> impl Iterator<Item = &'a str> {
    rows.iter().filter_map(|row| row.values().next())
}

/// Whether `line` has headings for every column of `rows` but the first, perhaps after a corner cell. If so, the
/// first column holds row labels.
fn heads_labels(line: &Row<'_>, rows: &[Row<'_>]) -> bool {
    let Some(top) = rows.first() else { return false };
    let width = top.cells.len();
    if width < 2 || rows.iter().any(|row| row.cells.len() != width) {
        return false;
    }
    let Some(corners @ ..=1) = line.cells.len().checked_sub(width - 1) else { return false };
    let names = line.values().skip(corners);
    let cells = kinds(rows.iter().flat_map(|row| row.values().skip(1)));
    let names_stand_out = kinds(names.clone()).is_disjoint(&cells);
    let labels_stand_out = kinds(first_column(rows)).is_disjoint(&cells);
    let (names_count, labels_count) = (counts_up(names.clone()), counts_up(first_column(rows)));
    let are_headings =
        names_stand_out && (width > 2 || labels_count) || names_count && labels_count;
    let are_labels = labels_count && rows.len() > 1;
    if corners == 1 {
        let corner = line.cells[0].value.to_lowercase();
        let breaks_count = names_stand_out && names_count && width > 2 && !counts_up(line.values());
        LABEL_CORNERS.contains(&&*corner) && (are_headings || are_labels)
            || (breaks_count || labels_stand_out && are_headings) && are_labels
    } else if line.indent == top.indent + 1 || is_aligned(line, top) {
        are_headings
    } else {
        // Some programs write no corner cell at all, so the headings are one cell short and not indented.
        let is_list =
            line.form == RowSyntax::Delimited && names.clone().all(|name| !name.contains(' '));
        names_stand_out && are_labels && (names_count || is_list)
    }
}

/// Whether each heading in `line` ends at the same offset as a cell of the row `top`, from its second cell on, as in
/// a printed table that is aligned to the right.
fn is_aligned(line: &Row<'_>, top: &Row<'_>) -> bool {
    let ends = |row: &Row<'_>| -> Vec<usize> {
        row.cells.iter().map(|cell| offset_in(row.text, cell.place) + cell.place.len()).collect()
    };
    line.form == RowSyntax::Spaced
        && line.text.starts_with(char::is_whitespace)
        && ends(line) == ends(top)[1..]
}

/// Whether `first` is a line of headings above `body`, in a table that has no numbers. If the evidence is mixed, this
/// fails and asks the user to decide. If it is slight, the line stays a row, with a remark.
fn heads_words<'a>(
    diagnostics: &mut Diagnostics<'a>,
    first: &Row<'a>,
    body: &[Row<'_>],
) -> Result<bool, ParseError> {
    let cells = body.iter().flat_map(Row::values);
    let is_table =
        first.cells.len() > 1 && body.iter().all(|row| row.cells.len() == first.cells.len());
    if !is_table || body.is_empty() || first.values().chain(cells.clone()).any(is_number) {
        return Ok(false);
    }
    let values: HashSet<&str> = cells.clone().collect();
    let names: HashSet<&str> = first.values().collect();
    let are_own = names.len() == first.cells.len() && names.is_disjoint(&values);
    let (has_repeats, counts) = (values.len() < cells.clone().count(), counts_up(first.values()));
    let stands_out = are_own && kinds(first.values()).is_disjoint(&kinds(cells));
    let is_ruled = first.is_underlined && !body[0].is_underlined;
    if stands_out && (counts || is_ruled) || is_ruled && are_own && has_repeats {
        Ok(true)
    } else if stands_out || is_ruled && (are_own || counts) {
        let message =
            "this line could be headings or the first row; delete it, or give --no-header";
        Err(diagnostics.error(first.text, message))
    } else {
        if are_own && has_repeats && kinds(first.values()).contains(&TextKind::Word) {
            diagnostics.remark(first.text, "this line could be headings, but is read as cells");
        }
        Ok(false)
    }
}
