//! No text makes the parser panic, and what is written reads back the same.
#![no_main]

use gridproof::bench::fuzz::assert_round_trip;
use gridproof::klingon::{Klingon, Letters};
use gridproof::targets::Bytes;
use gridproof_fuzz::plant_seeds;
use libfuzzer_sys::fuzz_target;

fuzz_target!(init: plant_seeds("klingon_parser"), |file: Bytes| {
    assert_round_trip::<Klingon>(&file.0);
    assert_round_trip::<Letters>(&file.0);
});
