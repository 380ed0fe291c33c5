//! The puzzles that the command line knows. A new one is added here.

use clap::ValueEnum;

use super::form::Form;
use crate::energy::{self, Energy};
use crate::klingon::{self, Klingon, Letters};
use crate::puzzle::Sample;
use crate::puzzle::contest::Contest;
use crate::render::Figure;
use crate::text::ParseError;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Name {
    /// Energy Game on Grid
    Energy,
    /// Klingon Paths
    Klingon,
    /// Klingon Paths from the top left cell, as online judges set it
    Letters,
}

/// Evaluates `$body` with `$P` as the type of the named puzzle.
macro_rules! with_puzzle {
    ($name:expr, $P:ident => $body:expr) => {
        match $name {
            $crate::cli::puzzles::Name::Energy => {
                type $P = $crate::energy::Energy;
                $body
            }
            $crate::cli::puzzles::Name::Klingon => {
                type $P = $crate::klingon::Klingon;
                $body
            }
            $crate::cli::puzzles::Name::Letters => {
                type $P = $crate::klingon::Letters;
                $body
            }
        }
    };
}

/// What the command line needs from a puzzle, beyond what the bench and the judge do.
pub(super) trait Front: Contest {
    /// Like `Puzzle::parse`, with the flags that settle how a file is read.
    fn read(text: &str, form: Form) -> Result<Vec<Sample<Self::Case>>, ParseError>;

    /// The case ready to be drawn, and solved if that is asked for.
    fn figure(case: &Self::Case, solved: bool) -> Figure<'_>;
}

impl Front for Energy {
    fn read(text: &str, form: Form) -> Result<Vec<Sample<energy::Case>>, ParseError> {
        energy::parse(text, form.limits())
    }

    fn figure(case: &energy::Case, solved: bool) -> Figure<'_> {
        Figure::Board(case, solved.then(|| energy::fast::route(case).unwrap_or_default()))
    }
}

impl Front for Klingon {
    fn read(text: &str, form: Form) -> Result<Vec<Sample<klingon::Case>>, ParseError> {
        Ok(vec![Sample::new("file", klingon::parse(text, form.header())?)])
    }

    fn figure(case: &klingon::Case, solved: bool) -> Figure<'_> {
        // One thread, so that the same city always gets the same picture.
        Figure::City(case, solved.then(|| super::search::run(case, None, Some(1), false)))
    }
}

impl Front for Letters {
    fn read(text: &str, form: Form) -> Result<Vec<Sample<Self>>, ParseError> {
        Ok(vec![Sample::new("file", Self::read(text, form.header())?)])
    }

    fn figure(case: &Self, solved: bool) -> Figure<'_> {
        Klingon::figure(case.as_ref(), solved)
    }
}
