//! A folder of saved cases. Each file is named `PREFIX-FINGERPRINT.txt`, after its test and its content, so no
//! finding overwrites another. Nothing that an earlier run saved is ever removed.
//!
//! Read this file first, for listing and saving files. `notes.rs` has the `# ...` lines with which a file begins,
//! and `error.rs` has the errors.

mod error;
pub(crate) mod notes;

use std::path::{Path, PathBuf};
use std::{fs, io};

pub use self::error::StoreError;
pub(crate) use self::error::Unreadable;
use super::test::{CaseFile, Storage};
use crate::text;

/// Where findings go unless the user names a folder.
pub(crate) const DEFAULT_FOLDER: &str = "gridproof-findings";

/// A folder in which failing cases are saved, and from which they are read back.
#[derive(Clone, Debug)]
pub(crate) struct Store {
    folder: PathBuf,
}

/// A saved file that has not been parsed.
pub(crate) struct SavedFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

/// The file in which `Store::save` has put a case, with what `withdraw` needs to undo the saving.
pub(crate) struct Saved {
    pub path: PathBuf,
    /// Whether this save created the file. It is false if the file was there already, with the same bytes.
    is_new: bool,
    /// How many of the folders on the file's path this save had to create.
    new_folders: usize,
}

impl Store {
    /// A store in `folder`, which need not exist yet.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// Reads every file in the folder that is named `PREFIX-anything.txt`. The shortest come first, since they hold
    /// the shrunk cases. A missing folder has no files.
    pub fn files(&self, prefix: &str) -> Result<Vec<SavedFile>, StoreError> {
        let listing = fs::read_dir(&self.folder)
            .and_then(|files| files.map(|file| Ok(file?.path())).collect());
        let mut paths: Vec<PathBuf> = match listing {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            listing => listing.map_err(|error| StoreError::Read(self.folder.clone(), error))?,
        };
        paths.retain(|path| has_prefix(path, prefix));
        paths.sort();
        let read = |path: PathBuf| match fs::read(&path) {
            Ok(bytes) => Some(Ok(SavedFile { path, bytes })),
            // Another run has deleted the file since the folder was listed.
            Err(error) if error.kind() == io::ErrorKind::NotFound && !path.is_symlink() => None,
            Err(error) => Some(Err(StoreError::Read(path, error))),
        };
        let mut files: Vec<SavedFile> =
            paths.into_iter().filter_map(read).collect::<Result<_, _>>()?;
        files.sort_by_key(|file| file.bytes.len());
        Ok(files)
    }

    /// Writes a `CaseFile` to the folder, whole or not at all, and creates the folder if need be. Fails if its
    /// `storage` is `Storage::Pointless`, or if a file of that name holds other bytes.
    pub fn save(&self, CaseFile { prefix, bytes, storage, .. }: &CaseFile) -> io::Result<Saved> {
        if let Storage::Pointless(why) = storage {
            return Err(io::Error::new(io::ErrorKind::InvalidData, why.clone()));
        }
        let path = self.folder.join(format!("{prefix}-{}.txt", fingerprint(bytes)));
        let new_folders = self.folder.ancestors().take_while(|folder| !folder.exists()).count();
        fs::create_dir_all(&self.folder)?;
        let is_new = match text::write_whole(&path, bytes, false) {
            Ok(()) => true,
            // An earlier or a concurrent run has saved the same finding.
            Err(_) if fs::read(&path).is_ok_and(|saved| saved == *bytes) => false,
            Err(error) => return Err(error),
        };
        Ok(Saved { path, is_new, new_folders })
    }

    /// Fails if a finding could not be saved here. It leaves nothing behind.
    pub fn check_writable(&self) -> Result<(), StoreError> {
        text::check_creatable(&self.folder)
            .map_err(|error| StoreError::Write(self.folder.clone(), error))
    }
}

impl Saved {
    /// Removes the file if this save created it, and the folders that were made for it if they are empty.
    pub fn withdraw(self) {
        // A failure to delete is ignored, since the file only gives later runs one more case to replay.
        if self.is_new && fs::remove_file(&self.path).is_ok() {
            _ = self.path.ancestors().skip(1).take(self.new_folders).try_for_each(fs::remove_dir);
        }
    }
}

/// Whether a file is named `PREFIX-anything.txt`.
pub(crate) fn has_prefix(path: &Path, prefix: &str) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(&format!("{prefix}-")) && name.ends_with(".txt")
}

/// Returns a hash of `bytes` as twelve hexadecimal digits: the top 48 bits of 64-bit FNV-1a. It is the same in
/// every release.
pub(crate) fn fingerprint(bytes: &[u8]) -> String {
    let fnv = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    format!("{:012x}", bytes.iter().fold(0xCBF2_9CE4_8422_2325, fnv) >> 16)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts(store: &Store, prefix: &str) -> Vec<String> {
        let files = store.files(prefix).unwrap();
        files.into_iter().map(|file| String::from_utf8(file.bytes).unwrap()).collect()
    }

    #[test]
    fn files_come_back_by_their_prefix_and_shortest_first() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(folder.path().join("new"));
        assert!(texts(&store, "one").is_empty());
        for (prefix, text) in
            [("one", "ccc"), ("one", "a"), ("ones", "x"), ("one", "bb"), ("one", "a")]
        {
            store.save(&CaseFile::new(prefix, text, 0)).unwrap();
        }
        assert_eq!(texts(&store, "one"), ["a", "bb", "ccc"]);
    }

    #[test]
    fn only_what_was_newly_made_is_withdrawn() {
        let folder = tempfile::tempdir().unwrap();
        let (store, record) = (Store::new(folder.path().join("a/b")), CaseFile::new("one", "a", 0));
        let first = store.save(&record).unwrap();
        store.save(&record).unwrap().withdraw();
        assert_eq!(texts(&store, "one"), ["a"]);
        first.withdraw();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    #[test]
    fn an_edited_file_is_not_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let (store, record) = (Store::new(folder.path()), CaseFile::new("one", "a", 0));
        fs::write(store.save(&record).unwrap().path, "edited").unwrap();
        assert!(store.save(&record).is_err());
        assert_eq!(texts(&store, "one"), ["edited"]);
    }

    #[test]
    fn runs_that_save_the_same_finding_at_once_all_succeed() {
        for _ in 0..20 {
            let (folder, barrier) = (tempfile::tempdir().unwrap(), std::sync::Barrier::new(4));
            let save = || {
                barrier.wait();
                Store::new(folder.path()).save(&CaseFile::new("one", "a", 0)).unwrap();
            };
            std::thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(save)));
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        }
    }

    #[test]
    fn a_fingerprint_is_the_top_of_the_published_fnv_1a_hash() {
        assert_eq!(fingerprint(b"a"), "af63dc4c8601");
    }
}
