//! A failure as it is reported.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::fault::Fault;
use super::store::{Store, notes};
use super::test::{CaseFile, Storage};
use crate::text::screenful;

/// A failing case, shrunk as far as it would go.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The name of what was tested: a puzzle's name, or a word such as `property` or `compare`.
    pub puzzle: &'static str,
    /// What goes wrong on the shrunk case.
    pub fault: Fault,
    /// The shrunk case as it is saved: notes, such as the fault, then the case's own text. A
    /// generator that fails leaves no case, and then there is only the note.
    pub text: String,
    /// The shrunk case's size, in the test's own unit: `Puzzle::size` for a puzzle, and the number of choices for a
    /// property or a comparison.
    pub size: usize,
    /// The size of the case that failed first.
    pub original_size: usize,
    /// Whether the case that failed first failed again on every rerun. `None` if it was not rerun.
    pub repeats: Option<bool>,
    /// Where the shrunk case was saved, if it was.
    pub file: Option<PathBuf>,
    /// Where the case that failed first was saved, if that is another file. A shrink can slip from one
    /// bug into another, so later runs try both.
    pub original_file: Option<PathBuf>,
    /// Messages about anything that went wrong in rerunning, shrinking or saving the case.
    pub warnings: Vec<String>,
    pub(super) record: CaseFile,
}

impl Finding {
    /// Saves the case in a folder, which is created if need be, and gives the file's path.
    ///
    /// Fails if the file would not read back as the same case, since a replay of it would pass and prove nothing.
    pub fn save(&self, folder: &Path) -> io::Result<PathBuf> {
        Ok(Store::new(folder).save(&self.record)?.path)
    }

    pub(super) fn new(puzzle: &'static str, fault: Fault, record: CaseFile) -> Self {
        Self {
            puzzle,
            fault,
            text: String::from_utf8_lossy(&record.bytes).into_owned(),
            size: record.size,
            original_size: record.size,
            repeats: None,
            file: None,
            original_file: None,
            warnings: Vec::new(),
            record,
        }
    }

    /// A finding with a fault but no case to show or save. `why` completes the warning "only the seed can repeat
    /// this, since ...".
    pub(crate) fn without_case(puzzle: &'static str, fault: Fault, why: &str) -> Self {
        let storage = Storage::Pointless(why.to_owned());
        let record = CaseFile { storage, ..CaseFile::new(puzzle, notes::finding(&fault), 0) };
        Self::new(puzzle, fault, record)
            .warning(format!("only the seed can repeat this, since {why}"))
    }

    /// Marks this finding as the shrunk form of `first`, from which it takes the original size, the original file
    /// and the result of the reruns.
    pub(super) fn shrunk_from(self, first: &Self) -> Self {
        let original_file = first.file.clone().filter(|file| Some(file) != self.file.as_ref());
        Self { original_size: first.size, repeats: first.repeats, original_file, ..self }
    }

    pub(crate) fn warning(mut self, warning: impl Into<String>) -> Self {
        self.warnings.push(warning.into());
        self
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.text.strip_suffix('\n').unwrap_or(&self.text);
        // The saved text has the fault escaped onto one line. Its line breaks are put back, to be easier to read.
        let escaped = notes::finding(&self.fault);
        let text = match text.strip_prefix(escaped.trim_end_matches('\n')) {
            Some(rest) => &format!("{}{}{rest}", notes::FINDING, self.fault),
            None => text,
        };
        // A long case is cut short only if it was saved. Otherwise this output may be the only copy of it.
        match self.file {
            Some(_) => f.write_str(&screenful(text, "the file has it all"))?,
            None => f.write_str(text)?,
        }
        if self.size < self.original_size {
            write!(f, "\n\nShrunk from size {} to {}.", self.original_size, self.size)?;
        }
        self.file.iter().try_for_each(|file| write!(f, "\nSaved as {}", file.display()))?;
        if let Some(file) = &self.original_file {
            write!(f, "\nThe case that failed first is kept too, as {}", file.display())?;
        }
        self.warnings.iter().try_for_each(|warning| write!(f, "\nWarning: {warning}"))?;
        match self.fault.backtrace() {
            Some(backtrace) => write!(f, "\n\nThe backtrace of this case's panic:\n{backtrace}"),
            None => Ok(()),
        }
    }
}
