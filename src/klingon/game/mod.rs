//! The two-player game on a city: the first move picks a cell, and the sides then take turns extending the same end
//! of the walk. A step is safe if it goes to a value that the walk has not used, and the side with no safe step
//! loses.
//!
//! Read `naive.rs` for the rules, then `fast.rs` for the optimised solver, and then `trials/`, which tests one
//! against the other.

pub mod fast;
pub mod naive;
mod trials;

pub use trials::{Game, Playout, check};
