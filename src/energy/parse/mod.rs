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
use crate::puzzle::Sample;
use crate::text::ParseError;

/// Reads every case in a text, each with its expected answer if the text gives one. Titles and
/// commentary are left out.
pub fn parse(text: &str, limits: Limits) -> Result<Vec<Sample<Case>>, ParseError> {
    let content = without_margins(text);
    let objects = forms::json::documents(&content.text).filter(|_| content.text.contains('{'));
    let mut ledger = Ledger::new(&content.text);
    let mut samples = match objects {
        Some(documents) => json::read(&mut ledger, &documents, limits)?,
        None => lines::read(&mut ledger, limits)?,
    };
    let Some(first) = samples.first_mut() else {
        let form = "N, M, {p}, r1, c1, r2, c2, E";
        return Err(ParseError::at(text, 0, format!("there is no case; write one as `{form}`")));
    };
    first.remarks = ledger.close(content.remarks);
    Ok(samples)
}
