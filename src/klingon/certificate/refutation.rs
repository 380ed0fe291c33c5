//! A proof by clauses. It can be larger than memory, so it is kept in a file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Mutex;

use crate::grid::Cell;
use crate::lock::lock;

/// A proof that the checker's formula has no model, once some loops are forbidden.
#[derive(Debug)]
pub struct Refutation {
    loops: Vec<Vec<Cell>>,
    is_for_strip: bool,
    /// A temporary one has no name, so the system removes it however the process ends.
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

    /// The same proof, of the formula for strips or of the usual one.
    #[must_use]
    pub fn for_strip(self, is_for_strip: bool) -> Self {
        Self { is_for_strip, ..self }
    }

    /// Whether its formula also says that a walk steps over each line between its cells, as a long city needs.
    pub fn is_for_strip(&self) -> bool {
        self.is_for_strip
    }

    /// The loops that the formula forbids, in the order of its last clauses.
    pub fn loops(&self) -> &[Vec<Cell>] {
        &self.loops
    }

    /// Reads the proof from its beginning.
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
