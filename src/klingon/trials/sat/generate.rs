//! Generates random formulas near the satisfiability threshold. They are about as likely to have a model as not, and so
//! are the hardest of their size.
//!
//! | Shape | What it exercises in the solver |
//! |---|---|
//! | `mixed` | Unit and binary clauses, and clauses that are already true or false when they are added |
//! | `threshold` | Hundreds or thousands of conflicts, and so the deletion of learnt clauses |
//! | `wide` | Learnt clauses that span many decision levels (a high LBD), which are the ones that are deleted |
//! | `chains` | Chains of reason clauses that are deeper than the solver follows to minimise a learnt clause |
//! | `long` | Given and learnt clauses of more literals than a byte can count |

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::calls::{Call, Calls};
use super::naive;
use crate::klingon::sat::Literal;
use crate::klingon::trials::dimacs;
use crate::puzzle::{Dice, Sample, Scale};

/// The satisfiability thresholds of random k-SAT. `THRESHOLDS[k]` is the ratio of clauses to variables at which a
/// random formula with `k` literals in each clause has a model half the time.
const THRESHOLDS: [f64; 6] = [0.0, 0.3, 1.2, 4.3, 9.9, 21.1];
/// Amounts to add to every variable's number, of which one is drawn for each case. Those above 0 move the numbers to
/// just below 128, 256 or 512. The solver enlarges its arrays at each multiple of 256.
const OFFSETS: [Literal; 8] = [0, 0, 0, 0, 120, 250, 250, 510];
/// A rarer amount to add to every variable's number, which takes the numbers to the limit of 16 bits.
const FAR_OFFSET: Literal = 65_530;
/// A case with `FAR_OFFSET` takes about this many times as long as another, so only one case in this many has it.
const FAR_COST: usize = 200;
/// The most copies of a variable in one chain of `chains`. It exceeds the depth to which the solver follows reason
/// clauses when it minimises a learnt clause.
const LONGEST_CHAIN: usize = 70;
/// How many literals `long` adds to one clause. They take its length to about 255, the most that a byte holds, or past
/// that.
const LONG_CLAUSES: RangeInclusive<usize> = 251..=262;

pub(super) fn generate(dice: &mut Dice<'_>, scale: Scale) -> Sample<Calls> {
    let mut rng = dice.rng();
    let (shape, clauses) = match (scale, dice.roll(0..5)) {
        (Scale::Small, _) => ("mixed", mixed(dice)),
        (Scale::Medium, 0) => ("wide", at_threshold(&mut rng, dice.roll(13..=30), 4)),
        (Scale::Medium, 1) => ("chains", chains(&mut rng, dice.roll(10..=30))),
        (Scale::Medium, 2) => ("long", long(&mut rng, dice.roll(5..=30))),
        (Scale::Medium, _) => ("threshold", at_threshold(&mut rng, dice.roll(13..=80), 3)),
        (Scale::Large, 0) => ("wide", at_threshold(&mut rng, dice.roll(25..=32), 5)),
        (Scale::Large, _) => ("threshold", at_threshold(&mut rng, dice.roll(80..=150), 3)),
    };
    let variables = dimacs::highest_variable(&clauses).max(1);
    let mut calls: Vec<Call> = clauses.into_iter().map(Call::Add).collect();
    for _ in 0..dice.roll(0..=4) {
        // A later call of `solve` has more clauses and is harder, so the lesser of two draws favours the end.
        let before_end = dice.roll(0..=calls.len()).min(dice.roll(0..=calls.len()));
        let assumed = clause(&mut rng, variables, dice.roll(0..=4));
        calls.insert(calls.len() - before_end, Call::Solve(assumed));
    }
    let offset = if dice.one_in(FAR_COST) { FAR_OFFSET } else { dice.pick(&OFFSETS) };
    for Call::Add(literals) | Call::Solve(literals) in &mut calls {
        literals.iter_mut().for_each(|literal| *literal += literal.signum() * offset);
    }
    Sample::new(shape, Calls::new(calls))
}

/// A random clause of `width` literals, on different variables from `1..=variables`. It has only `variables` literals
/// if that is fewer.
fn clause(rng: &mut Rng, variables: usize, width: usize) -> Vec<Literal> {
    let mut clause: Vec<Literal> = Vec::new();
    while clause.len() < width.min(variables) {
        let variable = rng.usize(1..=variables) as Literal;
        if clause.iter().all(|literal| literal.abs() != variable) {
            clause.push(if rng.bool() { variable } else { -variable });
        }
    }
    clause
}

fn at_threshold(rng: &mut Rng, variables: usize, width: usize) -> Vec<Vec<Literal>> {
    let count = THRESHOLDS[width] * variables as f64 * (0.9 + 0.3 * rng.f64());
    (0..count as usize).map(|_| clause(rng, variables, width)).collect()
}

/// A small formula near the satisfiability threshold whose clauses have one length, with up to six clauses of assorted
/// lengths inserted.
fn mixed(dice: &mut Dice<'_>) -> Vec<Vec<Literal>> {
    let (mut rng, variables) = (dice.rng(), dice.roll(1..=naive::MOST_VARIABLES));
    let mut clauses = at_threshold(&mut rng, variables, dice.pick(&[2, 3, 3, 3, 4]).min(variables));
    for _ in 0..dice.roll(0..=6) {
        let width = dice.pick(&[1, 2, 2, 2, 3, 5, 8]);
        clauses.insert(dice.roll(0..=clauses.len()), clause(&mut rng, variables, width));
    }
    clauses
}

/// A small formula that usually has no model. It has twice as many clauses as the satisfiability threshold, and up to
/// two unit clauses.
pub(super) fn crowded(dice: &mut Dice<'_>) -> Vec<Vec<Literal>> {
    let (mut rng, variables, width) = (dice.rng(), dice.roll(3..=9), dice.roll(2..=3));
    let facts = dice.list(0..=2, |_| clause(&mut rng, variables, 1));
    [at_threshold(&mut rng, variables, width), facts, at_threshold(&mut rng, variables, width)]
        .concat()
}

/// A random 3-SAT formula in which some variables get a chain of copies, each made equivalent to the one before by two
/// binary clauses. Each occurrence of such a variable is replaced by a random member of its chain.
fn chains(rng: &mut Rng, variables: usize) -> Vec<Vec<Literal>> {
    let (mut clauses, mut links) = (at_threshold(rng, variables, 3), Vec::new());
    let mut last = variables as Literal;
    for variable in 1..=rng.usize(1..=variables / 2) as Literal {
        let mut copies = vec![variable];
        for _ in 0..rng.usize(1..=LONGEST_CHAIN) {
            let before = copies[copies.len() - 1];
            last += 1;
            links.extend([vec![-before, last], vec![before, -last]]);
            copies.push(last);
        }
        for literal in clauses.iter_mut().flatten().filter(|literal| literal.abs() == variable) {
            *literal = literal.signum() * copies[rng.usize(..copies.len())];
        }
    }
    [links, clauses].concat()
}

/// A random 3-SAT formula in which one clause is padded with hundreds of new variables. Each of those implies one of
/// the clause's original literals, so the padding does not change whether there is a model.
fn long(rng: &mut Rng, variables: usize) -> Vec<Vec<Literal>> {
    let mut clauses = at_threshold(rng, variables, 3);
    let (index, first) = (rng.usize(..clauses.len()), variables as Literal + 1);
    let padding: Vec<Literal> = (first..).take(rng.usize(LONG_CLAUSES)).collect();
    let own = clauses[index].clone();
    clauses.extend(padding.iter().map(|&literal| vec![-literal, own[rng.usize(..own.len())]]));
    clauses[index].extend(padding);
    rng.shuffle(&mut clauses[index]);
    clauses
}
