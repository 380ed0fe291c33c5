//! A case whose arguments are known by name, as in a table's row or a JSON object.

use super::Entry;
use super::arguments::{
    Arguments, LocatedNumber, NAMES, P, Refusal, answer, argument, case_of, is_answer_label,
    read_number, read_p, unexpected,
};
use super::tokens::{TokenKind, Tokens};
use crate::energy::case::Limits;
use crate::forms::table::Field;
use crate::forms::{canonical_number, numbers_in};
use crate::text::{ParseError, quoted};

pub(super) type ParsedEntries = Result<Vec<Entry>, ParseError>;

pub(super) fn is_other(name: &str) -> bool {
    argument(name).is_none() && !is_answer_label(name)
}

/// Whether a field holds an answer: either `name` is a label such as `Expected`, or `value` is Possible or Impossible.
pub(super) fn is_answer(name: &str, value: &str) -> bool {
    is_answer_label(name) || answer(value).is_some()
}

/// Builds a case and its expected answer from (name, value) pairs. Pairs that are neither an argument nor an answer are
/// ignored. `whole` is the text of the row or object, at which the error for a missing argument points.
pub(super) fn record<'a, 'name>(
    whole: &'a str,
    entries: impl Iterator<Item = (&'name str, Field<'a>)>,
    limits: Limits,
) -> Result<Entry, Refusal<'a>> {
    let (mut arguments, mut answers) = (Arguments::default(), Vec::new());
    for (name, value) in entries {
        if let Some(place) = argument(name) {
            if arguments[place].replace(numbers(place, &value)?).is_some() {
                return Err(Refusal(value.place, format!("{} is given twice", NAMES[place])));
            }
        } else if is_answer(name, &value.value) {
            answers.push((name, value));
        }
    }
    let expected = expected_among(answers)?;
    if let Some(missing) = arguments.iter().position(Option::is_none) {
        return Err(Refusal(whole, format!("{} is missing", NAMES[missing])));
    }
    Ok(Entry { case: case_of(arguments, limits)?, expected })
}

/// Picks the expected answer from the named fields in `answers`, or `None` if there are none or all are empty. A log
/// may also hold the answer that a program gave. So a field with "expected" in its name is preferred, then a field with
/// another answer label such as `Output`, and then any other.
pub(super) fn expected_among<'a>(
    mut answers: Vec<(&str, Field<'a>)>,
) -> Result<Option<String>, Refusal<'a>> {
    answers.sort_by_key(|(name, _)| (!name.to_lowercase().contains("expected"), is_other(name)));
    answers.iter().find_map(|(_, value)| expectation(value).transpose()).transpose()
}

fn expectation<'a>(Field { value, place }: &Field<'a>) -> Result<Option<String>, Refusal<'a>> {
    match answer(value) {
        Some(answer) => Ok(Some(answer.to_string())),
        None if value.is_empty() || *place == "null" => Ok(None),
        None => Err(Refusal(
            place,
            format!("expected Possible or Impossible, but found {}", quoted(value)),
        )),
    }
}

/// Reads a field's value as the numbers of the argument `NAMES[argument]`. Since the field holds nothing else, `p`
/// needs neither brackets nor a count in front.
fn numbers<'a>(
    argument: usize,
    Field { value, place }: &Field<'a>,
) -> Result<Vec<LocatedNumber<'a>>, Refusal<'a>> {
    let text = match argument {
        P if numbers_in(value).count().is_multiple_of(5) => format!("{{{value}}}"),
        P => value.to_string(),
        _ => canonical_number(value).unwrap_or(value.to_string()),
    };
    let read = |tokens: &mut Tokens<'_>| {
        let numbers = if argument == P {
            read_p(tokens)
        } else {
            read_number(tokens, NAMES[argument]).map(|number| vec![number])
        };
        let numbers = numbers.and_then(|numbers| check_end(tokens).map(|()| numbers));
        let numbers = numbers.map_err(|Refusal(_, message)| Refusal(place, message))?;
        Ok(numbers.into_iter().map(|(number, _)| (number, *place)).collect())
    };
    read(&mut Tokens::new(&text))
}

pub(super) fn check_end<'a>(tokens: &mut Tokens<'a>) -> Result<(), Refusal<'a>> {
    let token = tokens.next();
    if token.kind == TokenKind::End { Ok(()) } else { Err(unexpected(token, "no more")) }
}
