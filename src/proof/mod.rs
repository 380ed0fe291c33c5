//! The folder that holds a case, a claim of its answer and the evidence. `docs/certificates.md` has the
//! format. Each puzzle writes and checks its own evidence, with what is here.

pub(crate) mod forger;
mod read;
mod sums;
mod write;

pub(crate) use self::read::{Folder, Rejection, verify};
pub(crate) use self::write::write;

/// The format of today's folders.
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

/// What a folder says of its case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Claim {
    pub puzzle: String,
    pub answer: String,
    /// The kind of evidence.
    pub evidence: String,
}

/// Checks one puzzle's evidence against the claim, and says in words what it shows.
pub(crate) type Check = fn(&mut Folder<'_>, &Claim) -> Result<String, Rejection>;
