//! An outside solver as the runner's test, on a puzzle's cases or on a user's own.

pub(crate) mod build;
mod checker;
pub(crate) mod custom;
mod family;
mod helper;
mod process;
pub(crate) mod puzzle;
pub(crate) mod slowest;
mod solver;
pub(crate) mod supervisor;
mod verdict;

pub(crate) use checker::Checker;
pub(crate) use helper::Helper;
pub(crate) use process::Limits;
pub(crate) use solver::{Costs, Judged, Solver};
pub(crate) use verdict::{Verdict, first_difference, words};
