//! A temporary file that records which cases are running, so that the next run can find a case that killed the
//! process.
//!
//! An abort or a stack overflow leaves no chance to save anything. So each worker writes its case's number (a seed,
//! or an index in the exhaustive enumeration) to the file before it runs the case. A run that ends normally removes
//! the file, and a run that finds the file retries the cases in it.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};

use crate::engine::store::fingerprint;
use crate::lock::lock;

const NUMBER_BYTES: usize = size_of::<u64>();

pub(super) struct CrashJournal {
    path: PathBuf,
    /// The case numbers that were in the file when it was opened. `Some` means that an earlier run died before it
    /// could remove the file.
    pub left_behind: Option<Vec<u64>>,
    pub writer: Arc<JournalWriter>,
}

/// The open file, and the worker threads that have written to it. The worker at index `i` of the list keeps its
/// latest case number in the eight bytes at offset `8 * i`.
pub(super) struct JournalWriter(Mutex<(File, Vec<ThreadId>)>);

impl CrashJournal {
    /// Opens and locks the file of the property or comparison that has this `identity` and this findings `folder`,
    /// creating it if need be. Fails if another run holds the lock.
    pub fn open(identity: &str, folder: &Path) -> io::Result<Self> {
        let key = format!("{identity} {}", std::path::absolute(folder)?.display());
        let path = std::env::temp_dir().join(format!("gridproof-{}", fingerprint(key.as_bytes())));
        let was_there = path.exists();
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(&path)?;
        file.try_lock()?;
        let left_behind = was_there.then(|| take_numbers(&mut file)).transpose()?;
        Ok(Self {
            path,
            left_behind,
            writer: Arc::new(JournalWriter(Mutex::new((file, Vec::new())))),
        })
    }
}

/// Reads the case numbers in `file`, and empties it. The file is emptied so that a generator that kills the process
/// on one of those cases cannot do so on every later run.
fn take_numbers(file: &mut File) -> io::Result<Vec<u64>> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    file.set_len(0)?;
    Ok(bytes.as_chunks::<NUMBER_BYTES>().0.iter().copied().map(u64::from_le_bytes).collect())
}

impl JournalWriter {
    /// Records `number` as the case that the calling worker is about to run, in place of its previous one. A failed
    /// write is ignored, since the run can go on without it.
    pub fn note(&self, number: u64) {
        let (worker, (file, workers)) = (thread::current().id(), &mut *lock(&self.0));
        let place = workers.iter().position(|&other| other == worker).unwrap_or_else(|| {
            workers.push(worker);
            workers.len() - 1
        });
        let start = SeekFrom::Start((place * NUMBER_BYTES) as u64);
        _ = file.seek(start).and_then(|_| file.write_all(&number.to_le_bytes()));
    }
}

impl Drop for CrashJournal {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}
