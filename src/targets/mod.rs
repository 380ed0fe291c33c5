//! How `gridproof triage` reads a crash of each target in `fuzz/fuzz_targets`.
//!
//! This file lists the targets. Read `reproduce` next, which turns a crash file into a finding, and then
//! `parsers`, which tests the parsers on arbitrary bytes.
//!
//! This is not public API.

pub(crate) mod parsers;
pub(crate) mod reproduce;

pub use self::parsers::Bytes;
use self::reproduce::{Reproduce, as_case, as_file};
use crate::energy::{Energy, Walls};
use crate::klingon::game::Game;
use crate::klingon::{Klingon, Letters, Lrat, Sat};
pub use crate::shape::check as check_shape;

/// A fuzz target.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// Its name in `cargo fuzz list`.
    pub name: &'static str,
    pub(crate) reproduce: Reproduce,
}

/// Every fuzz target. Each entry's `reproduce` must decode bytes as the input type that the target's file in
/// `fuzz/fuzz_targets` names.
pub const TARGETS: [Target; 15] = [
    Target { name: "energy_solver", reproduce: as_case::<Energy, false> },
    Target { name: "energy_certificate", reproduce: as_case::<Energy, true> },
    Target { name: "energy_walls", reproduce: as_case::<Walls, false> },
    Target { name: "energy_checker", reproduce: as_case::<Energy, false> },
    Target { name: "energy_parser", reproduce: as_file },
    Target { name: "klingon_solver", reproduce: as_case::<Klingon, false> },
    Target { name: "klingon_certificate", reproduce: as_case::<Klingon, true> },
    Target { name: "klingon_checker", reproduce: as_case::<Klingon, false> },
    Target { name: "letters_solver", reproduce: as_case::<Letters, false> },
    Target { name: "klingon_game", reproduce: as_case::<Game, false> },
    Target { name: "sat_solver", reproduce: as_case::<Sat, false> },
    Target { name: "lrat_checker", reproduce: as_case::<Lrat, false> },
    Target { name: "klingon_local_search", reproduce: as_case::<Klingon, true> },
    Target { name: "klingon_parser", reproduce: as_file },
    Target { name: "input_shape", reproduce: as_file },
];

/// The target with this name.
pub(crate) fn find(name: &str) -> Option<Target> {
    TARGETS.into_iter().find(|target| target.name == name)
}
