//! From what a run did to what a judge would say.

use std::fmt;

use super::process::{Limits, Run};
use crate::text::words;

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

/// How many words two outputs have in common before they differ, if they do. Two numbers may differ by the
/// tolerance, or by that share of the expected one.
pub(crate) fn first_difference(
    expected: &[u8],
    actual: &[u8],
    tolerance: Option<f64>,
) -> Option<usize> {
    let (mut expected, mut actual) = (words(expected), words(actual));
    let pairs = std::iter::repeat_with(|| (expected.next(), actual.next()));
    pairs.take_while(|pair| *pair != (None, None)).position(|pair| match (pair, tolerance) {
        ((Some(one), Some(other)), Some(tolerance)) => {
            one != other && is_near(one, other, tolerance) != Some(true)
        }
        ((one, other), _) => one != other,
    })
}

/// `None` unless both are numbers.
fn is_near(expected: &[u8], actual: &[u8], tolerance: f64) -> Option<bool> {
    let [expected, actual] = [str::from_utf8(expected).ok()?, str::from_utf8(actual).ok()?];
    let [wanted, given] =
        [expected, actual].map(|word| word.parse().ok().filter(|it: &f64| it.is_finite()));
    // A float cannot tell two long whole numbers apart.
    let distance = match (expected.parse::<i128>(), actual.parse::<i128>()) {
        (Ok(wanted), Ok(given)) => wanted.abs_diff(given) as f64,
        _ => (wanted? - given?).abs(),
    };
    // The margin is for the rounding of decimals, as in 0.3 − 0.2.
    Some(distance <= tolerance * wanted?.abs().max(1.0) * (1.0 + 1e-9))
}

impl Verdict {
    /// What is wrong with a run, whatever it printed.
    pub(super) fn against(run: &Run, limits: Limits) -> Option<Self> {
        let has_crashed = !run.status().success();
        let was_refused = || OUT_OF_MEMORY.iter().any(|sign| run.stderr_end.contains(sign));
        if run.stdout.len() > limits.output {
            Some(Self::OutputLimit)
        } else if run.memory > limits.bytes() || has_crashed && was_refused() {
            Some(Self::MemoryLimit)
        } else if run.cpu > limits.time || run.asleep > limits.backstop() {
            Some(Self::TimeLimit)
        } else {
            has_crashed.then_some(Self::RuntimeError)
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
