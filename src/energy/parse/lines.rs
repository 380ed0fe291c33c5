//! Reads cases from free text, among titles and commentary. A line that does not begin a case is skipped with a remark,
//! unless it might be part of a mistyped case, which is an error.

use super::Entry;
use super::arguments::{
    P, Refusal, SUSPECT_RUN, answer, is_answer_label, named, read_case, unexpected,
};
use super::record::ParsedEntries;
use super::table::TableHeadings;
use super::tokens::{Token, TokenKind, Tokens};
use crate::energy::case::{Answer, Case, Limits};
use crate::forms::{Diagnostics, numbers_in};
use crate::text::ParseError;

/// The most lines of commentary allowed since the last case. That is enough to draw the tallest board twice, and a text
/// with more is taken to be some other kind of file.
const MOST_COMMENTARY: usize = 50_000;

pub(super) fn read(diagnostics: &mut Diagnostics<'_>, limits: Limits) -> ParsedEntries {
    let tokens = Tokens::new(diagnostics.text);
    let mut reader = LineParser {
        diagnostics,
        limits,
        tokens,
        entries: Vec::new(),
        follows_answer: false,
        commentary: 0,
    };
    while reader.has_more() {
        if let Some(answer) = reader.next_answer() {
            answer?;
        } else if let Some(rows) = reader.table() {
            return Ok([reader.entries, rows?].concat());
        } else {
            reader.case_or_commentary()?;
        }
    }
    Ok(reader.entries)
}

struct LineParser<'a, 'diagnostics> {
    diagnostics: &'diagnostics mut Diagnostics<'a>,
    limits: Limits,
    tokens: Tokens<'a>,
    entries: Vec<Entry>,
    follows_answer: bool,
    /// The number of lines skipped as commentary since the last case.
    commentary: usize,
}

impl<'a> LineParser<'a, '_> {
    /// Whether any token is left, after moving past headings and past the brackets that a printed list or dictionary
    /// puts round a case.
    fn has_more(&mut self) -> bool {
        let is_frame = |token: Token<'_>| {
            matches!(token.kind, TokenKind::Heading | TokenKind::Open | TokenKind::Close)
        };
        while self.tokens.next_if(is_frame).is_some() {}
        self.tokens.peek().kind != TokenKind::End
    }

    fn is_at_line_start(&self) -> bool {
        self.tokens.begins_line(self.tokens.peek().text)
    }

    /// If an answer comes next, consumes it and makes it the last case's expected answer. Returns `None` if no answer
    /// comes next, and an error if the answer has no case to belong to.
    fn next_answer(&mut self) -> Option<Result<(), ParseError>> {
        let (line, answer) = (self.tokens.line(), take_answer(&mut self.tokens));
        let follows_answer = std::mem::replace(&mut self.follows_answer, answer.is_some());
        let answer = answer?.to_string();
        match self.entries.last_mut() {
            Some(Entry { expected: expected @ None, .. }) => *expected = Some(answer),
            // A second answer straight after the first is skipped. With commentary between the two it is an error,
            // since the commentary might hide a case that was not recognised.
            Some(_) if follows_answer => self.diagnostics.leave_out(line, "a second answer"),
            _ => {
                let message =
                    "this answer belongs to no case, or to one whose beginning is not clear";
                return Some(Err(self.diagnostics.error(line, message)));
            }
        }
        Some(Ok(()))
    }

    /// If the next line is a table's headings, reads all the rest of the text as its rows and returns their cases.
    /// Returns `None` if it is not, or if the rows cannot be read and the headings may be just a title.
    fn table(&mut self) -> Option<ParsedEntries> {
        let line =
            (self.is_at_line_start() && !is_numbers(self.tokens)).then(|| self.tokens.line())?;
        let (table, end) =
            (TableHeadings::headed_by(line)?, self.diagnostics.offset(line) + line.len());
        let rows = table.read(self.diagnostics, &self.diagnostics.text[end..], self.limits);
        Some(rows).filter(|rows| rows.is_ok() || !table.is_plain)
    }

    fn case_or_commentary(&mut self) -> Result<(), ParseError> {
        match take_case(&mut self.tokens, self.limits) {
            Ok(case) => {
                self.entries.push(Entry { case, expected: None });
                self.commentary = 0;
            }
            Err(_) if self.commentary == MOST_COMMENTARY => {
                let message =
                    format!("there is no case in {MOST_COMMENTARY} lines, which is the limit");
                return Err(self.diagnostics.error(self.tokens.line(), message));
            }
            Err(refusal) => {
                self.skip_line(refusal).map_err(|it| it.into_error(self.diagnostics))?;
                self.commentary += 1;
            }
        }
        Ok(())
    }

    /// Handles a line that could not be read as a case, for the reason `no_case`. The line is taken as the last case's
    /// answer or skipped as commentary, unless it looks like a mistyped case or answer, which is an error.
    fn skip_line(&mut self, no_case: Refusal<'a>) -> Result<(), Refusal<'a>> {
        let (tokens, line) = (self.tokens, self.tokens.line());
        let is_stray = !self.is_at_line_start() || is_numbers(tokens);
        let unanswered = self.entries.last_mut().filter(|entry| entry.expected.is_none());
        match (unanswered, ending_answer(line)) {
            _ if might_be_case(tokens) => return Err(no_case),
            (Some(entry), Some(answer)) => entry.expected = Some(answer.to_string()),
            (Some(_), None) if begins_answer(tokens) => return Err(wrong_answer(tokens)),
            // Until the last case has its answer, the rest of a line or a line of bare numbers is not taken for
            // commentary: it may be left over from that case.
            (Some(_), None) if is_stray => return Err(no_case),
            _ => self.diagnostics.leave_out(line, "commentary"),
        }
        self.tokens.skip_line();
        Ok(())
    }
}

/// Consumes and returns the answer that comes next, if any: either a labelled one, as in `Returns: "Possible"`, or an
/// answer that is the only word left on its line. Otherwise `tokens` does not move.
fn take_answer(tokens: &mut Tokens<'_>) -> Option<Answer> {
    let mut ahead = *tokens;
    let is_labelled = skip_answer_labels(&mut ahead);
    let mut words = ahead.in_line().filter(|token| token.kind == TokenKind::Word);
    let answer = answer(ahead.next().text).filter(|_| is_labelled || words.nth(1).is_none())?;
    *tokens = ahead;
    Some(answer)
}

/// The answer with which `line` ends, if it follows a `:`, an `=` or an arrow, as in `Sample output: Possible`.
fn ending_answer(line: &str) -> Option<Answer> {
    let (_, end) = line.rsplit_once([':', '=', '>', '→'])?;
    answer(end.trim_matches(|c: char| !c.is_alphanumeric()))
}

/// Moves past up to two words that label an answer, as in `Expected output:`. Returns whether there was any.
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

/// Consumes and returns the case that begins at the next token, or after a label such as `Input:` or `Test 3:`. On
/// failure `tokens` does not move.
fn take_case<'a>(tokens: &mut Tokens<'a>, limits: Limits) -> Result<Case, Refusal<'a>> {
    let mut ahead = *tokens;
    if tokens.peek().kind != TokenKind::Number && named(tokens.peek()).is_none() {
        ahead.skip_label();
    }
    let case = read_case(&mut ahead, limits)?;
    *tokens = ahead;
    Ok(case)
}

fn is_numbers(tokens: Tokens<'_>) -> bool {
    tokens.in_line().all(|token| !matches!(token.kind, TokenKind::Word | TokenKind::Label))
}

fn might_be_case(tokens: Tokens<'_>) -> bool {
    // A run of numbers may continue on later lines only if this line has no words. So the number in a title is not
    // counted with the case under it.
    let has_run = if is_numbers(tokens) {
        !is_drawing(tokens.in_line()) && is_long(tokens.run())
    } else {
        has_long_run(tokens)
    };
    has_run || begins_named_case(tokens) || begins_call(tokens)
}

/// Whether `tokens` consist only of the digits 0 and 1, as when commentary draws a row of the board.
fn is_drawing<'a>(mut tokens: impl Iterator<Item = Token<'a>>) -> bool {
    tokens.all(|token| token.text.bytes().all(|digit| matches!(digit, b'0' | b'1')))
}

fn is_long<'a>(run: impl Iterator<Item = Token<'a>>) -> bool {
    run.filter(|token| token.kind == TokenKind::Number).nth(SUSPECT_RUN - 1).is_some()
}

/// Whether the next line has at least `SUSPECT_RUN` numbers with no word between them, other than the names of
/// arguments. A list of cells such as `(0, 1), (2, 1)` is a route and does not count, and nor does a row of 0s and 1s.
fn has_long_run(tokens: Tokens<'_>) -> bool {
    let is_route = tokens.line().split(']').all(|piece| numbers_in(piece).nth(2).is_none());
    !is_route
        && tokens.line().split(')').any(|piece| {
            let piece: Vec<Token<'_>> = Tokens::new(piece).in_line().collect();
            let mut runs = piece.split(|&token| {
                token.kind == TokenKind::Word
                    || token.kind == TokenKind::Label && named(token).is_none()
            });
            runs.any(|run| is_long(run.iter().copied()) && !is_drawing(run.iter().copied()))
        })
}

/// Whether the next tokens look like the beginning of a case with named arguments. Commentary may say `E = 3` too, so
/// it takes two names in a row, as in `N = 2, M =`, or `p =` and an opening bracket.
fn begins_named_case(mut tokens: Tokens<'_>) -> bool {
    match named(tokens.next()) {
        Some(P) => tokens.next().kind == TokenKind::Open,
        Some(_) => tokens.next().kind == TokenKind::Number && named(tokens.next()).is_some(),
        None => false,
    }
}

fn begins_call(mut tokens: Tokens<'_>) -> bool {
    [(); 3].map(|()| tokens.next().kind) == [TokenKind::Number, TokenKind::Number, TokenKind::Open]
}
