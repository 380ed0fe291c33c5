//! What code under test can do wrong.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::panics::{Panic, guard};
use super::watch;

/// What an engine (a solver under test) did wrong, or some other code that a run calls, such as a generator.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fault {
    /// The engine's name, or the other part that failed, such as `naive` or `generator`.
    pub engine: &'static str,
    /// What went wrong, such as the engine's answer and the right one.
    pub message: String,
    /// Whether the fault is a wrong answer, a panic or a hang.
    pub kind: FaultKind,
    pub(crate) part: BlamedPart,
    pub(crate) symptom: Symptom,
    /// The other engine, if the fault is a disagreement between two engines that no known or naive answer settles.
    /// Either of the two may be the wrong one.
    rival: Option<Box<BlamedPart>>,
}

/// The ways to fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// A disagreement, or a failed audit of an answer's evidence. An outside program that crashes or breaks a limit
    /// counts as this too.
    Wrong,
    /// A panic.
    Panic,
    /// No answer within the time allowed for one step, which is called the patience.
    Hang,
}

/// The code that a fault is blamed on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BlamedPart {
    Generator,
    Naive,
    /// Code under test, by its name.
    Solver(&'static str),
    /// Any other code that a run calls, such as a parser or a shrinker.
    Support(&'static str),
}

/// The way in which a part failed, without the details that depend on the case. The shrinker accepts a smaller case
/// only if it has the same symptom.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Symptom {
    WrongAnswer,
    /// The evidence that comes with the answer does not hold.
    FailedAudit,
    /// A panic, with its place in the source if that is known.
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
    /// The calls that led to the panic, which may differ from case to case.
    backtrace: Backtrace,
}

impl PartialEq for PanicSite {
    fn eq(&self, other: &Self) -> bool {
        self.place == other.place
    }
}

impl Eq for PanicSite {}

impl BlamedPart {
    pub fn name(self) -> &'static str {
        match self {
            Self::Generator => "generator",
            Self::Naive => "naive",
            Self::Solver(name) | Self::Support(name) => name,
        }
    }
}

impl Fault {
    pub(crate) fn new(part: BlamedPart, symptom: Symptom, message: String) -> Self {
        let kind = match symptom {
            Symptom::Panic(_) => FaultKind::Panic,
            Symptom::Hang => FaultKind::Hang,
            _ => FaultKind::Wrong,
        };
        Self { engine: part.name(), message, kind, part, symptom, rival: None }
    }

    /// A wrong answer.
    pub(crate) fn wrong(part: BlamedPart, message: String) -> Self {
        Self::new(part, Symptom::WrongAnswer, message)
    }

    /// The fault under which a risky case is saved before it is tested, since an abort or a stack overflow would
    /// leave no chance to save it afterwards.
    pub(crate) fn crash() -> Self {
        Self::new(
            BlamedPart::Support("crash"),
            Symptom::Crash(None),
            "this case ended the process".to_owned(),
        )
    }

    /// Returns this fault with `rival` as a second suspect: a solver that disagrees with the blamed one, and may as
    /// well be the one that is wrong.
    pub(crate) fn or_of(self, rival: Option<BlamedPart>) -> Self {
        Self { rival: rival.map(Box::new), ..self }
    }

    pub(super) fn panic(part: BlamedPart, Panic { message, place, backtrace }: Panic) -> Self {
        let site = place.map(|place| Arc::new(PanicSite { place, backtrace }));
        Self::new(part, Symptom::Panic(site), message)
    }

    /// Returns the backtrace if the fault is a panic and `RUST_BACKTRACE` asked for one.
    pub(super) fn backtrace(&self) -> Option<&Backtrace> {
        let Symptom::Panic(Some(site)) = &self.symptom else { return None };
        (site.backtrace.status() == BacktraceStatus::Captured).then_some(&site.backtrace)
    }

    pub(super) fn hang(part: BlamedPart, patience: Duration) -> Self {
        Self::new(
            part,
            Symptom::Hang,
            format!("gives no answer within {} s", patience.as_secs_f64()),
        )
    }

    /// Whether `part` may be at fault: it is the blamed part, or that part's rival.
    pub(crate) fn suspects(&self, part: BlamedPart) -> bool {
        self.part == part || self.rival.as_deref() == Some(&part)
    }

    /// Whether this counts as the same fault as `earlier`: it has the same symptom, and is blamed on a part that
    /// `earlier` suspects. The messages may differ.
    pub(super) fn is_like(&self, earlier: &Self) -> bool {
        let has_same_symptom = match (&self.symptom, &earlier.symptom) {
            // A panic passed on from another thread may have no known place, and then matches any panic.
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

/// Runs `work` on the calling thread, and returns its panic as a fault that is blamed on `part`. If `work` hangs,
/// the thread's watchdog blames `part` for that too.
pub(crate) fn watched<T>(part: BlamedPart, work: impl FnOnce() -> T) -> Result<T, Fault> {
    watch::step(part, || guard(work)).map_err(|panic| Fault::panic(part, panic))
}
