//! The tests of the library's public API. They are one program, so that they link once.

mod bench;
#[path = "../common/challenges.rs"]
mod challenges;
#[path = "../common/choices.rs"]
mod choices;
mod compare;
mod dice;
mod draws;
mod energy;
mod energy_certificate;
mod energy_parse;
mod formula;
mod game;
mod grown;
mod imports;
mod klingon;
mod klingon_certificate;
mod klingon_forms;
mod klingon_parse;
mod processes;
mod properties;
mod property;
mod released;
mod runner;
mod shrinking;
#[path = "../common/snapshot.rs"]
mod snapshot;
mod snapshots;
mod toy;
mod trees;
