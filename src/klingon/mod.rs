//! Klingon Paths: find a longest walk on a grid that never stands on the same value twice.
//! `docs/puzzles.md` has the rules.
//!
//! ```
//! use gridproof::klingon::{Case, fast, prove};
//!
//! let city = Case::new(&[[6, 2, 2, 4], [5, 8, 9, 5], [2, 8, 9, 8], [7, 3, 5, 1]])?;
//! let solution = fast::solve(&city, fast::Options::default());
//! assert!(solution.is_optimal() && solution.walk.len() == 7);
//!
//! // A checker that shares nothing with the solver confirms that no walk has 8 cells.
//! prove(&city, &solution.walk, &|| false)?.check(&city)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The grid is called a *city*. Read the source in this order:
//!
//! 1. `case.rs` defines a city, `naive.rs` transcribes the rules, and `walk.rs` checks a walk.
//! 2. `parse/` reads a city from text, and `fast/` is the optimised solver.
//! 3. `certificate/` checks a proof that no walk is longer. `prover/` finds such proofs with the help of the SAT
//!    solver in `sat/`, and `folder.rs` stores them as files.
//! 4. `letters.rs` and `game/` are two variants of the puzzle.
//! 5. `trials/` connects the puzzle to the test bench, and `contest/` presents it as a contest problem.

mod case;
mod certificate;
#[cfg(feature = "cli")]
mod contest;
pub mod fast;
pub(crate) mod folder;
#[doc(hidden)]
pub mod game;
mod letters;
#[doc(hidden)]
pub mod naive;
mod parse;
mod prover;
mod sat;
mod trials;
mod walk;

pub use case::{Case, CaseError, MAX_SIDE};
pub use certificate::{Certificate, Evidence, ProofFlaw, Refutation};
pub use parse::{Header, parse};
pub(crate) use parse::{parse_cell, read};
pub use prover::prove;
pub(crate) use prover::{prove_either_way, refute};
pub use walk::Flaw;
// For this crate's own tests, benchmarks and fuzz targets.
#[doc(hidden)]
pub use {
    certificate::formula,
    letters::Letters,
    trials::{Klingon, Lrat, Sat, random},
    walk::check_walk,
};
