//! The puzzles that the command line knows. A new one is added here.

use std::time::Duration;

use clap::ValueEnum;

use super::input::ParseFlags;
use crate::energy::{self, Energy};
use crate::klingon::{self, Klingon, Letters};
use crate::puzzle::{Puzzle, Sample};
use crate::render::Figure;
use crate::text::{ParseError, Remarked};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum PuzzleName {
    /// Energy Game on Grid
    Energy,
    /// Klingon Paths
    Klingon,
    /// Klingon Paths from the top left cell, as online judges set it
    Letters,
}

/// Every kind of case that the bench tests and saves: the puzzles, and the components that are tested alone.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum CaseKind {
    Energy,
    Klingon,
    Letters,
    /// The game that two sides play in a city
    Game,
    /// Boards with a seed of their own, for the wall generator alone
    Walls,
    /// Clauses, for the SAT solver alone
    Sat,
    /// Proofs with a step altered, for the LRAT checker alone
    Lrat,
    /// Any bytes, for the parsers to read
    Parser,
}

/// A puzzle that the commands can read and draw.
pub(super) trait CliPuzzle: Puzzle {
    /// Parses the cases in `text`, like `Puzzle::parse`, but obeys the parsing flags in `form`, such as
    /// `--large`.
    fn read(text: &str, form: ParseFlags) -> Result<Remarked<Vec<Sample<Self::Case>>>, ParseError>;

    /// Returns `case` as a figure to draw, with its solution if `solved` is set. A search for the longest walk
    /// stops after `limit`, with the best so far.
    fn figure(case: &Self::Case, solved: bool, limit: Option<Duration>) -> Figure<'_>;
}

impl CliPuzzle for Energy {
    fn read(
        text: &str,
        form: ParseFlags,
    ) -> Result<Remarked<Vec<Sample<energy::Case>>>, ParseError> {
        Self::read(text, form.limits())
    }

    fn figure(case: &energy::Case, solved: bool, _: Option<Duration>) -> Figure<'_> {
        Figure::Board(case, solved.then(|| energy::fast::route(case).unwrap_or_default()))
    }
}

impl CliPuzzle for Klingon {
    fn read(
        text: &str,
        form: ParseFlags,
    ) -> Result<Remarked<Vec<Sample<klingon::Case>>>, ParseError> {
        Ok(klingon::read(text, form.header())?.map(Sample::alone_in_file))
    }

    fn figure(case: &klingon::Case, solved: bool, limit: Option<Duration>) -> Figure<'_> {
        // One thread, so that the same city always gets the same picture.
        Figure::City(case, solved.then(|| super::search::run(case, limit, Some(1), false)))
    }
}

impl CliPuzzle for Letters {
    fn read(text: &str, form: ParseFlags) -> Result<Remarked<Vec<Sample<Self>>>, ParseError> {
        Ok(Self::read(text, form.header())?.map(Sample::alone_in_file))
    }

    fn figure(case: &Self, solved: bool, limit: Option<Duration>) -> Figure<'_> {
        Klingon::figure(case.as_ref(), solved, limit)
    }
}

/// Copies saved Klingon Paths cities as cases for the two-player game, without their expected answers.
///
/// A `klingon-` file may hold a finding of the game solver, and must go on testing it. Many such cities are too
/// hard for the naive game solver, which does not make a run inconclusive.
pub(super) fn games_of(cities: &[Sample<klingon::Case>]) -> Vec<Sample<klingon::Case>> {
    let game = |city: &Sample<klingon::Case>| Sample {
        name: format!("{}, as a game", city.name),
        ..Sample::new(city.label, city.case.clone())
    };
    cities.iter().map(game).collect()
}
