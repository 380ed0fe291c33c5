//! How a stress test ended.

use std::path::PathBuf;

use crate::cli::status::Status;
use crate::judge::stress::{Run, Solver, Tally, Verdict};

pub(super) enum Outcome {
    /// It was stopped before the solver was built.
    Stopped,
    /// The compiler's message.
    Refused(String),
    Passed(Box<Pass>),
    /// A failure, or the slowest case.
    Found(Box<Finding>),
}

pub(super) struct Pass {
    pub solver: Solver,
    pub tally: Tally,
    pub was_stopped: bool,
}

pub(super) struct Finding {
    pub solver: Solver,
    pub verdict: Verdict,
    /// The cases that were run, this one included.
    pub cases: u64,
    pub input: Vec<u8>,
    pub expected: Option<Vec<u8>>,
    pub run: Run,
    /// The case's size, that before it was shrunk, and what they count.
    pub size: usize,
    pub original_size: usize,
    pub unit: &'static str,
    /// Whether it failed at each rerun, if there was any.
    pub repeats: Option<bool>,
    /// What the checker said against it.
    pub objection: Option<String>,
    /// Why the expected answer is right.
    pub reason: Option<String>,
    /// Where it is saved, and the command that replays it.
    pub saved: Option<(PathBuf, String)>,
}

impl Pass {
    /// Why it shows too little, if it does.
    pub fn gap(&self) -> Option<String> {
        match self.tally.uncompared {
            _ if self.was_stopped => Some("it was stopped before its end".to_owned()),
            _ if self.tally.cases() == 0 => Some("no case was run".to_owned()),
            0 => None,
            count => Some(format!(
                "{count} of the cases among earlier findings have no known answer, so any output passed"
            )),
        }
    }
}

impl Outcome {
    pub fn status(&self) -> Status {
        match self {
            Self::Passed(pass) if pass.gap().is_none() => Status::Fine,
            Self::Found(finding) if finding.verdict == Verdict::Accepted => Status::Fine,
            Self::Stopped | Self::Passed(_) => Status::Unproven,
            Self::Refused(_) | Self::Found(_) => Status::Finding,
        }
    }
}
