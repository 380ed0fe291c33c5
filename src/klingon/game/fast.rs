//! The optimised game solver.
//!
//! **Why it is right.** It is a depth-limited minimax search. It looks a fixed count of moves ahead, the *horizon*,
//! and calls a position won or lost only if that does not depend on what lies further. Such a result depends only on
//! the last cell and the set of used values, so those are its key in the transposition table.
//!
//! **Why it is quick.** The horizon grows by iterative deepening, so short wins are found before long lines are
//! followed. Moves that leave the other side the fewest replies are tried first.

use std::collections::HashMap;

use crate::grid::Cell;
use crate::klingon::{Case, Flaw, check_walk};
use crate::tuning::{Pick, usual};

/// The search's limits. They affect its speed, and whether it reaches a result, but never which result it reaches.
#[derive(Clone, Copy)]
pub(super) struct Tuning {
    /// The most moves that the search looks ahead, which bounds the depth of the recursion.
    deepest: usize,
    /// The most entries in the transposition table.
    memory: usize,
    /// How many bits the table's key has for the set of used values: a power of two, up to 128. A city with more
    /// distinct values than this is searched without the table.
    set_bits: usize,
    /// How many positions are searched between two calls of the `stop` callback.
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

/// Searches for the best move after the moves `played`, until the result is known, `stop` returns true or the depth
/// limit is reached. Fails if `played` is not a legal walk.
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

/// A depth-limited search with its transposition table. A cell is named by its row-major index.
pub(super) struct Lookahead<'a> {
    /// The neighbours of each cell.
    steps: Vec<Vec<usize>>,
    values: Vec<usize>,
    /// For each value, whether the moves so far have used it.
    used: Vec<bool>,
    /// `used` as a bit set, for the key of `known`. Results are stored only if every value has a bit of its own.
    set: u128,
    /// The transposition table: for a move's cell and the set of values used after it, whether that move wins.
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

    /// Marks the value of `cell` as used, or as unused if it was used. This plays a move, or takes it back.
    pub fn toggle(&mut self, cell: usize) {
        self.used[self.values[cell]] ^= true;
        self.set ^= 1 << (self.values[cell] & (self.tuning.set_bits - 1));
    }

    fn replies(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.steps[cell].iter().copied().filter(|&next| !self.used[self.values[next]])
    }

    /// Whether moving to `cell` wins for the side that moves there. Returns `Ok(None)` if the next `horizon` moves do
    /// not decide that, and `Err` if `stop` ended the search.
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
