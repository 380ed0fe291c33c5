//! Every fast engine against naive: the answer, the least energy and the route.
#![no_main]

use gridproof::bench::fuzz::Input;
use gridproof::energy::Energy;

libfuzzer_sys::fuzz_target!(|input: Input<Energy>| input.assert_agreement());
