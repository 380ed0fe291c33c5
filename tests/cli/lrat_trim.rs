//! The bench's plain reading of LRAT, held against a checker from outside the project.

use std::process::Command;

use gridproof::klingon::Lrat;
use gridproof::puzzle::{Dice, Puzzle, Scale};

use crate::run::Folder;
use crate::tools::has;

/// How it says that a step does not follow. Its other complaints are of numbering and layout, where it asks for
/// more than the checker does.
const FALSE_STEP: [&str; 3] =
    ["while checking clause", "was deleted before", "is neither an original"];

/// What lrat-trim prints for a bent proof, when it checks every line, needed or not.
fn lrat_trim(claim: &str) -> String {
    let (formula, proof) = claim.split_once("\nproof").unwrap();
    let (variables, clauses) =
        formula.strip_prefix("variables ").unwrap().split_once('\n').unwrap();
    let folder = Folder::new();
    folder.write("cnf", format!("p cnf {variables} {}\n{clauses}\n", clauses.lines().count()));
    folder.write("lrat", format!("{}\n", proof.trim_start()));
    let mut checker = Command::new("lrat-trim");
    let output = checker
        .args(["--no-trim", "--relax", "cnf", "lrat"])
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn no_step_that_lrat_trim_finds_false_passes_the_plain_reading() {
    if !has("lrat-trim") {
        return;
    }
    let (mut verified, mut refused) = (0, 0);
    for seed in 0..600 {
        let claim = Dice::seeded(seed, |dice| Lrat::generate(dice, Scale::Small)).case;
        let Some(ruling) = Lrat::naive(&claim).map(|ruling| ruling.to_string()) else { continue };
        let said = lrat_trim(&claim.to_string());
        if FALSE_STEP.iter().any(|words| said.contains(words)) {
            assert!(ruling.ends_with("fails"), "{claim}\n{said}");
            refused += 1;
        }
        verified += usize::from(said.contains("s VERIFIED") && ruling == "that it refutes");
    }
    assert!(verified > 50 && refused > 100, "{verified} {refused}");
}
