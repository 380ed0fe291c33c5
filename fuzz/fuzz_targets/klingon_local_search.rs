//! Local search never gives an illegal walk, in cities up to full size.
#![no_main]

use gridproof::bench::fuzz::Input;
use gridproof::klingon::{Klingon, check_local_search};

libfuzzer_sys::fuzz_target!(|input: Input<Klingon, true>| input.assert(check_local_search));
