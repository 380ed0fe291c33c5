//! That the checker accepts no forged certificate of the wrong answer.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridproof::targets::fuzz(env!("CARGO_BIN_NAME"), bytes));
