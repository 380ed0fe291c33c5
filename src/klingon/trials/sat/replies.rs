//! Runs the SAT solver on a case's calls, and checks the models and the proof that it gives.

use std::collections::BTreeSet;
use std::fmt;

use super::calls::{Call, Calls, Question};
use crate::klingon::certificate::{ProofFlaw, lrat};
use crate::klingon::sat::{self, Literal, Proof, SatResult, Solver};
use crate::klingon::trials::dimacs;
use crate::tuning::Pick;

/// A case that takes more conflicts than this is over budget. Few of the large ones take a tenth of it.
const MOST_CONFLICTS: usize = 100_000;
/// How far below a boundary, such as 2⁸ or 2¹⁶, the solver's counts of conflicts and lemmas begin. Even a small case
/// then crosses the boundary, where too narrow an integer would overflow.
const RUN_UP: usize = 3;

/// The SAT solver's tunable limits, and the starting values of its counters.
#[derive(Clone, Copy)]
pub(super) struct Tuning {
    /// The most conflicts in one call of `Solver::solve`, each of which begins with a restart.
    pub slice: usize,
    /// How many conflicts the solver has before it first deletes learnt clauses.
    pub first_thinning: usize,
    /// How deep the solver follows reason clauses when it minimises a learnt clause.
    pub most_depth: usize,
    /// The starting value of the solver's count of conflicts, as if it had already had this many.
    pub age: usize,
    /// The proof numbers its lemmas from above this, or from above the count of given clauses if that is higher.
    pub most_given: usize,
}

impl Tuning {
    pub fn new(pick: Pick<'_>) -> Self {
        let near = |ends: [usize; 5], which: usize| ends[which].saturating_sub(RUN_UP);
        let last_lemmas = u32::MAX as usize - 2 * MOST_CONFLICTS;
        // The count of conflicts is a `usize`, which on a 32-bit system has no room past 2³².
        let oldest = (u32::MAX as usize).min(usize::MAX - 2 * MOST_CONFLICTS);
        Self {
            slice: pick("slice-conflicts", sat::RESTART, 1..=200),
            first_thinning: pick("first-thinning", sat::FIRST_THINNING, 1..=30),
            most_depth: pick("most-depth", sat::MOST_DEPTH, 0..=4),
            age: near([0, 1 << 8, 1 << 16, 1 << 31, oldest], pick("age", 0, 1..=4)),
            most_given: near(
                [0, 1 << 8, 1 << 16, 1 << 31, last_lemmas],
                pick("lemma-numbers", 0, 1..=4),
            ),
        }
    }
}

/// A solver's answers to a case: for each call of `solve`, whether there is a model, with any evidence. It displays as
/// the answers alone, such as `model none`.
pub struct Replies {
    has_model: Vec<bool>,
    /// For each call of `solve`, the variables that are true in the model. An entry has no meaning if that call found
    /// no model.
    models: Vec<BTreeSet<Literal>>,
    pub(super) proof: Option<Vec<u8>>,
}

impl Replies {
    pub(super) fn bare(has_model: Vec<bool>) -> Self {
        Self { has_model, models: Vec::new(), proof: None }
    }

    /// Makes `calls` on a new SAT solver and collects its answers, with an LRAT proof if `is_proving`. `None` if the
    /// budget of `MOST_CONFLICTS` conflicts runs out.
    pub(super) fn by_solver(calls: &Calls, tuning: Tuning, is_proving: bool) -> Option<Self> {
        let given = calls.all().filter(|call| matches!(call, Call::Add(_))).count();
        let proof = is_proving.then(|| Proof::new(tuning.most_given.max(given) as u32));
        let mut solver = Solver::new(tuning.first_thinning, proof);
        solver.age(tuning.age);
        solver.limit_depth(tuning.most_depth);
        let (mut replies, mut variables) = (Self::bare(Vec::new()), BTreeSet::new());
        let mut slices = 0..MOST_CONFLICTS / tuning.slice;
        for call in calls.all() {
            match call {
                Call::Add(clause) => {
                    variables.extend(clause.iter().map(|literal| literal.abs()));
                    solver.add_clause(clause.iter().copied());
                }
                Call::Solve(assumed) => {
                    let mut verdicts = slices.by_ref().map(|_| solver.solve(assumed, tuning.slice));
                    replies
                        .has_model
                        .push(verdicts.find(|&it| it != SatResult::Open)? == SatResult::Model);
                    replies
                        .models
                        .push(variables.iter().copied().filter(|&it| solver.is_true(it)).collect());
                }
            }
        }
        Some(Self { proof: is_proving.then(|| solver.take_proof()), ..replies })
    }

    pub(super) fn ends_with_model(&self) -> bool {
        self.has_model.last() == Some(&true)
    }

    /// Checks the evidence. Each model must satisfy its clauses and assumptions. If there is a proof, each of its lines
    /// must be valid, and it must reach the empty clause exactly if the last answer is that there is no model.
    pub(super) fn audit(&self, calls: &Calls) -> Result<(), String> {
        let questions = calls.questions();
        for (index, (Question { clauses, assumed }, model)) in
            questions.iter().zip(&self.models).enumerate()
        {
            let is_true = |literal: &Literal| model.contains(&literal.abs()) == (*literal > 0);
            let is_model =
                assumed.iter().all(is_true) && clauses.iter().all(|it| it.iter().any(is_true));
            if self.has_model[index] && !is_model {
                return Err(format!("its model for question {} is none", index + 1));
            }
        }
        let (Some(proof), Some(last)) = (&self.proof, questions.last()) else { return Ok(()) };
        let clauses: Vec<Vec<Literal>> =
            last.clauses.iter().map(|clause| clause.to_vec()).collect();
        let variables = dimacs::highest_variable(&clauses);
        match (lrat::check(variables, clauses, &proof[..], &|| false), self.ends_with_model()) {
            (Ok(()), false) | (Err(ProofFlaw::Incomplete), true) => Ok(()),
            (Ok(()), true) => Err("it refutes clauses that have a model".to_owned()),
            (Err(flaw), _) => Err(flaw.to_string()),
        }
    }

    /// Confirms each answer of "no model": a new solver, which is given the assumptions as unit clauses, must write a
    /// valid refutation. Returns `Ok(false)` if that solver runs out of budget, and an error if it finds a model or its
    /// proof is invalid.
    pub(super) fn certify(&self, calls: &Calls, tuning: Tuning) -> Result<bool, String> {
        let refuted = calls
            .questions()
            .into_iter()
            .zip(&self.has_model)
            .filter(|(_, has_model)| !**has_model);
        for (Question { clauses, assumed }, _) in refuted {
            let clauses = assumed.chunks(1).chain(clauses).map(|clause| Call::Add(clause.into()));
            let alone = Calls::new(clauses.collect());
            let Some(again) = Self::by_solver(&alone, tuning, true) else { return Ok(false) };
            again.audit(&alone)?;
            if again.ends_with_model() {
                return Err("it finds no model, where a new solver finds one".to_owned());
            }
        }
        Ok(true)
    }
}

impl fmt::Display for Replies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: Vec<&str> =
            self.has_model.iter().map(|&it| if it { "model" } else { "none" }).collect();
        f.write_str(&words.join(" "))
    }
}
