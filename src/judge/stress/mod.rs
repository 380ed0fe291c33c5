//! Puts an outside solver through cases until one breaks it, then makes that case small.

pub(crate) mod build;
mod family;
mod hunt;
mod process;
mod slowest;
mod solver;
pub(crate) mod supervisor;
mod verdict;

pub(crate) use hunt::{Stress, Tally};
pub(crate) use process::{Limits, Run};
pub(crate) use solver::{Judged, Solver};
pub(crate) use verdict::Verdict;
