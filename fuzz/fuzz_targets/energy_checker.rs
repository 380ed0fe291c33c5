//! That the checker accepts no forged certificate of the wrong answer.
#![no_main]

gridproof_fuzz::target!();
