//! A case for the SAT solver: what is asked of one solver, in order.
//!
//! ```text
//!   1 -2 0      adds a clause
//!   a -1 0      asks for a model in which these literals are true
//! ```
//!
//! After the last line it is asked for any model.

use std::collections::HashSet;
use std::fmt;

use crate::grid::cuts;
use crate::klingon::sat::Literal;
use crate::klingon::trials::dimacs;
use crate::text::ParseError;

/// What begins the line of a question.
const ASSUME: &str = "a ";
/// Literals are dropped one by one only from so few calls.
const FEW_CALLS: usize = 60;

/// Clauses and questions. A question assumes only variables of earlier clauses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Calls(Vec<Call>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Call {
    Add(Vec<Literal>),
    Solve(Vec<Literal>),
}

/// Whether the clauses so far have a model with some literals.
pub(super) struct Question<'a> {
    pub clauses: Vec<&'a [Literal]>,
    pub assumed: &'a [Literal],
}

impl Calls {
    /// An assumption about a variable that no clause has yet is left out.
    pub(super) fn new(mut calls: Vec<Call>) -> Self {
        let mut known = HashSet::new();
        for call in &mut calls {
            match call {
                Call::Add(clause) => known.extend(clause.iter().map(|it| it.abs())),
                Call::Solve(assumed) => assumed.retain(|it| known.contains(&it.abs())),
            }
        }
        Self(calls)
    }

    /// The last question included.
    pub(super) fn all(&self) -> impl Iterator<Item = &Call> {
        const LAST: &Call = &Call::Solve(Vec::new());
        self.0.iter().chain([LAST])
    }

    pub(super) fn questions(&self) -> Vec<Question<'_>> {
        let (mut clauses, mut questions) = (Vec::new(), Vec::new());
        for call in self.all() {
            match call {
                Call::Add(clause) => clauses.push(&clause[..]),
                Call::Solve(assumed) => {
                    questions.push(Question { clauses: clauses.clone(), assumed })
                }
            }
        }
        questions
    }

    /// Its count of literals and lines.
    pub(super) fn size(&self) -> usize {
        self.0.iter().map(|(Call::Add(literals) | Call::Solve(literals))| literals.len() + 1).sum()
    }

    /// The same without some calls, and then without one literal.
    pub(super) fn simpler(&self) -> Vec<Self> {
        let calls = &self.0;
        let spans = cuts(calls.len()).chain((0..calls.len()).map(|at| at..at + 1));
        let mut simpler: Vec<Vec<Call>> =
            spans.map(|it| [&calls[..it.start], &calls[it.end..]].concat()).collect();
        for (index, Call::Add(literals) | Call::Solve(literals)) in calls.iter().enumerate() {
            for gone in (0..literals.len()).filter(|_| calls.len() <= FEW_CALLS) {
                let mut shorter = calls.clone();
                let (Call::Add(literals) | Call::Solve(literals)) = &mut shorter[index];
                literals.remove(gone);
                simpler.push(shorter);
            }
        }
        simpler.into_iter().map(Self::new).collect()
    }

    pub(super) fn parse(text: &str) -> Result<Self, ParseError> {
        let call = |(offset, line): (usize, &str)| {
            let call = match line.strip_prefix(ASSUME) {
                Some(assumed) => dimacs::read(assumed).map(Call::Solve),
                None => dimacs::read(line).map(Call::Add),
            };
            call.ok_or_else(|| ParseError::at(text, offset, dimacs::NO_CLAUSE))
        };
        let calls: Vec<Call> = dimacs::lines(text).map(call).collect::<Result<_, _>>()?;
        Some(Self::new(calls.clone())).filter(|valid| valid.0 == calls).ok_or_else(|| {
            ParseError::at(text, 0, "a variable is assumed before any clause has it")
        })
    }
}

impl fmt::Display for Calls {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |call: &Call| match call {
            Call::Add(clause) => dimacs::write(clause),
            Call::Solve(assumed) => format!("{ASSUME}{}", dimacs::write(assumed)),
        };
        f.write_str(&self.0.iter().map(line).collect::<Vec<_>>().join("\n"))
    }
}
