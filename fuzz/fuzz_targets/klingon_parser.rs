//! No text makes the parser panic, and what is written reads back the same.
#![no_main]

use gridproof::bench::fuzz::assert_round_trip;
use gridproof::klingon::{Klingon, Letters};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    assert_round_trip::<Klingon>(bytes);
    assert_round_trip::<Letters>(bytes);
});
