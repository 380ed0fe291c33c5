//! Letters: Klingon Paths as online judges set it, with every walk starting at the top left.

use std::fmt;

use super::case::Case;
use super::parse::{Header, read};
use crate::grid::Cell;
use crate::text::{ParseError, Remark, Remarked, quoted};

const CORNER: Cell = Cell::new(0, 0);

/// A city whose walks start at the top left. The type serves both as the puzzle and as its case, and displays in the
/// online judges' input format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Letters(pub(super) Case);

impl Letters {
    /// The city, with its start put at the top left.
    pub fn new(city: Case) -> Self {
        Self(city.with_start(Some(CORNER)).expect("every city has a corner"))
    }

    /// Reads a city in any form that [`parse`](super::parse) does, unless it names another start.
    pub(crate) fn read(text: &str, header: Header) -> Result<Remarked<Self>, ParseError> {
        let mut city = read(text, header)?;
        if city.value.start().is_some_and(|start| start != CORNER) {
            let message = "letters starts on (0,0); for another start, use klingon";
            return Err(ParseError::at(text, 0, message));
        }
        city.remarks.extend(on_words(text, &city.value));
        city.remarks.sort_by_key(|remark| remark.line);
        Ok(city.map(Self::new))
    }
}

/// A remark on the first cell of `city` that is a word of several characters, if there is one. In Letters, such words
/// are more likely to be rows that have lost their line ends.
fn on_words(text: &str, city: &Case) -> Option<Remark> {
    let is_word =
        |label: &&str| label.starts_with(char::is_alphabetic) && label.chars().count() > 1;
    let word = city.cells().map(|cell| city.label(cell)).find(is_word)?;
    let line = 1 + text.lines().position(|line| line.contains(word)).unwrap_or(0);
    let message = format!(
        "{} is read as one cell, but Letters has a capital in each; put each row on its own line",
        quoted(word)
    );
    Some(Remark { line, message })
}

impl AsRef<Case> for Letters {
    fn as_ref(&self) -> &Case {
        &self.0
    }
}

impl fmt::Display for Letters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.grid_text())
    }
}
