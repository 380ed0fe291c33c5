//! What the SAT solver makes of some calls, and the checks of its models and its proof.

use std::collections::BTreeSet;
use std::fmt;

use super::calls::{Call, Calls, Question};
use crate::klingon::certificate::{ProofFlaw, lrat};
use crate::klingon::sat::{self, Literal, Proof, Solver, Verdict};
use crate::klingon::trials::dimacs;
use crate::tuning::Pick;

/// A case that takes more conflicts than this is over budget. Few of the large ones take a tenth of it.
const MOST_CONFLICTS: usize = 100_000;
/// The counters begin so far below a power of two, which even a small case then passes.
const RUN_UP: usize = 3;

/// The solver's limits, and where its counters begin.
#[derive(Clone, Copy)]
pub(super) struct Tuning {
    pub slice: usize,
    pub first_thinning: usize,
    pub most_depth: usize,
    /// How many conflicts it is taken to have had.
    pub age: usize,
    /// The least number after which the lemmas of a proof may begin.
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

/// For each question, whether there is a model. It displays as that alone.
pub struct Replies {
    has_model: Vec<bool>,
    /// For each question, the variables that are true in the model.
    models: Vec<BTreeSet<Literal>>,
    pub(super) proof: Option<Vec<u8>>,
}

impl Replies {
    pub(super) fn bare(has_model: Vec<bool>) -> Self {
        Self { has_model, models: Vec::new(), proof: None }
    }

    /// `None` if it is over budget.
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
                        .push(verdicts.find(|&it| it != Verdict::Open)? == Verdict::Model);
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

    /// Each model must be one. Each line of the proof must follow, and it must end as the last reply does.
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

    /// Proves each reply that there is no model, by a new solver that has the assumptions as clauses.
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
