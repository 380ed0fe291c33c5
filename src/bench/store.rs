//! Failures kept as text, which stays valid when a generator changes.
//!
//! A file is named `PUZZLE-anything.txt`. It holds cases in the puzzle's own form, after these
//! optional lines:
//!
//! ```text
//! # finding: what went wrong
//! # expected: the known answer of the first case
//! ```

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::puzzle::{Puzzle, Sample};
use crate::text::{self, ParseError};

const FINDING: &str = "# finding: ";
const EXPECTED: &str = "# expected: ";

/// Why a folder of cases could not be read or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoreError {
    /// A file or folder could not be read.
    #[error("cannot read {}", .0.display())]
    Read(PathBuf, #[source] io::Error),
    /// A file is not a case.
    #[error("{}", .0.display())]
    Parse(PathBuf, #[source] ParseError),
}

/// Parses a text that may begin with a finding's notes.
pub(crate) fn parse<C>(
    text: &str,
    parse: impl Fn(&str) -> Result<Vec<Sample<C>>, ParseError>,
) -> Result<Vec<Sample<C>>, ParseError> {
    let is_note = |line: &&str| line.starts_with(FINDING) || line.starts_with(EXPECTED);
    let notes: Vec<&str> = text.split_inclusive('\n').take_while(is_note).collect();
    let body = &text[notes.iter().map(|note| note.len()).sum()..];
    let mut samples = parse(body).map_err(|mut error| {
        error.line += notes.len();
        error
    })?;
    let expected = notes.iter().find_map(|note| note.strip_prefix(EXPECTED));
    if let (Some(first), Some(expected)) = (samples.first_mut(), expected) {
        first.expected = Some(expected.trim().replace("\\n", "\n"));
    }
    Ok(samples)
}

/// The puzzle's cases in a folder, by file name. A folder that does not exist has none.
pub(crate) fn load<P: Puzzle>(folder: &Path) -> Result<Vec<Sample<P::Case>>, StoreError> {
    let listing =
        fs::read_dir(folder).and_then(|files| files.map(|file| Ok(file?.path())).collect());
    let mut paths: Vec<PathBuf> = match listing {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        listing => listing.map_err(|error| StoreError::Read(folder.to_owned(), error))?,
    };
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with(&format!("{}-", P::NAME)) && name.ends_with(".txt")
    });
    paths.sort();
    let mut samples = Vec::new();
    for path in paths {
        let text = File::open(&path).and_then(text::read);
        let text = text.map_err(|error| StoreError::Read(path.clone(), error))?;
        samples.extend(parse(&text, P::parse).map_err(|error| StoreError::Parse(path, error))?);
    }
    Ok(samples.into_iter().map(|sample| Sample { label: "saved", ..sample }).collect())
}

/// The text that a failing case is saved as.
pub(crate) fn text<C: std::fmt::Display>(sample: &Sample<C>, why: &str) -> String {
    let note = |prefix: &str, text: &str| format!("{prefix}{}\n", text.replace('\n', "\\n"));
    let expected = sample.expected.as_ref().map(|answer| note(EXPECTED, answer));
    format!("{}{}{}\n", note(FINDING, why), expected.unwrap_or_default(), sample.case)
}

/// Saves a text under a name made from its content, so that no other finding is overwritten.
pub(crate) fn save(folder: &Path, puzzle: &str, text: &str) -> io::Result<PathBuf> {
    let fnv = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    let hash = text.bytes().fold(0xCBF2_9CE4_8422_2325, fnv);
    let path = folder.join(format!("{puzzle}-{:012x}.txt", hash >> 16));
    fs::create_dir_all(folder)?;
    if !fs::read(&path).is_ok_and(|saved| saved == text.as_bytes()) {
        text::write_whole(&path, text.as_bytes(), false)?;
    }
    Ok(path)
}
