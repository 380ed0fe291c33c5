//! The game solver against its naive twin, at each move of a game that it plays on both sides.
#![no_main]

use gridproof::bench::fuzz::Input;
use gridproof::klingon::{Klingon, game};

libfuzzer_sys::fuzz_target!(
    |input: Input<Klingon>| input.assert(|city| game::check(city).map(drop))
);
