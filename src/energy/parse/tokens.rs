//! Cuts Energy text into the tokens that the parser reads.

use crate::forms::{canonical_number, is_number, numbers_in, offset_in};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
    Number,
    /// `{` or `[`.
    Open,
    /// `}` or `]`.
    Close,
    /// A word before `=` or `:`.
    Label,
    /// The heading of an example: `3)` at the start of a line, or `-- Example 3` as in the `.sample` files of the
    /// TopCoder plugin Greed.
    Heading,
    Word,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Token<'a> {
    pub kind: TokenKind,
    /// The token as a slice of the input, from which its position is worked out. Even `TokenKind::End` has one, which
    /// is empty.
    pub text: &'a str,
}

impl Token<'_> {
    pub fn integer(self) -> Option<i64> {
        self.text.parse().ok().or_else(|| canonical_number(self.text)?.parse().ok())
    }
}

/// A cursor in a text. Copy it to look ahead.
#[derive(Clone, Copy)]
pub(super) struct Tokens<'a> {
    text: &'a str,
    at: usize,
    /// A cache of the offset at which the current line ends, so that a long line with many cases is searched for its
    /// newline only once.
    line_end: usize,
    /// Whether the cursor is after a `(` that is not closed yet. There, `3)` is a call's last argument and not a
    /// heading.
    in_call: bool,
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '"' | '\'' | '`' | '|')
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, line_end: 0, in_call: false }
    }

    pub fn peek(mut self) -> Token<'a> {
        self.next()
    }

    pub fn next_if(&mut self, wanted: impl Fn(Token<'a>) -> bool) -> Option<Token<'a>> {
        wanted(self.peek()).then(|| self.next())
    }

    pub fn next(&mut self) -> Token<'a> {
        let end_of_last = self.at;
        self.line_end = self.at + self.line_from(self.at).len();
        loop {
            let rest = self.text[self.at..].trim_start_matches(is_separator);
            let offset = self.text.len() - rest.len();
            let (kind, length) = match rest.chars().next() {
                None => {
                    return Token { kind: TokenKind::End, text: &self.text[end_of_last..][..0] };
                }
                Some('-')
                    if rest.starts_with("--")
                        && numbers_in(self.line_from(offset)).nth(1).is_none() =>
                {
                    (Some(TokenKind::Heading), self.line_from(offset).len())
                }
                Some(parenthesis @ ('(' | ')')) => {
                    self.in_call = parenthesis == '(';
                    (None, 1)
                }
                Some('{' | '[') => (Some(TokenKind::Open), 1),
                Some('}' | ']') => (Some(TokenKind::Close), 1),
                Some('=' | ':') => (Some(TokenKind::Word), 1),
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
                return Token { kind, text: &rest[..length] };
            }
        }
    }

    fn word(&mut self, offset: usize) -> Token<'a> {
        let rest = &self.text[offset..];
        let end = rest.find(|c: char| is_separator(c) || "(){}[]=:".contains(c));
        let (text, after) = rest.split_at(end.unwrap_or(rest.len()));
        let is_number = text.bytes().all(|b| b.is_ascii_digit()) || is_number(text);
        let value =
            after.trim_start_matches([' ', '\t', '\u{A0}', '"', '\'']).strip_prefix(['=', ':']);
        let (kind, after) = match (is_number, after.strip_prefix(')'), value) {
            (true, Some(after), _) if !self.in_call && self.begins_line(text) => {
                (TokenKind::Heading, after)
            }
            (true, ..) => (TokenKind::Number, after),
            (false, _, Some(value)) => (TokenKind::Label, value),
            (false, ..) => (TokenKind::Word, after),
        };
        self.at = self.text.len() - after.len();
        Token { kind, text }
    }

    fn line_from(&self, offset: usize) -> &'a str {
        let known = if offset < self.at { offset } else { offset.max(self.line_end) };
        &self.text[offset..self.text[known..].find('\n').map_or(self.text.len(), |end| known + end)]
    }

    fn offset(&self, place: &str) -> usize {
        offset_in(self.text, place)
    }

    /// All the input before `place`, which is a slice of it, less any separators at the end. Newlines are not trimmed.
    fn before(&self, place: &str) -> &'a str {
        self.text[..self.offset(place)].trim_end_matches(|c: char| c != '\n' && is_separator(c))
    }

    pub fn begins_line(&self, place: &str) -> bool {
        let before = self.before(place);
        before.is_empty() || before.ends_with('\n')
    }

    /// The text from the next token to the end of its line. If that token is the first of its line, this is the whole
    /// line, with any leading separators.
    pub fn line(&self) -> &'a str {
        let next = self.peek().text;
        self.line_from(if self.begins_line(next) {
            self.before(next).len()
        } else {
            self.offset(next)
        })
    }

    /// The byte offset at which the line of the next token ends.
    fn end_of_next_line(&self) -> usize {
        let line = self.line();
        self.offset(line) + line.len()
    }

    /// The tokens that are left in the next token's line.
    pub fn in_line(self) -> impl Iterator<Item = Token<'a>> {
        let end = self.end_of_next_line();
        Self { text: &self.text[..end], at: self.at.min(end), ..self }.all()
    }

    /// The numbers and brackets that come next, across any number of lines, up to the first token of another kind.
    pub fn run(self) -> impl Iterator<Item = Token<'a>> {
        self.all().take_while(|token| {
            matches!(token.kind, TokenKind::Number | TokenKind::Open | TokenKind::Close)
        })
    }

    fn all(mut self) -> impl Iterator<Item = Token<'a>> {
        std::iter::from_fn(move || Some(self.next()).filter(|token| token.kind != TokenKind::End))
    }

    pub fn skip_line(&mut self) {
        (self.at, self.in_call) = (self.end_of_next_line(), false);
    }

    /// Moves past a label such as `Test 3:`, which is the line's text up to its first `:` or `=`. It does nothing if
    /// the label has more than one number, or if nothing follows the label on its line.
    pub fn skip_label(&mut self) {
        let line = self.line();
        if let Some((label, rest)) =
            line.split_once([':', '=']).filter(|(_, rest)| !rest.trim().is_empty())
            && numbers_in(label).nth(1).is_none()
        {
            self.at = self.offset(rest);
        }
    }
}
