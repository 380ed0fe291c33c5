//! The log of one case (its choices, notes and labels), and the methods by which a test adds to it: `assume`,
//! `note` and `label`.

use std::collections::BTreeSet;
use std::fmt::{self, Debug, Display};
use std::panic::resume_unwind;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Choice, Dice};

#[derive(Clone, Debug, Default)]
pub(crate) struct LogEntries {
    pub choices: Vec<Choice>,
    pub notes: Vec<String>,
    pub labels: BTreeSet<String>,
    /// Whether a call of `Dice::assume` has failed, so that the case is discarded.
    pub is_left_out: bool,
}

/// A callback that is given all the entries so far, each time that one is added.
type Observer = Box<dyn FnMut(&LogEntries) + Send>;

/// A shared handle on one case's `LogEntries`. They are behind a mutex so that another thread can read them while the
/// case hangs.
#[derive(Clone, Default)]
pub(crate) struct Log(Arc<Mutex<(LogEntries, Option<Observer>)>>);

impl Log {
    /// A log that calls `observer` after each entry.
    pub fn observed(observer: impl FnMut(&LogEntries) + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new((LogEntries::default(), Some(Box::new(observer))))))
    }

    pub(super) fn add(&self, entry: impl FnOnce(&mut LogEntries)) {
        let (entries, observer) = &mut *self.lock();
        entry(entries);
        if let Some(observer) = observer {
            observer(entries);
        }
    }

    pub fn so_far(&self) -> LogEntries {
        self.lock().0.clone()
    }

    pub fn take(&self) -> LogEntries {
        std::mem::take(&mut self.lock().0)
    }

    fn lock(&self) -> MutexGuard<'_, (LogEntries, Option<Observer>)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Debug for Log {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lock().0.fmt(f)
    }
}

impl Dice<'_> {
    /// Ends the case here unless the condition holds. A case that is left out does not count towards a pass.
    ///
    /// It is for [`property`](crate::property) and [`compare`](crate::compare). A `Puzzle`'s generator must
    /// always give a case.
    pub fn assume(&mut self, condition: bool) {
        if !condition {
            self.write(|entries| entries.is_left_out = true);
            // Unlike `panic!`, this calls no hook, so it prints nothing and a fuzzer sees no crash.
            resume_unwind(Box::new("an assumption has failed"));
        }
    }

    /// Adds a line to what is shown of this case, if it fails.
    pub fn note(&mut self, line: impl Display) {
        let line = line.to_string();
        self.write(|entries| entries.notes.push(line));
    }

    /// Adds a label to this case. The report counts how many cases had each label, and a case may have several.
    pub fn label(&mut self, label: impl Display) {
        let label = label.to_string();
        self.write(|entries| _ = entries.labels.insert(label));
    }

    pub(super) fn write(&self, entry: impl FnOnce(&mut LogEntries)) {
        if let Some(log) = &self.log {
            log.add(entry);
        }
    }
}
