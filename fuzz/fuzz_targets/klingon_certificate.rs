//! Cities past the naive solver, where certificates and constructions judge the engines.
#![no_main]

gridproof_fuzz::target!();
