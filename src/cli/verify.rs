//! `gridproof verify`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use crate::energy::{self, Energy};
use crate::engine::Conclusion;
use crate::klingon::{self, Klingon, Letters};
use crate::proof::{self, CASE, CheckEvidence, Claim, Rejection};
use crate::puzzle::Puzzle;

const CHECKS: [(&str, CheckEvidence); 3] = [
    (Energy::NAME, energy::folder::check),
    (Klingon::NAME, klingon::folder::check_klingon),
    (Letters::NAME, klingon::folder::check_letters),
];

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridproof solve energy --example 3 --proof walled-in
  gridproof verify walled-in

Exit status:
  0  verified
  1  refuted: the evidence does not show the claim, or a file has been changed
  2  unreadable or incomplete")]
pub struct Args {
    /// A folder that `solve --proof` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<Conclusion> {
    let folder = args.folder.display();
    ensure!(args.folder.is_dir(), "{folder} is not a folder");
    let verdict = proof::verify(&args.folder, &CHECKS);
    match &verdict {
        Ok((Claim { puzzle, answer, evidence }, _)) if args.json => {
            say!(
                "{}",
                json!({ "verified": true, "puzzle": puzzle, "answer": answer, "evidence": evidence })
            );
        }
        Ok((Claim { puzzle, answer, .. }, reason)) => {
            let case = args.folder.join(CASE);
            say!("{answer}\nverified for the {puzzle} case in {}: {reason}", case.display());
        }
        Err(why) if args.json => {
            say!("{}", json!({ "verified": false, "reason": why.to_string() }))
        }
        Err(Rejection::Refuted(why)) => say!("NOT verified: {why}"),
        Err(Rejection::Unreadable(..)) => {}
    }
    match verdict {
        Ok(_) => Ok(Conclusion::Passed),
        Err(Rejection::Refuted(_)) => Ok(Conclusion::Failed),
        Err(unreadable) => Err(unreadable).with_context(|| format!("cannot verify {folder}")),
    }
}
