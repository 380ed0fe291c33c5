//! The game solver with the case's own tuning, on positions from the middle of a game.
//!
//! Naive can judge those in cities whose whole game is far past it, and the solver must then rebuild
//! from the moves what it would otherwise have gathered on its way.

use std::cmp::Reverse;

use fastrand::Rng;

use crate::grid::Cell;
use crate::klingon::case::Case;
use crate::klingon::game::fast::{Advice, Tuning, advise_with};
use crate::klingon::game::naive;
use crate::klingon::prover::after_polls;
use crate::puzzle::Settings;

/// The setting that seeds the openings.
const OPENING: &str = "opening";
/// How many random games give their positions, and how many positions each gives at most.
const GAMES: usize = 4;
const POSITIONS: usize = 3;
/// Of so many draws, the first move is the one with the most replies. Most cells of a grown city have none.
const FIRST_MOVES: usize = 60;
/// The solver may ask this often whether to stop. With a short poll, it is then often cut short.
const POLLS: u64 = 2;

pub(super) fn draw_settings(rng: &mut Rng) -> Settings {
    let mut settings = Settings::draw(rng, Tuning::new);
    settings.set(OPENING, rng.usize(..1_000_000));
    settings
}

/// The randomness of a case's openings.
pub(super) fn rng(settings: &Settings) -> Rng {
    Rng::with_seed(settings.get(OPENING).unwrap_or(0) as u64)
}

/// Openings, and the solver's advice after each.
pub(super) fn advice(case: &Case, settings: &Settings) -> Vec<(Vec<Cell>, Advice)> {
    let mut rng = rng(settings);
    let mut openings = vec![Vec::new()];
    for _ in 0..GAMES {
        let game = random_game(case, &mut rng);
        openings.extend((0..POSITIONS).map(|_| game[..rng.usize(1..=game.len())].to_vec()));
    }
    // The longest first, since an audit ends at one that is too hard for the naive solver.
    openings.sort_by_key(|played| Reverse(played.len()));
    openings.dedup();
    let tuning = settings.apply(Tuning::new);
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
