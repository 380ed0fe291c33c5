//! Writes a city's certificate as the files of a proof folder, and checks such a folder.

use std::io;
use std::path::Path;

use super::case::Case;
use super::certificate::{Certificate, Evidence, ProofByCases, ProofFlaw, Refutation};
use super::parse::{Header, read};
use crate::grid::Cell;
use crate::proof::{
    self, CASE, Claim, FORMULA, Folder, LOOPS, LRAT, Rejection, SPLITS, TREE, WALK,
};

/// No limit on a file's size. The size of a city gives no bound on the length of a proof by cases, or of an LRAT
/// proof.
const UNBOUNDED: u64 = u64::MAX;
/// The most cells that are read from a refutation's file of the loops that its formula forbids. It is several times the
/// most that the prover has listed for any city, counting both the short loops that it forbids at the outset and those
/// that it adds later.
const MOST_LOOP_CELLS: usize = 1 << 20;

/// Each kind of evidence, with the name that a proof folder's claim gives it.
const KINDS: [(Evidence, &str); 5] = [
    (Evidence::EveryValue, "every-value"),
    (Evidence::Colours, "colours"),
    (Evidence::Tree, "tree"),
    (Evidence::Splits, "splits"),
    (Evidence::Refutation, "refutation"),
];

/// The name that a proof folder's claim gives to a refutation of the formula for strips, which are long, narrow cities,
/// in place of the general formula.
const FOR_STRIP: &str = "strip-refutation";

/// Writes `case` and `certificate` into `folder` as a proof. `evidence` is the kind that checking the certificate
/// returned, and `puzzle` is the name of Klingon Paths or of Letters.
pub(crate) fn write(
    folder: &Path,
    puzzle: &str,
    case: &Case,
    certificate: &Certificate,
    evidence: Evidence,
) -> io::Result<()> {
    let (_, kind) = KINDS.into_iter().find(|&(kind, _)| kind == evidence).expect("all are listed");
    let is_for_strip = certificate.refutation.as_ref().is_some_and(Refutation::is_for_strip);
    let kind = if is_for_strip { FOR_STRIP } else { kind };
    let answer = certificate.walk.len().to_string();
    let claim = Claim { puzzle: puzzle.to_owned(), answer, evidence: kind.to_owned() };
    proof::write(folder, &claim, &|draft| {
        draft.text(CASE, &format!("{case}\n"))?;
        draft.cells(WALK, std::slice::from_ref(&certificate.walk))?;
        if let Some(refutation) = &certificate.refutation {
            draft.cells(LOOPS, refutation.loops())?;
            draft.file(FORMULA, &mut |out| {
                certificate.write_formula(case, out).map_err(io::Error::other)
            })?;
            draft.file(LRAT, &mut |out| io::copy(&mut refutation.lrat(), out).map(drop))?;
        }
        match &certificate.cases {
            Some(ProofByCases::Tree(text)) => draft.text(TREE, text),
            Some(ProofByCases::Splits(text)) => draft.text(SPLITS, text),
            None => Ok(()),
        }
    })
}

pub(crate) fn check_klingon(folder: &mut Folder<'_>, claim: &Claim) -> Result<String, Rejection> {
    let case = read_case(folder)?;
    check(folder, claim, &case)
}

pub(crate) fn check_letters(folder: &mut Folder<'_>, claim: &Claim) -> Result<String, Rejection> {
    let case = read_case(folder)?;
    if case.start() != Some(Cell::new(0, 0)) {
        return Err(Rejection::Refuted(format!("letters starts on (0,0), but {CASE} does not")));
    }
    check(folder, claim, &case)
}

fn read_case(folder: &mut Folder<'_>) -> Result<Case, Rejection> {
    folder.case(|text| Ok(read(text, Header::Detect)?.map(Some)))
}

/// Checks that the walk and proof in `folder` establish `claim` for `case`. Returns the reason, in words, why no walk
/// is longer.
fn check(folder: &mut Folder<'_>, claim: &Claim, case: &Case) -> Result<String, Rejection> {
    let mut kinds = KINDS.into_iter().chain([(Evidence::Refutation, FOR_STRIP)]);
    let kind = kinds.find(|&(_, name)| name == claim.evidence);
    let (kind, _) = kind.ok_or_else(|| Rejection::of_unknown_evidence(claim))?;
    let walk = folder.walk(case.rows() * case.cols())?;
    let length = walk.len();
    if claim.answer != length.to_string() {
        return Err(Rejection::Refuted(format!(
            "the walk has {length} cells, which is not the claim"
        )));
    }
    let (certificate, proof) = match kind {
        Evidence::EveryValue | Evidence::Colours => (Certificate::new(walk, None), WALK),
        Evidence::Tree => {
            (Certificate::by_cases(walk, ProofByCases::Tree(folder.text(TREE, UNBOUNDED)?)), TREE)
        }
        Evidence::Splits => (
            Certificate::by_cases(walk, ProofByCases::Splits(folder.text(SPLITS, UNBOUNDED)?)),
            SPLITS,
        ),
        Evidence::Refutation => {
            let loops = folder.cells(LOOPS, MOST_LOOP_CELLS)?;
            let refutation = Refutation::in_file(loops, folder.open(LRAT, UNBOUNDED)?)
                .for_strip(claim.evidence == FOR_STRIP);
            let certificate = Certificate::new(walk, Some(refutation));
            check_formula(folder, case, &certificate)?;
            (certificate, LRAT)
        }
    };
    match certificate.check(case) {
        Ok(found) if found == kind => Ok(kind.reason(length + 1)),
        Ok(_) => {
            Err(Rejection::Refuted("the evidence is not of the kind that is claimed".to_owned()))
        }
        Err(ProofFlaw::Incomplete) => Err(Rejection::cut(proof)),
        Err(ProofFlaw::File(error)) => Err(Rejection::unreadable(proof, error)),
        Err(flaw) => Err(Rejection::Refuted(flaw.to_string())),
    }
}

/// Rebuilds the CNF formula from `case` and `certificate`, and fails unless the folder's copy is the same. This
/// matters because outside proof checkers read only that copy.
fn check_formula(
    folder: &mut Folder<'_>,
    case: &Case,
    certificate: &Certificate,
) -> Result<(), Rejection> {
    let mut again = Vec::new();
    certificate
        .write_formula(case, &mut again)
        .map_err(|flaw| Rejection::Refuted(flaw.to_string()))?;
    // Read at most twice the expected length, which leaves room for CRLF line ends.
    let mut copy = folder.text(FORMULA, 2 * again.len() as u64)?;
    copy.retain(|character| character != '\r');
    match again.strip_prefix(copy.as_bytes()) {
        Some([]) => Ok(()),
        Some(_) => Err(Rejection::cut(FORMULA)),
        None => {
            Err(Rejection::Refuted(format!("{FORMULA} is not the formula for this city and walk")))
        }
    }
}
