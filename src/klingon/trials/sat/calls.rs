//! A case for the incremental SAT solver: a sequence of calls on one solver. Each adds a clause, or is a *question*: a
//! call of `solve` under some assumptions.
//!
//! ```text
//!   1 -2 0      adds a clause
//!   a -1 0      asks for a model in which these literals are true
//! ```
//!
//! After the last line comes an implicit question with no assumptions.

use std::collections::HashSet;
use std::fmt;

use crate::grid::cuts;
use crate::klingon::sat::Literal;
use crate::klingon::trials::dimacs;
use crate::text::ParseError;

/// The prefix of a line that calls `solve`. The assumed literals follow it.
const ASSUME: &str = "a ";
/// The shrinker tries to drop single literals only in a case of at most this many calls.
const FEW_CALLS: usize = 60;

/// A sequence of calls on one SAT solver, each of which adds a clause or solves under assumptions. An assumption uses
/// only variables that an earlier clause has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Calls(Vec<Call>);

/// One call on the solver: `Add` adds a clause of these literals, and `Solve` solves with these literals assumed true.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Call {
    Add(Vec<Literal>),
    Solve(Vec<Literal>),
}

/// What one call of `solve` asks: do `clauses`, all those added before it, have a model in which every literal of
/// `assumed` is true?
pub(super) struct Question<'a> {
    pub clauses: Vec<&'a [Literal]>,
    pub assumed: &'a [Literal],
}

impl Calls {
    /// Makes a valid case of `calls`, by dropping each assumption whose variable is in no earlier clause.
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

    /// All the calls in order, followed by the implicit last one, which solves with no assumptions.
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

    /// The size of the case: the count of its literals plus the count of its calls.
    pub(super) fn size(&self) -> usize {
        self.0.iter().map(|(Call::Add(literals) | Call::Solve(literals))| literals.len() + 1).sum()
    }

    /// The shrinker's candidates: first copies with a run of calls removed, and then copies with one literal removed.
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
