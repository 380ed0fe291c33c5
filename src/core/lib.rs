//! gridproof's bench alone, with no puzzle, SAT solver or command line.
//!
//! [`compare`] puts any fast solver against its naive twin, on cases that are drawn with
//! [`Dice`](puzzle::Dice). [`puzzle`] has the trait that gives a problem the whole [`bench`](mod@bench).

// These are the files of the whole crate, where anything that nobody uses is reported.
#![allow(dead_code, unused_imports)]

#[path = "../bench/mod.rs"]
pub mod bench;
#[path = "../grid.rs"]
mod grid;
#[path = "../lock.rs"]
mod lock;
#[path = "../puzzle/mod.rs"]
pub mod puzzle;
#[path = "../text/mod.rs"]
mod text;
#[path = "../tuning.rs"]
mod tuning;
#[path = "../turns.rs"]
mod turns;

pub use bench::compare::compare;
