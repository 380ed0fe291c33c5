//! That the checkers accept a true proof, and no forged walk or proof of a wrong length.
#![no_main]

gridproof_fuzz::target!();
