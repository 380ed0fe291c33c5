//! The LRAT checker stops at the same line of a bent proof as a plain reading of the format does.
#![no_main]

gridproof_fuzz::target!();
