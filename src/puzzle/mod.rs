//! The trait that a problem implements to get the whole bench, and the types that it speaks in.

mod aim;
pub(crate) mod choices;
#[cfg(feature = "cli")]
pub(crate) mod contest;
mod dice;
pub(crate) mod panics;
mod problem;
mod sample;
mod stream;
pub(crate) mod watch;

pub use dice::Dice;
pub use problem::{Depth, Engine, Puzzle};
pub(crate) use problem::{Role, is_unfinished};
pub use sample::{Sample, Scale};
pub(crate) use stream::Stream;

pub use crate::grid::Cell;
pub use crate::text::ParseError;
