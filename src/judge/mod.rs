//! Other people's programs: building, running and judging them, and test sets for other judges.

pub(crate) mod contest;
pub(crate) mod export;
#[cfg(target_os = "linux")]
pub(crate) mod stress;

use anyhow::{Error, anyhow};

use crate::bench::Fault;

/// Who is blamed when no verdict can be reached, as when a user's generator fails.
const JUDGE: &str = "the judge";

/// An error as the runner carries it.
fn as_fault(error: Error) -> Fault {
    Fault::wrong(JUDGE, format!("{error:#}"))
}

/// The error for a fault that is no verdict.
pub(crate) fn as_error(fault: &Fault) -> Error {
    match fault.engine {
        JUDGE => anyhow!("{}", fault.message),
        _ => anyhow!("gridproof itself has failed; {fault}"),
    }
}
