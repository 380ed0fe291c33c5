//! Fast solvers for grid puzzles, and the bench that keeps them right.

pub mod bench;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod energy;
#[cfg(feature = "cli")]
mod judge;
pub mod klingon;
pub mod puzzle;
#[cfg(feature = "cli")]
mod render;
