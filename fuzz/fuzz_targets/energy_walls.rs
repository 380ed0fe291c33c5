//! Wall generation at every vector level against the literal loop.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridproof::targets::fuzz(env!("CARGO_BIN_NAME"), bytes));
