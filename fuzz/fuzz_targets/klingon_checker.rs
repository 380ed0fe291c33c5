//! The provers prove what is true, and the checkers accept no forged walk, loop, proof or folder.
#![no_main]

use gridproof::bench::Fault;
use gridproof::bench::fuzz::{Examination, Input, engine};
use gridproof::klingon::Klingon;
use gridproof_fuzz::{plant_seeds, run};
use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(init: plant_seeds("klingon_checker"), |city: Input<Klingon>| -> Corpus {
    run(&city, no_forgery_passes)
});

fn no_forgery_passes(city: &mut Examination<Klingon>) -> Result<(), Fault> {
    let forgeries = city.ask_however_slow(&engine("forger"))?;
    city.compare(forgeries)
}
