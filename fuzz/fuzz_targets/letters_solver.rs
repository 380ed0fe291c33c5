//! Every engine against the naive solver, on cities that a judge could set.
#![no_main]

use gridproof::bench::Fault;
use gridproof::bench::fuzz::{Examination, Input};
use gridproof::klingon::Letters;
use gridproof::puzzle::Puzzle;
use gridproof_fuzz::{plant_seeds, run};
use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(init: plant_seeds("letters_solver"), |city: Input<Letters>| -> Corpus {
    run(&city, solvers_agree)
});

fn solvers_agree(city: &mut Examination<Letters>) -> Result<(), Fault> {
    city.ask_naive()?;
    for engine in Letters::engines() {
        let fast = city.ask(&engine)?;
        city.compare(fast)?;
    }
    city.certify()
}
