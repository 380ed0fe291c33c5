//! The project's own fuzz targets, in one table that `fuzz/` runs and `gridproof triage` replays.
//!
//! This is not public API.

pub(crate) mod parsers;
pub(crate) mod reproduce;

use self::reproduce::{Reproduce, as_case, as_file};
use crate::bench::fuzz::{Input, assert_round_trip};
use crate::energy::{self, Energy, check_walls};
use crate::klingon::game::Game;
use crate::klingon::{self, Klingon, Letters, check_local_search};
use crate::puzzle::Puzzle;

/// A fuzz target.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// Its name in `cargo fuzz list`.
    pub name: &'static str,
    /// Checks one input, and panics at a fault.
    pub fuzz: fn(&[u8]),
    pub(crate) reproduce: Reproduce,
}

/// Every target.
pub const TARGETS: [Target; 12] = [
    agreement::<Energy, false>("energy_solver"),
    agreement::<Energy, true>("energy_certificate"),
    Target {
        name: "energy_walls",
        fuzz: |bytes| Input::<Energy>::decode(bytes).assert(check_walls),
        reproduce: as_case::<Energy, false>,
    },
    Target {
        name: "energy_checker",
        fuzz: |bytes| Input::<Energy>::decode(bytes).assert(energy::check_forgeries),
        reproduce: as_case::<Energy, false>,
    },
    Target { name: "energy_parser", fuzz: assert_round_trip::<Energy>, reproduce: as_file },
    agreement::<Klingon, false>("klingon_solver"),
    agreement::<Klingon, true>("klingon_certificate"),
    Target {
        name: "klingon_checker",
        fuzz: |bytes| Input::<Klingon>::decode(bytes).assert(klingon::check_forgeries),
        reproduce: as_case::<Klingon, false>,
    },
    agreement::<Letters, false>("letters_solver"),
    agreement::<Game, false>("klingon_game"),
    Target {
        name: "klingon_local_search",
        fuzz: |bytes| Input::<Klingon, true>::decode(bytes).assert(check_local_search),
        reproduce: as_case::<Klingon, true>,
    },
    Target {
        name: "klingon_parser",
        fuzz: |bytes| {
            assert_round_trip::<Klingon>(bytes);
            assert_round_trip::<Letters>(bytes);
        },
        reproduce: as_file,
    },
];

/// The target that puts generated cases through every engine and audit.
const fn agreement<P: Puzzle, const LARGE: bool>(name: &'static str) -> Target {
    let fuzz = |bytes: &[u8]| Input::<P, LARGE>::decode(bytes).assert_agreement();
    Target { name, fuzz, reproduce: as_case::<P, LARGE> }
}

/// The target with this name.
pub fn find(name: &str) -> Option<Target> {
    TARGETS.into_iter().find(|target| target.name == name)
}

/// Runs the named target on one input. Panics at a fault, or if there is no such target.
pub fn fuzz(name: &str, bytes: &[u8]) {
    (find(name).expect("the target is in the table").fuzz)(bytes);
}
