//! From a failure to a finding: save it, shrink it, and save it again.

use std::any::Any;
use std::fmt;
use std::io;
use std::path::{Path, PathBuf};

use super::fault::{Fault, FaultKind};
use super::minimise::minimise;
use super::oracle::Oracle;
use super::runner::{Breakdown, Runner};
use super::saved;
use super::store::Slot;
use crate::puzzle::{Puzzle, Sample};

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
    /// Where the campaign saved it, if it did.
    pub file: Option<PathBuf>,
    /// What went wrong in shrinking or saving it.
    pub warnings: Vec<String>,
    /// Why a file with `text` would not replay this case, if it would not.
    unsaveable: Option<String>,
}

/// A fault, and the case that shows it.
pub(crate) struct Failure<C> {
    pub fault: Fault,
    /// `None` if it was the generator that failed.
    pub sample: Option<Box<Sample<C>>>,
}

impl<C> Failure<C> {
    pub fn on(sample: Sample<C>, fault: Fault) -> Self {
        Self { fault, sample: Some(Box::new(sample)) }
    }
}

impl<C: Clone + 'static> From<Breakdown> for Failure<C> {
    fn from(Breakdown { fault, subject }: Breakdown) -> Self {
        let sample = subject.and_then(|subject| (&*subject as &dyn Any).downcast_ref().cloned());
        Self { fault, sample: sample.map(Box::new) }
    }
}

impl Finding {
    /// Shrinks a case on which the oracle found this fault.
    pub fn shrink<P: Puzzle>(oracle: &Oracle<P>, sample: Sample<P::Case>, fault: Fault) -> Self {
        Self::follow_up(oracle, Failure::on(sample, fault), Runner::default(), None)
    }

    /// Saves the case in a folder, which is created if need be, and gives the file's path.
    ///
    /// Fails if the file would not read back as the same case, since it would then pass in vain.
    pub fn save(&self, folder: &Path) -> io::Result<PathBuf> {
        self.save_in(&mut Slot::new(folder, self.puzzle))
    }

    fn save_in(&self, slot: &mut Slot<'_>) -> io::Result<PathBuf> {
        match &self.unsaveable {
            Some(why) => Err(io::Error::new(io::ErrorKind::InvalidData, why.clone())),
            None => slot.save(&self.text),
        }
    }

    /// Saves a failure at once, if there is a slot for it, then shrinks it and saves that instead.
    pub(crate) fn follow_up<P: Puzzle>(
        oracle: &Oracle<P>,
        Failure { fault, sample }: Failure<P::Case>,
        runner: Runner<'_>,
        slot: Option<Slot<'_>>,
    ) -> Self {
        let Some(sample) = sample.map(|sample| *sample) else {
            return Self::without_case(P::NAME, fault, "there is no case to save".to_owned());
        };
        let first = Self::of::<P>(runner, sample.clone(), fault.clone());
        first.keep_and_shrink(slot, || {
            let (sample, fault, mishap) = minimise(oracle, runner, sample, fault);
            (Self::of::<P>(runner, sample, fault), mishap)
        })
    }

    /// Saves this finding, then the one that `shrink` gives in its place. With that comes the panic or
    /// hang that cut the shrinking short, if one did.
    pub(super) fn keep_and_shrink(
        self,
        mut slot: Option<Slot<'_>>,
        shrink: impl FnOnce() -> (Self, Option<Fault>),
    ) -> Self {
        let mut keep = |mut finding: Self| {
            match slot.as_mut().map(|slot| finding.save_in(slot)).transpose() {
                Ok(file) => finding.file = file,
                Err(error) => finding.warnings.push(format!("it could not be saved: {error}")),
            }
            finding
        };
        let first = keep(self);
        if first.fault.kind == FaultKind::Hang {
            // Each smaller case that hung too would take the whole patience, and a core for good.
            return first;
        }
        let (shrunk, mishap) = shrink();
        let mut shrunk = keep(shrunk);
        shrunk.original_size = first.size;
        if let (None, Some(file)) = (&shrunk.file, &first.file) {
            shrunk.warnings.push(format!("the case before shrinking is in {}", file.display()));
        }
        shrunk.warnings.extend(mishap.map(|fault| format!("shrinking ended early; {fault}")));
        shrunk
    }

    pub(super) fn new(puzzle: &'static str, fault: Fault, text: String, size: usize) -> Self {
        let (file, warnings) = (None, Vec::new());
        Self { puzzle, fault, text, size, original_size: size, file, warnings, unsaveable: None }
    }

    fn of<P: Puzzle>(runner: Runner<'_>, sample: Sample<P::Case>, fault: Fault) -> Self {
        let (written, why) = (sample.clone(), fault.to_string());
        let write = move || (saved::write_for::<P>(&written, &why), P::size(&written.case));
        let (text, size) = match runner.finish("the case's Display or size", write) {
            Ok(written) => written,
            Err(breakdown) => {
                return Self::without_case(P::NAME, fault, breakdown.fault.to_string());
            }
        };
        let copy = text.clone();
        let checked = runner.finish("parser", move || saved::check_reads_back::<P>(&copy, &sample));
        let unsaveable =
            checked.map_or_else(|breakdown| Some(breakdown.fault.to_string()), Result::err);
        Self { unsaveable, ..Self::new(P::NAME, fault, text, size) }
    }

    pub(super) fn without_case(puzzle: &'static str, fault: Fault, why: String) -> Self {
        let (text, unsaveable) = (saved::finding_note(&fault.to_string()), Some(why.clone()));
        let warnings = vec![format!("only the seed can repeat this, since {why}")];
        Self { warnings, unsaveable, ..Self::new(puzzle, fault, text, 0) }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text.strip_suffix('\n').unwrap_or(&self.text))?;
        if self.size < self.original_size {
            write!(f, "\nShrunk from size {} to {}.", self.original_size, self.size)?;
        }
        self.file.iter().try_for_each(|file| write!(f, "\nSaved as {}", file.display()))?;
        self.warnings.iter().try_for_each(|warning| write!(f, "\nWarning: {warning}"))
    }
}
