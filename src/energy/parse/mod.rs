//! Reads Energy cases as people write them. `docs/input.md` lists the forms.

mod tokens;

use self::tokens::{Kind, Token, Tokens};
use super::case::{Answer, Case, Limits};
use crate::puzzle::Sample;
use crate::text::{ParseError, quoted};

/// The arguments of the contest's call, in order.
const NAMES: [&str; 8] = ["N", "M", "p", "r1", "c1", "r2", "c2", "E"];
const P: usize = 2;
const MAX_P: usize = 5 * Limits::Large.patches();

/// Reads every case in a text, each with its expected answer if the text gives one.
pub fn parse(text: &str, limits: Limits) -> Result<Vec<Sample<Case>>, ParseError> {
    let mut tokens = Tokens::new(text);
    let mut samples = Vec::new();
    skip_prose(&mut tokens, |line| !matches!(line.peek().kind, Kind::Word | Kind::Label))?;
    loop {
        // Brackets round a whole case come from printing a list or a dictionary.
        while tokens
            .next_if(|t| matches!(t.kind, Kind::Heading | Kind::Open | Kind::Close))
            .is_some()
        {}
        if tokens.peek().kind == Kind::End {
            break;
        }
        let sample = Sample::new("file", read_case(&mut tokens, limits)?);
        let labelled = tokens.next_if(is_answer_label).is_some();
        let token = tokens.peek();
        samples.push(match answer(token) {
            Some(answer) => {
                tokens.next();
                if labelled {
                    skip_prose(&mut tokens, begins_positional_case)?;
                }
                sample.expecting(answer)
            }
            None if labelled => return Err(tokens.unexpected(token, "Possible or Impossible")),
            None => sample,
        });
    }
    if samples.is_empty() {
        let form = "N, M, {p}, r1, c1, r2, c2, E";
        return Err(ParseError::at(text, 0, format!("there is no case; write one as `{form}`")));
    }
    Ok(samples)
}

fn answer(token: Token<'_>) -> Option<Answer> {
    let word = token.text.trim_end_matches('.');
    [("Possible", Answer::Possible), ("Impossible", Answer::Impossible)]
        .into_iter()
        .find_map(|(name, answer)| word.eq_ignore_ascii_case(name).then_some(answer))
}

fn is_answer_label(token: Token<'_>) -> bool {
    ["Returns", "Expected", "Answer"].iter().any(|label| token.text.eq_ignore_ascii_case(label))
}

/// The argument that a `name =` token stands for.
fn argument(token: Token<'_>) -> Option<usize> {
    let place = NAMES.iter().position(|name| name.eq_ignore_ascii_case(token.text));
    place.filter(|_| token.kind == Kind::Label)
}

/// Skips a title or commentary, line by line. A line that looks like part of a case is an error,
/// since skipping it would lose that case in silence.
fn skip_prose(tokens: &mut Tokens<'_>, ends: fn(Tokens<'_>) -> bool) -> Result<(), ParseError> {
    loop {
        let first = tokens.peek();
        if first.kind == Kind::End || begins_named_case(*tokens) || ends(*tokens) {
            return Ok(());
        }
        let mut previous = [Kind::End; 2];
        for token in tokens.take_line() {
            let opens_p =
                token.kind == Kind::Open && (token == first || previous == [Kind::Number; 2]);
            if opens_p || is_answer_label(token) && token.kind == Kind::Label {
                let message = "this belongs to a case whose beginning, `N` and `M`, is not clear";
                return Err(tokens.error(token, message));
            }
            previous = [previous[1], token.kind];
        }
    }
}

/// Commentary may say `E = 3` too, so a case needs two names in a row, or to begin with `p`.
fn begins_named_case(mut tokens: Tokens<'_>) -> bool {
    match argument(tokens.next()) {
        Some(P) => tokens.next().kind == Kind::Open,
        Some(_) => tokens.next().kind == Kind::Number && argument(tokens.next()).is_some(),
        None => false,
    }
}

/// Commentary may draw the board in digits, so numbers alone do not begin a case.
fn begins_positional_case(mut tokens: Tokens<'_>) -> bool {
    if let Some(heading) = tokens.next_if(|token| token.kind == Kind::Heading) {
        return tokens.ends_line(heading)
            || begins_named_case(tokens)
            || tokens.peek().kind == Kind::Number;
    }
    let [n, m, third] = [tokens.next(), tokens.next(), tokens.next()];
    if n.kind != Kind::Number || m.kind != Kind::Number {
        return false;
    }
    let is_board_row = |token: Token<'_>| {
        token.text.len() == n.text.len() && token.text.bytes().all(|digit| digit <= b'1')
    };
    let is_count = third.integer().is_some_and(|count| count > 0 && count % 5 == 0);
    let counted = is_count && ![n, m, third].into_iter().all(is_board_row);
    third.kind == Kind::Open || counted && (0..5).all(|_| tokens.next().kind == Kind::Number)
}

/// A number, and where it stands in the text.
type Number = (i64, usize);

fn read_case(tokens: &mut Tokens<'_>, limits: Limits) -> Result<Case, ParseError> {
    let mut arguments: [Option<Vec<Number>>; 8] = Default::default();
    while let Some(missing) = arguments.iter().position(Option::is_none) {
        let token = tokens.peek();
        let place = match argument(token) {
            Some(place) if arguments[place].is_some() => {
                let message =
                    format!("{} is missing before the next {}", NAMES[missing], NAMES[place]);
                return Err(tokens.error(token, message));
            }
            Some(place) => {
                tokens.next();
                place
            }
            None => missing,
        };
        arguments[place] = Some(if place == P {
            read_p(tokens)?
        } else {
            vec![read_number(tokens, NAMES[place])?]
        });
    }
    let (numbers, offsets): (Vec<i64>, Vec<usize>) =
        arguments.into_iter().flatten().flatten().unzip();
    let [n, m, ref p @ .., r1, c1, r2, c2, e] = numbers[..] else {
        unreachable!("seven arguments are single numbers")
    };
    Case::new([n, m], p, [r1, c1, r2, c2, e], limits)
        .map_err(|error| ParseError::at(tokens.text, offsets[error.place], error.to_string()))
}

fn read_p(tokens: &mut Tokens<'_>) -> Result<Vec<Number>, ParseError> {
    let first = tokens.peek();
    if tokens.next_if(|token| token.kind == Kind::Open).is_none() {
        let (count, _) = read_number(tokens, "p")?;
        if count % 5 != 0 || !(5..=MAX_P as i64).contains(&count) {
            let message = format!(
                "the length of p is {count}, but p needs five numbers per patch, and 1 to 10 \
                 patches (--large allows 100); give the length first, or put p in {{braces}}"
            );
            return Err(tokens.error(first, message));
        }
        return (1..=count).map(|n| read_number(tokens, &format!("number {n} of p"))).collect();
    }
    let (mut numbers, mut depth) = (Vec::new(), 1);
    while depth > 0 {
        match tokens.peek().kind {
            Kind::Open => depth += 1,
            Kind::Close => depth -= 1,
            Kind::End => {
                return Err(tokens.error(first, "the bracket that opens p is never closed"));
            }
            _ if numbers.len() == MAX_P => {
                let message = "p has more than 100 patches; the limit is 10 (--large allows 100)";
                return Err(tokens.error(first, message));
            }
            _ => {
                numbers.push(read_number(tokens, "a number of p")?);
                continue;
            }
        }
        tokens.next();
    }
    Ok(numbers)
}

fn read_number(tokens: &mut Tokens<'_>, name: &str) -> Result<Number, ParseError> {
    let token = tokens.next();
    let message = match (token.kind, token.integer()) {
        (Kind::Number, Some(value)) => return Ok((value, token.offset)),
        (Kind::End | Kind::Heading, _) => format!("{name} is missing"),
        _ if is_answer_label(token) || answer(token).is_some() => format!("{name} is missing"),
        (Kind::Number, None) => {
            format!("{name} is {}, but must be a whole number up to 2147483647", quoted(token.text))
        }
        _ => return Err(tokens.unexpected(token, &format!("{name} as a whole number in full"))),
    };
    Err(tokens.error(token, message))
}
