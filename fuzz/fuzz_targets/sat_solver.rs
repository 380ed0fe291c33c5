//! The SAT solver agrees with a truth table, and its models and proofs hold.
#![no_main]

gridproof_fuzz::target!();
