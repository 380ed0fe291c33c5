//! How a command ends.

/// How a command ended, from best to worst. Bad input is an `Err` instead.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Fine,
    Unproven,
    Finding,
}
