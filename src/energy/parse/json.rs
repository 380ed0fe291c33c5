//! Finds the cases in JSON documents, also inside nested lists and objects.

use super::Entry;
use super::arguments::{Refusal, SUSPECT_RUN, answer, argument, read_case};
use super::record::{ParsedEntries, check_end, expected_among, is_answer, record};
use super::tokens::Tokens;
use crate::energy::case::Limits;
use crate::forms::json::{DEEPEST, Json, field};
use crate::forms::{Diagnostics, numbers_in};

pub(super) fn read<'a>(
    diagnostics: &mut Diagnostics<'a>,
    values: &[&'a str],
    limits: Limits,
) -> ParsedEntries {
    let mut cases = Vec::new();
    for value in values {
        cases.extend(
            cases_in(diagnostics, value, limits, 0)
                .map_err(|refusal| refusal.into_error(diagnostics))?,
        );
    }
    Ok(cases)
}

fn cases_in<'a>(
    diagnostics: &mut Diagnostics<'a>,
    value: &'a str,
    limits: Limits,
    depth: usize,
) -> Result<Vec<Entry>, Refusal<'a>> {
    let mut cases = Vec::new();
    match Json::open(value) {
        _ if depth > DEEPEST => return Err(Refusal(value, "this is nested too deeply".to_owned())),
        Json::Object(entries) => cases = in_object(diagnostics, value, &entries, limits, depth)?,
        Json::List(items) if items.iter().all(|item| item.starts_with(['[', '{', '"'])) => {
            for item in items {
                cases.extend(cases_in(diagnostics, item, limits, depth + 1)?);
            }
        }
        _ if numbers_in(value).count() < SUSPECT_RUN => {
            diagnostics.leave_out(value, "no part of a case")
        }
        _ => cases.push(call(value, limits)?),
    }
    Ok(cases)
}

/// Reads the cases in a JSON object, whose text is `object` and whose members are `entries`. The object is itself a
/// case if a key names an argument, and its other members may contain cases. An object that only wraps a single case
/// may also hold that case's expected answer.
fn in_object<'a>(
    diagnostics: &mut Diagnostics<'a>,
    object: &'a str,
    entries: &[(String, &'a str)],
    limits: Limits,
    depth: usize,
) -> Result<Vec<Entry>, Refusal<'a>> {
    let fields = entries.iter().map(|(name, value)| (name.as_str(), field(value)));
    let is_case = entries.iter().any(|(name, _)| argument(name).is_some());
    let mut cases =
        Vec::from_iter(is_case.then(|| record(object, fields.clone(), limits)).transpose()?);
    let (answers, others): (Vec<_>, Vec<_>) = fields
        .filter(|(name, _)| argument(name).is_none())
        .partition(|(name, field)| is_answer(name, &field.value));
    for (_, other) in others {
        cases.extend(cases_in(diagnostics, other.place, limits, depth + 1)?);
    }
    match (answers.first(), &mut cases[..]) {
        (None, _) => {}
        _ if is_case => {}
        (_, [only]) => only.expected = expected_among(answers)?.or(only.expected.take()),
        (Some((_, answer)), _) => {
            return Err(Refusal(answer.place, "this answer belongs to no one case".to_owned()));
        }
    }
    Ok(cases)
}

/// Reads one case from `value`, a JSON list or string of the contest's arguments, which may end with the expected
/// answer.
fn call(value: &str, limits: Limits) -> Result<Entry, Refusal<'_>> {
    let inside = value.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let mut tokens = Tokens::new(inside.unwrap_or(value));
    let case = read_case(&mut tokens, limits)?;
    let expected =
        tokens.next_if(|token| answer(token.text).is_some()).and_then(|token| answer(token.text));
    check_end(&mut tokens)?;
    Ok(Entry { case, expected: expected.map(|answer| answer.to_string()) })
}
