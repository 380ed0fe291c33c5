//! Every fast engine against naive: the answer, the least energy and the route.
#![no_main]

gridproof_fuzz::target!();
