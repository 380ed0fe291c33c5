//! The SAT solver agrees with a truth table, and its models and proofs hold.
#![no_main]

use gridproof::bench::Fault;
use gridproof::bench::fuzz::{Examination, Input};
use gridproof::klingon::Sat;
use gridproof::puzzle::Puzzle;
use gridproof_fuzz::{plant_seeds, run};
use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(init: plant_seeds("sat_solver"), |clauses: Input<Sat>| -> Corpus {
    run(&clauses, solvers_agree)
});

fn solvers_agree(clauses: &mut Examination<Sat>) -> Result<(), Fault> {
    clauses.ask_naive()?;
    for engine in Sat::engines() {
        let fast = clauses.ask(&engine)?;
        clauses.compare(fast)?;
    }
    clauses.certify()
}
