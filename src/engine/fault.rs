//! What code under test can do wrong.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::panics::{Panic, guard};
use super::watch;

/// What an engine did wrong.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fault {
    /// The engine's name, or the other part that failed, such as `naive` or `generator`.
    pub engine: &'static str,
    /// What it said, and what is right.
    pub message: String,
    /// How it failed.
    pub kind: FaultKind,
    pub(crate) part: Part,
    pub(crate) symptom: Symptom,
    /// The solver that it disagrees with, where nothing surer has spoken. Either may be the wrong one.
    rival: Option<Box<Part>>,
}

/// The ways to fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// A disagreement, or a failed audit.
    Wrong,
    /// A panic.
    Panic,
    /// No answer within the patience.
    Hang,
}

/// The code that a fault is blamed on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Generator,
    Naive,
    /// Code under test, by its name.
    Solver(&'static str),
    /// Any other code that a run calls, such as a parser or a shrinker.
    Support(&'static str),
}

/// What tells one fault of a part from another, whatever the case. A shrink keeps it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Symptom {
    WrongAnswer,
    /// The evidence that comes with the answer does not hold.
    FailedAudit,
    /// With its site, if that is known.
    Panic(Option<Arc<PanicSite>>),
    Hang,
    /// A process ended abruptly, with this status from `wait` if it is known.
    Crash(Option<i32>),
    TooSlow,
    TooMuchMemory,
    TooMuchOutput,
}

/// Where in the source a panic began.
#[derive(Debug)]
pub(crate) struct PanicSite {
    place: String,
    /// The calls that led there, which may differ from case to case.
    backtrace: Backtrace,
}

impl PartialEq for PanicSite {
    fn eq(&self, other: &Self) -> bool {
        self.place == other.place
    }
}

impl Eq for PanicSite {}

impl Part {
    pub fn name(self) -> &'static str {
        match self {
            Self::Generator => "generator",
            Self::Naive => "naive",
            Self::Solver(name) | Self::Support(name) => name,
        }
    }
}

impl Fault {
    pub(crate) fn new(part: Part, symptom: Symptom, message: String) -> Self {
        let kind = match symptom {
            Symptom::Panic(_) => FaultKind::Panic,
            Symptom::Hang => FaultKind::Hang,
            _ => FaultKind::Wrong,
        };
        Self { engine: part.name(), message, kind, part, symptom, rival: None }
    }

    /// A wrong answer.
    pub(crate) fn wrong(part: Part, message: String) -> Self {
        Self::new(part, Symptom::WrongAnswer, message)
    }

    /// What a case is saved with before it is tried, since an abort or a stack overflow leaves no chance to.
    pub(crate) fn crash() -> Self {
        Self::new(
            Part::Support("crash"),
            Symptom::Crash(None),
            "this case ended the process".to_owned(),
        )
    }

    /// The same fault, where it may as well be this other solver that is wrong.
    pub(crate) fn or_of(self, rival: Option<Part>) -> Self {
        Self { rival: rival.map(Box::new), ..self }
    }

    pub(super) fn panic(part: Part, Panic { message, place, backtrace }: Panic) -> Self {
        let site = place.map(|place| Arc::new(PanicSite { place, backtrace }));
        Self::new(part, Symptom::Panic(site), message)
    }

    /// That of a panic, if `RUST_BACKTRACE` asks for one.
    pub(super) fn backtrace(&self) -> Option<&Backtrace> {
        let Symptom::Panic(Some(site)) = &self.symptom else { return None };
        (site.backtrace.status() == BacktraceStatus::Captured).then_some(&site.backtrace)
    }

    pub(super) fn hang(part: Part, patience: Duration) -> Self {
        Self::new(
            part,
            Symptom::Hang,
            format!("gives no answer within {} s", patience.as_secs_f64()),
        )
    }

    pub(crate) fn suspects(&self, part: Part) -> bool {
        self.part == part || self.rival.as_deref() == Some(&part)
    }

    /// Whether a part that the earlier fault suspects fails in the same way.
    pub(super) fn is_like(&self, earlier: &Self) -> bool {
        let has_same_symptom = match (&self.symptom, &earlier.symptom) {
            // A panic that another thread passes on has lost its place.
            (Symptom::Panic(None), Symptom::Panic(_))
            | (Symptom::Panic(_), Symptom::Panic(None)) => true,
            (now, before) => now == before,
        };
        earlier.suspects(self.part) && has_same_symptom
    }
}

impl PartialEq for Fault {
    fn eq(&self, other: &Self) -> bool {
        (self.part, &self.symptom, &self.message) == (other.part, &other.symptom, &other.message)
    }
}

impl Eq for Fault {}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.engine, self.message)
    }
}

impl std::error::Error for Fault {}

/// Runs code that may panic or hang. Either is blamed on this part.
pub(crate) fn watched<T>(part: Part, work: impl FnOnce() -> T) -> Result<T, Fault> {
    watch::step(part, || guard(work)).map_err(|panic| Fault::panic(part, panic))
}
