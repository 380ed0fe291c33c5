//! Letters: Klingon Paths as online judges set it, with every walk starting at the top left.

use std::fmt;

use fastrand::Rng;

use super::case::{Case, CaseError, check_size};
use super::generate::{self, Bounds, Draft};
use super::oracle::{self, Klingon, Reading};
use super::{Header, examples, planted};
use crate::puzzle::{Cell, Depth, Dice, Engine, ParseError, Puzzle, Sample, Scale};

const CORNER: Cell = Cell::new(0, 0);
/// The judges' constraints. The solver itself takes any city.
pub(super) const BOUNDS: Bounds = Bounds { side: 20, values: 26, is_cornered: true };

/// A city whose walks start at the top left. It is its own case, and displays as the judges' input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Letters(Case);

impl Letters {
    /// The city, with its start put at the top left.
    pub fn new(city: Case) -> Self {
        Self(city.with_start(Some(CORNER)).expect("every city has a corner"))
    }

    /// Capitals uniform among the first `values`, 26 at most. The same seed gives the same city.
    pub fn random(seed: u64, rows: usize, cols: usize, values: u32) -> Result<Self, CaseError> {
        check_size(rows, cols)?;
        let values = BOUNDS.values.min(values as usize);
        Ok(Self::spell(&generate::scattered(&mut Rng::with_seed(seed), rows, cols, values)))
    }

    /// Reads a city in any form that [`parse`](super::parse) does, unless it names another start.
    pub fn read(text: &str, header: Header) -> Result<Self, ParseError> {
        match super::parse(text, header)? {
            city if city.start().is_none_or(|start| start == CORNER) => Ok(Self::new(city)),
            _ => Err(ParseError::at(
                text,
                0,
                "letters starts on (0,0); for another start, use klingon",
            )),
        }
    }

    pub(super) fn spell(draft: &Draft) -> Self {
        let letter = |cell: Cell| char::from(b'A' + draft.value(cell) as u8);
        Self::new(Case::from_fn(draft.rows, draft.cols, letter))
    }
}

impl AsRef<Case> for Letters {
    fn as_ref(&self) -> &Case {
        &self.0
    }
}

impl fmt::Display for Letters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.grid_text())
    }
}

impl Puzzle for Letters {
    const NAME: &'static str = "letters";
    const SCALES: &'static [Scale] = Klingon::SCALES;

    type Case = Self;
    type Answer = Reading;

    fn generate(dice: &mut Dice<'_>, scale: Scale) -> Sample<Self> {
        // Shuffled, so that the last letters turn up in small cities too.
        let mut alphabet: Vec<usize> = (0..BOUNDS.values).collect();
        dice.rng().shuffle(&mut alphabet);
        generate::aimed(dice, scale, BOUNDS).map(|mut draft| {
            draft.values.iter_mut().for_each(|value| *value = alphabet[*value]);
            Self::spell(&draft)
        })
    }

    fn naive(case: &Self) -> Option<Reading> {
        Klingon::naive(&case.0)
    }

    fn engines() -> Vec<Engine<Self>> {
        oracle::engines()
    }

    fn audit(case: &Self, reading: &Reading, naive: Option<&Reading>) -> Result<(), String> {
        Klingon::audit(&case.0, reading, naive)
    }

    fn class(case: &Self, reading: &Reading) -> &'static str {
        Klingon::class(&case.0, reading)
    }

    fn shrink(case: &Self) -> Vec<Self> {
        Klingon::shrink(&case.0)
            .into_iter()
            .filter(|city| city.start().is_some())
            .map(Self)
            .collect()
    }

    fn size(case: &Self) -> usize {
        Klingon::size(&case.0)
    }

    fn parse(text: &str) -> Result<Vec<Sample<Self>>, ParseError> {
        Ok(vec![Sample::new("file", Self::read(text, Header::Detect)?)])
    }

    fn examples() -> Vec<Sample<Self>> {
        examples::letters().into_iter().map(|sample| sample.map(Self::new)).collect()
    }

    fn exhaustive(depth: Depth) -> impl Iterator<Item = Self> + Send {
        generate::every_city(if depth == Depth::Full { 9 } else { 6 })
            .map(|draft| Self::spell(&draft))
    }

    fn planted() -> Vec<Engine<Self>> {
        planted::engines(planted::LETTERS)
    }

    fn uniform(dice: &mut Dice<'_>, scale: Scale) -> Option<Self> {
        Some(Self::spell(&generate::uniform(dice, scale, BOUNDS)))
    }
}
