//! gridproof's bench alone, with no puzzle, SAT solver or command line.
//!
//! [`property`] tests any claim, and [`compare`] puts any fast solver against its naive twin, on cases that are
//! drawn with [`Dice`](puzzle::Dice). [`puzzle`] has the trait that gives a problem the whole
//! [`bench`](mod@bench).

// These modules are shared with the `gridproof` crate, which uses more of them and reports any code that is
// really unused. `build.rs` says how the files are shared.
#![allow(dead_code, unused_imports)]

#[cfg_attr(no_links, path = "../bench.rs")]
pub mod bench;
#[cfg_attr(no_links, path = "../dice/mod.rs")]
mod dice;
#[cfg_attr(no_links, path = "../engine/mod.rs")]
mod engine;
#[cfg_attr(no_links, path = "../grid.rs")]
mod grid;
#[cfg_attr(no_links, path = "../lock.rs")]
mod lock;
#[cfg_attr(no_links, path = "../property/mod.rs")]
mod property;
#[cfg_attr(no_links, path = "../puzzle/mod.rs")]
pub mod puzzle;
#[cfg_attr(no_links, path = "../text/mod.rs")]
mod text;
#[cfg_attr(no_links, path = "../tuning.rs")]
mod tuning;
#[cfg_attr(no_links, path = "../turns.rs")]
mod turns;

pub use property::{compare, property};
