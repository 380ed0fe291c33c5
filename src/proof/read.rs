//! Reads a proof's folder, and has its evidence checked.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::{CASE, CLAIM, Check, Claim, FILES, FORMAT, SUMS, WALK, sums};
use crate::grid::Cell;
use crate::puzzle::Sample;
use crate::text::{ParseError, quoted};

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
    match (check(&mut folder, &claim), folder.changed_file()) {
        (Ok(reason), Ok(None)) => folder.check_nothing_is_unread().map(|()| (claim, reason)),
        (Ok(_), Ok(Some(name))) => Err(Rejection::Refuted(changed(name))),
        // A check that ends early has read fewer files than are listed.
        (Err(Rejection::Refuted(why)), Ok(Some(name))) if name != SUMS => {
            Err(Rejection::Refuted(format!("{why}; {}", changed(name))))
        }
        (Err(rejection), _) | (_, Err(rejection)) => Err(rejection),
    }
}

fn changed(name: &str) -> String {
    format!("{name} is not as it was written: its checksum differs")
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

    /// The one case, which a reader of its file cannot take for another.
    pub fn case<C: Display>(
        &mut self,
        parse: fn(&str) -> Result<Vec<Sample<C>>, ParseError>,
    ) -> Result<C, Rejection> {
        let text = self.text(CASE)?;
        let samples = parse(&text).map_err(|error| Rejection::unreadable(CASE, error))?;
        // A case's own text may get a remark, but has nothing in it to leave out.
        let is_plain =
            |sample: &Sample<C>| sample.remarks.is_empty() || text == format!("{}\n", sample.case);
        match <[Sample<C>; 1]>::try_from(samples) {
            Ok([sample]) if is_plain(&sample) && sample.expected.is_none() => Ok(sample.case),
            _ => Err(Rejection::Unreadable(CASE, "must hold one case and nothing else".to_owned())),
        }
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
        Some(self.cells(WALK)?.concat()).filter(|walk| !walk.is_empty()).ok_or(Rejection::cut(WALK))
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
            let why = format!("has format {}, which this gridproof does not know", quoted(&format));
            return Err(Rejection::Unreadable(CLAIM, why));
        }
        let claim = Claim {
            puzzle: field("puzzle")?,
            answer: field("answer")?,
            evidence: field("evidence")?,
        };
        match lines.next() {
            Some(line) => {
                Err(Rejection::Unreadable(CLAIM, format!("has a line too many, {}", quoted(line))))
            }
            None => Ok(claim),
        }
    }

    /// A file that was read and differs from its checksum, or else the list of those if it has more in it.
    fn changed_file(&mut self) -> Result<Option<&'static str>, Rejection> {
        let names = self.names.clone();
        let found =
            sums::of(self.path, &names).map_err(|error| Rejection::unreadable(SUMS, error))?;
        let listed = self.text(SUMS)?;
        if listed != found && found.starts_with(&listed) {
            return Err(Rejection::cut(SUMS));
        }
        let is_listed = |line: &str| line.split(' ').next().is_some_and(|sum| listed.contains(sum));
        let changed = found.lines().zip(names).find(|&(line, _)| !is_listed(line));
        Ok(changed.map(|(_, name)| name).or((listed != found).then_some(SUMS)))
    }

    /// Evidence that was not checked would pass for verified too.
    fn check_nothing_is_unread(&self) -> Result<(), Rejection> {
        match FILES.iter().find(|name| !self.names.contains(*name) && self.path.join(name).exists())
        {
            Some(name) => Err(Rejection::Refuted(format!(
                "{name} is no part of the evidence that is claimed"
            ))),
            None => Ok(()),
        }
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
