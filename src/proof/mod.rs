//! Proof folders, each of which holds a case, a claim of its answer and the evidence. `docs/certificates.md`
//! has the format. Each puzzle writes and checks its own evidence, with the helpers that are here.
//!
//! This file names the files of a folder. Read `write` and `read` next, then `sums` (the checksums) and
//! `forger`, which tests that a tampered folder is rejected.

pub(crate) mod forger;
mod read;
mod sums;
mod write;

pub(crate) use self::read::{Folder, Rejection, verify};
pub(crate) use self::write::write;

/// The version of the folder format that this program writes, and the only one that it reads.
const FORMAT: &str = "1";

pub(crate) const CASE: &str = "proof.case";
const CLAIM: &str = "proof.claim";
const SUMS: &str = "proof.sha256";
pub(crate) const WALK: &str = "proof.walk";
pub(crate) const TABLE: &str = "proof.table";
pub(crate) const TREE: &str = "proof.tree";
pub(crate) const SPLITS: &str = "proof.splits";
pub(crate) const LOOPS: &str = "proof.loops";
pub(crate) const FORMULA: &str = "formula.cnf";
pub(crate) const LRAT: &str = "proof.lrat";
/// Every file that a folder may have.
pub(crate) const FILES: [&str; 10] =
    [FORMULA, LRAT, CASE, CLAIM, SUMS, WALK, TABLE, TREE, SPLITS, LOOPS];

/// The contents of `proof.claim`: the puzzle, the answer that is claimed for the case, and the kind of
/// evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Claim {
    pub puzzle: String,
    pub answer: String,
    /// The kind of evidence, such as `route` or `table`.
    pub evidence: String,
}

/// A puzzle's function that checks the evidence in a folder against the claim. On success it returns a sentence
/// that says why the answer holds.
pub(crate) type CheckEvidence = fn(&mut Folder<'_>, &Claim) -> Result<String, Rejection>;
