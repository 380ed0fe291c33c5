//! Proofs that a walk is a longest one, and their checker: a third reader of the rules.
//!
//! A longer walk would begin with one that is exactly one cell longer, so only that length needs
//! ruling out. Counting values does it for some cities. For the others the checker writes its own
//! `formula`, which every such walk satisfies, and follows an `lrat` proof that nothing does.

mod check;
mod flaw;
#[doc(hidden)]
pub mod formula;
mod lrat;

pub(super) use check::count_rules_out;
pub use check::{Certificate, Evidence, Refutation};
pub use flaw::ProofFlaw;
pub(super) use formula::{Formula, end, step, used};
