//! The game: the first move picks a cell, the sides take turns extending the same end of the walk,
//! and the side with no safe step loses.

pub mod fast;
pub mod naive;
mod trials;

pub use trials::{Game, Playout, check};
