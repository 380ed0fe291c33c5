//! That the checkers accept a true proof, and no forged walk or proof of a wrong length.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridproof::targets::fuzz(env!("CARGO_BIN_NAME"), bytes));
