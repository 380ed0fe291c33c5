//! Energy's checker rules on bent routes and tables as a plain reading of the rules does.
#![no_main]

use gridproof::bench::Fault;
use gridproof::bench::fuzz::{Examination, Input, engine};
use gridproof::energy::Energy;
use gridproof_fuzz::{plant_seeds, run};
use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(init: plant_seeds("energy_checker"), |board: Input<Energy>| -> Corpus {
    run(&board, no_forgery_passes)
});

fn no_forgery_passes(board: &mut Examination<Energy>) -> Result<(), Fault> {
    let forgeries = board.ask_however_slow(&engine("forger"))?;
    board.compare(forgeries)
}
