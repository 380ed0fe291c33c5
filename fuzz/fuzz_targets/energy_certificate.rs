//! Boards up to full size, where certificates judge the engines.
#![no_main]

use gridproof::bench::fuzz::Input;
use gridproof::energy::Energy;

libfuzzer_sys::fuzz_target!(|input: Input<Energy, true>| input.assert_agreement());
