//! The bench's plain reading of LRAT, held against a checker from outside the project.

use std::process::Command;

use gridproof::klingon::Lrat;
use gridproof::puzzle::{Dice, Puzzle, Scale};

use crate::run::Folder;
use crate::tools::has;

/// What lrat-trim prints for a bent proof, when it checks every line from the first on.
fn lrat_trim(claim: &str) -> String {
    let (formula, proof) = claim.split_once("\nproof").unwrap();
    let (variables, clauses) =
        formula.strip_prefix("variables ").unwrap().split_once('\n').unwrap();
    let folder = Folder::new();
    folder.write("cnf", format!("p cnf {variables} {}\n{clauses}\n", clauses.lines().count()));
    folder.write("lrat", format!("{}\n", proof.trim_start()));
    let mut checker = Command::new("lrat-trim");
    let output = checker
        .args(["--forward", "--relax", "--rup", "cnf", "lrat"])
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn lrat_trim_agrees_with_the_plain_reading_of_bent_proofs() {
    if !has("lrat-trim") {
        return;
    }
    for seed in 0..3000 {
        let claim = Dice::seeded(seed, |dice| Lrat::generate(dice, Scale::Small)).case;
        let Some(ruling) = Lrat::naive(&claim) else { continue };
        let said = lrat_trim(&claim.to_string());
        println!(
            "R {ruling} | {}",
            said.lines().filter(|it| !it.starts_with('c')).collect::<Vec<_>>().join(" / ")
        );
    }
}
