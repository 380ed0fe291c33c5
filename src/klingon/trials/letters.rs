//! Letters as a [`Puzzle`]: the engines of Klingon Paths, on cities that meet the online judges' constraints.

use std::ops::RangeInclusive;

use super::draft::{Bounds, CityDraft, scattered};
use super::{Klingon, Reading, engines, examples, generate, planted};
use crate::grid::Cell;
use crate::klingon::case::{Case, CaseError, check_size};
use crate::klingon::letters::Letters;
use crate::klingon::parse::Header;
use crate::puzzle::{Depth, Dice, Engine, Puzzle, Sample, Scale};
use crate::text::{ParseError, Remarked};

/// The online judges' constraints on Letters, which generated cases keep to. The solver itself takes any city.
pub const BOUNDS: Bounds = Bounds { side: 20, values: 26, is_cornered: true };

impl Letters {
    /// A city whose cells are drawn uniformly from the first `values` capital letters, 26 at most. The same seed gives
    /// the same city.
    pub fn random(seed: u64, rows: usize, cols: usize, values: u32) -> Result<Self, CaseError> {
        check_size(rows, cols)?;
        let values = BOUNDS.values.min(values as usize);
        Ok(Self::spell(&scattered(seed, rows, cols, values)))
    }

    pub(crate) fn spell(draft: &CityDraft) -> Self {
        let letter = |cell: Cell| char::from(b'A' + draft.value(cell) as u8);
        Self::new(Case::from_fn(draft.rows, draft.cols, letter))
    }
}

impl Puzzle for Letters {
    const NAME: &'static str = "letters";
    const SCALES: &'static [Scale] = Klingon::SCALES;

    type Case = Self;
    type Answer = Reading;

    fn generate(dice: &mut Dice<'_>, scale: Scale) -> Sample<Self> {
        // The alphabet is shuffled, so that its last letters appear in cities with few values too.
        let mut alphabet: Vec<usize> = (0..BOUNDS.values).collect();
        dice.rng().shuffle(&mut alphabet);
        let settings = engines::draw_settings(&mut dice.rng());
        Sample { settings, ..generate::aimed(dice, scale, BOUNDS) }.map(|mut draft| {
            draft.values.iter_mut().for_each(|value| *value = alphabet[*value]);
            Self::spell(&draft)
        })
    }

    fn naive(case: &Self) -> Option<Reading> {
        Klingon::naive(&case.0)
    }

    fn engines() -> Vec<Engine<Self>> {
        engines::all()
    }

    fn audit(case: &Self, reading: &Reading, naive: Option<&Reading>) -> Result<(), String> {
        Klingon::audit(&case.0, reading, naive)
    }

    fn bounds(reading: &Reading) -> Option<RangeInclusive<i64>> {
        Klingon::bounds(reading)
    }

    fn certify(case: &Self, reading: &Reading) -> Result<bool, String> {
        Klingon::certify(&case.0, reading)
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
        Ok(Self::parse_remarked(text)?.value)
    }

    fn parse_remarked(text: &str) -> Result<Remarked<Vec<Sample<Self>>>, ParseError> {
        Ok(Self::read(text, Header::Detect)?.map(Sample::alone_in_file))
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

    fn controls() -> Vec<Engine<Self>> {
        planted::engines(planted::CONTROL)
    }

    fn uniform(dice: &mut Dice<'_>, scale: Scale) -> Option<Self> {
        Some(Self::spell(&generate::uniform(dice, scale, BOUNDS)))
    }
}
