//! Reads Energy cases as people write them. `docs/input.md` lists the forms.
//!
//! Every line is accounted for. Either it belongs to a case or its answer, or is a blank or a comment; or it is
//! skipped, with a remark to the user; or, if it might be part of a mistyped case, it is an error.
//!
//! Read `tokens.rs` (the lexer) and `arguments.rs` (one case from its tokens) first. `lines.rs` finds the cases in free
//! text, and hands a table to `table.rs`. `json.rs` finds them in JSON. Those last two use `record.rs`, which builds a
//! case from named values.

mod arguments;
mod json;
mod lines;
mod record;
mod table;
mod tokens;

pub(super) use self::arguments::answer;
use super::case::{Case, Limits};
use crate::forms::{self, Diagnostics, without_margins};
use crate::text::{ParseError, Remarked, quoted};

/// One case that was read from a text, with its expected answer if the text gives one.
#[derive(Clone, Debug)]
pub struct Entry {
    pub case: Case,
    /// `Possible` or `Impossible`, if the text says which is right.
    pub expected: Option<String>,
}

/// Reads every case in a text, each with its expected answer if the text gives one. Titles and
/// commentary are left out.
pub fn parse(text: &str, limits: Limits) -> Result<Vec<Entry>, ParseError> {
    Ok(read(text, limits)?.value)
}

/// Like [`parse`], but also returns remarks for the user on the parts of the text that were skipped.
pub(crate) fn read(text: &str, limits: Limits) -> Result<Remarked<Vec<Entry>>, ParseError> {
    let content = without_margins(text);
    let objects = forms::json::documents(&content.text).filter(|_| content.text.contains('{'));
    let mut diagnostics = Diagnostics::new(&content.text);
    for &(at, comment) in &content.hash_comments {
        // A comment such as `#1` may have been meant as the number of a case, so tell the user that it is skipped.
        if comment[1..].starts_with(|c: char| c.is_ascii_digit()) {
            diagnostics.remark(
                &content.text[at..at],
                format!("{} is left out, as a comment", quoted(comment)),
            );
        }
    }
    let entries = match objects {
        Some(documents) => json::read(&mut diagnostics, &documents, limits)?,
        None => lines::read(&mut diagnostics, limits)?,
    };
    if entries.is_empty() {
        let form = "N, M, {p}, r1, c1, r2, c2, E";
        return Err(ParseError::at(text, 0, format!("there is no case; write one as `{form}`")));
    }
    Ok(Remarked { value: entries, remarks: diagnostics.close(content.remarks) })
}
