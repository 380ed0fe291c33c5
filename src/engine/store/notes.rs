//! The notes (`# name: ...` lines) that a saved case begins with, and the format of a case that is saved as its
//! generator's choices:
//!
//! ```text
//! # finding: what went wrong
//! # choices: small 3 0 5
//! # values: 4 0 6
//! the case, as text
//! ```
//!
//! The `choices` line has the scale, then each choice as an offset from the simplest value of its range. The
//! `values` line has the values themselves, and is written only if they differ from the offsets. It still gives the
//! case after a range in the generator has changed. The case's text shows whether the generator still makes the
//! same case from these numbers.

use std::fmt::Display;
use std::str::SplitWhitespace;
use std::sync::Arc;

use crate::dice::{Choice, Origin};

pub(crate) const FINDING: &str = "# finding: ";
const CHOICES: &str = "# choices: ";
const VALUES: &str = "# values:";

/// Returns `prefix` and `text` as one line with its line end. Each line break in `text` is written as `\n`.
pub(crate) fn note(prefix: &str, text: &str) -> String {
    format!("{prefix}{}\n", text.replace('\n', "\\n"))
}

/// Returns the `# finding:` line, which says what went wrong.
pub(crate) fn finding(why: &dyn Display) -> String {
    note(FINDING, &why.to_string())
}

/// Returns the text of a file that saves a case as its generator's `choices`, for a case that cannot be parsed
/// back. `why` is the fault, and `case` is the case as text.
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
    /// The case as text, with no whitespace at the ends of its lines.
    pub text: String,
}

impl SavedChoices {
    /// Parses a file that `write_choices` wrote. Returns `None` if the file is in any other form.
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

    /// Returns the origin, by saved offsets or by saved values, from which the generator still makes the saved
    /// text, or `None` if neither does. `draw` returns the text of the case for an origin. An exact match is
    /// preferred, but the same characters in another order will do.
    pub fn origin_by_text(&self, draw: impl Fn(&Origin) -> Option<String>) -> Option<Origin> {
        let origins = [self.by_offsets(), self.by_values()].into_iter();
        let drawn = origins.filter_map(|origin| Some((trim_lines(&draw(&origin)?), origin)));
        let alike = drawn.filter(|(text, _)| is_reordering(text, &self.text));
        alike.min_by_key(|(text, _)| *text != self.text).map(|(_, origin)| origin)
    }

    /// Whether the values of `choices` begin with all the saved values. More may follow, since a test whose bug has
    /// been fixed goes on drawing past the point at which it failed.
    pub fn has_values(&self, choices: &[Choice]) -> bool {
        choices.iter().take(self.values.len()).map(Choice::value).eq(self.values.iter().copied())
    }
}

/// Whether two texts have the same bytes, in any order. Order is ignored because a case that holds a hash set
/// prints its items in another order each time.
pub(crate) fn is_reordering(one: &str, other: &str) -> bool {
    let sorted = |text: &str| {
        let mut bytes = Vec::from(text);
        bytes.sort_unstable();
        bytes
    };
    one == other || one.len() == other.len() && sorted(one) == sorted(other)
}

/// Returns `text` with no whitespace at its end or at the ends of its lines. Texts are compared in this form, since
/// an editor may have trimmed a saved file.
pub(crate) fn trim_lines(text: &str) -> String {
    text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}
