//! The notes that a saved case begins with, and a case that is saved as its generator's choices:
//!
//! ```text
//! # finding: what went wrong
//! # choices: small 3 0 5
//! # values: 4 0 6
//! the case, as text
//! ```
//!
//! After the scale, the choices are offsets from each range's simplest value. Where the values differ from
//! them, the third line is there too, and still gives the case when a range has changed. The text shows
//! whether a generator still makes the same case from them.

use std::fmt::Display;
use std::str::SplitWhitespace;
use std::sync::Arc;

use crate::dice::{Choice, Origin};

pub(crate) const FINDING: &str = "# finding: ";
const CHOICES: &str = "# choices: ";
const VALUES: &str = "# values:";

/// One line of notes, however many the text has.
pub(crate) fn note(prefix: &str, text: &str) -> String {
    format!("{prefix}{}\n", text.replace('\n', "\\n"))
}

/// The note that says what went wrong.
pub(crate) fn finding(why: &dyn Display) -> String {
    note(FINDING, &why.to_string())
}

/// The file for a case that only its generator can make again.
pub(crate) fn write_choices(
    why: &dyn Display,
    scale: &str,
    choices: &[Choice],
    case: &str,
) -> String {
    let list = |number: fn(&Choice) -> i128| -> String {
        choices.iter().map(|choice| format!(" {}", number(choice))).collect()
    };
    let (offsets, values) = (list(|choice| choice.offset), list(Choice::value));
    let values = if values == offsets { String::new() } else { note(VALUES, &values) };
    format!("{}{CHOICES}{scale}{offsets}\n{values}{case}\n", finding(why))
}

/// A case that was saved as its generator's choices.
pub(crate) struct SavedChoices {
    pub scale: String,
    offsets: Arc<[i128]>,
    values: Arc<[i128]>,
    /// With no blanks at the ends of its lines.
    pub text: String,
}

impl SavedChoices {
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let text = String::from_utf8_lossy(bytes);
        let (_, rest) =
            text.trim_start_matches('\u{FEFF}').strip_prefix(FINDING)?.split_once('\n')?;
        let (line, case) = rest.strip_prefix(CHOICES)?.split_once('\n')?;
        let numbers = |words: SplitWhitespace<'_>| words.map(|word| word.parse().ok()).collect();
        let mut words = line.split_whitespace();
        let scale = words.next()?.to_owned();
        let offsets: Option<Arc<[i128]>> = numbers(words);
        let (values, case) = match case.strip_prefix(VALUES).and_then(|it| it.split_once('\n')) {
            Some((line, case)) => (numbers(line.split_whitespace()), case),
            None => (offsets.clone(), case),
        };
        Some(Self { offsets: offsets?, values: values?, scale, text: trim_lines(case) })
    }

    pub fn by_offsets(&self) -> Origin {
        Origin::Offsets(self.offsets.clone())
    }

    pub fn by_values(&self) -> Origin {
        Origin::Values(self.values.clone())
    }

    /// The origin from which a generator gives the saved text. `draw` gives the text for an origin.
    pub fn origin_by_text(&self, draw: impl Fn(&Origin) -> Option<String>) -> Option<Origin> {
        let origins = [self.by_offsets(), self.by_values()].into_iter();
        let drawn = origins.filter_map(|origin| Some((trim_lines(&draw(&origin)?), origin)));
        let alike = drawn.filter(|(text, _)| is_reordering(text, &self.text));
        alike.min_by_key(|(text, _)| *text != self.text).map(|(_, origin)| origin)
    }

    /// Whether these begin with all the saved values. A test that no longer fails goes on to draw more.
    pub fn has_values(&self, choices: &[Choice]) -> bool {
        choices.iter().take(self.values.len()).map(Choice::value).eq(self.values.iter().copied())
    }
}

/// Whether two texts have the same characters. A hash set shows its items in another order each time.
pub(crate) fn is_reordering(one: &str, other: &str) -> bool {
    let sorted = |text: &str| {
        let mut bytes = Vec::from(text);
        bytes.sort_unstable();
        bytes
    };
    one == other || one.len() == other.len() && sorted(one) == sorted(other)
}

/// A text as an editor may have left it: with no blanks at the ends of its lines.
pub(crate) fn trim_lines(text: &str) -> String {
    text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}
