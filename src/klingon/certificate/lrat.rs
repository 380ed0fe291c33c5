//! Follows a proof in LRAT, the text form in which SAT competitions check refutations.
//!
//! The formula's clauses have the numbers from 1. Each line then adds a clause or deletes some:
//!
//! ```text
//!   NUMBER LITERAL… 0 HINT… 0        NUMBER d NUMBER… 0
//! ```
//!
//! To accept a clause, suppose that it is false. Each hint is a live clause, which must then have
//! just one literal that can be true, and the last must have none. So a model of the live clauses
//! satisfies the new one too, and once the empty clause is added, there is no model. LRAT's other
//! rule, which has negative hints, is refused.

use std::collections::HashMap;
use std::io::{self, BufRead};
use std::str::{FromStr, SplitAsciiWhitespace};

use super::ProofFlaw;
use super::formula::Literal;
use crate::text::bounded_lines;

/// Lines between two calls of `stop`, which may read a clock.
const POLL: u64 = 1_024;
/// In bytes. It is enough to delete three million clauses in one line.
const LONGEST_LINE: u64 = 32 << 20;

/// Checks that the proof refutes the clauses, whose variables are from 1 to `variables`. It holds one line and the
/// live clauses at a time.
pub(in crate::klingon) fn check(
    variables: usize,
    clauses: Vec<Vec<Literal>>,
    proof: impl BufRead,
    stop: &dyn Fn() -> bool,
) -> Result<(), ProofFlaw> {
    let mut checker = Checker {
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

struct Checker {
    live: HashMap<u64, Vec<Literal>>,
    /// For each variable, its literal that is supposed true, or 0.
    values: Vec<Literal>,
    /// The variables that have a value.
    assigned: Vec<usize>,
}

impl Checker {
    /// Whether the line adds the empty clause.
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

    fn refute_negation(&mut self, clause: &[Literal], hints: &[u64]) -> Result<(), &'static str> {
        self.assigned.drain(..).for_each(|variable| self.values[variable] = 0);
        // If the clause has both literals of a variable, one is lost here, but it is true anyway.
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

/// The numbers up to the next 0.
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
