//! The choice of solver, which every puzzle offers.

use clap::ValueEnum;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Solver {
    /// The optimised solver
    Fast,
    /// The rules, transcribed; it stops at a fixed budget
    Naive,
}
