//! Checks a proof in LRAT, the text format in which SAT competitions check that a formula has no model.
//!
//! The formula's clauses are numbered from 1. Each line of the proof then adds a clause (left) or deletes some (right):
//!
//! ```text
//!   NUMBER LITERAL… 0 HINT… 0        NUMBER d NUMBER… 0
//! ```
//!
//! A new clause is checked by reverse unit propagation: suppose that all its literals are false. Each hint is the
//! number of a *live* clause, one that has been given or added and not deleted. Each hinted clause in order must have
//! just one literal that is not false, which is then supposed true, until one has no such literal: a conflict. So a
//! model of the live clauses satisfies the new clause too, and once the empty clause is added, there is no model.
//! LRAT's other rule, RAT, which has negative hints, is refused.

use std::collections::HashMap;
use std::io::{self, BufRead};
use std::str::{FromStr, SplitAsciiWhitespace};

use super::ProofFlaw;
use super::formula::Literal;
use crate::text::bounded_lines;

/// How many lines of the proof are checked between two calls of the `stop` callback, which may read a clock.
const POLL: u64 = 1_024;
/// The longest line that a proof may have, in bytes. It is enough to delete three million clauses in one line.
const LONGEST_LINE: u64 = 32 << 20;

/// Checks that the LRAT text `proof` refutes `clauses`, whose variables are from 1 to `variables`. It gives up once
/// `stop` returns true. Only one line of the proof and the live clauses are in memory at a time.
pub(in crate::klingon) fn check(
    variables: usize,
    clauses: Vec<Vec<Literal>>,
    proof: impl BufRead,
    stop: &dyn Fn() -> bool,
) -> Result<(), ProofFlaw> {
    let mut checker = LratChecker {
        values: vec![0; variables + 1],
        live: (1..).zip(clauses).collect(),
        assigned: Vec::new(),
    };
    for (line, number) in bounded_lines(proof, LONGEST_LINE).zip(1_u64..) {
        if number.is_multiple_of(POLL) && stop() {
            return Err(ProofFlaw::Stopped);
        }
        checker.live.try_reserve(1).map_err(|_| io::Error::from(io::ErrorKind::OutOfMemory))?;
        if checker.follow(&line?).map_err(|why| ProofFlaw::Step(number, why))? {
            return Ok(());
        }
    }
    Err(ProofFlaw::Incomplete)
}

struct LratChecker {
    /// The clauses that have been given or added and not deleted, by their number in the proof.
    live: HashMap<u64, Vec<Literal>>,
    /// Indexed by variable `v`: the literal that is supposed true, `v` or `-v`, or 0 if `v` is unassigned.
    values: Vec<Literal>,
    /// The variables that are set in `values`, so that they can be cleared before the next clause is checked.
    assigned: Vec<usize>,
}

impl LratChecker {
    /// Checks one line of the proof and applies it to the live clauses. Returns whether it adds the empty clause, which
    /// completes the proof. An error says what is wrong with the line.
    fn follow(&mut self, line: &str) -> Result<bool, &'static str> {
        let mut words = line.split_ascii_whitespace();
        let number: u64 = next_number(&mut words)?;
        if words.clone().next() == Some("d") {
            words.next();
            list::<u64>(&mut words)?.iter().for_each(|number| _ = self.live.remove(number));
            return Ok(false);
        }
        let (clause, hints) = (list::<Literal>(&mut words)?, list::<u64>(&mut words)?);
        if clause.iter().any(|&literal| variable(literal) >= self.values.len()) {
            return Err("has a variable that the formula lacks");
        }
        self.refute_negation(&clause, &hints)?;
        let is_empty = clause.is_empty();
        self.live.insert(number, clause);
        Ok(is_empty)
    }

    /// Checks that, with every literal of `clause` false, unit propagation on the clauses numbered `hints` reaches a
    /// conflict.
    fn refute_negation(&mut self, clause: &[Literal], hints: &[u64]) -> Result<(), &'static str> {
        self.assigned.drain(..).for_each(|variable| self.values[variable] = 0);
        // If the clause has both `v` and `-v`, the second supposition overwrites the first. That does no harm, since
        // such a clause is always true.
        clause.iter().for_each(|&literal| self.suppose(-literal));
        for hint in hints {
            let hinted = self.live.get(hint).ok_or("has a hint that is no live clause")?;
            let mut open =
                hinted.iter().filter(|&&literal| self.values[variable(literal)] != -literal);
            match (open.next(), open.next()) {
                (None, _) => return Ok(()),
                (Some(&only), None) => self.suppose(only),
                _ => return Err("has a hint that forces nothing"),
            }
        }
        Err("has hints that end in no conflict")
    }

    fn suppose(&mut self, literal: Literal) {
        self.values[variable(literal)] = literal;
        self.assigned.push(variable(literal));
    }
}

fn variable(literal: Literal) -> usize {
    literal.unsigned_abs() as usize
}

fn next_number<T: FromStr>(words: &mut SplitAsciiWhitespace<'_>) -> Result<T, &'static str> {
    words.next().ok_or("ends too soon")?.parse().map_err(|_| "has a word that does not belong")
}

/// Reads numbers from `words` up to the next 0, which is consumed and not returned.
fn list<T: FromStr + Default + PartialEq>(
    words: &mut SplitAsciiWhitespace<'_>,
) -> Result<Vec<T>, &'static str> {
    let mut numbers = Vec::new();
    loop {
        match next_number(words)? {
            zero if zero == T::default() => return Ok(numbers),
            number => numbers.push(number),
        }
    }
}
