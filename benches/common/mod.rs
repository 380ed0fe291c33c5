//! What the benchmark and the comparison with a release share.
#![allow(dead_code, reason = "each of the two programs uses a part")]

pub mod cases;
pub mod process;
