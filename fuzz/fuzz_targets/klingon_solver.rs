//! Every exact engine, alone and in the portfolio, against naive, with free and fixed start.
#![no_main]

use gridproof::bench::fuzz::Input;
use gridproof::klingon::Klingon;

libfuzzer_sys::fuzz_target!(|input: Input<Klingon>| input.assert_agreement());
