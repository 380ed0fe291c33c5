//! Boards up to full size, where certificates judge the engines.
#![no_main]

use gridproof::bench::Fault;
use gridproof::bench::fuzz::{Examination, Input};
use gridproof::energy::Energy;
use gridproof::puzzle::Puzzle;
use gridproof_fuzz::{plant_seeds, run};
use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(init: plant_seeds("energy_certificate"), |board: Input<Energy, true>| -> Corpus {
    run(&board, solvers_agree)
});

fn solvers_agree(board: &mut Examination<Energy>) -> Result<(), Fault> {
    board.ask_naive()?;
    for engine in Energy::engines() {
        let fast = board.ask(&engine)?;
        board.compare(fast)?;
    }
    board.certify()
}
