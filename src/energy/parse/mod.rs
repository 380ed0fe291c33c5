//! Reads Energy cases as people write them. `docs/input.md` lists the forms.
//!
//! Every line is accounted for. It belongs to a case or its answer, or is a blank or a comment; or it is
//! left out with a remark; or, if it might be part of a case after all, it is an error.

mod arguments;
mod json;
mod lines;
mod record;
mod table;
mod tokens;

pub(super) use self::arguments::answer;
use super::case::{Case, Limits};
use crate::forms::{self, Ledger, without_margins};
use crate::text::{ParseError, Remarked, quoted};

/// One of the cases in a text.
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

/// Like [`parse`], with remarks on what was left out.
pub(crate) fn read(text: &str, limits: Limits) -> Result<Remarked<Vec<Entry>>, ParseError> {
    let content = without_margins(text);
    let objects = forms::json::documents(&content.text).filter(|_| content.text.contains('{'));
    let mut ledger = Ledger::new(&content.text);
    for &(at, comment) in &content.hash_comments {
        // `#1` may be meant as the number of a case.
        if comment[1..].starts_with(|c: char| c.is_ascii_digit()) {
            ledger.remark(
                &content.text[at..at],
                format!("{} is left out, as a comment", quoted(comment)),
            );
        }
    }
    let entries = match objects {
        Some(documents) => json::read(&mut ledger, &documents, limits)?,
        None => lines::read(&mut ledger, limits)?,
    };
    if entries.is_empty() {
        let form = "N, M, {p}, r1, c1, r2, c2, E";
        return Err(ParseError::at(text, 0, format!("there is no case; write one as `{form}`")));
    }
    Ok(Remarked { value: entries, remarks: ledger.close(content.remarks) })
}
