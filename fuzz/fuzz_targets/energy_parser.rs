//! No text makes the parser panic, and what is written reads back the same.
#![no_main]

gridproof_fuzz::target!();
