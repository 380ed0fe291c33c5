//! Runs the game solver, with the tuning drawn for the case, after *openings*: the first moves of random games.
//!
//! The naive solver can judge such positions even in cities whose whole game is far too large for it. They also make
//! the fast solver rebuild its state from a list of moves, where it would otherwise build it up as it searched.

use std::cmp::Reverse;

use fastrand::Rng;

use crate::grid::Cell;
use crate::klingon::case::Case;
use crate::klingon::game::fast::{Advice, Tuning, advise_with};
use crate::klingon::game::naive;
use crate::klingon::prover::after_polls;
use crate::puzzle::TuningOverrides;

/// The name of the setting that holds the seed of a case's random openings.
const OPENING: &str = "opening";
/// How many random games are played to take openings from.
const GAMES: usize = 4;
/// How many openings, of random lengths, are taken from each game. Some may be the same.
const POSITIONS: usize = 3;
/// The most random cells that are drawn for a game's first move. The one with the most replies is played, since most
/// cells have none in a city of the generator's shape `grown`.
const FIRST_MOVES: usize = 60;
/// How many calls of `stop` return false before the solver is stopped. If the tuning makes it call `stop` often, the
/// search is therefore often cut short.
const POLLS: u64 = 2;

pub(super) fn draw_overrides(rng: &mut Rng) -> TuningOverrides {
    let mut overrides = TuningOverrides::draw(rng, Tuning::new);
    overrides.set(OPENING, rng.usize(..1_000_000));
    overrides
}

/// A random number generator, seeded from the case's `OPENING` setting so that a replay gets the same openings.
pub(super) fn rng(overrides: &TuningOverrides) -> Rng {
    Rng::with_seed(overrides.get(OPENING).unwrap_or(0) as u64)
}

/// Random openings of `case`, from the longest down to the empty one, each with the fast solver's advice after it.
pub(super) fn advice(case: &Case, overrides: &TuningOverrides) -> Vec<(Vec<Cell>, Advice)> {
    let mut rng = rng(overrides);
    let mut openings = vec![Vec::new()];
    for _ in 0..GAMES {
        let game = random_game(case, &mut rng);
        openings.extend((0..POSITIONS).map(|_| game[..rng.usize(1..=game.len())].to_vec()));
    }
    // The longest come first, since they are the easiest to solve, and an audit stops at the first opening that is
    // too hard for the naive solver.
    openings.sort_by_key(|played| Reverse(played.len()));
    openings.dedup();
    let tuning = overrides.apply(Tuning::new);
    let advised = |played: Vec<Cell>| {
        let advice = advise_with(tuning, case, &played, &after_polls(POLLS));
        (played, advice.expect("a random game has only legal moves"))
    };
    openings.into_iter().map(advised).collect()
}

fn random_game(case: &Case, rng: &mut Rng) -> Vec<Cell> {
    let starts: Vec<Cell> = naive::moves(case, &[]).collect();
    let draws = (0..rng.usize(1..=FIRST_MOVES)).map(|_| starts[rng.usize(..starts.len())]);
    let mut played = Vec::from_iter(draws.max_by_key(|&cell| naive::moves(case, &[cell]).count()));
    while let Some(cell) = rng.choice(Vec::from_iter(naive::moves(case, &played))) {
        played.push(cell);
    }
    played
}
