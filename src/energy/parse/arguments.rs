//! Reads one case from the contest's eight arguments, which may be given in order or by name, as in `N = 2`.

use super::tokens::{Token, TokenKind, Tokens};
use crate::energy::case::{Answer, Case, Limits};
use crate::forms::Diagnostics;
use crate::text::{ParseError, quoted};

/// The arguments of the contest's call, in order.
pub(super) const NAMES: [&str; 8] = ["N", "M", "p", "r1", "c1", "r2", "c2", "E"];
pub(super) const P: usize = 2;
/// The count of consecutive numbers, 7, from which text is taken for a possibly mistyped case rather than for
/// commentary. A case has that many numbers besides those of `p`.
pub(super) const SUSPECT_RUN: usize = NAMES.len() - 1;
const MAX_P: usize = 5 * Limits::Large.patches();
const ANSWER_LABELS: [&str; 5] = ["Returns", "Expected", "Answer", "Output", "Result"];

/// A number's value, and the slice of the input that it was read from, for error messages to point at.
pub(super) type LocatedNumber<'a> = (i64, &'a str);
/// For each of the eight arguments, in the order of `NAMES`, its numbers, or `None` if it has not been read yet. Only
/// `p` has more than one number.
pub(super) type Arguments<'a> = [Option<Vec<LocatedNumber<'a>>>; 8];

/// Why some text is not a case: the slice of the input that is at fault, and a message. Most lines of commentary give a
/// refusal that is then dropped, so the line number is worked out only by `into_error`.
pub(super) struct Refusal<'a>(pub &'a str, pub String);

impl Refusal<'_> {
    pub fn into_error(self, diagnostics: &Diagnostics<'_>) -> ParseError {
        diagnostics.error(self.0, self.1)
    }
}

pub(super) fn unexpected<'a>(token: Token<'a>, wanted: &str) -> Refusal<'a> {
    let found =
        if token.kind == TokenKind::End { "nothing".to_owned() } else { quoted(token.text) };
    Refusal(token.text, format!("expected {wanted}, but found {found}"))
}

pub(crate) fn answer(word: &str) -> Option<Answer> {
    let word = word.trim_matches(['"', '\'', '.']);
    [Answer::Possible, Answer::Impossible]
        .into_iter()
        .find(|answer| word.eq_ignore_ascii_case(&answer.to_string()))
}

/// Whether `name` is a label for the expected answer, such as `Returns` or `expected_output`. Only its first word
/// counts, in any letter case.
pub(super) fn is_answer_label(name: &str) -> bool {
    let first = name.split(['_', ' ']).next().unwrap_or_default();
    ANSWER_LABELS.iter().any(|label| first.eq_ignore_ascii_case(label))
}

/// The index in `NAMES` of the argument called `name`, in any letter case, or `None` if there is no such argument.
pub(super) fn argument(name: &str) -> Option<usize> {
    NAMES.iter().position(|known| known.eq_ignore_ascii_case(name))
}

/// If `token` is a label that names an argument, as in `r1 =` or `r1:`, that argument's index in `NAMES`.
pub(super) fn named(token: Token<'_>) -> Option<usize> {
    argument(token.text).filter(|_| token.kind == TokenKind::Label)
}

pub(super) fn read_case<'a>(tokens: &mut Tokens<'a>, limits: Limits) -> Result<Case, Refusal<'a>> {
    let mut arguments = Arguments::default();
    while let Some(missing) = arguments.iter().position(Option::is_none) {
        let label = tokens.next_if(|token| named(token).is_some());
        let place = label.and_then(named).unwrap_or(missing);
        if let Some(label) = label.filter(|_| arguments[place].is_some()) {
            let message = format!("{} is missing before the next {}", NAMES[missing], NAMES[place]);
            return Err(Refusal(label.text, message));
        }
        let numbers =
            if place == P { read_p(tokens)? } else { vec![read_number(tokens, NAMES[place])?] };
        arguments[place] = Some(numbers);
    }
    case_of(arguments, limits)
}

/// Builds a case from `arguments`, all of which must be `Some`. If a number breaks the constraints, the refusal points
/// at that number.
pub(super) fn case_of(arguments: Arguments<'_>, limits: Limits) -> Result<Case, Refusal<'_>> {
    let (numbers, places): (Vec<i64>, Vec<&str>) =
        arguments.into_iter().flatten().flatten().unzip();
    let [n, m, ref p @ .., r1, c1, r2, c2, e] = numbers[..] else {
        unreachable!("seven arguments are single numbers")
    };
    Case::new([n, m], p, [r1, c1, r2, c2, e], limits)
        .map_err(|error| Refusal(places[error.place], error.to_string()))
}

/// Reads the numbers of the argument `p`: either a list in brackets, which may be nested, or a count followed by that
/// many numbers.
pub(super) fn read_p<'a>(tokens: &mut Tokens<'a>) -> Result<Vec<LocatedNumber<'a>>, Refusal<'a>> {
    let Some(opening) = tokens.next_if(|token| token.kind == TokenKind::Open) else {
        return read_counted(tokens);
    };
    let refuse = |message: &str| Err(Refusal(opening.text, message.to_owned()));
    let (mut numbers, mut depth) = (Vec::new(), 1);
    while depth > 0 {
        match tokens
            .next_if(|token| {
                matches!(token.kind, TokenKind::Open | TokenKind::Close | TokenKind::End)
            })
            .map(|token| token.kind)
        {
            Some(TokenKind::Open) => depth += 1,
            Some(TokenKind::Close) => depth -= 1,
            Some(_) => return refuse("the bracket that opens p is never closed"),
            None if numbers.len() == MAX_P => {
                return refuse("p has more than 100 patches; the limit is 10 (--large allows 100)");
            }
            None => numbers.push(read_number(tokens, "a number of p")?),
        }
    }
    Ok(numbers)
}

fn read_counted<'a>(tokens: &mut Tokens<'a>) -> Result<Vec<LocatedNumber<'a>>, Refusal<'a>> {
    let (count, place) = read_number(tokens, "p")?;
    if count % 5 != 0 || !(5..=MAX_P as i64).contains(&count) {
        let message = format!(
            "the length of p is {count}, but p needs five numbers per patch, and 1 to 10 \
             patches (--large allows 100); give the length first, or put p in {{braces}}"
        );
        return Err(Refusal(place, message));
    }
    (1..=count).map(|n| read_number(tokens, &format!("number {n} of p"))).collect()
}

pub(super) fn read_number<'a>(
    tokens: &mut Tokens<'a>,
    name: &str,
) -> Result<LocatedNumber<'a>, Refusal<'a>> {
    let token = tokens.next();
    let message = match (token.kind, token.integer()) {
        (TokenKind::Number, Some(value)) => return Ok((value, token.text)),
        (TokenKind::End | TokenKind::Heading, _) => format!("{name} is missing"),
        _ if is_answer_label(token.text) || answer(token.text).is_some() => {
            format!("{name} is missing")
        }
        (TokenKind::Number, None) => {
            format!("{name} is {}, but must be a whole number up to 2147483647", quoted(token.text))
        }
        _ => return Err(unexpected(token, &format!("{name} as a whole number in full"))),
    };
    Err(Refusal(token.text, message))
}
