//! Writes what a solver learns as LRAT text, which `certificate/lrat.rs` describes.
//!
//! A learnt clause's LRAT hints are the reason clauses that lead from its negated literals to the conflict, in the
//! order of the trail. A *fact* is a literal that is assigned at level 0.

use super::clauses::{ClauseId, Clauses};
use super::trail::{Code, Trail, variable};

/// A writer that logs the clauses that a solver learns and deletes, as an LRAT proof.
pub(crate) struct Proof {
    /// The LRAT lines that have been written, and that `Solver::take_proof` has yet to take.
    pub(super) text: Vec<u8>,
    /// The number of the last clause that was added to the original formula.
    last_given: u32,
    /// The number of the last derived clause.
    last_lemma: u32,
    /// How many of the trail's level-0 literals have a unit clause in the proof so far.
    facts: usize,
    /// For each variable that is assigned at level 0, the number of the proof's unit clause that states its value.
    /// Only the first `facts` literals of the trail have one so far.
    units: Vec<u32>,
    /// For each variable, the number of the last derived clause whose hints needed the variable's reason or unit
    /// clause.
    needed_by: Vec<u32>,
    /// For each variable, the number of the last derived clause that contained it.
    held_by: Vec<u32>,
    /// A buffer for one line's hints, which are found in reverse order.
    hints: Vec<u32>,
}

impl Proof {
    /// An empty proof. Derived clauses are numbered from `most_given + 1`, so that the formula may grow to `most_given`
    /// clauses.
    pub fn new(most_given: u32) -> Self {
        Self {
            text: Vec::new(),
            last_given: 0,
            last_lemma: most_given,
            facts: 0,
            units: Vec::new(),
            needed_by: Vec::new(),
            held_by: Vec::new(),
            hints: Vec::new(),
        }
    }

    /// Returns the number for the next clause of the original formula.
    pub(super) fn number_given(&mut self) -> u32 {
        self.last_given += 1;
        self.last_given
    }

    /// Writes the LRAT line for `lemma`, and returns its clause number. With the lemma's literals all false, unit
    /// propagation must make the clause `conflict` false.
    pub(super) fn derive(
        &mut self,
        lemma: &[Code],
        conflict: ClauseId,
        trail: &Trail,
        clauses: &Clauses,
    ) -> u32 {
        self.derive_facts(trail, clauses);
        self.write_lemma(lemma, conflict, trail, clauses)
    }

    /// Gives each new level-0 literal a unit clause in the proof, so that no later line need derive it again.
    pub(super) fn derive_facts(&mut self, trail: &Trail, clauses: &Clauses) {
        for list in [&mut self.units, &mut self.needed_by, &mut self.held_by] {
            list.resize(trail.variables(), 0);
        }
        while let Some(&fact) = trail.up_to(0).get(self.facts) {
            let reason = trail.reason(variable(fact));
            self.units[variable(fact)] = match clauses.literals(reason) {
                [_] => clauses.number(reason),
                _ => self.write_lemma(&[fact], reason, trail, clauses),
            };
            self.facts += 1;
        }
    }

    fn write_lemma(
        &mut self,
        lemma: &[Code],
        conflict: ClauseId,
        trail: &Trail,
        clauses: &Clauses,
    ) -> u32 {
        self.last_lemma = self.last_lemma.checked_add(1).expect("a proof has under 2³² lines");
        let number = self.last_lemma;
        self.write(number.into());
        for &literal in lemma {
            self.held_by[variable(literal)] = number;
            self.write(variable(literal) as i64 * if literal % 2 == 0 { 1 } else { -1 });
        }
        self.write(0);

        // The unit clauses of facts are written as they are met. The other reasons are met last to first, so they are
        // buffered and written in reverse.
        let (mut clause, mut pending, mut earlier) = (conflict, 0, trail.literals.iter().rev());
        loop {
            self.hints.push(clauses.number(clause));
            for &literal in clauses.literals(clause) {
                let own = variable(literal);
                if self.held_by[own] != number && self.needed_by[own] != number {
                    self.needed_by[own] = number;
                    if trail.level_of(own) == 0 {
                        self.write(self.units[own].into())
                    } else {
                        pending += 1
                    }
                }
            }
            if pending == 0 {
                break;
            }
            let latest = earlier.find(|&&literal| self.needed_by[variable(literal)] == number);
            (clause, pending) =
                (trail.reason(variable(*latest.expect("one is pending"))), pending - 1);
        }
        while let Some(hint) = self.hints.pop() {
            self.write(hint.into());
        }
        self.text.extend_from_slice(b"0\n");
        number
    }

    /// Writes the LRAT line that deletes the clauses with these `numbers`.
    pub(super) fn delete(&mut self, numbers: &[u32]) {
        self.write(self.last_lemma.into());
        self.text.extend_from_slice(b"d ");
        numbers.iter().for_each(|&number| self.write(number.into()));
        self.text.extend_from_slice(b"0\n");
    }

    #[inline]
    fn write(&mut self, number: i64) {
        self.text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
        self.text.push(b' ');
    }
}
