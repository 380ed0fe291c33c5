//! Energy Game on Grid: can a walker, who jumps by exactly its energy and may only lose energy, reach the target?
//! `docs/puzzles.md` has the rules.
//!
//! Read `case.rs` (a valid input) and `naive.rs` (the rules as code) first. Then come `fast` (the optimised solver),
//! `certificate.rs` (proofs of an answer, and their checker) and `folder.rs` (those proofs as files). `parse` reads
//! cases from text, `trials` connects the puzzle to the bench, and `contest` has what is needed to test outside
//! programs.
//!
//! Two words recur. A *draw* is one value of the random number generator that places the walls: each cell of each patch
//! takes one. *Rock* is a patch whose threshold is so high that all or nearly all its cells are walls.
//!
//! ```
//! use gridproof::energy::{Answer, is_reachable};
//!
//! let answer = is_reachable(2, 2, &[1, 0, 1, 0, 2_140_000_000], 0, 0, 1, 1, 1)?;
//! assert_eq!(answer, Answer::Possible);
//! # Ok::<(), gridproof::energy::CaseError>(())
//! ```

mod case;
mod certificate;
#[cfg(feature = "cli")]
mod contest;
pub mod fast;
pub(crate) mod folder;
#[doc(hidden)]
pub mod naive;
mod parse;
mod trials;

pub use case::{Answer, Case, CaseError, Limits, Patch};
pub use certificate::{Certificate, Flaw};
// These are public only for this crate's own tests, benchmarks and fuzz targets.
#[doc(hidden)]
pub use {
    parse::parse,
    trials::{Energy, Walls, random},
};

/// The contest's entry point, `isReachable`. Fails if the arguments break its constraints.
#[expect(clippy::too_many_arguments, reason = "this is the contest's signature")]
pub fn is_reachable(
    n: i32,
    m: i32,
    p: &[i32],
    r1: i32,
    c1: i32,
    r2: i32,
    c2: i32,
    e: i32,
) -> Result<Answer, CaseError> {
    let p: Vec<i64> = p.iter().copied().map(i64::from).collect();
    let (size, walker) = ([n, m].map(i64::from), [r1, c1, r2, c2, e].map(i64::from));
    Ok(fast::solve(&Case::new(size, &p, walker, Limits::Contest)?))
}
