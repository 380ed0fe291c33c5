//! Every exact engine, alone and in the portfolio, against naive, with free and fixed start.
#![no_main]

gridproof_fuzz::target!();
