//! Other people's programs: building, running and judging them, and test sets for other judges.

pub(crate) mod answer;
mod cases;
pub(crate) mod export;
#[cfg(target_os = "linux")]
pub(crate) mod stress;
