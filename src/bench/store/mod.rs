//! Folders of saved cases. A puzzle's files are named `PUZZLE-anything.txt`.

mod error;
pub(crate) mod format;

use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

pub use self::error::StoreError;
pub(crate) use self::error::Unreadable;
use super::runner::Runner;
use crate::puzzle::Sample;
use crate::text::{self, ParseError};

/// Where findings go unless the user names a folder.
pub(crate) const DEFAULT_FOLDER: &str = "gridproof-findings";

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
pub(super) fn files(folder: &Path, puzzle: &str) -> Result<Vec<SavedFile>, StoreError> {
    let listing =
        fs::read_dir(folder).and_then(|files| files.map(|file| Ok(file?.path())).collect());
    let mut paths: Vec<PathBuf> = match listing {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        listing => listing.map_err(|error| StoreError::Read(folder.to_owned(), error))?,
    };
    paths.retain(|path| is_file_of(puzzle, path));
    paths.sort();
    let read = |path: PathBuf| match fs::read(&path) {
        Ok(bytes) => Some(Ok(SavedFile { path, bytes })),
        // Another run has just replaced it by a shrunk case.
        Err(error) if error.kind() == io::ErrorKind::NotFound && !path.is_symlink() => None,
        Err(error) => Some(Err(StoreError::Read(path, error))),
    };
    paths.into_iter().filter_map(read).collect()
}

impl Runner<'_> {
    /// A puzzle's files in these folders, then those among the findings.
    pub fn saved_files(
        &self,
        puzzle: &str,
        folders: &[PathBuf],
    ) -> Result<Vec<SavedFile>, StoreError> {
        let mut saved = Vec::new();
        for folder in folders.iter().chain(&self.findings) {
            saved.extend(files(folder, puzzle)?);
        }
        Ok(saved)
    }

    /// The cases that `read` finds in these files. A copy of an earlier file is left out.
    pub fn read<C: Send + 'static>(
        &self,
        mut files: Vec<SavedFile>,
        read: impl Fn(&[u8]) -> Result<Vec<Sample<C>>, Unreadable> + Clone + Send + 'static,
    ) -> Result<Vec<Sample<C>>, StoreError> {
        let (mut cases, mut seen) = (Vec::new(), HashSet::new());
        files.retain(|file| seen.insert(file.bytes.clone()));
        for SavedFile { path, bytes } in files {
            let read = read.clone();
            let parsed = self.call("parser", move || read(&bytes));
            let samples = match parsed.map_err(|fault| StoreError::Parser(path.clone(), fault))? {
                Ok(samples) if !samples.is_empty() => samples,
                Ok(_) => {
                    return Err(StoreError::Parse(path, ParseError::at("", 0, "there is no case")));
                }
                Err(Unreadable::NotText(error)) => return Err(StoreError::Read(path, error)),
                Err(Unreadable::NotACase(error)) => return Err(StoreError::Parse(path, error)),
            };
            let samples = samples.into_iter().map(|sample| Sample { label: "saved", ..sample });
            cases.extend(Sample::in_file(&path.to_string_lossy(), samples.collect()));
        }
        Ok(cases)
    }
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
pub(crate) struct Slot {
    folder: PathBuf,
    puzzle: &'static str,
    /// The file that this slot made. One that was there already is not the slot's to remove.
    made: Option<PathBuf>,
    /// How many folders were missing, from the innermost outwards.
    missing: usize,
}

impl Slot {
    pub fn new(folder: &Path, puzzle: &'static str) -> Self {
        let missing = folder.ancestors().take_while(|folder| !folder.exists()).count();
        Self { folder: folder.to_owned(), puzzle, made: None, missing }
    }

    /// Saves a text under a name made from its content, so that no other finding is overwritten.
    pub fn save(&mut self, bytes: &[u8]) -> io::Result<PathBuf> {
        let path = self.folder.join(format!("{}-{}.txt", self.puzzle, fingerprint(bytes)));
        fs::create_dir_all(&self.folder)?;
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
        _ = self.folder.ancestors().take(self.missing).try_for_each(fs::remove_dir);
    }
}
