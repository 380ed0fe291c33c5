//! Every engine of Energy's fast solver against the naive one: the answer, the least energy and the route.
//!
//! `Input` is `Arbitrary`: the puzzle's generator turns any bytes into a valid board. `gridproof triage` takes
//! the same steps with a crash, and shrinks it.
#![no_main]

use gridproof::bench::Fault;
use gridproof::bench::fuzz::{Examination, Input};
use gridproof::energy::Energy;
use gridproof::puzzle::Puzzle;
use gridproof_fuzz::{plant_seeds, run};
use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(init: plant_seeds("energy_solver"), |board: Input<Energy>| -> Corpus {
    run(&board, solvers_agree)
});

fn solvers_agree(board: &mut Examination<Energy>) -> Result<(), Fault> {
    board.ask_naive()?;
    for engine in Energy::engines() {
        let fast = board.ask(&engine)?;
        // The answer must be the naive solver's, and a route that comes with it must be legal.
        board.compare(fast)?;
    }
    // Where the board was too large for the naive solver, a checked proof judges the answer.
    board.certify()
}
