//! A small SAT solver, by conflict-driven clause learning. The fast solver and the prover both use it.
//!
//! The solver decides a variable, propagates what the clauses then force, and on a conflict learns a clause (a *lemma*)
//! and backjumps. A clause's *glue* is its LBD, the count of decision levels among its literals. *Thinning* is the
//! periodic deletion of learnt clauses.
//!
//! This file has the main loop. After it, read `trail.rs` for the current assignment, `clauses.rs` for unit
//! propagation, `learn.rs` for conflict analysis, `order.rs` for the choice of decisions, and `proof.rs` for the LRAT
//! proof.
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

/// A literal as in DIMACS: `v` for the variable `v`, counted from 1, and `-v` for its negation.
pub(super) type Literal = i32;

/// The usual count of conflicts before unused learnt clauses are first deleted. Counts from 150 to 600 are equally
/// quick.
pub(super) const FIRST_THINNING: usize = 300;
/// The usual limit on conflicts for one call of `Solver::solve`. Each call begins with a restart, so this is the
/// restart interval. Limits from 15 to 500 are equally quick.
pub(super) const RESTART: usize = 50;

/// The result of one call of `Solver::solve`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SatResult {
    /// A satisfying assignment was found. `Solver::is_true` reads it.
    Model,
    /// The clauses are unsatisfiable together with the assumed literals.
    Refuted,
    /// The call reached its limit on conflicts without an answer.
    Open,
}

pub(super) struct Solver {
    trail: Trail,
    clauses: Clauses,
    order: Order,
    analysis: Analysis,
    proof: Option<Proof>,
    /// Whether the clauses have been shown to be unsatisfiable, whatever is assumed.
    is_refuted: bool,
    conflicts: usize,
    first_thinning: usize,
    thinnings: usize,
    next_thinning: usize,
    /// A buffer for the clause that `add_clause` is adding, kept to save an allocation for each clause.
    added: Vec<Code>,
    /// The clauses learnt since the last `take_exports` that are worth passing to another solver.
    exports: Vec<Lemma>,
    /// The highest LBD that a learnt clause may have to go into `exports`. At 0 none does.
    exported_glue: u32,
}

impl Solver {
    /// A solver with no clauses. It first deletes unused learnt clauses after `first_thinning` conflicts, which must be
    /// at least 1. If `proof` is given, the solver logs its reasoning there as LRAT.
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

    /// For tests: advances the solver's counters as if it had met `conflicts` more conflicts, so that a short run can
    /// take them past the limits of an integer type. No result changes.
    pub fn age(&mut self, conflicts: usize) {
        self.conflicts += conflicts;
        self.next_thinning += conflicts;
        self.analysis.age(conflicts as u64);
    }

    /// For tests: sets the limit on recursion through reason clauses when a learnt clause is minimised, so that a small
    /// formula can reach that limit.
    pub fn limit_depth(&mut self, depth: usize) {
        self.analysis.most_depth = depth;
    }

    /// Adds a clause of the formula, in which no variable may occur twice. This backtracks to level 0, so the last
    /// model can no longer be read.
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

    /// Makes the solver keep each clause that it learns after this call, if its LBD is at most `glue`, for
    /// [`take_exports`](Self::take_exports).
    pub fn export_up_to(&mut self, glue: u32) {
        self.exported_glue = glue;
    }

    pub fn take_exports(&mut self) -> Vec<Lemma> {
        std::mem::take(&mut self.exports)
    }

    /// Adds a clause that another solver has learnt over the same variables. This backtracks to level 0, which discards
    /// the last model. Panics if this solver is writing a proof.
    pub fn import(&mut self, mut lemma: Lemma) {
        assert!(self.proof.is_none(), "a proof could not derive another solver's lemma");
        self.add(&mut lemma.literals, lemma.glue, 0);
    }

    /// Restarts, and searches for a model in which all the `assumed` literals are true. It gives up, at the next point
    /// where propagation is complete, once it has met `conflicts` conflicts. The assumed literals must have distinct
    /// variables, each of which occurs in some clause.
    pub fn solve(&mut self, assumed: &[Literal], conflicts: usize) -> SatResult {
        self.go_back(0);
        let last_conflict = self.conflicts + conflicts;
        while !self.is_refuted {
            if let Some(conflict) = self.clauses.propagate(&mut self.trail) {
                self.learn_from(conflict);
            } else if self.conflicts >= last_conflict {
                return SatResult::Open;
            } else if self.conflicts >= self.next_thinning {
                self.thin_out();
            } else if let Some(&literal) = assumed.get(self.trail.level()) {
                if self.trail.is_false(code(literal)) {
                    return SatResult::Refuted;
                }
                self.trail.decide(code(literal), self.conflicts);
            } else if let Some(variable) = self.order.take_best(&self.trail) {
                self.trail.decide(code(variable as Literal), self.conflicts);
            } else {
                return SatResult::Model;
            }
        }
        SatResult::Refuted
    }

    /// Whether `variable` is true in the model that `solve` has just found. A variable that is in no clause is false.
    pub fn is_true(&self, variable: Literal) -> bool {
        (variable as usize) < self.trail.variables() && self.trail.is_true(code(variable))
    }

    /// The lines of the proof that have been written since the last call.
    pub fn take_proof(&mut self) -> Vec<u8> {
        self.proof.as_mut().map(|proof| std::mem::take(&mut proof.text)).unwrap_or_default()
    }

    /// A measure of the solver's work so far: the count of literals propagated plus the count of clauses stored.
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

    /// Backtracks to level 0 and stores a clause, unless it is satisfied there. A unit clause is assigned, and a false
    /// one refutes the formula. `number` is the clause's number in the proof.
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

    /// Logs `lemma`, learnt from the false clause `conflict`, in the proof, and returns its clause number there.
    /// Returns 0 if no proof is being written.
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

    /// Backtracks to decision level `level`: unassigns the literals of every higher level.
    #[inline]
    fn go_back(&mut self, level: usize) {
        while self.trail.level() > level {
            let (literals, began) = self.trail.last_level();
            self.order.put_back(literals, self.conflicts - began);
            self.trail.drop_level();
        }
    }

    /// Restarts, and deletes the learnt clauses that have not been used lately. The interval between such deletions
    /// grows, so that any search ends.
    fn thin_out(&mut self) {
        self.go_back(0);
        self.thinnings += 1;
        let wait = self.first_thinning as f64 * (self.thinnings as f64 + 1.0).sqrt();
        self.next_thinning = self.conflicts + wait as usize;
        // Thinning moves the clauses, which invalidates the trail's reasons. So the proof must use them first.
        if let Some(proof) = &mut self.proof {
            proof.derive_facts(&self.trail, &self.clauses);
        }
        let forgotten = self.clauses.thin_out(&self.trail);
        if let Some(proof) = &mut self.proof {
            proof.delete(&forgotten);
        }
    }
}
