//! What code under test can do wrong.

use std::time::Duration;

use crate::puzzle::{guard, watch};

/// What an engine did wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{engine}: {message}")]
#[non_exhaustive]
pub struct Fault {
    /// The engine's name, or the other part that failed, such as `naive` or `generator`.
    pub engine: &'static str,
    /// What it said, and what is right.
    pub message: String,
    /// How it failed.
    pub kind: FaultKind,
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

impl Fault {
    pub(crate) fn wrong(engine: &'static str, message: String) -> Self {
        Self { engine, message, kind: FaultKind::Wrong }
    }

    /// Whether the same part fails in the same way.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        (self.engine, self.kind) == (other.engine, other.kind)
    }

    pub(super) fn panic(engine: &'static str, message: String) -> Self {
        Self { engine, message, kind: FaultKind::Panic }
    }

    pub(super) fn hang(engine: &'static str, patience: Duration) -> Self {
        let message = format!("gives no answer within {} s", patience.as_secs_f64());
        Self { engine, message, kind: FaultKind::Hang }
    }
}

/// Runs code under test. A panic or a hang in it is blamed on `name`.
pub(crate) fn watched<T>(name: &'static str, work: impl FnOnce() -> T) -> Result<T, Fault> {
    watch::step(name, || guard(work)).map_err(|message| Fault::panic(name, message))
}
