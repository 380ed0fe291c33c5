//! Letters as a [`Puzzle`]: the engines of Klingon Paths, on cities that meet the online judges' constraints.

use std::ops::RangeInclusive;

use super::draft::{Bounds, CityDraft, scattered};
use super::{EngineOutput, Klingon, engines, examples, generate, planted};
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
    type Answer = EngineOutput;

    fn generate(dice: &mut Dice<'_>, scale: Scale) -> Sample<Self> {
        // The alphabet is shuffled, so that its last letters appear in cities with few values too.
        let mut alphabet: Vec<usize> = (0..BOUNDS.values).collect();
        dice.rng().shuffle(&mut alphabet);
        let overrides = engines::draw_overrides(&mut dice.rng());
        Sample { overrides, ..generate::aimed(dice, scale, BOUNDS) }.map(|mut draft| {
            draft.values.iter_mut().for_each(|value| *value = alphabet[*value]);
            Self::spell(&draft)
        })
    }

    fn naive(case: &Self) -> Option<EngineOutput> {
        Klingon::naive(&case.0)
    }

    fn engines() -> Vec<Engine<Self>> {
        engines::all()
    }

    fn audit(
        case: &Self,
        output: &EngineOutput,
        naive: Option<&EngineOutput>,
    ) -> Result<(), String> {
        Klingon::audit(&case.0, output, naive)
    }

    fn bounds(output: &EngineOutput) -> Option<RangeInclusive<i64>> {
        Klingon::bounds(output)
    }

    fn certify(case: &Self, output: &EngineOutput) -> Result<bool, String> {
        Klingon::certify(&case.0, output)
    }

    fn class(case: &Self, output: &EngineOutput) -> &'static str {
        Klingon::class(&case.0, output)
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
