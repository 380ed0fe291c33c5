//! The trait that a problem implements to get the whole bench, and the types that it speaks in.

#[cfg(feature = "cli")]
pub(crate) mod contest;
mod dice;
mod panics;
mod problem;
mod sample;
pub(crate) mod watch;

pub use dice::Dice;
pub(crate) use panics::guard;
pub(crate) use problem::is_unfinished;
pub use problem::{Depth, Engine, Puzzle, Scale};
pub use sample::Sample;

pub use crate::grid::Cell;
pub use crate::text::ParseError;
