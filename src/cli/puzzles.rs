//! The puzzles that the command line knows. A new one is added here.

use clap::ValueEnum;

use super::input::Form;
use crate::energy::{self, Energy};
use crate::puzzle::{ParseError, Puzzle, Sample};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Name {
    /// Energy Game on Grid
    Energy,
}

/// Evaluates `$body` with `$P` as the type of the named puzzle.
macro_rules! with_puzzle {
    ($name:expr, $P:ident => $body:expr) => {
        match $name {
            $crate::cli::puzzles::Name::Energy => {
                type $P = $crate::energy::Energy;
                $body
            }
        }
    };
}

/// What the command line needs from a puzzle, beyond what the bench does.
pub(super) trait Front: Puzzle {
    /// Like [`Puzzle::parse`], with the flags that settle how a file is read.
    fn read(text: &str, form: Form) -> Result<Vec<Sample<Self::Case>>, ParseError>;

    /// The case as text, with its solution marked if asked for.
    fn draw(case: &Self::Case, solution: bool) -> String;
}

impl Front for Energy {
    fn read(text: &str, form: Form) -> Result<Vec<Sample<energy::Case>>, ParseError> {
        energy::parse(text, form.limits())
    }

    fn draw(case: &energy::Case, solution: bool) -> String {
        crate::render::text::energy(case, solution)
    }
}
