//! The optimised game solver.
//!
//! **Why it is right.** It looks a fixed count of moves ahead, and calls a position won or lost only
//! if that does not depend on what lies further. Such a result depends only on the last cell and the
//! set of used values, so it is remembered under those.
//!
//! **Why it is quick.** The horizon grows in steps, so short wins are found before long lines are
//! followed, and moves that leave the other side the fewest replies come first.

use std::collections::HashMap;

use crate::grid::Cell;
use crate::klingon::{Case, Flaw, check_walk};
use crate::tuning::{Pick, usual};

/// The choices that change speed and never a result, though they may leave it unknown.
#[derive(Clone, Copy)]
pub(super) struct Tuning {
    /// The furthest horizon, which bounds the recursion.
    deepest: usize,
    /// The most results that are remembered.
    memory: usize,
    /// The bits of a set of values, which is a power of two.
    set_bits: usize,
    /// Positions between two calls of `stop`.
    poll: usize,
}

impl Tuning {
    pub fn new(pick: Pick<'_>) -> Self {
        Self {
            deepest: pick("deepest", 1_000, 1..=1_000),
            memory: pick("memory", 1 << 20, 0..=1 << 20),
            set_bits: 1 << pick("set-bits-log", 7, 1..=6),
            poll: pick("poll", 4_096, 1..=4_096),
        }
    }
}

/// What the side to move should do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// A winning move, or else one that holds out longest. `None` if there is no safe step.
    pub cell: Option<Cell>,
    /// Whether the side to move wins against perfect play. `None` if the search was cut short.
    pub wins: Option<bool>,
}

/// Thinks until the result is known or `stop` is true. Fails if the moves so far are not legal.
pub fn advise(case: &Case, played: &[Cell], stop: &dyn Fn() -> bool) -> Result<Advice, Flaw> {
    advise_with(Tuning::new(&mut usual), case, played, stop)
}

pub(super) fn advise_with(
    tuning: Tuning,
    case: &Case,
    played: &[Cell],
    stop: &dyn Fn() -> bool,
) -> Result<Advice, Flaw> {
    if !played.is_empty() {
        check_walk(case, played)?;
    }
    let index = |cell: Cell| cell.row * case.cols() + cell.col;
    let mut lookahead = Lookahead::new(case, tuning, stop);
    played.iter().for_each(|&cell| lookahead.toggle(index(cell)));
    let moves: Vec<Cell> = match (played.last(), case.start()) {
        (Some(&last), _) => case.neighbours(last).collect(),
        (None, start) => start.map_or_else(|| case.cells().collect(), |start| vec![start]),
    };
    let mut open: Vec<_> =
        moves.into_iter().filter(|&cell| !lookahead.used[case.value(cell)]).collect();

    // `open` keeps the moves that are not known to lose.
    let mut horizon = 1;
    while let Some(&first) = open.first() {
        let unsure = Advice { cell: Some(first), wins: None };
        let mut undecided = Vec::new();
        for &cell in &open {
            match lookahead.is_winning(index(cell), horizon) {
                Ok(Some(true)) => return Ok(Advice { cell: Some(cell), wins: Some(true) }),
                Ok(Some(false)) => {}
                Ok(None) => undecided.push(cell),
                Err(Stopped) => {
                    return Ok(Advice {
                        cell: undecided.first().copied().or(Some(cell)),
                        ..unsure
                    });
                }
            }
        }
        if undecided.is_empty() {
            return Ok(Advice { wins: Some(false), ..unsure });
        } else if horizon == tuning.deepest {
            return Ok(Advice { cell: Some(undecided[0]), ..unsure });
        }
        (open, horizon) = (undecided, tuning.deepest.min(horizon + 2 + horizon / 8));
    }
    Ok(Advice { cell: None, wins: Some(false) })
}

pub(super) struct Stopped;

/// A search and its memory. Cells are numbered row by row.
pub(super) struct Lookahead<'a> {
    steps: Vec<Vec<usize>>,
    values: Vec<usize>,
    used: Vec<bool>,
    /// `used` as bits. Results are remembered only if the values fit.
    set: u128,
    known: HashMap<(usize, u128), bool>,
    until_poll: usize,
    tuning: Tuning,
    stop: &'a dyn Fn() -> bool,
}

impl<'a> Lookahead<'a> {
    pub fn new(case: &Case, tuning: Tuning, stop: &'a dyn Fn() -> bool) -> Self {
        let index = |cell: Cell| cell.row * case.cols() + cell.col;
        Self {
            steps: case.cells().map(|cell| case.neighbours(cell).map(index).collect()).collect(),
            values: case.cells().map(|cell| case.value(cell)).collect(),
            used: vec![false; case.distinct_values()],
            set: 0,
            known: HashMap::new(),
            until_poll: tuning.poll,
            tuning,
            stop,
        }
    }

    /// Plays a move, or takes it back.
    pub fn toggle(&mut self, cell: usize) {
        self.used[self.values[cell]] ^= true;
        self.set ^= 1 << (self.values[cell] & (self.tuning.set_bits - 1));
    }

    fn replies(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.steps[cell].iter().copied().filter(|&next| !self.used[self.values[next]])
    }

    /// Whether moving to this cell wins, if the next `horizon` moves decide that.
    pub fn is_winning(&mut self, cell: usize, horizon: usize) -> Result<Option<bool>, Stopped> {
        self.until_poll -= 1;
        if self.until_poll == 0 {
            self.until_poll = self.tuning.poll;
            if (self.stop)() {
                return Err(Stopped);
            }
        }
        self.toggle(cell);
        let mut result = self.known.get(&(cell, self.set)).copied();
        if result.is_none() {
            result = self.beats_every_reply(cell, horizon)?;
            let Tuning { set_bits, memory, .. } = self.tuning;
            let has_room = self.used.len() <= set_bits && self.known.len() < memory;
            if let Some(wins) = result.filter(|_| has_room) {
                self.known.insert((cell, self.set), wins);
            }
        }
        self.toggle(cell);
        Ok(result)
    }

    fn beats_every_reply(&mut self, cell: usize, horizon: usize) -> Result<Option<bool>, Stopped> {
        let mut replies = [None; 4];
        for (slot, reply) in replies.iter_mut().zip(self.replies(cell)) {
            *slot = Some((self.replies(reply).count(), reply));
        }
        replies.sort_unstable();
        let mut result = Some(true);
        for (_, reply) in replies.into_iter().flatten() {
            match if horizon == 0 { None } else { self.is_winning(reply, horizon - 1)? } {
                Some(true) => return Ok(Some(false)),
                Some(false) => {}
                None => result = None,
            }
        }
        Ok(result)
    }
}
