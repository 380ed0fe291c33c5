//! Deliberately wrong game solvers: one small minimax with a switch for each mistake.

use std::collections::HashMap;

use super::{Game, Playout};
use crate::grid::Cell;
use crate::klingon::case::Case;
use crate::klingon::game::fast::Advice;
use crate::puzzle::Engine;

/// The most positions that the search tries for one move.
const POSITIONS: usize = 20_000;
/// The most distinct values in a city that these solvers accept. This bounds the depth of their recursion.
const VALUES: usize = 400;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mistake {
    Nothing,
    StuckSideWins,
    StartIgnored,
    MemoryWithoutSet,
    MemoryWithoutCell,
    HorizonIsLoss(usize),
    SetOfBits(usize),
    AnyMoveAdvised,
}

use Mistake::*;

pub(super) const CONTROL: &[(&str, Mistake)] = &[("control", Nothing)];

pub(super) const MISTAKES: &[(&str, Mistake)] = &[
    ("stuck-side-wins", StuckSideWins),
    ("fixed-start-ignored", StartIgnored),
    ("memory-ignores-values", MemoryWithoutSet),
    ("memory-ignores-cell", MemoryWithoutCell),
    ("horizon-taken-as-loss", HorizonIsLoss(16)),
    ("set-in-64-bits", SetOfBits(64)),
    ("set-in-128-bits", SetOfBits(128)),
    ("winner-takes-any-move", AnyMoveAdvised),
];

pub(super) fn engines(mistakes: &[(&'static str, Mistake)]) -> Vec<Engine<Game>> {
    let mistaken = |&(name, mistake): &(&'static str, Mistake)| {
        Engine::new(name, move |case: &Case| {
            Playout::of(case, |played| advise(case, played, mistake))
        })
    };
    mistakes.iter().map(mistaken).collect()
}

struct Minimax<'a> {
    case: &'a Case,
    mistake: Mistake,
    seen: Vec<bool>,
    /// Whether a move won, keyed by its cell and the used values. Only the two memory mistakes use this table, and
    /// each leaves out one half of the key.
    memory: HashMap<(Option<Cell>, Vec<bool>), bool>,
    positions: usize,
}

fn advise(case: &Case, played: &[Cell], mistake: Mistake) -> Option<Advice> {
    let seen = vec![false; Some(case.distinct_values()).filter(|&values| values <= VALUES)?];
    let mut minimax = Minimax { case, mistake, seen, memory: HashMap::new(), positions: 0 };
    played.iter().for_each(|&cell| minimax.toggle(cell));
    let moves = match (played.last(), case.start().filter(|_| mistake != StartIgnored)) {
        (Some(&last), _) => minimax.replies(last),
        (None, Some(start)) => vec![start],
        (None, None) => case.cells().collect(),
    };
    let winning = minimax.winning_move(&moves, 0)?;
    let cell = winning.filter(|_| mistake != AnyMoveAdvised).or(moves.first().copied());
    Some(Advice { cell, wins: Some(winning.is_some()) })
}

impl Minimax<'_> {
    fn mark(&self, cell: Cell) -> usize {
        match self.mistake {
            SetOfBits(bits) => self.case.value(cell) % bits,
            _ => self.case.value(cell),
        }
    }

    fn toggle(&mut self, cell: Cell) {
        let mark = self.mark(cell);
        self.seen[mark] ^= true;
    }

    fn replies(&self, cell: Cell) -> Vec<Cell> {
        self.case.neighbours(cell).filter(|&next| !self.seen[self.mark(next)]).collect()
    }

    /// The first of `moves` that wins, or `Some(None)` if none does. Returns `None` once the budget of positions is
    /// spent.
    fn winning_move(&mut self, moves: &[Cell], depth: usize) -> Option<Option<Cell>> {
        for &cell in moves {
            self.positions = Some(self.positions + 1).filter(|&count| count <= POSITIONS)?;
            self.toggle(cell);
            let wins = self.has_won(cell, depth)?;
            self.toggle(cell);
            if wins {
                return Some(Some(cell));
            }
        }
        Some(None)
    }

    /// Whether the side that has just moved to this cell wins.
    fn has_won(&mut self, cell: Cell, depth: usize) -> Option<bool> {
        let key = match self.mistake {
            MemoryWithoutSet => Some((Some(cell), Vec::new())),
            MemoryWithoutCell => Some((None, self.seen.clone())),
            _ => None,
        };
        let replies = self.replies(cell);
        let wins = match key.as_ref().and_then(|key| self.memory.get(key)) {
            Some(&wins) => wins,
            None if self.mistake == StuckSideWins && replies.is_empty() => false,
            None if self.mistake == HorizonIsLoss(depth) => false,
            None => self.winning_move(&replies, depth + 1)?.is_none(),
        };
        self.memory.extend(key.map(|key| (key, wins)));
        Some(wins)
    }
}
