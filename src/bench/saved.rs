//! The text that a case is saved as, which stays valid when a generator changes.
//!
//! It is the puzzle's own form and a line end, after these optional notes:
//!
//! ```text
//! # finding: what went wrong
//! # expected: the known answer of the first case
//! ```
//!
//! Where there is no parser, `# choices: SCALE 3 0 5` stands in place of the second. The generator then
//! makes the case again, and its text shows whether that is still the same one.
//!
//! A file that is exactly what [`write`] gives is read exactly. Any other was typed or edited, and
//! is tidied first, as all of a user's input is.

use std::fmt::Display;
use std::io;

use super::draw::redraw;
use crate::puzzle::choices::{Choice, Origin};
use crate::puzzle::{Puzzle, Sample, Scale, guard, has_parser};
use crate::text::{self, ParseError};

const FINDING: &str = "# finding: ";
const EXPECTED: &str = "# expected: ";
const CHOICES: &str = "# choices: ";
/// What is said of a file whose choices no longer give its case.
pub(super) const STALE: &str = "stale: the generator no longer gives this case from its choices. \
    Keep the case as an ordinary test, and delete the file";

/// Why a file's bytes are no cases.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error(transparent)]
    NotText(#[from] io::Error),
    #[error(transparent)]
    NotACase(#[from] ParseError),
}

/// The note that says what went wrong.
pub(super) fn finding_note(why: &str) -> String {
    note(FINDING, why)
}

fn note(prefix: &str, text: &str) -> String {
    format!("{prefix}{}\n", text.replace('\n', "\\n"))
}

/// The text of a case that failed, and why it did.
pub(crate) fn write<C: Display>(sample: &Sample<C>, why: &str) -> String {
    let expected = sample.expected.as_ref().map(|answer| note(EXPECTED, answer));
    format!("{}{}{}\n", finding_note(why), expected.unwrap_or_default(), sample.case)
}

/// The text of a puzzle's finding: by its choices, if nothing else could read it back.
pub(super) fn write_for<P: Puzzle>(sample: &Sample<P::Case>, why: &str) -> String {
    match sample.origin.clone().filter(|_| !has_parser::<P>()) {
        Some((origin, scale)) => {
            ByChoices::write(why, scale, &redraw::<P>(origin, scale).1, &sample.case)
        }
        None => write(sample, why),
    }
}

/// A case that was saved as its generator's choices.
pub(super) struct ByChoices<'a> {
    pub origin: Origin,
    scale: Scale,
    case: &'a str,
}

impl<'a> ByChoices<'a> {
    pub fn write(why: &str, scale: Scale, choices: &[Choice], case: &dyn Display) -> String {
        let offsets: String = choices.iter().map(|choice| format!(" {}", choice.offset)).collect();
        format!("{}{CHOICES}{}{offsets}\n{case}\n", finding_note(why), scale.name())
    }

    pub fn read(text: &'a str) -> Option<Self> {
        let (_, rest) =
            text.trim_start_matches('\u{FEFF}').strip_prefix(FINDING)?.split_once('\n')?;
        let (line, case) = rest.strip_prefix(CHOICES)?.split_once('\n')?;
        let mut words = line.split_whitespace();
        let name = words.next()?;
        let scale = Scale::ALL.into_iter().find(|scale| scale.name() == name)?;
        let offsets = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
        Some(Self { origin: Origin::Saved(offsets), scale, case })
    }

    /// The case's text as an editor may have left it: with no blanks at the ends of its lines.
    pub fn case(&self) -> String {
        tidy(self.case)
    }
}

pub(super) fn tidy(text: &str) -> String {
    text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

/// The cases in a saved file.
pub(crate) fn read<P: Puzzle>(bytes: &[u8]) -> Result<Vec<Sample<P::Case>>, Unreadable> {
    if let Some(saved) = ByChoices::read(&String::from_utf8_lossy(bytes)) {
        let (sample, _) = redraw::<P>(saved.origin.clone(), saved.scale);
        if tidy(&sample.case.to_string()) == saved.case() {
            return Ok(vec![sample]);
        }
        // The puzzle may have gained a parser since.
        let stale = || ParseError::at("", 0, format!("it is {STALE}"));
        return Ok(if has_parser::<P>() { P::parse(&saved.case())? } else { Err(stale())? });
    }
    if let Some(sample) = str::from_utf8(bytes).ok().and_then(read_exactly::<P>) {
        return Ok(vec![sample]);
    }
    let text = text::read(bytes)?;
    Ok(read_exactly::<P>(&text)
        .map_or_else(|| parse::<P>(&text, P::parse), |sample| Ok(vec![sample]))?)
}

/// The case that [`write`] would give this very text for, if there is one.
fn read_exactly<P: Puzzle>(text: &str) -> Option<Sample<P::Case>> {
    let (why, rest) = text.strip_prefix(FINDING)?.split_once('\n')?;
    let (expected, body) = match rest.strip_prefix(EXPECTED) {
        Some(rest) => rest.split_once('\n').map(|(expected, body)| (Some(expected), body))?,
        None => (None, rest),
    };
    // Such a line end shows that an editor or a checkout has changed them all.
    let body = body.strip_suffix('\n').filter(|_| !why.ends_with('\r'))?;
    // A parser may insist on the last line end, and then has its turn in `parse`.
    let [sample] = guard(|| P::parse(body)).ok()?.ok()?.try_into().ok()?;
    let expected = expected.map(|answer| answer.replace("\\n", "\n")).or(sample.expected);
    (sample.case.to_string() == body).then_some(Sample { expected, ..sample })
}

/// Parses a text that may begin with notes.
pub(crate) fn parse<P: Puzzle>(
    text: &str,
    parse: impl Fn(&str) -> Result<Vec<Sample<P::Case>>, ParseError>,
) -> Result<Vec<Sample<P::Case>>, ParseError> {
    let is_note = |line: &&str| line.starts_with(FINDING) || line.starts_with(EXPECTED);
    let notes: Vec<&str> = text.split_inclusive('\n').take_while(is_note).collect();
    let body = &text[notes.iter().map(|note| note.len()).sum()..];
    let mut samples = parse(body).map_err(|mut error| {
        error.line += notes.len();
        error
    })?;
    let expected = notes.iter().find_map(|note| note.strip_prefix(EXPECTED));
    if let Some(first) = samples.first_mut() {
        first.remarks.iter_mut().for_each(|remark| remark.line += notes.len());
        let expected = expected.map(|typed| P::spell_answer(&typed.trim().replace("\\n", "\n")));
        first.expected = expected.or(first.expected.take());
    }
    Ok(samples)
}

/// Fails unless a file with this text would give back this sample and no other.
pub(crate) fn check_reads_back<P: Puzzle>(
    text: &str,
    sample: &Sample<P::Case>,
) -> Result<(), String> {
    let bytes = text::read_bytes(text.as_bytes()).map_err(Unreadable::from);
    let again = bytes.and_then(|bytes| read::<P>(&bytes));
    match &again.map_err(|error| format!("its text does not read back: {error}"))?[..] {
        [again] if again.case != sample.case => {
            Err(format!("its text reads back as another case, {:?}", again.case))
        }
        [again] if sample.expected.is_some() && again.expected != sample.expected => {
            Err("its known answer reads back changed".to_owned())
        }
        [_] => Ok(()),
        cases => Err(format!("its text reads back as {} cases", cases.len())),
    }
}
