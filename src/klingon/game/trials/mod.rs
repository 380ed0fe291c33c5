//! What puts the game on the bench.

mod planted;
mod playout;
mod puzzle;

pub use playout::{Playout, check};
pub use puzzle::Game;
