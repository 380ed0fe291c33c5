//! Reads a proof's folder, and has its evidence checked.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::{CLAIM, Check, Claim, FORMAT, SUMS, WALK, sums};
use crate::grid::Cell;
use crate::text::quoted;

/// Why a folder is not verified.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Rejection {
    /// The evidence does not show the claim, or a file has been changed.
    #[error("{0}")]
    Refuted(String),
    /// A file is missing, cut short or not in its form.
    #[error("{0} {1}")]
    Unreadable(&'static str, String),
}

impl Rejection {
    pub fn unreadable(name: &'static str, cause: impl Display) -> Self {
        Self::Unreadable(name, format!("cannot be read: {cause}"))
    }

    pub fn cut(name: &'static str) -> Self {
        Self::Unreadable(name, "is cut short".to_owned())
    }

    pub fn of_unknown_evidence(claim: &Claim) -> Self {
        Self::Unreadable(CLAIM, format!("has unknown evidence, {}", quoted(&claim.evidence)))
    }
}

/// A folder that is being read.
pub(crate) struct Folder<'a> {
    path: &'a Path,
    /// The files that have been opened.
    names: BTreeSet<&'static str>,
}

/// The claim of a folder, and in words what shows it. `checks` has each puzzle's name and check.
pub(crate) fn verify(path: &Path, checks: &[(&str, Check)]) -> Result<(Claim, String), Rejection> {
    let mut folder = Folder { path, names: BTreeSet::new() };
    let claim = folder.claim()?;
    let unknown = || {
        Rejection::Unreadable(CLAIM, format!("has an unknown puzzle, {}", quoted(&claim.puzzle)))
    };
    let (_, check) = checks.iter().find(|(name, _)| *name == claim.puzzle).ok_or_else(unknown)?;
    let reason = check(&mut folder, &claim)?;
    folder.check_sums()?;
    Ok((claim, reason))
}

impl Folder<'_> {
    /// The path of a file that is there, and whose last line is whole.
    pub fn file(&mut self, name: &'static str) -> Result<PathBuf, Rejection> {
        let path = self.path.join(name);
        if !path.is_file() {
            return Err(Rejection::Unreadable(name, "is missing".to_owned()));
        }
        match ends_with_a_line(&path) {
            Ok(true) => self.names.insert(name),
            Ok(false) => return Err(Rejection::cut(name)),
            Err(error) => return Err(Rejection::unreadable(name, error)),
        };
        Ok(path)
    }

    pub fn text(&mut self, name: &'static str) -> Result<String, Rejection> {
        std::fs::read_to_string(self.file(name)?)
            .map_err(|error| Rejection::unreadable(name, error))
    }

    /// The cells on each line.
    pub fn cells(&mut self, name: &'static str) -> Result<Vec<Vec<Cell>>, Rejection> {
        let cell = |word: &str| {
            let (row, col) = word.split_once(',')?;
            Some(Cell::new(row.parse().ok()?, col.parse().ok()?))
        };
        let read = |word: &str| {
            cell(word).ok_or_else(|| {
                Rejection::Unreadable(name, format!("has {}, which is no cell", quoted(word)))
            })
        };
        self.text(name)?.lines().map(|line| line.split(' ').map(read).collect()).collect()
    }

    /// The walk, or the route.
    pub fn walk(&mut self) -> Result<Vec<Cell>, Rejection> {
        Ok(self.cells(WALK)?.concat())
    }

    fn claim(&mut self) -> Result<Claim, Rejection> {
        let text = self.text(CLAIM)?;
        let mut lines = text.lines();
        let mut field = |key: &str| {
            let value = lines.next().and_then(|line| line.strip_prefix(key)?.strip_prefix(": "));
            value
                .map(str::to_owned)
                .ok_or_else(|| Rejection::Unreadable(CLAIM, format!("has no `{key}: ` line")))
        };
        let format = field("format")?;
        if format != FORMAT {
            let why = format!("has format {}, which needs a later gridproof", quoted(&format));
            return Err(Rejection::Unreadable(CLAIM, why));
        }
        Ok(Claim {
            puzzle: field("puzzle")?,
            answer: field("answer")?,
            evidence: field("evidence")?,
        })
    }

    /// Holds every file that was read to its checksum.
    fn check_sums(&mut self) -> Result<(), Rejection> {
        let found =
            sums::of(self.path, &self.names).map_err(|error| Rejection::unreadable(SUMS, error))?;
        let listed = self.text(SUMS)?;
        if listed == found {
            return Ok(());
        } else if found.starts_with(&listed) {
            return Err(Rejection::cut(SUMS));
        }
        let changed = found.lines().find(|line| !listed.lines().any(|listed| listed == *line));
        let name = changed.and_then(|line| line.rsplit(' ').next()).unwrap_or(SUMS);
        Err(Rejection::Refuted(format!("{name} is not as it was written: its checksum differs")))
    }
}

/// Whether a file is empty or ends with a line end.
fn ends_with_a_line(path: &Path) -> io::Result<bool> {
    let (mut file, mut last) = (File::open(path)?, [b'\n']);
    if file.metadata()?.len() > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    Ok(last == [b'\n'])
}
