//! Cuts Energy text into the tokens that the parser reads.

use crate::text::{ParseError, canonical_number, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number,
    /// `{` or `[`.
    Open,
    /// `}` or `]`.
    Close,
    /// A word before `=` or `:`.
    Label,
    /// `3)`, or Greed's `-- Example 3`.
    Heading,
    Word,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub offset: usize,
}

impl Token<'_> {
    pub fn integer(self) -> Option<i64> {
        self.text.parse().ok().or_else(|| canonical_number(self.text)?.parse().ok())
    }
}

/// A cursor in a text. Copy it to look ahead.
#[derive(Clone, Copy)]
pub(super) struct Tokens<'a> {
    pub text: &'a str,
    at: usize,
    /// Inside a call, `3)` is the last argument and not a heading.
    in_call: bool,
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '"' | '\'' | '`' | '|')
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, in_call: false }
    }

    pub fn peek(mut self) -> Token<'a> {
        self.next()
    }

    pub fn next_if(&mut self, wanted: impl Fn(Token<'a>) -> bool) -> Option<Token<'a>> {
        wanted(self.peek()).then(|| self.next())
    }

    pub fn next(&mut self) -> Token<'a> {
        let end_of_last = self.at;
        loop {
            let rest = self.text[self.at..].trim_start_matches(is_separator);
            let offset = self.text.len() - rest.len();
            let (kind, length) = match rest.chars().next() {
                None => return Token { kind: Kind::End, text: "", offset: end_of_last },
                Some('#') => (None, self.line_from(offset).len()),
                Some('-') if rest.starts_with("--") => {
                    (Some(Kind::Heading), self.line_from(offset).len())
                }
                Some(parenthesis @ ('(' | ')')) => {
                    self.in_call = parenthesis == '(';
                    (None, 1)
                }
                Some('{' | '[') => (Some(Kind::Open), 1),
                Some('}' | ']') => (Some(Kind::Close), 1),
                Some('=' | ':') => (Some(Kind::Word), 1),
                Some(_) => match self.word(offset) {
                    token
                        if token.text.ends_with("isReachable")
                            || token.text.ends_with("is_reachable") =>
                    {
                        continue;
                    }
                    token => return token,
                },
            };
            self.at = offset + length;
            if let Some(kind) = kind {
                return Token { kind, text: &rest[..length], offset };
            }
        }
    }

    fn word(&mut self, offset: usize) -> Token<'a> {
        let rest = &self.text[offset..];
        let end = rest.find(|c: char| is_separator(c) || "#(){}[]=:".contains(c));
        let (text, after) = rest.split_at(end.unwrap_or(rest.len()));
        let is_number =
            text.bytes().all(|b| b.is_ascii_digit()) || canonical_number(text).is_some();
        let value =
            after.trim_start_matches([' ', '\t', '\u{A0}', '"', '\'']).strip_prefix(['=', ':']);
        let (kind, after) = match (is_number, after.strip_prefix(')'), value) {
            (true, Some(after), _) if !self.in_call && self.begins_line(offset) => {
                (Kind::Heading, after)
            }
            (true, ..) => (Kind::Number, after),
            (false, _, Some(value)) => (Kind::Label, value),
            (false, ..) => (Kind::Word, after),
        };
        self.at = self.text.len() - after.len();
        Token { kind, text, offset }
    }

    fn line_from(&self, offset: usize) -> &'a str {
        self.text[offset..].split('\n').next().unwrap_or_default()
    }

    fn begins_line(&self, offset: usize) -> bool {
        let before = self.text[..offset].trim_end_matches(|c: char| c != '\n' && is_separator(c));
        before.is_empty() || before.ends_with('\n')
    }

    /// Whether nothing follows the token, just taken, on its line.
    pub fn ends_line(&self, token: Token<'a>) -> bool {
        let next = self.peek();
        next.kind == Kind::End || self.text[token.offset..next.offset].contains('\n')
    }

    /// Moves past the line of the next token, and gives that line's tokens.
    pub fn take_line(&mut self) -> impl Iterator<Item = Token<'a>> + use<'a> {
        let offset = self.peek().offset;
        let end = offset + self.line_from(offset).len();
        let mut line = Self { text: &self.text[..end], ..*self };
        (self.at, self.in_call) = (end, false);
        std::iter::from_fn(move || Some(line.next()).filter(|token| token.kind != Kind::End))
    }

    pub fn error(&self, token: Token<'_>, message: impl Into<String>) -> ParseError {
        ParseError::at(self.text, token.offset, message)
    }

    pub fn unexpected(&self, token: Token<'_>, wanted: &str) -> ParseError {
        let found = if token.kind == Kind::End { "nothing".to_owned() } else { quoted(token.text) };
        self.error(token, format!("expected {wanted}, but found {found}"))
    }
}
