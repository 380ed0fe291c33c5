//! The LRAT checker stops at the same line of a bent proof as a plain reading of the format does.
#![no_main]

use gridproof::bench::Fault;
use gridproof::bench::fuzz::{Examination, Input};
use gridproof::klingon::Lrat;
use gridproof::puzzle::Puzzle;
use gridproof_fuzz::{plant_seeds, run};
use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(init: plant_seeds("lrat_checker"), |proof: Input<Lrat>| -> Corpus {
    run(&proof, readers_agree)
});

fn readers_agree(proof: &mut Examination<Lrat>) -> Result<(), Fault> {
    proof.ask_naive()?;
    for engine in Lrat::engines() {
        let ruling = proof.ask(&engine)?;
        proof.compare(ruling)?;
    }
    Ok(())
}
