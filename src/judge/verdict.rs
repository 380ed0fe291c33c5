//! A judge's verdicts (AC, WA, TLE and so on), and which of them a run's exit status and use of resources earn.

use std::fmt;

use super::process::{ResourceLimits, Run};

/// What language runtimes print on stderr when an allocation fails. Memory that was refused never shows in the
/// resident size, so a crash with one of these messages counts as MLE.
const OUT_OF_MEMORY: [&str; 4] =
    ["std::bad_alloc", "OutOfMemoryError", "MemoryError", "memory allocation of"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
    CompileError,
}

impl Verdict {
    /// Returns OLE, MLE or TLE if `run` exceeded one of `limits`, or else RE if it crashed. `None` if it ended well.
    /// Whether its output is right is not looked at.
    pub(super) fn against(run: &Run, limits: ResourceLimits) -> Option<Self> {
        let has_crashed = !run.status().success();
        let was_refused = || OUT_OF_MEMORY.iter().any(|sign| run.stderr_end.contains(sign));
        if run.stdout.len() > limits.output {
            Some(Self::OutputLimit)
        } else if run.memory > limits.bytes() || has_crashed && was_refused() {
            Some(Self::MemoryLimit)
        } else if run.cpu > limits.time || run.has_overslept {
            Some(Self::TimeLimit)
        } else {
            has_crashed.then_some(Self::RuntimeError)
        }
    }

    /// Returns the verdict's usual abbreviation and its full name, such as `("WA", "wrong answer")`.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Accepted => ("AC", "accepted"),
            Self::WrongAnswer => ("WA", "wrong answer"),
            Self::TimeLimit => ("TLE", "time limit exceeded"),
            Self::MemoryLimit => ("MLE", "memory limit exceeded"),
            Self::RuntimeError => ("RE", "runtime error"),
            Self::OutputLimit => ("OLE", "output limit exceeded"),
            Self::CompileError => ("CE", "compile error"),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (short, long) = self.names();
        write!(f, "{short} ({long})")
    }
}
