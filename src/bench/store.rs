//! Folders of saved cases. A puzzle's files are named `PUZZLE-anything.txt`.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::fault::Fault;
use super::runner::Runner;
use super::saved::{self, Unreadable};
use crate::puzzle::{Puzzle, Sample};
use crate::text::{self, ParseError};

/// Where findings go unless the user names a folder.
pub(crate) const DEFAULT_FOLDER: &str = "gridproof-findings";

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
    /// The puzzle's parser panicked or hung on a file.
    #[error("cannot read {}", .0.display())]
    Parser(PathBuf, #[source] Fault),
    /// Findings could not be saved in a folder.
    #[error("cannot save in {}", .0.display())]
    Write(PathBuf, #[source] io::Error),
}

/// A case, and the words that tell a user which one it is.
#[derive(Clone)]
pub(crate) struct Named<C> {
    pub name: String,
    pub sample: Sample<C>,
}

impl<C> Named<C> {
    /// The cases of one file, numbered if there are several.
    pub fn all(file: &str, samples: Vec<Sample<C>>) -> Vec<Self> {
        let several = samples.len() > 1;
        let named = |(sample, number): (Sample<C>, usize)| {
            let name = if several { format!("{file}, case {number}") } else { file.to_owned() };
            Self { name, sample }
        };
        samples.into_iter().zip(1..).map(named).collect()
    }
}

/// A saved file that has not been parsed.
pub(crate) struct SavedFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

pub(crate) fn is_file_of(puzzle: &str, path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(&format!("{puzzle}-")) && name.ends_with(".txt")
}

/// A puzzle's files in a folder, by name. A folder that does not exist has none.
pub(crate) fn files(folder: &Path, puzzle: &str) -> Result<Vec<SavedFile>, StoreError> {
    let listing =
        fs::read_dir(folder).and_then(|files| files.map(|file| Ok(file?.path())).collect());
    let mut paths: Vec<PathBuf> = match listing {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        listing => listing.map_err(|error| StoreError::Read(folder.to_owned(), error))?,
    };
    paths.retain(|path| is_file_of(puzzle, path));
    paths.sort();
    let read = |path: PathBuf| match File::open(&path).and_then(text::read_bytes) {
        Ok(bytes) => Some(Ok(SavedFile { path, bytes })),
        // Another run has just replaced it by a shrunk case.
        Err(error) if error.kind() == io::ErrorKind::NotFound && !path.is_symlink() => None,
        Err(error) => Some(Err(StoreError::Read(path, error))),
    };
    paths.into_iter().filter_map(read).collect()
}

/// The cases in these files.
pub(crate) fn cases<P: Puzzle>(
    runner: Runner<'_>,
    files: Vec<SavedFile>,
) -> Result<Vec<Named<P::Case>>, StoreError> {
    let mut cases = Vec::new();
    for SavedFile { path, bytes } in files {
        let samples = match runner.call("parser", move || saved::read::<P>(&bytes)) {
            Ok(None) => break,
            Ok(Some(Ok(samples))) => samples,
            Ok(Some(Err(Unreadable::NotText(error)))) => return Err(StoreError::Read(path, error)),
            Ok(Some(Err(Unreadable::NotACase(error)))) => {
                return Err(StoreError::Parse(path, error));
            }
            Err(breakdown) => return Err(StoreError::Parser(path, breakdown.fault)),
        };
        if samples.is_empty() {
            return Err(StoreError::Parse(path, ParseError::at("", 0, "there is no case")));
        }
        let samples = samples.into_iter().map(|sample| Sample { label: "saved", ..sample });
        cases.extend(Named::all(&path.to_string_lossy(), samples.collect()));
    }
    Ok(cases)
}

/// Fails if a finding could not be saved in this folder. It leaves nothing behind.
pub(crate) fn check_writable(folder: &Path) -> Result<(), StoreError> {
    text::check_creatable(folder).map_err(|error| StoreError::Write(folder.to_owned(), error))
}

/// Twelve hexadecimal digits that stand for some bytes, the same in every release.
pub(crate) fn fingerprint(bytes: &[u8]) -> String {
    let fnv = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    format!("{:012x}", bytes.iter().fold(0xCBF2_9CE4_8422_2325, fnv) >> 16)
}

/// One finding's place in a folder. Each case that is saved takes the place of the one before.
pub(crate) struct Slot<'a> {
    folder: &'a Path,
    puzzle: &'a str,
    /// The file that this slot made. One that was there already is not the slot's to remove.
    made: Option<PathBuf>,
    /// The folders that were missing, innermost first.
    missing: Vec<&'a Path>,
}

impl<'a> Slot<'a> {
    pub fn new(folder: &'a Path, puzzle: &'a str) -> Self {
        let missing = folder.ancestors().take_while(|folder| !folder.exists()).collect();
        Self { folder, puzzle, made: None, missing }
    }

    /// Saves a text under a name made from its content, so that no other finding is overwritten.
    pub fn save(&mut self, text: impl AsRef<[u8]>) -> io::Result<PathBuf> {
        let bytes = text.as_ref();
        let path = self.folder.join(format!("{}-{}.txt", self.puzzle, fingerprint(bytes)));
        fs::create_dir_all(self.folder)?;
        let is_new = match text::write_whole(&path, bytes, false) {
            Ok(()) => true,
            // An earlier run, or one beside this, has saved the same finding.
            Err(_) if fs::read(&path).is_ok_and(|saved| saved == bytes) => false,
            Err(error) => return Err(error),
        };
        if self.made.as_ref() != Some(&path) {
            self.clear();
            self.made = is_new.then(|| path.clone());
        }
        Ok(path)
    }

    /// Removes the file that this slot made, and the folders that it made if they are empty.
    pub fn clear(&mut self) {
        // One that stays is only a larger case of the same fault.
        _ = self.made.take().map(fs::remove_file);
        _ = self.missing.iter().try_for_each(fs::remove_dir);
    }
}
