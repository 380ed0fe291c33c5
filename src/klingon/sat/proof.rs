//! Writes what a solver learns as LRAT text, which `certificate/lrat.rs` describes.
//!
//! A lemma's hints are the reasons that lead from its literals to the conflict, in the order of the trail.

use super::clauses::{ClauseId, Clauses};
use super::trail::{Code, Trail, variable};

pub(crate) struct Proof {
    /// The lines that the caller has yet to take.
    pub(super) text: Vec<u8>,
    /// The numbers of the last clause of the formula, and of the last lemma.
    last_given: u32,
    last_lemma: u32,
    /// How many facts have a clause of their own, and for each variable of one, that clause's number.
    facts: usize,
    units: Vec<u32>,
    /// For each variable, the number of the last lemma that needed its reason, and that held it.
    needed_by: Vec<u32>,
    held_by: Vec<u32>,
    hints: Vec<u32>,
}

impl Proof {
    /// Lemmas are numbered from above `most_given`, so that the formula may grow to so many clauses.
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

    pub(super) fn number_given(&mut self) -> u32 {
        self.last_given += 1;
        self.last_given
    }

    /// Writes a clause whose literals, being false, lead to this conflict, and gives its number.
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

    /// Gives each new fact a clause of its own, so that no lemma need derive it again.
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

        // Facts are written as they are met, and the other reasons are met last to first.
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
