//! The game as a [`Puzzle`], so that the bench can test its solver. Its cases are those of Klingon Paths.
//!
//! Read `playout.rs` first: it has the answer that is compared, and the audit of each move. `openings.rs` tests the
//! solver from the middle of a game, `memory.rs` tests its transposition table, and `planted.rs` has wrong solvers
//! that the bench must catch.

mod memory;
mod openings;
mod planted;
mod playout;

pub use self::playout::{Playout, check};
use crate::klingon::case::Case;
use crate::klingon::game::fast::Tuning;
use crate::klingon::trials::Klingon;
use crate::klingon::trials::draft::{clashing_width, scattered};
use crate::puzzle::{Depth, Dice, Engine, EngineContext, Puzzle, Sample, Scale};
use crate::text::{ParseError, Remarked};

/// The game, for the bench: who wins a city, and by which moves?
#[derive(Clone, Copy, Debug)]
pub struct Game;

impl Puzzle for Game {
    const NAME: &'static str = "game";
    /// There is no large scale, since no oracle could check the result for a large city.
    const SCALES: &'static [Scale] = &[Scale::Small, Scale::Medium];

    type Case = Case;
    type Answer = Playout;

    fn generate(dice: &mut Dice<'_>, scale: Scale) -> Sample<Case> {
        let overrides = openings::draw_overrides(&mut dice.rng());
        if scale == Scale::Medium && dice.one_in(3) {
            return Sample { overrides, ..Sample::new("wide", wide(dice)) };
        }
        // Drop the generator's known answer. It is the length of the longest walk, which says nothing of who wins.
        Sample { expected: None, overrides, ..Klingon::generate(dice, scale) }
    }

    fn naive(case: &Case) -> Option<Playout> {
        Playout::by_naive(case)
    }

    fn engines() -> Vec<Engine<Self>> {
        let from_openings = |case: &Case, context: EngineContext<'_>| {
            Some(Playout::from_openings(case, context.overrides))
        };
        vec![
            Engine::new("fast", Playout::by_fast),
            Engine::with_context("openings", from_openings).heuristic(),
            Engine::check("memory", |case, EngineContext { overrides, .. }| {
                memory::compare(case, overrides.apply(Tuning::new), &mut openings::rng(overrides))
            }),
        ]
    }

    fn audit(case: &Case, playout: &Playout, naive: Option<&Playout>) -> Result<(), String> {
        playout.audit(case, naive).map(drop)
    }

    fn class(_: &Case, playout: &Playout) -> &'static str {
        playout.winner()
    }

    fn shrink(case: &Case) -> Vec<Case> {
        Klingon::shrink(case)
    }

    fn size(case: &Case) -> usize {
        Klingon::size(case)
    }

    fn parse(text: &str) -> Result<Vec<Sample<Case>>, ParseError> {
        Ok(Self::parse_remarked(text)?.value)
    }

    fn parse_remarked(text: &str) -> Result<Remarked<Vec<Sample<Case>>>, ParseError> {
        Klingon::parse_remarked(text)
    }

    fn exhaustive(depth: Depth) -> impl Iterator<Item = Case> + Send {
        Klingon::exhaustive(depth)
    }

    fn planted() -> Vec<Engine<Self>> {
        planted::engines(planted::MISTAKES)
    }

    fn controls() -> Vec<Engine<Self>> {
        planted::engines(planted::CONTROL)
    }

    fn uniform(dice: &mut Dice<'_>, scale: Scale) -> Option<Case> {
        Klingon::uniform(dice, scale)
    }
}

/// A city of 3 to 5 rows and about 128 columns, at which width a cell index that is cut to a byte collides with a
/// nearby one. It has only 5 to 12 values, so games are short and many positions have the same set of used values.
fn wide(dice: &mut Dice<'_>) -> Case {
    let (rows, cols, values) = (dice.roll(3..=5), clashing_width(dice), dice.roll(5..=12));
    scattered(dice.rng().get_seed(), rows, cols, values).numbered(1)
}
