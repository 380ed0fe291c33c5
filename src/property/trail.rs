//! The cases that a run has in hand, kept where they outlive its process.
//!
//! An abort or a stack overflow leaves no chance to save anything. So each worker writes its case's number
//! to a temporary file first. A run that ends well removes the file, and one that finds it takes up the numbers.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};

use crate::engine::store::fingerprint;
use crate::lock::lock;

const NUMBER_BYTES: usize = size_of::<u64>();

pub(super) struct Trail {
    path: PathBuf,
    /// The numbers of an earlier run that never ended, if there was one.
    pub left_behind: Option<Vec<u64>>,
    pub writer: Arc<Writer>,
}

/// The file, and the workers that have a place in it.
pub(super) struct Writer(Mutex<(File, Vec<ThreadId>)>);

impl Trail {
    /// The trail of the comparison with this identity and this folder. It is an error if another run has it.
    pub fn open(identity: &str, folder: &Path) -> io::Result<Self> {
        let key = format!("{identity} {}", std::path::absolute(folder)?.display());
        let path = std::env::temp_dir().join(format!("gridproof-{}", fingerprint(key.as_bytes())));
        let was_there = path.exists();
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(&path)?;
        file.try_lock()?;
        let left_behind = was_there.then(|| take_numbers(&mut file)).transpose()?;
        Ok(Self { path, left_behind, writer: Arc::new(Writer(Mutex::new((file, Vec::new())))) })
    }
}

/// They are taken out, so that a generator that ends the process cannot do so on every later run.
fn take_numbers(file: &mut File) -> io::Result<Vec<u64>> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    file.set_len(0)?;
    Ok(bytes.as_chunks::<NUMBER_BYTES>().0.iter().copied().map(u64::from_le_bytes).collect())
}

impl Writer {
    /// Notes the number of the calling worker's next case. A run goes on without that if it must.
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

impl Drop for Trail {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}
