//! Strips a text's "margins", which are not part of its data: comments, Markdown code fences and line numbers.

use super::json;
use super::table::MOST_CELLS;
use crate::text::Remark;

/// `cat -n` and `nl` pad a line's number to this width, and put a tab after it.
const NUMBER_WIDTH: usize = 6;

/// A text with its comments, code fences and line numbers removed.
#[derive(Default)]
pub(crate) struct StrippedText<'a> {
    /// The remaining text. Each character keeps its line and column, so that errors point into the original.
    pub text: String,
    /// The comments that began with `#`, each with the offset in `text` at which it stood.
    pub hash_comments: Vec<(usize, &'a str)>,
    pub remarks: Vec<Remark>,
}

pub(crate) fn without_margins(text: &str) -> StrippedText<'_> {
    let mut content = StrippedText::default();
    // JSON is returned untouched: it has no comments, though its strings may hold `#` or `//`.
    if json::documents(text).is_some() {
        return StrippedText { text: text.to_owned(), ..content };
    }
    let is_numbered = has_line_numbers(text);
    if is_numbered {
        let message = "the first column is left out, as the numbers of the lines".to_owned();
        content.remarks.push(Remark { line: 1, message });
    }
    for mut line in text.lines() {
        if is_numbered && may_have_number(line) {
            line = line.get(NUMBER_WIDTH + 1..).unwrap_or_default();
            content.text.extend([' '; NUMBER_WIDTH + 1]);
        }
        let (kept, comment) = line.split_at(comment(line).unwrap_or(line.len()));
        content.text.push_str(kept);
        if comment.starts_with('#') {
            content.hash_comments.push((content.text.len(), comment));
        }
        content.text.push('\n');
    }
    content
}

/// Whether the lines of `text` have consecutive numbers in the format of `cat -n`. The first may be any number.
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
    ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence))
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
            // A mark inside quotes starts no comment, unless the quote opens the line and the mark comes
            // straight after it: a spreadsheet quotes a comment that has a comma in it.
            _ if is_quoted && before.trim_start() != "\"" => false,
            "#" => !is_hash_in_cell(line, at) && !is_hash_in_label(before, rest),
            _ => rest.starts_with('/') && !before.ends_with(':'),
        }
    };
    line.match_indices(['"', '#', '/']).take(MOST_CELLS).find(begins).map(|(at, _)| at)
}

/// Whether a `#` is part of a label such as `Case #1:`, and so starts no comment. `before` and `rest` are the
/// line's text before and after the `#`.
fn is_hash_in_label(before: &str, rest: &str) -> bool {
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    before.trim_end().ends_with(char::is_alphabetic)
        && after.len() < rest.len()
        && after.starts_with(':')
}

/// Whether the `#` at byte `at` of `line` belongs to a table cell, and so starts no comment. Spreadsheets write
/// `#N/A`, `#REF!` or `####` for a cell, and `#` heads a column of row numbers.
fn is_hash_in_cell(line: &str, at: usize) -> bool {
    let (before, rest) = (line[..at].trim_end(), line[at..].trim_start_matches('#'));
    let (word, after) =
        rest.split_at(rest.find([' ', '\t', ',', ';', '|', '"', '\'']).unwrap_or(rest.len()));
    let is_delimited = after.starts_with([',', ';', '|', '"', '\''])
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
