//! How a command ends.

use crate::bench::Conclusion;

/// How a command ended, from best to worst. Bad input is an `Err` instead.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Fine,
    Unproven,
    Finding,
}

impl From<Conclusion> for Status {
    fn from(conclusion: Conclusion) -> Self {
        match conclusion {
            Conclusion::Passed => Self::Fine,
            Conclusion::Inconclusive => Self::Unproven,
            Conclusion::Failed => Self::Finding,
        }
    }
}
