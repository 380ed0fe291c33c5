//! From a failure to a finding: save it, shrink it, and save it again.

use std::any::Any;
use std::fmt;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::fault::{Fault, FaultKind};
use super::oracle::Oracle;
use super::runner::{Breakdown, Runner};
use super::saved;
use super::shrink::Shrinker;
use super::store::Slot;
use crate::puzzle::{Puzzle, Sample};

/// How long a shrink may go on. Nearly all end by themselves within a second.
const SHRINK_TIME: Duration = Duration::from_secs(5);
/// The fresh small and medium cases that a shrink tries: a few tenths of a second of each.
const FRESH_CASES: [u64; 2] = [3_000, 300];

/// A failing case, shrunk as far as it would go.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The puzzle's name.
    pub puzzle: &'static str,
    /// What goes wrong on the shrunk case.
    pub fault: Fault,
    /// The shrunk case as it is saved: a note of the fault, then the puzzle's own form. A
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
    pub sample: Option<Sample<C>>,
}

impl<C: Clone + 'static> From<Breakdown> for Failure<C> {
    fn from(Breakdown { fault, subject }: Breakdown) -> Self {
        let sample = subject.and_then(|subject| (&*subject as &dyn Any).downcast_ref().cloned());
        Self { fault, sample }
    }
}

impl Finding {
    /// Shrinks a case on which the oracle found this fault.
    pub fn shrink<P: Puzzle>(oracle: &Oracle<P>, sample: Sample<P::Case>, fault: Fault) -> Self {
        Self::follow_up(oracle, Failure { fault, sample: Some(sample) }, Runner::default(), None)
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
        mut slot: Option<Slot<'_>>,
    ) -> Self {
        let Some(sample) = sample else {
            return Self::without_case(P::NAME, fault, "there is no case to save".to_owned());
        };
        let mut keep = |mut finding: Self| {
            match slot.as_mut().map(|slot| finding.save_in(slot)).transpose() {
                Ok(file) => finding.file = file,
                Err(error) => finding.warnings.push(format!("it could not be saved: {error}")),
            }
            finding
        };
        let first = keep(Self::of::<P>(runner, sample.clone(), fault.clone()));
        if fault.kind == FaultKind::Hang {
            // Each smaller case that hung too would take the whole patience, and a core for good.
            return first;
        }
        let (sample, fault, mishap) = minimise(oracle, runner, sample, fault);
        let mut shrunk = keep(Self::of::<P>(runner, sample, fault));
        shrunk.original_size = first.size;
        if let (None, Some(file)) = (&shrunk.file, &first.file) {
            shrunk.warnings.push(format!("the case before shrinking is in {}", file.display()));
        }
        shrunk.warnings.extend(mishap.map(|fault| format!("shrinking ended early; {fault}")));
        shrunk
    }

    fn of<P: Puzzle>(runner: Runner<'_>, sample: Sample<P::Case>, fault: Fault) -> Self {
        let (written, why) = (sample.clone(), fault.to_string());
        let write = move || (saved::write(&written, &why), P::size(&written.case));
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
        let (puzzle, original_size, warnings) = (P::NAME, size, Vec::new());
        Self { puzzle, fault, text, size, original_size, file: None, warnings, unsaveable }
    }

    pub(super) fn without_case(puzzle: &'static str, fault: Fault, why: String) -> Self {
        let (text, unsaveable) = (saved::finding_note(&fault.to_string()), Some(why.clone()));
        let warnings = vec![format!("only the seed can repeat this, since {why}")];
        Self { puzzle, fault, text, size: 0, original_size: 0, file: None, warnings, unsaveable }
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

/// The smallest case found on which the same engine fails in the same way, with its fault, and
/// with the panic or hang that cut the search short, if one did.
pub(crate) fn minimise<P: Puzzle>(
    oracle: &Oracle<P>,
    runner: Runner<'_>,
    sample: Sample<P::Case>,
    fault: Fault,
) -> (Sample<P::Case>, Fault, Option<Fault>) {
    let (oracle, followed) = (oracle.clone(), (fault.engine, fault.kind));
    let shrinker = Shrinker::<P, Fault> {
        runner: Runner { patience: runner.patience.min(SHRINK_TIME), ..runner },
        test: Arc::new(move |case, _| {
            let fault = oracle.judge(&Sample::new("shrunk", case.clone())).err()?;
            ((fault.engine, fault.kind) == followed).then_some(fault)
        }),
        deadline: Instant::now() + SHRINK_TIME,
        fresh: FRESH_CASES,
    };
    let mut best = (sample.case.clone(), fault);
    let mishap = shrinker.run(&mut best).err();
    if best.1.kind == FaultKind::Panic
        && let Ok(Some(alone)) = shrinker.first_failure(vec![best.0.clone()])
    {
        // Beside other cases, the message from a solver's own thread may have been another's.
        best = alone;
    }
    let (case, fault) = best;
    // A known answer belongs to the original case alone.
    (if case == sample.case { sample } else { Sample::new("shrunk", case) }, fault, mishap)
}
