//! Puts an outside solver through cases until one breaks it, then makes that case small.

pub(crate) mod build;
pub(crate) mod custom;
mod family;
mod helper;
mod hunt;
mod limits;
mod process;
mod search;
mod slowest;
mod solver;
pub(crate) mod supervisor;
mod verdict;

pub(crate) use helper::{Helper, Role};
pub(crate) use hunt::Puzzles;
pub(crate) use limits::Limits;
pub(crate) use process::Run;
pub(crate) use search::{Cases, SHRINK_TIME, Stress, Tally};
pub(crate) use solver::{Judged, Solver};
pub(crate) use verdict::{Verdict, words};
