//! Cases among titles and commentary. A line that begins no case is left out, unless it might be part of one.

use super::arguments::{
    P, Refusal, SUSPECT_RUN, answer, is_answer_label, named, read_case, unexpected,
};
use super::records::Table;
use super::tokens::{Kind, Token, Tokens};
use crate::energy::case::{Answer, Case, Limits};
use crate::puzzle::Sample;
use crate::text::{Ledger, ParseError, numbers_in};

pub(super) fn read(
    ledger: &mut Ledger<'_>,
    limits: Limits,
) -> Result<Vec<Sample<Case>>, ParseError> {
    let (mut tokens, mut samples) = (Tokens::new(ledger.text), Vec::<Sample<Case>>::new());
    let mut follows_answer = false;
    loop {
        // Brackets round a whole case come from printing a list or a dictionary.
        while tokens
            .next_if(|token| matches!(token.kind, Kind::Heading | Kind::Open | Kind::Close))
            .is_some()
        {}
        if tokens.peek().kind == Kind::End {
            return Ok(samples);
        }
        let (line, is_first) = (tokens.line(), tokens.begins_line(tokens.peek().text));
        if let Some(answer) = take_answer(&mut tokens) {
            match samples.last_mut() {
                Some(sample) if sample.expected.is_none() => {
                    sample.expected = Some(answer.to_string())
                }
                // With commentary between the two, a case might have been lost in it.
                Some(_) if follows_answer => ledger.leave_out(line, "a second answer"),
                _ => {
                    let message =
                        "this answer belongs to no case, or to one whose beginning is not clear";
                    return Err(ledger.error(line, message));
                }
            }
            follows_answer = true;
            continue;
        }
        follows_answer = false;
        if is_first
            && !is_numbers(tokens)
            && let Some(table) = Table::headed_by(line)
        {
            let rows = &ledger.text[ledger.offset(line) + line.len()..];
            match table.read(ledger, rows, limits) {
                Err(_) if table.is_plain => {}
                rows => return Ok([samples, rows?].concat()),
            }
        }
        // Straight after a case, there is no commentary yet that a stray number could belong to.
        let follows_case = samples.last().is_some_and(|sample| sample.expected.is_none());
        match take_case(&mut tokens, limits) {
            Ok(case) => samples.push(Sample::new("file", case)),
            Err(_) if follows_case && ending_answer(line).is_some() && !might_be_case(tokens) => {
                let sample = samples.last_mut().expect("it follows one");
                sample.expected = ending_answer(line).map(|answer| answer.to_string());
                tokens.skip_line();
            }
            Err(_) if follows_case && begins_answer(tokens) => {
                return Err(wrong_answer(tokens).into_error(ledger));
            }
            Err(refusal)
                if might_be_case(tokens) || follows_case && (!is_first || is_numbers(tokens)) =>
            {
                return Err(refusal.into_error(ledger));
            }
            Err(_) => {
                ledger.leave_out(line, "commentary");
                tokens.skip_line();
            }
        }
    }
}

/// Takes `Returns: "Possible"`, or a line that has only the answer left.
fn take_answer(tokens: &mut Tokens<'_>) -> Option<Answer> {
    let mut ahead = *tokens;
    let is_labelled = skip_answer_labels(&mut ahead);
    let mut words = ahead.in_line().filter(|token| token.kind == Kind::Word);
    let answer = answer(ahead.next().text).filter(|_| is_labelled || words.nth(1).is_none())?;
    *tokens = ahead;
    Some(answer)
}

/// The answer after any other label or an arrow, as in `Sample output: Possible`.
fn ending_answer(line: &str) -> Option<Answer> {
    let (_, end) = line.rsplit_once([':', '=', '>', '→'])?;
    answer(end.trim_matches(|c: char| !c.is_alphanumeric()))
}

/// There may be two, as in `Expected output:`.
fn skip_answer_labels(tokens: &mut Tokens<'_>) -> bool {
    (0..2).filter_map(|_| tokens.next_if(|token| is_answer_label(token.text))).count() > 0
}

fn begins_answer(tokens: Tokens<'_>) -> bool {
    is_answer_label(tokens.peek().text)
}

fn wrong_answer(mut tokens: Tokens<'_>) -> Refusal<'_> {
    skip_answer_labels(&mut tokens);
    unexpected(tokens.next(), "Possible or Impossible")
}

/// Takes the case that begins here, or after a label such as `Input:` or `Test 3:`.
fn take_case<'a>(tokens: &mut Tokens<'a>, limits: Limits) -> Result<Case, Refusal<'a>> {
    let mut ahead = *tokens;
    if tokens.peek().kind != Kind::Number && named(tokens.peek()).is_none() {
        ahead.skip_label();
    }
    let case = read_case(&mut ahead, limits)?;
    *tokens = ahead;
    Ok(case)
}

fn is_numbers(tokens: Tokens<'_>) -> bool {
    tokens.in_line().all(|token| !matches!(token.kind, Kind::Word | Kind::Label))
}

fn might_be_case(tokens: Tokens<'_>) -> bool {
    // Only a line of numbers may go on in the next. A title's number is no part of the case under it.
    let has_run = if is_numbers(tokens) {
        !is_drawing(tokens.in_line()) && is_long(tokens.run())
    } else {
        has_long_run(tokens)
    };
    has_run || begins_named_case(tokens) || begins_call(tokens)
}

/// Commentary may draw the board in ones and zeros.
fn is_drawing<'a>(mut tokens: impl Iterator<Item = Token<'a>>) -> bool {
    tokens.all(|token| token.text.bytes().all(|digit| matches!(digit, b'0' | b'1')))
}

fn is_long<'a>(run: impl Iterator<Item = Token<'a>>) -> bool {
    run.filter(|token| token.kind == Kind::Number).nth(SUSPECT_RUN - 1).is_some()
}

/// Cells such as `(0, 1), (2, 1)` are no run, but a route.
fn has_long_run(tokens: Tokens<'_>) -> bool {
    let is_route = tokens.line().split(']').all(|piece| numbers_in(piece).nth(2).is_none());
    !is_route
        && tokens.line().split(')').any(|piece| {
            let piece: Vec<Token<'_>> = Tokens::new(piece).in_line().collect();
            let mut runs = piece.split(|&token| {
                token.kind == Kind::Word || token.kind == Kind::Label && named(token).is_none()
            });
            runs.any(|run| is_long(run.iter().copied()) && !is_drawing(run.iter().copied()))
        })
}

/// Commentary may say `E = 3` too, so a case needs two names in a row, or to begin with `p`.
fn begins_named_case(mut tokens: Tokens<'_>) -> bool {
    match named(tokens.next()) {
        Some(P) => tokens.next().kind == Kind::Open,
        Some(_) => tokens.next().kind == Kind::Number && named(tokens.next()).is_some(),
        None => false,
    }
}

fn begins_call(mut tokens: Tokens<'_>) -> bool {
    [(); 3].map(|()| tokens.next().kind) == [Kind::Number, Kind::Number, Kind::Open]
}
