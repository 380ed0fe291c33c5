//! The game as a [`Puzzle`]. Its cases are those of Klingon Paths.

mod memory;
mod openings;
mod planted;
mod playout;

pub use self::playout::{Playout, check};
use crate::klingon::case::Case;
use crate::klingon::game::fast::Tuning;
use crate::klingon::trials::Klingon;
use crate::klingon::trials::draft::{clashing_width, scattered};
use crate::puzzle::{Brief, Depth, Dice, Engine, Puzzle, Sample, Scale};
use crate::text::{ParseError, Remarked};

/// The game, for the bench: who wins a city, and by which moves?
#[derive(Clone, Copy, Debug)]
pub struct Game;

impl Puzzle for Game {
    const NAME: &'static str = "game";
    /// Nothing could judge a large city.
    const SCALES: &'static [Scale] = &[Scale::Small, Scale::Medium];

    type Case = Case;
    type Answer = Playout;

    fn generate(dice: &mut Dice<'_>, scale: Scale) -> Sample<Case> {
        let settings = openings::draw_settings(&mut dice.rng());
        if scale == Scale::Medium && dice.one_in(3) {
            return Sample { settings, ..Sample::new("wide", wide(dice)) };
        }
        // A city's known answer is a length, which says nothing of the game.
        Sample { expected: None, settings, ..Klingon::generate(dice, scale) }
    }

    fn naive(case: &Case) -> Option<Playout> {
        Playout::by_naive(case)
    }

    fn engines() -> Vec<Engine<Self>> {
        let from_openings =
            |case: &Case, brief: Brief<'_>| Some(Playout::from_openings(case, brief.settings));
        vec![
            Engine::new("fast", Playout::by_fast),
            Engine::briefed("openings", from_openings).heuristic(),
            Engine::check("memory", |case, Brief { settings, .. }| {
                memory::compare(case, settings.apply(Tuning::new), &mut openings::rng(settings))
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

/// So few values that games are short, and that many of them use the same set.
fn wide(dice: &mut Dice<'_>) -> Case {
    let (rows, cols, values) = (dice.roll(3..=5), clashing_width(dice), dice.roll(5..=12));
    scattered(dice.rng().get_seed(), rows, cols, values).numbered(1)
}
