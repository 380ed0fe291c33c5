//! Local search never gives an illegal walk, in cities up to full size.
#![no_main]

use gridproof::bench::Fault;
use gridproof::bench::fuzz::{Examination, Input, engine};
use gridproof::klingon::Klingon;
use gridproof_fuzz::{plant_seeds, run};
use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(init: plant_seeds("klingon_local_search"), |city: Input<Klingon, true>| -> Corpus {
    run(&city, walk_is_legal)
});

fn walk_is_legal(city: &mut Examination<Klingon>) -> Result<(), Fault> {
    let walk = city.ask_however_slow(&engine("long-anneal"))?;
    city.compare(walk)
}
