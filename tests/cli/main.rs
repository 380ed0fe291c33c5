//! The command line, run as a user runs it.

mod check;
mod energy;
#[cfg(target_os = "linux")]
mod faults;
mod inputs;
mod klingon;
mod run;
#[cfg(target_os = "linux")]
mod stress;
mod tools;
