//! Errors and remarks that point into a text.

use std::fmt;

/// Why a text is not a valid case, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseError {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// The cause, with the offending value and what is allowed.
    pub message: String,
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}

impl std::error::Error for ParseError {}

impl ParseError {
    /// An error at a byte offset in `text`.
    pub fn at(text: &str, offset: usize, message: impl Into<String>) -> Self {
        let (mut line, mut column) = (1, 1);
        for (_, character) in text.char_indices().take_while(|&(at, _)| at < offset) {
            (line, column) = if character == '\n' { (line + 1, 1) } else { (line, column + 1) };
        }
        Self { line, column, message: message.into() }
    }
}

/// A parser's note to the user on one line of the input, such as that it was ignored as a heading. It is not an
/// error.
#[derive(Clone, Debug)]
pub(crate) struct Remark {
    /// Counted from 1.
    pub line: usize,
    pub message: String,
}

/// Formats `word`, from the user's input, for a message: in backticks, cut to 24 characters, and with control
/// codes escaped.
pub(crate) fn quoted(word: &str) -> String {
    let plain = |character: char| match character {
        '"' | '\'' => character.to_string(),
        _ => character.escape_debug().to_string(),
    };
    let shown: String = word.chars().take(24).map(plain).collect();
    format!("`{shown}{}`", if word.chars().nth(24).is_some() { "…" } else { "" })
}

/// A parsed value, with the parser's remarks (notes on text that it ignored or had to interpret) in line order.
#[derive(Clone, Debug)]
pub struct Remarked<T> {
    pub(crate) value: T,
    pub(crate) remarks: Vec<Remark>,
}

impl<T> Remarked<T> {
    pub(crate) fn plain(value: T) -> Self {
        Self { value, remarks: Vec::new() }
    }

    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> Remarked<U> {
        Remarked { value: change(self.value), remarks: self.remarks }
    }
}
