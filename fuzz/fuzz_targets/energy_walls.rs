//! Wall generation at every vector level against the literal loop.
#![no_main]

use gridproof::bench::fuzz::Input;
use gridproof::energy::{Energy, check_walls};

libfuzzer_sys::fuzz_target!(|input: Input<Energy>| input.assert(check_walls));
