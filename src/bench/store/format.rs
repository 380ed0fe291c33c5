//! The text that a case is saved as, which stays valid when a generator changes.
//!
//! It is the puzzle's own form and a line end, after these optional notes:
//!
//! ```text
//! # finding: what went wrong
//! # expected: the known answer of the first case
//! # tuning: list-limit=0 visit-cost=40
//! ```
//!
//! Where no parser reads that back, `# choices: SCALE 3 0 5` stands in place of the last two. The generator
//! then makes the case again, and its text shows whether that is still the same one. Those are offsets from
//! each range's simplest value. Where the values differ from them, `# values: 4 0 6` follows, which
//! still gives the case when a range has changed.
//!
//! A file that is exactly what [`write`] gives is read exactly. Any other was typed or edited, and
//! is tidied first, as all of a user's input is.

use std::fmt::{self, Display};
use std::str::SplitWhitespace;
use std::sync::Arc;

use super::Unreadable;
use crate::bench::fault::watched;
use crate::bench::samples::redraw;
use crate::puzzle::choices::{Choice, Origin};
use crate::puzzle::panics::guard;
use crate::puzzle::{Puzzle, Sample, Scale, Settings};
use crate::text::{self, ParseError, Remark};

const FINDING: &str = "# finding: ";
const EXPECTED: &str = "# expected: ";
const TUNING: &str = "# tuning: ";
const CHOICES: &str = "# choices: ";
const VALUES: &str = "# values:";
/// A set of two items shows in the same order this often in a row once in 30,000 times.
const SHOWINGS: usize = 16;

/// The note that says what went wrong.
pub(crate) fn finding_note(why: &dyn Display) -> String {
    note(FINDING, &why.to_string())
}

fn note(prefix: &str, text: &str) -> String {
    format!("{prefix}{}\n", text.replace('\n', "\\n"))
}

/// The text of a case that failed, and why it did.
pub(crate) fn write<C: Display>(sample: &Sample<C>, why: &dyn Display) -> String {
    let expected = sample.expected.as_ref().map(|answer| note(EXPECTED, answer));
    format!("{}{}{}\n", finding_note(why), expected.unwrap_or_default(), Tuned::of(sample))
}

/// It displays as a case under the note of its tuning, if it has one.
pub(crate) struct Tuned<C>(pub Settings, pub C);

impl<'a, C> Tuned<&'a C> {
    pub fn of(sample: &'a Sample<C>) -> Self {
        Self(sample.settings.clone(), &sample.case)
    }
}

impl<C: Display> Display for Tuned<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(settings, case) = self;
        if !settings.is_empty() {
            writeln!(f, "{TUNING}{settings}")?;
        }
        case.fmt(f)
    }
}

/// The same, for a case that only its generator can make again.
pub(crate) fn write_choices(
    why: &dyn Display,
    scale: Scale,
    choices: &[Choice],
    case: &dyn Display,
) -> String {
    let list = |number: fn(&Choice) -> i128| -> String {
        choices.iter().map(|choice| format!(" {}", number(choice))).collect()
    };
    let (offsets, values) = (list(|choice| choice.offset), list(Choice::value));
    let values = if values == offsets { String::new() } else { note(VALUES, &values) };
    format!("{}{CHOICES}{}{offsets}\n{values}{case}\n", finding_note(why), scale.name())
}

/// A case that was saved as its generator's choices.
pub(crate) struct ByChoices {
    offsets: Arc<[i128]>,
    values: Arc<[i128]>,
    scale: Scale,
    case: String,
}

impl ByChoices {
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let text = String::from_utf8_lossy(bytes);
        let (_, rest) =
            text.trim_start_matches('\u{FEFF}').strip_prefix(FINDING)?.split_once('\n')?;
        let (line, case) = rest.strip_prefix(CHOICES)?.split_once('\n')?;
        let numbers = |words: SplitWhitespace<'_>| words.map(|word| word.parse().ok()).collect();
        let mut words = line.split_whitespace();
        let scale = Scale::named(words.next()?)?;
        let offsets: Option<Arc<[i128]>> = numbers(words);
        let (values, case) = match case.strip_prefix(VALUES).and_then(|it| it.split_once('\n')) {
            Some((line, case)) => (numbers(line.split_whitespace()), case),
            None => (offsets.clone(), case),
        };
        Some(Self { offsets: offsets?, values: values?, scale, case: trim_lines(case) })
    }

    /// The saved case, from its offsets or its values. If neither gives it, what the offsets give is stale.
    pub fn redraw<C: Display>(&self, draw: impl Fn(Origin) -> Sample<C>) -> Sample<C> {
        let by_offsets = draw(Origin::Offsets(self.offsets.clone()));
        if self.shows(&by_offsets.case) {
            return by_offsets;
        }
        let by_values = draw(Origin::Values(self.values.clone()));
        if self.shows(&by_values.case) {
            by_values
        } else {
            Sample { is_stale: true, ..by_offsets }
        }
    }

    /// Whether the text that was saved is that of this case.
    fn shows(&self, case: &dyn Display) -> bool {
        let show = || trim_lines(&case.to_string());
        let sorted = |text: &str| {
            let mut characters: Vec<char> = text.chars().collect();
            characters.sort_unstable();
            characters
        };
        // A hash set shows its items in another order each time.
        let now = show();
        now == self.case
            || sorted(&now) == sorted(&self.case) && (1..SHOWINGS).any(|_| show() != now)
    }

    fn sample<P: Puzzle>(&self) -> Sample<P::Case> {
        let sample = self.redraw(|origin| redraw::<P>(origin, self.scale).0);
        if !sample.is_stale {
            return sample;
        }
        // The puzzle may have gained a parser since.
        let mut parsed = P::parse(&self.case).into_iter().flatten();
        parsed.find(|parsed| self.shows(&parsed.case)).unwrap_or(sample)
    }
}

/// A text as an editor may have left it: with no blanks at the ends of its lines.
fn trim_lines(text: &str) -> String {
    text.trim_end().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

/// The cases in a saved file.
pub(crate) fn read<P: Puzzle>(bytes: &[u8]) -> Result<Vec<Sample<P::Case>>, Unreadable> {
    if let Some(saved) = ByChoices::read(bytes) {
        return Ok(vec![saved.sample::<P>()]);
    }
    if let Some(sample) = str::from_utf8(bytes).ok().and_then(read_exactly::<P>) {
        return Ok(vec![sample]);
    }
    let text = text::read(bytes)?;
    match read_exactly::<P>(&text) {
        Some(sample) => Ok(vec![sample]),
        None => Ok(parse(&text, P::parse, P::spell_answer)?),
    }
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
pub(crate) fn parse<C>(
    text: &str,
    parse: impl Fn(&str) -> Result<Vec<Sample<C>>, ParseError>,
    spell_answer: fn(&str) -> String,
) -> Result<Vec<Sample<C>>, ParseError> {
    let is_note =
        |line: &&str| [FINDING, EXPECTED, TUNING].iter().any(|note| line.starts_with(note));
    let notes: Vec<&str> = text.split_inclusive('\n').take_while(is_note).collect();
    let body = &text[notes.iter().map(|note| note.len()).sum()..];
    let mut samples = parse(body).map_err(|mut error| {
        error.line += notes.len();
        error
    })?;
    let expected = notes.iter().find_map(|note| note.strip_prefix(EXPECTED));
    let tuning =
        notes.iter().zip(1..).find_map(|(note, line)| Some((note.strip_prefix(TUNING)?, line)));
    if let Some(first) = samples.first_mut() {
        first.remarks.iter_mut().for_each(|remark| remark.line += notes.len());
        let stray = body.lines().position(|line| line.contains(EXPECTED));
        if let Some(line) = stray.map(|index| notes.len() + index + 1) {
            let message = "this note is left out, since only one at the very top counts".into();
            first.remarks = [&*first.remarks, &[Remark { line, message }]].concat().into();
        }
        if let Some((tuning, line)) = tuning {
            tune(first, tuning, line);
        }
        let expected = expected.map(|typed| spell_answer(&typed.trim().replace("\\n", "\n")));
        first.expected = expected.or(first.expected.take());
    }
    Ok(samples)
}

/// A note that holds no settings may be someone's comment, so it is no error.
fn tune<C>(sample: &mut Sample<C>, tuning: &str, line: usize) {
    match tuning.parse() {
        Ok(settings) => sample.settings = settings,
        Err(word) => {
            let word = text::quoted(&word);
            let message = format!("the tuning is left out, since {word} is not like list-limit=0");
            sample.remarks = [&[Remark { line, message }], &*sample.remarks].concat().into();
        }
    }
}

/// Fails unless a file with this text would give back this sample and no other.
pub(crate) fn check_reads_back<P: Puzzle>(
    text: &str,
    sample: &Sample<P::Case>,
) -> Result<(), String> {
    let reread = || read::<P>(text.as_bytes());
    let again = watched("parser", reread).map_err(|fault| fault.to_string())?;
    match &again.map_err(|error| format!("its text does not read back: {error}"))?[..] {
        [again] if again.case != sample.case => {
            Err(format!("its text reads back as another case, {:?}", again.case))
        }
        [again] if sample.expected.is_some() && again.expected != sample.expected => {
            Err("its known answer reads back changed".to_owned())
        }
        [again] if again.settings != sample.settings => {
            Err("its tuning reads back changed".to_owned())
        }
        [_] => Ok(()),
        cases => Err(format!("its text reads back as {} cases", cases.len())),
    }
}
