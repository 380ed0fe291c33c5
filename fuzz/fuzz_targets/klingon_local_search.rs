//! Local search never gives an illegal walk, in cities up to full size.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridproof::targets::fuzz(env!("CARGO_BIN_NAME"), bytes));
