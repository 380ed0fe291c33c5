//! From what a run did to what a judge would say.

use std::fmt;

use super::process::{Limits, OUTPUT_LIMIT, Run};

/// What runtimes print when they are refused memory, which they may never get to touch.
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
    pub(super) fn of(
        run: &Run,
        limits: Limits,
        expected: Option<&str>,
        first_line_only: bool,
    ) -> Self {
        let was_refused =
            || OUT_OF_MEMORY.iter().any(|sign| String::from_utf8_lossy(&run.stderr).contains(sign));
        let lines = run.stdout.split(|&byte| byte == b'\n').take(if first_line_only {
            1
        } else {
            usize::MAX
        });
        let words = lines
            .flat_map(|line| line.split(u8::is_ascii_whitespace))
            .filter(|word| !word.is_empty());
        if run.stdout.len() > OUTPUT_LIMIT {
            Self::OutputLimit
        } else if run.memory > limits.memory || !run.status.success() && was_refused() {
            Self::MemoryLimit
        } else if run.time > limits.time {
            Self::TimeLimit
        } else if !run.status.success() {
            Self::RuntimeError
        } else if expected
            .is_none_or(|expected| words.eq(expected.split_whitespace().map(str::as_bytes)))
        {
            Self::Accepted
        } else {
            Self::WrongAnswer
        }
    }

    /// The judges' abbreviation, and the words that it stands for.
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
