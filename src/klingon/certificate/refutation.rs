//! Storage for a refutation: an LRAT proof that a SAT formula has no model. The proof can be larger than memory, so it
//! is kept in a file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Mutex;

use crate::grid::Cell;
use crate::lock::lock;

/// An LRAT proof that the SAT formula for a longer walk has no model, with the loops of cells that the formula forbids.
#[derive(Debug)]
pub struct Refutation {
    loops: Vec<Vec<Cell>>,
    is_for_strip: bool,
    /// The file that holds the proof as LRAT text. If it is a temporary file it has no name, so the system removes it
    /// however the process ends.
    lrat: Mutex<File>,
}

impl Refutation {
    /// A refutation from its loops, each as its cells in order, and its proof as LRAT text.
    pub fn new(loops: Vec<Vec<Cell>>, mut lrat: impl Read) -> io::Result<Self> {
        let mut file = tempfile::tempfile()?;
        io::copy(&mut lrat, &mut file)?;
        Ok(Self::in_file(loops, file))
    }

    pub(crate) fn in_file(loops: Vec<Vec<Cell>>, lrat: File) -> Self {
        Self { loops, is_for_strip: false, lrat: Mutex::new(lrat) }
    }

    /// Sets which formula this refutes: the one for strips if `is_for_strip`, and otherwise the usual one. A strip is a
    /// long, narrow city, and its formula has extra clauses.
    #[must_use]
    pub fn for_strip(self, is_for_strip: bool) -> Self {
        Self { is_for_strip, ..self }
    }

    /// Whether the refuted formula has the extra clauses for strips, which a long, narrow city needs. They say that a
    /// walk with cells on both sides of a boundary between columns, or rows, steps across it.
    pub fn is_for_strip(&self) -> bool {
        self.is_for_strip
    }

    /// The loops that the formula forbids, in the order of its last clauses.
    pub fn loops(&self) -> &[Vec<Cell>] {
        &self.loops
    }

    /// Returns a new reader of the proof's LRAT text, from its beginning.
    pub fn lrat(&self) -> impl Read {
        SharedReader { file: &self.lrat, position: 0 }
    }
}

/// One of several readers of an open file, each with its own position.
struct SharedReader<'a> {
    file: &'a Mutex<File>,
    position: u64,
}

impl Read for SharedReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = lock(self.file);
        file.seek(SeekFrom::Start(self.position))?;
        let count = file.read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}
