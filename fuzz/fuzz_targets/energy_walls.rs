//! Wall generation against the literal loop: at every vector level, and where holes are found by arithmetic.
#![no_main]

use gridproof::bench::Fault;
use gridproof::bench::fuzz::{Examination, Input};
use gridproof::energy::Walls;
use gridproof::puzzle::Puzzle;
use gridproof_fuzz::{plant_seeds, run};
use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(init: plant_seeds("energy_walls"), |board: Input<Walls>| -> Corpus {
    run(&board, walls_agree)
});

fn walls_agree(board: &mut Examination<Walls>) -> Result<(), Fault> {
    board.ask_naive()?;
    for engine in Walls::engines() {
        let fast = board.ask(&engine)?;
        board.compare(fast)?;
    }
    Ok(())
}
