//! Reads a proof's folder, and has its evidence checked.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use super::{CASE, CLAIM, CheckEvidence, Claim, FILES, FORMAT, LRAT, SUMS, WALK, sums};
use crate::grid::Cell;
use crate::text::{ParseError, Remarked, quoted};

/// The most bytes in a claim or a list of checksums, each of which is a few short lines.
const MOST_LIST_BYTES: u64 = 1 << 16;
/// The size limit of `proof.case`, in bytes. The largest city, with the longest values, takes 1.6 MB.
const MOST_CASE_BYTES: u64 = 2 << 20;
/// The bytes that a file's size limit allows for each cell that it lists: enough for `19999,19999` and a line
/// end.
const CELL_BYTES: u64 = 16;

/// Why a folder is not verified.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Rejection {
    /// The evidence does not show the claim, or a file has been changed.
    #[error("{0}")]
    Refuted(String),
    /// A file is missing, cut short, too large or malformed. The fields are its name, and what is wrong with
    /// it.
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

    pub fn out_of_memory(name: &'static str) -> Self {
        Self::unreadable(name, io::ErrorKind::OutOfMemory)
    }

    pub fn of_unknown_evidence(claim: &Claim) -> Self {
        Self::Unreadable(CLAIM, format!("has unknown evidence, {}", quoted(&claim.evidence)))
    }
}

/// A proof folder that is being verified. It records which files are opened, so that their checksums can be
/// checked and any unread evidence rejected.
pub(crate) struct Folder<'a> {
    path: &'a Path,
    /// The files that have been opened.
    names: BTreeSet<&'static str>,
}

/// Verifies the proof folder at `path`: its evidence, its checksums, and that no proof file in it went unread.
/// Returns the claim, and a sentence that says why it holds. `checks` has each puzzle's name and checker.
pub(crate) fn verify(
    path: &Path,
    checks: &[(&str, CheckEvidence)],
) -> Result<(Claim, String), Rejection> {
    let mut folder = Folder { path, names: BTreeSet::new() };
    let claim = folder.claim()?;
    let unknown = || {
        Rejection::Unreadable(CLAIM, format!("has an unknown puzzle, {}", quoted(&claim.puzzle)))
    };
    let (_, check) = checks.iter().find(|(name, _)| *name == claim.puzzle).ok_or_else(unknown)?;
    let reason = match check(&mut folder, &claim) {
        Ok(reason) => reason,
        Err(Rejection::Refuted(why)) => {
            let damage =
                folder.changed_file().ok().flatten().map(|name| format!("; {}", changed(name)));
            return Err(Rejection::Refuted(why + &damage.unwrap_or_default()));
        }
        Err(unreadable) => return Err(unreadable),
    };
    if let Some(name) = folder.changed_file()? {
        return Err(Rejection::Refuted(changed(name)));
    }
    folder.check_nothing_is_unread()?;
    Ok((claim, reason))
}

fn changed(name: &str) -> String {
    format!("{name} is not as it was written: its checksum differs")
}

impl Folder<'_> {
    /// Opens the file `name`, and records it as read. Fails if it is missing, is larger than `most_bytes`, or
    /// is cut short, which means that it is not empty and does not end in a line end.
    pub fn open(&mut self, name: &'static str, most_bytes: u64) -> Result<File, Rejection> {
        let (path, unreadable) = (self.path.join(name), |error| Rejection::unreadable(name, error));
        if !path.is_file() {
            return Err(Rejection::Unreadable(name, "is missing".to_owned()));
        }
        let mut file = File::open(path).map_err(unreadable)?;
        let bytes = file.metadata().map_err(unreadable)?.len();
        if bytes > most_bytes {
            let why = format!("has {bytes} bytes, where there can be at most {most_bytes}");
            return Err(Rejection::Unreadable(name, why));
        }
        match first_and_last_byte(&mut file, bytes).map_err(unreadable)? {
            None | Some([_, b'\n']) => {}
            // Binary LRAT gets its own message. Each of its steps begins with `a` or `d`, and ends with a zero byte.
            Some([b'a' | b'd', 0]) if name == LRAT => {
                let why = "is binary LRAT; have it written as text, as `cadical --no-binary` does";
                return Err(Rejection::Unreadable(name, why.to_owned()));
            }
            Some(_) => return Err(Rejection::cut(name)),
        }
        self.names.insert(name);
        Ok(file)
    }

    /// Reads the whole file `name`, of at most `most_bytes`, with its line ends unchanged. Running out of
    /// memory is an error, and does not abort the process.
    pub fn text(&mut self, name: &'static str, most_bytes: u64) -> Result<String, Rejection> {
        io::read_to_string(self.open(name, most_bytes)?)
            .map_err(|error| Rejection::unreadable(name, error))
    }

    /// Reads `proof.case` with `parse`, which returns `None` as its value if the text holds more than one case.
    /// The file must hold one case and nothing else, so that a person who reads it cannot take it for another
    /// case.
    pub fn case<C: Display>(
        &mut self,
        parse: impl Fn(&str) -> Result<Remarked<Option<C>>, ParseError>,
    ) -> Result<C, Rejection> {
        let text = self.text(CASE, MOST_CASE_BYTES)?.replace("\r\n", "\n");
        let Remarked { value: case, remarks } =
            parse(&text).map_err(|error| Rejection::unreadable(CASE, error))?;
        // A remark usually means that the parser ignored some text. It is allowed only if the file has exactly
        // the words that the case prints as, since then nothing can have been ignored.
        let is_own_text =
            |case: &C| text.split_whitespace().eq(case.to_string().split_whitespace());
        match case {
            Some(case) if remarks.is_empty() || is_own_text(&case) => Ok(case),
            _ => Err(Rejection::Unreadable(CASE, "must hold one case and nothing else".to_owned())),
        }
    }

    /// Reads the file `name` as one list of `row,col` cells on each line. The file's size limit has room for
    /// `most` cells in all.
    pub fn cells(&mut self, name: &'static str, most: usize) -> Result<Vec<Vec<Cell>>, Rejection> {
        let text = self.text(name, CELL_BYTES * most as u64)?;
        text.lines().map(|line| read_cells(name, line.split(' '))).collect()
    }

    /// Reads the walk, or Energy's route, from `proof.walk`. `cells` is the count of cells in the case, which
    /// sets the file's size limit. An empty walk is an error.
    pub fn walk(&mut self, cells: usize) -> Result<Vec<Cell>, Rejection> {
        // The size limit has some slack, so that a walk that is a little too long is rejected at its first
        // wrong step, which gives a more useful message.
        let text = self.text(WALK, MOST_LIST_BYTES + CELL_BYTES * cells as u64)?;
        let walk = read_cells(WALK, text.lines().flat_map(|line| line.split(' ')))?;
        if walk.is_empty() { Err(Rejection::cut(WALK)) } else { Ok(walk) }
    }

    fn claim(&mut self) -> Result<Claim, Rejection> {
        let text = self.text(CLAIM, MOST_LIST_BYTES)?;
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

    /// Returns the name of a file that has been read and does not match its checksum, or `None` if all match.
    /// `proof.sha256` may list other files too, in any order.
    fn changed_file(&mut self) -> Result<Option<&'static str>, Rejection> {
        let (names, list) = (self.names.clone(), self.text(SUMS, MOST_LIST_BYTES)?);
        let no_sum = |line| {
            Rejection::Unreadable(SUMS, format!("has {}, which is no checksum", quoted(line)))
        };
        let entries =
            list.lines().map(|line| sums::ChecksumEntry::read(line).ok_or_else(|| no_sum(line)));
        let entries: Vec<sums::ChecksumEntry<'_>> = entries.collect::<Result<_, _>>()?;
        for name in names {
            let entry = entries.iter().find(|entry| entry.name == name);
            let entry =
                entry.ok_or_else(|| Rejection::Unreadable(SUMS, format!("lacks {name}")))?;
            if !entry.holds_in(self.path).map_err(|error| Rejection::unreadable(name, error))? {
                return Ok(Some(name));
            }
        }
        Ok(None)
    }

    /// Fails if the folder has a proof file that the checker never opened. A user would otherwise take that
    /// file for verified too.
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

/// Parses each of `words`, such as `3,4`, as a cell. `name` is the file that they come from, for errors.
fn read_cells<'a>(
    name: &'static str,
    words: impl Iterator<Item = &'a str>,
) -> Result<Vec<Cell>, Rejection> {
    let cell = |word: &str| {
        let (row, col) = word.split_once(',')?;
        Some(Cell::new(row.parse().ok()?, col.parse().ok()?))
    };
    let mut cells = Vec::new();
    for word in words {
        let no_cell =
            || Rejection::Unreadable(name, format!("has {}, which is no cell", quoted(word)));
        cells.try_reserve(1).map_err(|_| Rejection::out_of_memory(name))?;
        cells.push(cell(word).ok_or_else(no_cell)?);
    }
    Ok(cells)
}

/// Returns the first and last bytes of `file`, which has `length` bytes, or `None` if it is empty. The file
/// must be at its beginning, and is left there.
fn first_and_last_byte(file: &mut File, length: u64) -> io::Result<Option<[u8; 2]>> {
    if length == 0 {
        return Ok(None);
    }
    let (mut first, mut last) = ([0], [0]);
    file.read_exact(&mut first)?;
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut last)?;
    file.rewind()?;
    Ok(Some([first[0], last[0]]))
}
