//! Boards up to full size, where certificates judge the engines.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| gridproof::targets::fuzz(env!("CARGO_BIN_NAME"), bytes));
