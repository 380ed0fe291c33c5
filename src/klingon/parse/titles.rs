//! Finds the title lines at the top of a text: those that cannot be rows of the grid, even with a typo or a label in
//! them.
//!
//! The last line must be a row, or else there is no city. So the other lines are judged by how much they resemble it.

use super::grid::might_be_header;
use crate::forms::is_number;
use crate::forms::table::{Row, RowSyntax};

/// The words that programs write in place of a missing number.
const MISSING: [&str; 6] = ["nan", "na", "n/a", "null", "none", "inf"];

/// How many lines at the top are titles or headings.
pub(super) fn count(rows: &[Row<'_>]) -> usize {
    let Some((last, above)) = rows.split_last() else { return 0 };
    // The last line that is bracketed or mostly numbers. Lines above it are judged as rows of numbers. A header `R C`
    // is such a line too, so it marks the top of a grid of letters or words as well.
    let last_marked = rows.iter().rposition(|row| row.form == RowSyntax::Listed || is_numeric(row));
    let letters = letters(last);
    let might_be_row = |&(index, row): &(usize, &Row<'_>)| match &letters {
        _ if row.form == RowSyntax::Listed || might_be_header(row) => true,
        _ if last_marked > Some(index) => might_be_numbers(row, last),
        Some(_) if is_name_above_capitals(row, &rows[index + 1..]) => false,
        Some(letters) => might_be_letters(row, last, letters),
        None => might_be_words(row, last),
    };
    let count = above.iter().enumerate().take_while(|line| !might_be_row(line)).count();
    // If the supposed titles are most of the lines, and two neighbours among them look alike, they are really the
    // grid, with a stray line under it.
    let is_grid = 2 * count > rows.len()
        && last.form != RowSyntax::Listed
        && rows[..count].windows(2).any(|pair| are_alike(&pair[0], &pair[1]));
    if is_grid { 0 } else { count }
}

fn numbers(row: &Row<'_>) -> usize {
    row.values().filter(|cell| is_number(cell)).count()
}

fn is_numeric(row: &Row<'_>) -> bool {
    2 * numbers(row) > row.cells.len()
}

/// Whether the text of `row` has two consecutive letters anywhere.
fn has_word(row: &Row<'_>) -> bool {
    row.text.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().nth(1).is_some())
}

fn are_alike(upper: &Row<'_>, lower: &Row<'_>) -> bool {
    match (&upper.cells[..], &lower.cells[..]) {
        _ if upper.text.contains(':') => false,
        ([one], [other]) => one.value.len() == other.value.len(),
        (ones, others) => ones.len() == others.len() && upper.form == lower.form,
    }
}

/// Whether `row` is separated by spaces, as prose is, while the grid's `last` row has delimiters or brackets.
fn is_set_apart(row: &Row<'_>, last: &Row<'_>) -> bool {
    row.form == RowSyntax::Spaced && last.form != RowSyntax::Spaced
}

/// Whether `row` could be a row of numbers like `last`, allowing for typos, missing values or a label.
fn might_be_numbers(row: &Row<'_>, last: &Row<'_>) -> bool {
    let width = last.cells.len();
    let is_missing = |cell: &str| MISSING.iter().any(|mark| cell.eq_ignore_ascii_case(mark));
    let has_letter = row.text.contains(char::is_alphabetic);
    let has_slips = row.cells.len() == width
        && !is_set_apart(row, last)
        && (2 * numbers(row) >= width || !has_letter || row.values().any(is_missing));
    // Look for a full row of numbers after a label, as in `grid: 1 2 3`.
    let words: Vec<&str> = row
        .text
        .rsplit([' ', '\t', ',', ';', '|', ':', '='])
        .filter(|word| !word.is_empty())
        .take(width + 1)
        .collect();
    let has_label = words.split(|word| !is_number(word)).any(|run| run.len() >= width.max(2));
    row.values().next().is_some_and(is_number)
        || numbers(row) > 0 && !has_word(row)
        || has_slips
        || has_label
}

/// The cells of `row` joined into one string, if it could be a row of letters: it is a single word, such as `ABC`, or
/// never has two letters together, as in `A B C`.
fn letters(row: &Row<'_>) -> Option<String> {
    (row.cells.len() == 1 || !has_word(row)).then(|| row.values().collect())
}

/// Whether `row` is one capitalised word, such as `Input`, and the rows `below` have no lower case. The word needs at
/// least three small letters, which is too many to be a typo.
fn is_name_above_capitals(row: &Row<'_>, below: &[Row<'_>]) -> bool {
    row.text.matches(char::is_lowercase).nth(2).is_some()
        && row.text.starts_with(char::is_uppercase)
        && row.cells.len() == 1
        && !below.iter().any(|row| row.text.contains(char::is_lowercase))
}

/// Whether `row` could be a row of letters like `last`, whose joined cells are `letters`.
fn might_be_letters(row: &Row<'_>, last: &Row<'_>, letters: &str) -> bool {
    let has_cases =
        |text: &str| [char::is_lowercase, char::is_uppercase].map(|case| text.contains(case));
    let is_near = |text: &str| {
        let count = text.chars().filter(|c| c.is_alphanumeric()).count();
        let fits = count.abs_diff(letters.chars().count()) <= 1
            || row.cells.len() == last.cells.len().max(2);
        count > 0 && has_cases(text) == has_cases(letters) && fits
    };
    let is_one_word = last.cells.len() == 1 && !row.text.trim().contains([' ', ':']);
    // Also try the line without a leading label, as in `grid: A B C`.
    let unlabelled = row.text.rsplit([':', '=']).next().unwrap_or_default();
    !has_word(row) || is_one_word || is_near(row.text) || is_near(unlabelled)
}

fn might_be_words(row: &Row<'_>, last: &Row<'_>) -> bool {
    let is_sentence =
        is_set_apart(row, last) && row.cells.len() > 1 && row.cells.len() != last.cells.len();
    !is_sentence && !row.text.trim_end().ends_with(':')
}
