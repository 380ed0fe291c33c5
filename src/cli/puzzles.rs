//! The puzzles that the command line knows. A new one is added here.

use std::time::Duration;

use clap::ValueEnum;

use super::input::Form;
use crate::energy::{self, Energy};
use crate::klingon::{self, Klingon, Letters};
use crate::puzzle::{Puzzle, Sample};
use crate::render::Figure;
use crate::text::{ParseError, Remarked};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Name {
    /// Energy Game on Grid
    Energy,
    /// Klingon Paths
    Klingon,
    /// Klingon Paths from the top left cell, as online judges set it
    Letters,
}

/// All that the bench saves cases of.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Benched {
    Energy,
    Klingon,
    Letters,
    /// The game that two sides play in a city
    Game,
    /// Boards with a seed of their own, for the wall generator alone
    Walls,
    /// Clauses, for the SAT solver alone
    Sat,
    /// Proofs with a step bent, for the LRAT checker alone
    Lrat,
    /// Any bytes, for the parsers to read
    Parser,
}

/// A puzzle that the commands can read and draw.
pub(super) trait Known: Puzzle {
    /// Like `Puzzle::parse`, with the flags that settle how a file is read.
    fn read(text: &str, form: Form) -> Result<Remarked<Vec<Sample<Self::Case>>>, ParseError>;

    /// The case ready to be drawn, and solved if that is asked for. A search ends at the limit.
    fn figure(case: &Self::Case, solved: bool, limit: Option<Duration>) -> Figure<'_>;
}

impl Known for Energy {
    fn read(text: &str, form: Form) -> Result<Remarked<Vec<Sample<energy::Case>>>, ParseError> {
        Self::read(text, form.limits())
    }

    fn figure(case: &energy::Case, solved: bool, _: Option<Duration>) -> Figure<'_> {
        Figure::Board(case, solved.then(|| energy::fast::route(case).unwrap_or_default()))
    }
}

impl Known for Klingon {
    fn read(text: &str, form: Form) -> Result<Remarked<Vec<Sample<klingon::Case>>>, ParseError> {
        Ok(klingon::read(text, form.header())?.map(Sample::alone_in_file))
    }

    fn figure(case: &klingon::Case, solved: bool, limit: Option<Duration>) -> Figure<'_> {
        // One thread, so that the same city always gets the same picture.
        Figure::City(case, solved.then(|| super::search::run(case, limit, Some(1), false)))
    }
}

impl Known for Letters {
    fn read(text: &str, form: Form) -> Result<Remarked<Vec<Sample<Self>>>, ParseError> {
        Ok(Self::read(text, form.header())?.map(Sample::alone_in_file))
    }

    fn figure(case: &Self, solved: bool, limit: Option<Duration>) -> Figure<'_> {
        Klingon::figure(case.as_ref(), solved, limit)
    }
}

/// Saved cities as games. A `klingon-` file may hold a finding of the game solver, and must go on
/// testing it. Many are past the naive game solver, and that is no gap.
pub(super) fn games_of(cities: &[Sample<klingon::Case>]) -> Vec<Sample<klingon::Case>> {
    let game = |city: &Sample<klingon::Case>| Sample {
        name: format!("{}, as a game", city.name),
        ..Sample::new(city.label, city.case.clone())
    };
    cities.iter().map(game).collect()
}
