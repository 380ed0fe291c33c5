//! The game solver against its naive twin: at each move of a game, and in each position that it remembers.
#![no_main]

use gridproof::bench::Fault;
use gridproof::bench::fuzz::{Examination, Input};
use gridproof::klingon::game::Game;
use gridproof::puzzle::Puzzle;
use gridproof_fuzz::{plant_seeds, run};
use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(init: plant_seeds("klingon_game"), |city: Input<Game>| -> Corpus {
    run(&city, solvers_agree)
});

fn solvers_agree(city: &mut Examination<Game>) -> Result<(), Fault> {
    city.ask_naive()?;
    for engine in Game::engines() {
        let fast = city.ask(&engine)?;
        city.compare(fast)?;
    }
    Ok(())
}
