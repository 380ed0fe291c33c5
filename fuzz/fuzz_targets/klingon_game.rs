//! The game solver against its naive twin, at each move of a game that it plays on both sides.
#![no_main]

gridproof_fuzz::target!();
