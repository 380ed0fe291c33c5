//! Every exact engine against naive, on cities that a judge could set.
#![no_main]

gridproof_fuzz::target!();
