//! The command line, run as a user runs it.

mod check;
mod energy;
mod inputs;
mod klingon;
mod run;
