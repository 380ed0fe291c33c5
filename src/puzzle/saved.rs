//! The text that a case is saved as, which stays valid when a generator changes.
//!
//! A file holds the case in the puzzle's own text format and a line end, after these optional notes:
//!
//! ```text
//! # finding: what went wrong
//! # expected: the known answer of the first case
//! # tuning: list-limit=0 visit-cost=40
//! ```
//!
//! If the puzzle's parser cannot read that text back, the case is saved as its generator's choices, as
//! `engine/store/notes.rs` describes.
//!
//! A file that is exactly what [`write`] gives for a case with no tuning is read exactly. Any other may have been typed
//! or edited, and is tidied first, as all of a user's input is.

use std::collections::HashSet;
use std::fmt::{self, Display};

use super::samples::from_origin;
use super::{Puzzle, Sample, Scale, TuningOverrides};
use crate::engine::panics::guard;
use crate::engine::store::notes::{self, FINDING, SavedChoices, note};
use crate::engine::store::{SavedFile, Unreadable};
use crate::engine::{BlamedPart, Pool, StoreError, watched};
use crate::text::{self, ParseError, Remark, Remarked};

const EXPECTED: &str = "# expected: ";
const TUNING: &str = "# tuning: ";
const PARSER: BlamedPart = BlamedPart::Support("parser");

/// Returns the text of the file for a failing `sample`: notes with `why` it failed, its known answer and its
/// tuning, and then the case.
pub(crate) fn write<C: Display>(sample: &Sample<C>, why: &dyn Display) -> String {
    let expected = sample.expected.as_ref().map(|answer| note(EXPECTED, answer));
    format!("{}{}{}\n", notes::finding(why), expected.unwrap_or_default(), Tuned::of(sample))
}

/// A case with its tuning, for display. It prints a `# tuning:` line, unless the overrides are empty, and then the
/// case.
pub(crate) struct Tuned<C>(pub TuningOverrides, pub C);

impl<'a, C> Tuned<&'a C> {
    pub fn of(sample: &'a Sample<C>) -> Self {
        Self(sample.overrides.clone(), &sample.case)
    }
}

impl<C: Display> Display for Tuned<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(overrides, case) = self;
        if !overrides.is_empty() {
            writeln!(f, "{TUNING}{overrides}")?;
        }
        case.fmt(f)
    }
}

/// What a saved file holds.
pub(crate) enum SavedContent<C> {
    Cases(Remarked<Vec<Sample<C>>>),
    /// The file holds choices from which the generator does not make the case that was saved. This is the case that
    /// it makes from them instead.
    Stale(Sample<C>),
}

/// What `load` has read from some saved files: the cases to replay, the files that are stale, and the parser's remarks.
pub(crate) struct SavedCases<C> {
    pub samples: Vec<Sample<C>>,
    /// The names of the files that are stale: the generator does not make the saved case from their choices.
    pub stale: Vec<String>,
    /// The name of each file that is not stale, with the parser's remarks on that file.
    pub remarks: Vec<Remarked<String>>,
}

/// Parses `files` with `read`, on a worker so that the parser's panic or hang becomes an error. A file with the
/// same bytes as an earlier one is left out, and a file with no case is an error.
pub(crate) fn load<C: Send + 'static>(
    pool: &Pool,
    mut files: Vec<SavedFile>,
    read: fn(&[u8]) -> Result<SavedContent<C>, Unreadable>,
) -> Result<SavedCases<C>, StoreError> {
    let mut saved = SavedCases { samples: Vec::new(), stale: Vec::new(), remarks: Vec::new() };
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(file.bytes.clone()));
    for SavedFile { path, bytes } in files {
        let name = path.to_string_lossy().into_owned();
        let samples = match pool.call(PARSER, move || read(&bytes)) {
            Ok(Ok(SavedContent::Cases(Remarked { value, remarks }))) => {
                saved.remarks.push(Remarked { value: name.clone(), remarks });
                value
            }
            Ok(Ok(SavedContent::Stale(sample))) => {
                saved.stale.push(name.clone());
                vec![sample]
            }
            Ok(Err(Unreadable::NotText(error))) => return Err(StoreError::Read(path, error)),
            Ok(Err(Unreadable::NotACase(error))) => return Err(StoreError::Parse(path, error)),
            Err(fault) => return Err(StoreError::Parser(path, fault)),
        };
        if samples.is_empty() {
            return Err(StoreError::Parse(path, ParseError::at("", 0, "there is no case")));
        }
        let samples = samples.into_iter().map(|sample| Sample { label: "saved", ..sample });
        saved.samples.extend(Sample::in_file(&name, samples.collect()));
    }
    Ok(saved)
}

impl<C> SavedContent<C> {
    fn one(sample: Sample<C>) -> Self {
        Self::Cases(Remarked::plain(vec![sample]))
    }

    pub(super) fn into_samples(self) -> Vec<Sample<C>> {
        match self {
            Self::Cases(cases) => cases.value,
            Self::Stale(sample) => vec![sample],
        }
    }
}

/// Parses the `bytes` of a saved file, which holds either a generator's choices or cases as text.
pub(crate) fn read<P: Puzzle>(bytes: &[u8]) -> Result<SavedContent<P::Case>, Unreadable> {
    if let Some(content) = SavedChoices::read(bytes).and_then(|saved| redraw::<P>(&saved)) {
        return Ok(content);
    }
    if let Some(sample) = str::from_utf8(bytes).ok().and_then(read_exactly::<P>) {
        return Ok(SavedContent::one(sample));
    }
    let text = text::read(bytes)?;
    match read_exactly::<P>(&text) {
        Some(sample) => Ok(SavedContent::one(sample)),
        None => Ok(SavedContent::Cases(parse(&text, P::parse_remarked, P::spell_answer)?)),
    }
}

/// Makes the case again from its `saved` choices, or else by parsing the saved text. If neither gives the case that
/// was saved, the content is stale. Returns `None` if the file names an unknown scale.
fn redraw<P: Puzzle>(saved: &SavedChoices) -> Option<SavedContent<P::Case>> {
    let scale = Scale::named(&saved.scale)?;
    let draw = |origin| from_origin::<P>(origin, scale).0;
    let drawn =
        saved.origin_by_text(|origin| Some(draw(origin.clone()).case.to_string())).map(draw);
    // The puzzle may have gained a parser since the file was saved.
    let parsed = || {
        let mut samples = P::parse(&saved.text).into_iter().flatten();
        samples.find(|sample| notes::trim_lines(&sample.case.to_string()) == saved.text)
    };
    Some(
        drawn
            .or_else(parsed)
            .map_or_else(|| SavedContent::Stale(draw(saved.by_offsets())), SavedContent::one),
    )
}

/// Reads `text` with no tidying. Returns the sample with no tuning for which [`write`] gives exactly this text, or
/// `None` if it finds none.
fn read_exactly<P: Puzzle>(text: &str) -> Option<Sample<P::Case>> {
    let (why, rest) = text.strip_prefix(FINDING)?.split_once('\n')?;
    let (expected, body) = match rest.strip_prefix(EXPECTED) {
        Some(rest) => rest.split_once('\n').map(|(expected, body)| (Some(expected), body))?,
        None => (None, rest),
    };
    // A CRLF after the first note shows that an editor or a checkout has changed all the line ends.
    let body = body.strip_suffix('\n').filter(|_| !why.ends_with('\r'))?;
    // A parser that needs the last line end may fail or panic here. `read` then gives it the text with that line end,
    // through `parse`.
    let [sample] = guard(|| P::parse(body)).ok()?.ok()?.try_into().ok()?;
    let expected = expected.map(|answer| answer.replace("\\n", "\n")).or(sample.expected);
    (sample.case.to_string() == body).then_some(Sample { expected, ..sample })
}

/// Parses a `text` that may begin with notes. The function `parse` reads what follows them, and the first sample
/// gets the notes' tuning and expected answer, which `spell_answer` normalises. Line numbers in errors and remarks
/// count from the start of `text`.
pub(crate) fn parse<C>(
    text: &str,
    parse: impl Fn(&str) -> Result<Remarked<Vec<Sample<C>>>, ParseError>,
    spell_answer: fn(&str) -> String,
) -> Result<Remarked<Vec<Sample<C>>>, ParseError> {
    let is_note =
        |line: &&str| [FINDING, EXPECTED, TUNING].iter().any(|note| line.starts_with(note));
    let notes: Vec<&str> = text.split_inclusive('\n').take_while(is_note).collect();
    let body = &text[notes.iter().map(|note| note.len()).sum()..];
    let Remarked { value: mut samples, mut remarks } = parse(body).map_err(|mut error| {
        error.line += notes.len();
        error
    })?;
    remarks.iter_mut().for_each(|remark| remark.line += notes.len());
    if let Some(index) = body.lines().position(|line| line.contains(EXPECTED)) {
        let message = "this note is left out, since only one at the very top counts".into();
        remarks.push(Remark { line: notes.len() + index + 1, message });
    }
    let expected = notes.iter().find_map(|note| note.strip_prefix(EXPECTED));
    let tuning =
        notes.iter().zip(1..).find_map(|(note, line)| Some((note.strip_prefix(TUNING)?, line)));
    if let Some(first) = samples.first_mut() {
        remarks.splice(..0, tuning.and_then(|(tuning, line)| tune(first, tuning, line).err()));
        let expected = expected.map(|typed| spell_answer(&typed.trim().replace("\\n", "\n")));
        first.expected = expected.or(first.expected.take());
    }
    Ok(Remarked { value: samples, remarks })
}

/// Sets the sample's overrides from `tuning`, the text of the `# tuning:` note on line `line`. A note that does not
/// parse may be someone's own comment, so it gives only a remark, and the file is still read.
fn tune<C>(sample: &mut Sample<C>, tuning: &str, line: usize) -> Result<(), Remark> {
    sample.overrides = tuning.parse().map_err(|word: String| {
        let word = text::quoted(&word);
        let message = format!("the tuning is left out, since {word} is not like list-limit=0");
        Remark { line, message }
    })?;
    Ok(())
}

/// Checks that a file holding `text` reads back as `sample` alone, with the same case, known answer and tuning. The
/// error says what differs.
pub(crate) fn check_reads_back<P: Puzzle>(
    text: &str,
    sample: &Sample<P::Case>,
) -> Result<(), String> {
    let reread = || read::<P>(text.as_bytes()).map(SavedContent::into_samples);
    let again = watched(PARSER, reread).map_err(|fault| fault.to_string())?;
    match &again.map_err(|error| format!("its text does not read back: {error}"))?[..] {
        [again] if again.case != sample.case => {
            Err(format!("its text reads back as another case, {:?}", again.case))
        }
        [again] if sample.expected.is_some() && again.expected != sample.expected => {
            Err("its known answer reads back changed".to_owned())
        }
        [again] if again.overrides != sample.overrides => {
            Err("its tuning reads back changed".to_owned())
        }
        [_] => Ok(()),
        cases => Err(format!("its text reads back as {} cases", cases.len())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{CaseFile, Fault, Storage};
    use crate::puzzle::{Dice, Engine, samples};

    /// A puzzle whose case is any string. Its parser trims the string if `TRIMS` is set.
    struct Text<const TRIMS: bool = false>;

    impl<const TRIMS: bool> Puzzle for Text<TRIMS> {
        const NAME: &'static str = "text";
        type Case = String;
        type Answer = usize;

        fn generate(_: &mut Dice<'_>, _: Scale) -> Sample<String> {
            Sample::new("empty", String::new())
        }

        fn naive(text: &String) -> Option<usize> {
            Some(text.len())
        }

        fn engines() -> Vec<Engine<Self>> {
            Vec::new()
        }

        fn parse(text: &str) -> Result<Vec<Sample<String>>, ParseError> {
            Ok(Sample::alone_in_file(if TRIMS { text.trim() } else { text }.into()))
        }
    }

    fn record<P: Puzzle<Case = String>>(text: &str) -> CaseFile {
        samples::record::<P>(
            &Sample::new("", text.to_owned()),
            &Fault::wrong(BlamedPart::Naive, String::new()),
        )
    }

    fn cases(bytes: &[u8]) -> Vec<String> {
        read::<Text>(bytes).unwrap().into_samples().into_iter().map(|sample| sample.case).collect()
    }

    #[test]
    fn any_text_comes_back_exactly() {
        for text in
            ["’", ",", "", "a\n", "\n\n", "a\r\nb\r", "\u{FEFF}−1", "\0", " a ", "# finding: a"]
        {
            let CaseFile { bytes, storage, .. } = record::<Text>(text);
            assert!(matches!(storage, Storage::Wanted), "{text:?}");
            assert_eq!(cases(&bytes), [text]);
        }
    }

    #[test]
    fn a_case_that_would_come_back_changed_is_not_saved() {
        for record in [record::<Text<true>>(" a"), record::<Text>("# expected: 1\na")] {
            assert!(
                matches!(record.storage, Storage::Pointless(why) if why.contains("as another case"))
            );
        }
    }

    #[test]
    fn a_file_whose_line_ends_a_checkout_has_changed_is_the_same_case() {
        assert_eq!(
            cases("\u{FEFF}# finding: a\r\n# expected: 3\r\na\r\nb\r\n".as_bytes()),
            ["a\nb"]
        );
    }
}
