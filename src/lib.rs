//! Fast solvers for two grid puzzles, and the bench that keeps them right.
//!
//! - [`energy`] and [`klingon`] each have a validated case, a fast solver, and certificates of its answers.
//! - [`property`] tests any claim on generated cases, and [`compare`] puts any fast solver against its naive twin.
//! - [`puzzle`] has the trait that gives a problem the whole [`bench`](mod@bench).
//!
//! The command line is behind the default `cli` feature. A library user can turn that off.

// Parts of the library are used only by the command line, so they look unused without the `cli` feature. With
// `cli` on, code that nothing uses is still reported.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod bench;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod dice;
pub mod energy;
mod engine;
mod forms;
mod grid;
#[cfg(feature = "cli")]
mod judge;
pub mod klingon;
mod lock;
mod proof;
mod property;
pub mod puzzle;
#[cfg(feature = "cli")]
mod render;
mod set_bits;
mod shape;
#[doc(hidden)]
pub mod targets;
mod text;
mod tuning;
mod turns;
mod vectors;

pub use property::{compare, property};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/compare.md")]
struct ComparePage;

#[cfg(doctest)]
#[doc = include_str!("../docs/puzzles.md")]
struct PuzzlesPage;
