//! Local search never gives an illegal walk, in cities up to full size.
#![no_main]

gridproof_fuzz::target!();
