//! A failure as it is reported.

use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, io};

use super::fault::Fault;
use super::oracle::Oracle;
use super::runner::{Failure, Record, Runner};
use super::store::{Slot, format};
use crate::puzzle::{Puzzle, Sample};
use crate::text::screenful;

/// A failing case, shrunk as far as it would go.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The puzzle's name.
    pub puzzle: &'static str,
    /// What goes wrong on the shrunk case.
    pub fault: Fault,
    /// The shrunk case as it is saved: notes, such as the fault, then the case's own text. A
    /// generator that fails leaves no case, and then there is only the note.
    pub text: String,
    /// The shrunk case's size.
    pub size: usize,
    /// The size of the case that failed first.
    pub original_size: usize,
    /// Whether it failed again each time that it was run alone. `None` if it was not rerun.
    pub repeats: Option<bool>,
    /// Where the campaign saved it, if it did.
    pub file: Option<PathBuf>,
    /// What went wrong in rerunning, shrinking or saving it.
    pub warnings: Vec<String>,
    /// It is never changed, so a panic cannot leave it half done.
    pub(crate) failure: Arc<AssertUnwindSafe<Failure>>,
    /// The bytes of its file, or why a file would not replay it.
    content: Result<Vec<u8>, String>,
}

impl Finding {
    /// Shrinks a case on which the oracle found this fault.
    pub fn shrink<P: Puzzle>(oracle: &Oracle<P>, sample: Sample<P::Case>, fault: Fault) -> Self {
        let case = Some(oracle.tester().bind(sample));
        Runner::default().follow_up(P::NAME, Failure { case, ..fault.into() })
    }

    /// Saves the case in a folder, which is created if need be, and gives the file's path.
    ///
    /// Fails if the file would not read back as the same case, since it would then pass in vain.
    pub fn save(&self, folder: &Path) -> io::Result<PathBuf> {
        self.save_in(&mut Slot::new(folder, self.puzzle))
    }

    pub(super) fn save_in(&self, slot: &mut Slot) -> io::Result<PathBuf> {
        match &self.content {
            Ok(bytes) => slot.save(bytes),
            Err(why) => Err(io::Error::new(io::ErrorKind::InvalidData, why.clone())),
        }
    }

    pub(super) fn new(puzzle: &'static str, failure: Failure, record: Record) -> Self {
        Self {
            puzzle,
            fault: failure.fault.clone(),
            text: String::from_utf8_lossy(&record.bytes).into_owned(),
            size: record.size,
            original_size: record.size,
            repeats: None,
            file: None,
            warnings: Vec::new(),
            failure: Arc::new(AssertUnwindSafe(failure)),
            content: record.unsaveable.map_or(Ok(record.bytes), Err),
        }
    }

    pub(super) fn without_case(puzzle: &'static str, fault: Fault, why: &str) -> Self {
        let bytes = format::finding_note(&fault).into();
        let record = Record { bytes, size: 0, unsaveable: Some(why.to_owned()) };
        let finding = Self::new(puzzle, fault.into(), record);
        finding.warning(&format!("only the seed can repeat this, since {why}"))
    }

    /// This shrunk finding in place of the first one, unless it has lost its case.
    pub(super) fn or_unshrunk(mut self, first: Self) -> Self {
        if self.failure.case.is_none() {
            return first.warning(&format!("a smaller case was dropped; {}", self.fault));
        }
        (self.original_size, self.repeats) = (first.size, first.repeats);
        if let (None, Some(file)) = (&self.file, &first.file) {
            self.warnings.push(format!("the case before shrinking is in {}", file.display()));
        }
        self
    }

    pub(super) fn warning(mut self, warning: &str) -> Self {
        self.warnings.push(warning.to_owned());
        self
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.text.strip_suffix('\n').unwrap_or(&self.text);
        // Unless it was saved, this may be all that is left of it.
        match self.file {
            Some(_) => f.write_str(&screenful(text, "the file has it all"))?,
            None => f.write_str(text)?,
        }
        if self.size < self.original_size {
            write!(f, "\n\nShrunk from size {} to {}.", self.original_size, self.size)?;
        }
        self.file.iter().try_for_each(|file| write!(f, "\nSaved as {}", file.display()))?;
        self.warnings.iter().try_for_each(|warning| write!(f, "\nWarning: {warning}"))?;
        match self.fault.backtrace() {
            Some(backtrace) => write!(f, "\n\nThe backtrace of this case's panic:\n{backtrace}"),
            None => Ok(()),
        }
    }
}
