//! What code under test can do wrong.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use crate::puzzle::panics::{Panic, guard};
use crate::puzzle::watch;

/// The names in faults of a generator and of a naive solver.
pub(crate) const GENERATOR: &str = "generator";
pub(crate) const NAIVE: &str = "naive";

/// What an engine did wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The engine's name, or the other part that failed, such as `naive` or `generator`.
    pub engine: &'static str,
    /// What it said, and what is right.
    pub message: String,
    /// How it failed.
    pub kind: FaultKind,
    /// `None` if it is not known.
    pub(super) signature: Option<Arc<Signature>>,
    /// The engine that it disagrees with, where nothing surer has spoken. Either may be the wrong one.
    pub(crate) rival: Option<&'static str>,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.engine, self.message)
    }
}

impl std::error::Error for Fault {}

/// What tells a fault from others of its kind on any case, such as a panic's place.
#[derive(Debug)]
pub(super) struct Signature {
    text: String,
    /// The calls that led to that place, which may differ from case to case.
    backtrace: Backtrace,
}

impl PartialEq for Signature {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Signature {}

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

impl Fault {
    pub(crate) fn wrong(engine: &'static str, message: String) -> Self {
        Self { engine, message, kind: FaultKind::Wrong, signature: None, rival: None }
            .signed("answer")
    }

    /// The same fault, as unlike any that has another signature.
    pub(crate) fn signed(self, text: &str) -> Self {
        let signature = Signature { text: text.to_owned(), backtrace: Backtrace::disabled() };
        Self { signature: Some(Arc::new(signature)), ..self }
    }

    /// What a case is saved with before it is tried, since an abort or a stack overflow leaves no chance to.
    pub(crate) fn crash() -> Self {
        Self::wrong("crash", "this case ended the process".to_owned())
    }

    /// The evidence does not hold, whatever the answer.
    pub(super) fn audit(engine: &'static str, message: String) -> Self {
        Self::wrong(engine, message).signed("audit")
    }

    pub(super) fn panic(engine: &'static str, Panic { message, place, backtrace }: Panic) -> Self {
        let signature = place.map(|text| Arc::new(Signature { text, backtrace }));
        Self { engine, message, kind: FaultKind::Panic, signature, rival: None }
    }

    pub(super) fn hang(engine: &'static str, patience: Duration) -> Self {
        let message = format!("gives no answer within {} s", patience.as_secs_f64());
        Self { kind: FaultKind::Hang, ..Self::wrong(engine, message) }
    }

    pub(super) fn backtrace(&self) -> Option<&Backtrace> {
        let backtrace = &self.signature.as_ref()?.backtrace;
        (backtrace.status() == BacktraceStatus::Captured).then_some(backtrace)
    }

    pub(super) fn suspects(&self, engine: &str) -> bool {
        self.engine == engine || self.rival == Some(engine)
    }

    /// Whether a part that the earlier fault suspects fails in the same way.
    pub(super) fn is_like(&self, earlier: &Self) -> bool {
        let signatures = self.signature.as_ref().zip(earlier.signature.as_ref());
        earlier.suspects(self.engine)
            && self.kind == earlier.kind
            && signatures.is_none_or(|(one, other)| one == other)
    }
}

/// Runs code under test. A panic or a hang in it is blamed on `name`.
pub(crate) fn watched<T>(name: &'static str, work: impl FnOnce() -> T) -> Result<T, Fault> {
    watch::step(name, || guard(work)).map_err(|panic| Fault::panic(name, panic))
}
