//! A naive reference checker for LRAT: a direct transcription of the rules that `certificate/lrat.rs` states.

use std::collections::BTreeMap;

use super::{LratCase, LratRuling};

type Clause = Vec<i64>;

/// Checks a case's proof line by line, and returns the verdict. `None` if it reaches a line that adds a tautology, a
/// clause with both `v` and `-v`. That is always true, so a checker may accept it or not.
pub(super) fn follow(LratCase { variables, clauses, proof }: &LratCase) -> Option<LratRuling> {
    let widened =
        clauses.iter().map(|clause| clause.iter().map(|&literal| literal.into()).collect());
    let mut live: BTreeMap<i64, Clause> = (1..).zip(widened).collect();
    for (line, words) in (1..).zip(proof) {
        match read(words) {
            Some(ProofStep::Delete(numbers)) => live.retain(|number, _| !numbers.contains(number)),
            Some(ProofStep::Add { clause, .. })
                if clause.iter().any(|literal| clause.contains(&-literal)) =>
            {
                return None;
            }
            Some(ProofStep::Add { number, clause, hints })
                if clause.iter().all(|literal| literal.unsigned_abs() <= *variables as u64)
                    && lead_to_conflict(&clause, &hints, &live) =>
            {
                if clause.is_empty() {
                    return Some(LratRuling::Refutes);
                }
                live.insert(number, clause);
            }
            _ => return Some(LratRuling::FailsAt(line)),
        }
    }
    Some(LratRuling::Incomplete)
}

enum ProofStep {
    Add { number: i64, clause: Clause, hints: Vec<i64> },
    Delete(Vec<i64>),
}

/// Parses the `words` of one proof line, or returns `None` if they are malformed. Anything after the 0 that ends the
/// last list is ignored.
fn read(words: &[String]) -> Option<ProofStep> {
    let mut rest = words.iter().skip(1).peekable();
    let number = words.first()?.parse().ok().filter(|&number: &i64| number >= 0)?;
    let is_deletion = rest.next_if(|word| *word == "d").is_some();
    let mut list = || -> Option<Vec<i64>> {
        let mut numbers = Vec::new();
        loop {
            match rest.next()?.parse().ok()? {
                0 => return Some(numbers),
                number => numbers.push(number),
            }
        }
    };
    let are_clause_numbers = |numbers: &Vec<i64>| numbers.iter().all(|&number| number > 0);
    if is_deletion {
        return list().filter(are_clause_numbers).map(ProofStep::Delete);
    }
    Some(ProofStep::Add { number, clause: list()?, hints: list().filter(are_clause_numbers)? })
}

/// Whether unit propagation on `hints` reaches a conflict when all of `clause` is false. Each hinted clause must be in
/// `live` and force one literal, until one has only false literals.
fn lead_to_conflict(clause: &[i64], hints: &[i64], live: &BTreeMap<i64, Clause>) -> bool {
    let mut false_literals = clause.to_vec();
    for hint in hints {
        let Some(hinted) = live.get(hint) else { return false };
        match hinted.iter().filter(|literal| !false_literals.contains(literal)).collect::<Vec<_>>()
            [..]
        {
            [] => return true,
            [forced] => false_literals.push(-forced),
            _ => return false,
        }
    }
    false
}
