//! Wall generation at every vector level against the literal loop.
#![no_main]

gridproof_fuzz::target!();
