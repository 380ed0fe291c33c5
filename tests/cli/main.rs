//! The command line, run as a user runs it, on Linux.
#![cfg(target_os = "linux")]

mod builds;
mod certify;
mod check;
mod custom;
mod drafts;
mod energy;
mod export;
mod faults;
mod forms;
mod help;
mod inputs;
mod interactive;
mod klingon;
mod lrat_trim;
mod manual;
mod pictures;
mod play;
mod recorded;
mod released;
mod run;
mod samples;
mod setups;
#[path = "../common/snapshot.rs"]
mod snapshot;
mod stress;
mod terminal;
mod tools;
mod transcript;
mod verify;
mod window;
