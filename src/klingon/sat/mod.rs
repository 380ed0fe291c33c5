//! A small SAT solver, by conflict-driven clause learning. The fast solver and the prover both use it.
//!
//! It decides a variable, propagates what the `clauses` then force onto the `trail`, and on a conflict
//! `learn`s a clause that sends it back. `order` picks the decisions, and `proof` writes each step down.
//!
//! **Why it is right.** A learnt clause follows from the clauses by unit propagation, whatever was
//! assumed. So it holds for every later call.
//!
//! **Why it is quick.** A city's formula has a few thousand variables, and is refuted in a few thousand
//! conflicts. At that size the simplifying that a general solver does costs more than it saves. What does
//! pay is to pick variables by their learning rate, to make each decision true, and to shrink each clause.

mod clauses;
mod learn;
mod order;
mod proof;
mod trail;

use self::clauses::{ClauseId, Clauses, GIVEN};
use self::learn::Analysis;
pub(super) use self::learn::{Lemma, MOST_DEPTH};
use self::order::Order;
pub(super) use self::proof::Proof;
use self::trail::{Code, Trail, code, variable};

/// A variable, counted from 1, or its negation.
pub(super) type Literal = i32;

/// The conflicts until learnt clauses are first thinned out. From 150 to 600 are equally quick.
pub(super) const FIRST_THINNING: usize = 300;
/// The conflicts that one call should take, since each begins with a restart. From 15 to 500 are
/// equally quick.
pub(super) const RESTART: usize = 50;

/// How a call ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Model,
    /// No model has all the assumed literals.
    Refuted,
    /// It ran out of conflicts.
    Open,
}

pub(super) struct Solver {
    trail: Trail,
    clauses: Clauses,
    order: Order,
    analysis: Analysis,
    proof: Option<Proof>,
    /// Whether the clauses have no model at all.
    is_refuted: bool,
    conflicts: usize,
    first_thinning: usize,
    thinnings: usize,
    next_thinning: usize,
    /// The clause that is being added. It is kept for its memory.
    added: Vec<Code>,
    /// The new lemmas that are worth passing to another solver, and the most glue that they may have.
    exports: Vec<Lemma>,
    exported_glue: u32,
}

impl Solver {
    /// The lemmas are first thinned out after so many conflicts, which must be at least one.
    pub fn new(first_thinning: usize, proof: Option<Proof>) -> Self {
        Self {
            trail: Trail::default(),
            clauses: Clauses::default(),
            order: Order::default(),
            analysis: Analysis::new(),
            proof,
            is_refuted: false,
            conflicts: 0,
            first_thinning,
            thinnings: 0,
            next_thinning: first_thinning,
            added: Vec::new(),
            exports: Vec::new(),
            exported_glue: 0,
        }
    }

    /// Moves its counters on as if it had had so many more conflicts, so that a short run can take them past the
    /// ends of their types. No result changes.
    pub fn age(&mut self, conflicts: usize) {
        self.conflicts += conflicts;
        self.next_thinning += conflicts;
        self.analysis.age(conflicts as u64);
    }

    /// Sets how far down reasons are followed to shorten a lemma, so that a small formula can reach that limit.
    pub fn limit_depth(&mut self, depth: usize) {
        self.analysis.most_depth = depth;
    }

    /// Adds a clause of the formula, in which no variable stands twice. The last model is then lost.
    pub fn add_clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        let mut clause = std::mem::take(&mut self.added);
        clause.clear();
        for literal in literals {
            self.make_room(literal.unsigned_abs() as usize);
            self.order.insert(literal.unsigned_abs() as usize);
            clause.push(code(literal));
        }
        let number = self.proof.as_mut().map_or(0, Proof::number_given);
        self.add(&mut clause, GIVEN, number);
        self.added = clause;
    }

    /// From now on, keeps each new lemma with no more glue than this for [`take_exports`](Self::take_exports).
    pub fn export_up_to(&mut self, glue: u32) {
        self.exported_glue = glue;
    }

    pub fn take_exports(&mut self) -> Vec<Lemma> {
        std::mem::take(&mut self.exports)
    }

    /// Adds a lemma that another solver has learnt over the same variables. The last model is then lost.
    pub fn import(&mut self, mut lemma: Lemma) {
        assert!(self.proof.is_none(), "a proof could not derive another solver's lemma");
        self.add(&mut lemma.literals, lemma.glue, 0);
    }

    /// Searches for at most so many conflicts. Each assumed literal has a variable of its own, from the clauses.
    pub fn solve(&mut self, assumed: &[Literal], conflicts: usize) -> Verdict {
        self.go_back(0);
        let last_conflict = self.conflicts + conflicts;
        while !self.is_refuted {
            if let Some(conflict) = self.clauses.propagate(&mut self.trail) {
                self.learn_from(conflict);
            } else if self.conflicts >= last_conflict {
                return Verdict::Open;
            } else if self.conflicts >= self.next_thinning {
                self.thin_out();
            } else if let Some(&literal) = assumed.get(self.trail.level()) {
                if self.trail.is_false(code(literal)) {
                    return Verdict::Refuted;
                }
                self.trail.decide(code(literal), self.conflicts);
            } else if let Some(variable) = self.order.take_best(&self.trail) {
                self.trail.decide(code(variable as Literal), self.conflicts);
            } else {
                return Verdict::Model;
            }
        }
        Verdict::Refuted
    }

    /// Whether a variable is true in the model. One that is in no clause is not.
    pub fn is_true(&self, variable: Literal) -> bool {
        (variable as usize) < self.trail.variables() && self.trail.is_true(code(variable))
    }

    /// The lines of the proof that have been written since the last call.
    pub fn take_proof(&mut self) -> Vec<u8> {
        self.proof.as_mut().map(|proof| std::mem::take(&mut proof.text)).unwrap_or_default()
    }

    /// Its work so far: the literals that it has propagated, and the clauses that it has stored.
    pub fn work(&self) -> u64 {
        self.clauses.work
    }

    #[inline]
    fn make_room(&mut self, variable: usize) {
        if variable >= self.trail.variables() {
            let variables = (variable + 1).next_multiple_of(256);
            self.trail.resize(variables);
            self.clauses.resize(variables);
            self.order.resize(variables);
            self.analysis.resize(variables);
        }
    }

    fn add(&mut self, literals: &mut [Code], glue: u32, number: u32) {
        self.go_back(0);
        if self.is_refuted || literals.iter().any(|&literal| self.trail.is_true(literal)) {
            return;
        }
        // The first two literals are watched, so those that may yet be true go first.
        let mut open = 0;
        for index in 0..literals.len() {
            if !self.trail.is_false(literals[index]) {
                literals.swap(open, index);
                open += 1;
            }
        }
        let clause = self.clauses.add(literals, glue, number);
        match open {
            0 => self.refute(clause),
            1 => self.trail.assign(literals[0], clause),
            _ => {}
        }
    }

    fn refute(&mut self, conflict: ClauseId) {
        self.is_refuted = true;
        self.prove(&[], conflict);
    }

    /// Writes a clause in the proof, if there is one, and gives its number there.
    fn prove(&mut self, lemma: &[Code], conflict: ClauseId) -> u32 {
        let derive = |proof: &mut Proof| proof.derive(lemma, conflict, &self.trail, &self.clauses);
        self.proof.as_mut().map_or(0, derive)
    }

    fn learn_from(&mut self, conflict: ClauseId) {
        if self.trail.level() == 0 {
            return self.refute(conflict);
        }
        self.conflicts += 1;
        let lemma = self.analysis.learn(conflict, &self.trail, &mut self.clauses, &mut self.order);
        let number = self.prove(&lemma.literals, conflict);
        let second = lemma.literals.get(1);
        self.go_back(second.map_or(0, |&literal| self.trail.level_of(variable(literal))));
        let clause = self.clauses.add(&lemma.literals, lemma.glue, number);
        self.trail.assign(lemma.literals[0], clause);
        if lemma.glue <= self.exported_glue {
            self.exports.push(lemma);
        }
    }

    /// Takes back every level above this one.
    #[inline]
    fn go_back(&mut self, level: usize) {
        while self.trail.level() > level {
            let (literals, began) = self.trail.last_level();
            self.order.put_back(literals, self.conflicts - began);
            self.trail.drop_level();
        }
    }

    /// Forgets the learnt clauses that have not been of use. The waits grow, so that any search ends.
    fn thin_out(&mut self) {
        self.go_back(0);
        self.thinnings += 1;
        let wait = self.first_thinning as f64 * (self.thinnings as f64 + 1.0).sqrt();
        self.next_thinning = self.conflicts + wait as usize;
        // The reasons on the trail are about to move.
        if let Some(proof) = &mut self.proof {
            proof.derive_facts(&self.trail, &self.clauses);
        }
        let forgotten = self.clauses.thin_out(&self.trail);
        if let Some(proof) = &mut self.proof {
            proof.delete(&forgotten);
        }
    }
}
