//! The project's own fuzz targets, in one table that `fuzz/` runs and `gridproof triage` replays.
//!
//! This is not public API.

pub(crate) mod parsers;
pub(crate) mod reproduce;
mod trial;

use self::reproduce::{Reproduce, as_case, as_file};
pub use self::trial::Trial;
use crate::energy::{self, Energy, check_walls};
use crate::klingon::game::Game;
use crate::klingon::{self, Klingon, Letters, Lrat, Sat, check_local_search};
use crate::puzzle::Puzzle;
use crate::puzzle::fuzz::{Input, assert_round_trip};
use crate::shape;

/// A fuzz target.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// Its name in `cargo fuzz list`.
    pub name: &'static str,
    /// What it makes of a fuzzer's bytes.
    pub decode: fn(&[u8]) -> Trial,
    pub(crate) reproduce: Reproduce,
}

/// Every target.
pub const TARGETS: [Target; 15] = [
    agreement::<Energy, false>("energy_solver"),
    agreement::<Energy, true>("energy_certificate"),
    Target {
        name: "energy_walls",
        decode: |bytes| Trial::generated::<Energy, false>(bytes, |it| it.assert(check_walls)),
        reproduce: as_case::<Energy, false>,
    },
    Target {
        name: "energy_checker",
        decode: |bytes| {
            Trial::generated::<Energy, false>(bytes, |it| it.assert(energy::check_forgeries))
        },
        reproduce: as_case::<Energy, false>,
    },
    Target {
        name: "energy_parser",
        decode: |bytes| Trial::of_file(bytes, |file| assert_round_trip::<Energy>(&file.0)),
        reproduce: as_file,
    },
    agreement::<Klingon, false>("klingon_solver"),
    agreement::<Klingon, true>("klingon_certificate"),
    Target {
        name: "klingon_checker",
        decode: |bytes| {
            Trial::generated::<Klingon, false>(bytes, |it| it.assert(klingon::check_forgeries))
        },
        reproduce: as_case::<Klingon, false>,
    },
    agreement::<Letters, false>("letters_solver"),
    agreement::<Game, false>("klingon_game"),
    agreement::<Sat, false>("sat_solver"),
    agreement::<Lrat, false>("lrat_checker"),
    Target {
        name: "klingon_local_search",
        decode: |bytes| {
            Trial::generated::<Klingon, true>(bytes, |it| it.assert(check_local_search))
        },
        reproduce: as_case::<Klingon, true>,
    },
    Target {
        name: "klingon_parser",
        decode: |bytes| {
            Trial::of_file(bytes, |file| {
                assert_round_trip::<Klingon>(&file.0);
                assert_round_trip::<Letters>(&file.0);
            })
        },
        reproduce: as_file,
    },
    Target {
        name: "input_shape",
        decode: |bytes| Trial::of_file(bytes, |file| assert_eq!(shape::check(&file.0), Ok(()))),
        reproduce: as_file,
    },
];

/// The target that puts generated cases through every engine and audit.
const fn agreement<P: Puzzle, const LARGE: bool>(name: &'static str) -> Target {
    let decode = |bytes: &[u8]| Trial::generated::<P, LARGE>(bytes, Input::assert_agreement);
    Target { name, decode, reproduce: as_case::<P, LARGE> }
}

/// The target with this name.
pub fn find(name: &str) -> Option<Target> {
    TARGETS.into_iter().find(|target| target.name == name)
}

/// Runs the named target on one input. Panics at a fault, or if there is no such target.
pub fn fuzz(name: &str, bytes: &[u8]) {
    (find(name).expect("the target is in the table").decode)(bytes).run();
}
