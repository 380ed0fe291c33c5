//! Every engine, alone and in the portfolio, against the naive solver, with a free start or a fixed one.
#![no_main]

use gridproof::bench::Fault;
use gridproof::bench::fuzz::{Examination, Input};
use gridproof::klingon::Klingon;
use gridproof::puzzle::Puzzle;
use gridproof_fuzz::{plant_seeds, run};
use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(init: plant_seeds("klingon_solver"), |city: Input<Klingon>| -> Corpus {
    run(&city, solvers_agree)
});

fn solvers_agree(city: &mut Examination<Klingon>) -> Result<(), Fault> {
    city.ask_naive()?;
    for engine in Klingon::engines() {
        let fast = city.ask(&engine)?;
        city.compare(fast)?;
    }
    city.certify()
}
