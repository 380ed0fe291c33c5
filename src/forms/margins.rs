//! Takes off what stands beside a text's content: comments, Markdown's fences and line numbers.

use super::table::MOST_CELLS;
use crate::text::{Remark, quoted};

/// `cat -n` and `nl` pad a line's number to this width, and put a tab after it.
const NUMBER_WIDTH: usize = 6;
/// More doubtful comments than any case has lines.
const MOST_REMARKS: usize = 1_000;

/// The text without its margins, and with all else in its line and column. The remarks are on what might
/// have been meant as content.
pub(crate) fn without_margins(text: &str) -> (String, Vec<Remark>) {
    let (mut bare, mut remarks) = (String::with_capacity(text.len()), Vec::new());
    let is_numbered = has_line_numbers(text);
    if is_numbered {
        let message = "the first column is left out, as the numbers of the lines".to_owned();
        remarks.push(Remark { line: 1, message });
    }
    for (mut line, number) in text.lines().zip(1..) {
        if is_numbered && may_have_number(line) {
            line = line.get(NUMBER_WIDTH + 1..).unwrap_or_default();
            bare.extend([' '; NUMBER_WIDTH + 1]);
        }
        let (content, comment) = line.split_at(comment(line).unwrap_or(line.len()));
        if remarks.len() < MOST_REMARKS && might_be_cells(content, comment) {
            let message = format!("{} is left out, as a comment", quoted(comment.trim_end()));
            remarks.push(Remark { line: number, message });
        }
        bare.extend([content, "\n"]);
    }
    (bare, remarks)
}

/// Whether the lines are numbered as `cat -n` does it, from any number on.
fn has_line_numbers(text: &str) -> bool {
    let number = |line: &str| -> Option<usize> {
        let (number, rest) = line.split_at_checked(NUMBER_WIDTH)?;
        let is_label = number.starts_with(' ') && (rest.is_empty() || rest.starts_with('\t'));
        number.trim_start().parse().ok().filter(|_| is_label)
    };
    let numbers = || text.lines().filter(|line| may_have_number(line)).map(number);
    let Some(Some(first)) = numbers().next() else { return false };
    text.contains('\t') && numbers().zip(first..).all(|(number, next)| number == Some(next))
}

fn may_have_number(line: &str) -> bool {
    !line.trim().is_empty() && !is_fence(line)
}

fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

/// As in `#3,1,2` or `C# D`, where the mark may belong to a cell. Prose has a space after it, or small words.
fn might_be_cells(content: &str, comment: &str) -> bool {
    const DELIMITERS: [char; 4] = [',', ';', '|', '\t'];
    let Some(rest) = comment.strip_prefix('#') else { return false };
    let is_delimited =
        rest.contains(DELIMITERS) && rest.split(DELIMITERS).all(|cell| !cell.trim().contains(' '));
    let begins_cell = rest.starts_with(|c: char| c.is_alphanumeric() || c == '-')
        && rest.contains(char::is_alphanumeric)
        && (is_delimited || !rest.contains(char::is_lowercase));
    begins_cell || content.ends_with(char::is_alphabetic)
}

fn comment(line: &str) -> Option<usize> {
    if is_fence(line) {
        return Some(0);
    }
    let mut is_quoted = false;
    let begins = |&(at, mark): &(usize, &str)| {
        let (before, rest) = (&line[..at], &line[at + 1..]);
        is_quoted ^= mark == "\"";
        match mark {
            "\"" => false,
            // A spreadsheet quotes a comment that has a comma in it.
            _ if is_quoted && before.trim_start() != "\"" => false,
            "#" => !is_hash_in_cell(line, at) && !is_hash_in_label(before, rest),
            _ => rest.starts_with('/') && !before.ends_with(':'),
        }
    };
    line.match_indices(['"', '#', '/']).take(MOST_CELLS).find(begins).map(|(at, _)| at)
}

/// As in `Case #1:`.
fn is_hash_in_label(before: &str, rest: &str) -> bool {
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    before.trim_end().ends_with(char::is_alphabetic)
        && after.len() < rest.len()
        && after.starts_with(':')
}

/// Spreadsheets write `#N/A`, `#REF!` or `####` for a cell, and `#` heads a column of row numbers.
fn is_hash_in_cell(line: &str, at: usize) -> bool {
    let (before, rest) = (line[..at].trim_end(), line[at..].trim_start_matches('#'));
    let (word, after) =
        rest.split_at(rest.find([' ', '\t', ',', ';', '|', '"']).unwrap_or(rest.len()));
    let is_delimited = after.starts_with([',', ';', '|', '"'])
        || after.starts_with('\t') && line.matches('\t').count() > 1
        || before.ends_with('|') && after.trim_start().starts_with('|');
    let is_code =
        word.len() > 1 && word.contains(char::is_uppercase) && !word.contains(char::is_lowercase);
    if is_code {
        is_delimited || word.contains(['!', '?', '/'])
    } else {
        is_delimited && word.is_empty()
    }
}
