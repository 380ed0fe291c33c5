//! Tests the checker of LRAT proofs on its own, as a [`Puzzle`].
//!
//! A case is a small formula and the SAT solver's proof for it, usually mutated. The checker must reject the same line
//! as a naive reference checker does. So an invalid step that it accepts is caught at once, even where the formula has
//! no model anyway.
//!
//! Read this file first, then `naive.rs` for the reference checker and `mutate.rs` for the mutations.

mod mutate;
mod naive;

use std::fmt;

use super::{dimacs, sat};
use crate::klingon::certificate::{ProofFlaw, lrat};
use crate::klingon::sat::Literal;
use crate::puzzle::{Dice, Engine, Puzzle, Sample, Scale};
use crate::text::ParseError;

/// The prefix of the first line of a case's text, which the count of variables follows.
const VARIABLES: &str = "variables ";
/// The line that separates the clauses from the proof in a case's text.
const PROOF: &str = "proof";

/// The LRAT checker, for the bench: does this proof refute these clauses?
#[derive(Clone, Copy, Debug)]
pub struct Lrat;

/// A case for the LRAT checker: a formula, and a proof that claims to refute it and may be invalid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LratCase {
    variables: usize,
    clauses: Vec<Vec<Literal>>,
    /// The LRAT proof, as the words of each of its lines. No line is empty.
    proof: Vec<Vec<String>>,
}

/// A checker's verdict on an LRAT proof.
#[derive(Clone, Copy, Debug)]
pub enum LratRuling {
    Refutes,
    /// Every step follows, and none adds the empty clause.
    Incomplete,
    /// The number, counted from 1, of the first line that is malformed or does not follow from its hints.
    FailsAt(u64),
}

impl Puzzle for Lrat {
    const NAME: &'static str = "lrat";

    type Case = LratCase;
    type Answer = LratRuling;

    fn generate(dice: &mut Dice<'_>, _: Scale) -> Sample<LratCase> {
        let (clauses, proof) = sat::with_proof(dice);
        let variables = dimacs::highest_variable(&clauses).max(1);
        let (mut claim, mut shape) =
            (LratCase { variables, clauses, proof: proof.lines().map(words).collect() }, "honest");
        for _ in 0..dice.pick(&[1, 1, 1, 2, 3]) {
            if !claim.proof.is_empty() {
                let (line, (name, mutate)) =
                    (dice.roll(0..claim.proof.len()), dice.pick(&mutate::BENDS));
                mutate(dice, &mut claim, line);
                shape = name;
            }
        }
        Sample::new(shape, claim)
    }

    fn naive(claim: &LratCase) -> Option<LratRuling> {
        naive::follow(claim)
    }

    fn engines() -> Vec<Engine<Self>> {
        vec![Engine::new("checker", by_checker)]
    }

    fn class(_: &LratCase, ruling: &LratRuling) -> &'static str {
        match ruling {
            LratRuling::Refutes => "refutes",
            LratRuling::Incomplete => "incomplete",
            LratRuling::FailsAt(_) => "fails",
        }
    }

    /// Copies of `claim` with the proof cut short, or with one proof line removed. No clause of the formula is removed,
    /// since that would renumber the later clauses, which hints refer to.
    fn shrink(claim: &LratCase) -> Vec<LratCase> {
        let lines = claim.proof.len();
        let spans = (1..lines).map(|kept| kept..lines).chain((0..lines).map(|line| line..line + 1));
        let without = |span| {
            let mut shorter = claim.clone();
            shorter.proof.drain(span);
            shorter
        };
        spans.map(without).collect()
    }

    fn parse(text: &str) -> Result<Vec<Sample<LratCase>>, ParseError> {
        let mut lines = dimacs::lines(text);
        let variables =
            lines.next().and_then(|(_, line)| line.strip_prefix(VARIABLES)?.parse().ok());
        let variables =
            variables.filter(|&count: &u32| count <= dimacs::MOST_VARIABLES).ok_or_else(|| {
                ParseError::at(text, 0, "begin with the count of variables, as in `variables 3`")
            })?;
        let clause = |(offset, line): (usize, &str)| {
            dimacs::read(line)
                .filter(|clause| clause.iter().all(|literal| literal.unsigned_abs() <= variables))
                .ok_or_else(|| ParseError::at(text, offset, dimacs::NO_CLAUSE))
        };
        let clauses = lines
            .by_ref()
            .take_while(|&(_, line)| line != PROOF)
            .map(clause)
            .collect::<Result<_, _>>()?;
        let proof = lines.map(|(_, line)| words(line)).collect();
        Ok(Sample::alone_in_file(LratCase { variables: variables as usize, clauses, proof }))
    }
}

fn words(line: &str) -> Vec<String> {
    line.split_whitespace().map(str::to_owned).collect()
}

fn by_checker(LratCase { variables, clauses, proof }: &LratCase) -> Option<LratRuling> {
    let text: String = proof.iter().map(|words| words.join(" ") + "\n").collect();
    match lrat::check(*variables, clauses.clone(), text.as_bytes(), &|| false) {
        Ok(()) => Some(LratRuling::Refutes),
        Err(ProofFlaw::Incomplete) => Some(LratRuling::Incomplete),
        Err(ProofFlaw::Step(line, _)) => Some(LratRuling::FailsAt(line)),
        Err(_) => None,
    }
}

impl fmt::Display for LratCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{VARIABLES}{}", self.variables)?;
        self.clauses.iter().try_for_each(|clause| writeln!(f, "{}", dimacs::write(clause)))?;
        f.write_str(PROOF)?;
        self.proof.iter().try_for_each(|words| write!(f, "\n{}", words.join(" ")))
    }
}

impl fmt::Display for LratRuling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refutes => f.write_str("that it refutes"),
            Self::Incomplete => f.write_str("that it is incomplete"),
            Self::FailsAt(line) => write!(f, "that line {line} fails"),
        }
    }
}
