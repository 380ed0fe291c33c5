//! From a conflict to a clause that would have prevented it.
//!
//! The false clause's literals of the last level are replaced by their reasons until one is left. Then
//! the clause is *minimised*: a literal goes if the others force it. And it is *shrunk*: the literals of
//! each lower level are likewise replaced by one, where that brings in no others (Fleury and Biere, 2021).
//! Every step only follows reasons, so with all its literals false, propagation meets the same conflict.

use std::cmp::Reverse;

use super::clauses::{ClauseId, Clauses};
use super::order::Order;
use super::trail::{Code, DECIDED, Trail, not, variable};

/// Reasons are followed by recursion, and this far down they seldom lead back to the clause.
pub(crate) const MOST_DEPTH: usize = 50;

/// A clause that follows from the formula.
#[derive(Clone)]
pub(crate) struct Lemma {
    /// One of the last level, then the others from the highest level down.
    pub(super) literals: Vec<Code>,
    /// The count of levels among them. The fewer, the more useful it tends to be.
    pub(super) glue: u32,
}

/// What is known of a variable's value in the present conflict.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    /// It is in the clause, or follows from those that are.
    Implied,
    NotImplied,
    /// It is in the reason of one that is in the clause.
    Beside,
}

pub(super) struct Analysis {
    pub most_depth: usize,
    marks: Vec<Mark>,
    marked: Vec<usize>,
    /// For each variable, the last stamp under which it was to be replaced while shrinking.
    pending: Vec<u64>,
    levels: Levels,
}

/// A set of levels that is emptied at no cost: it holds those that bear the latest stamp.
#[derive(Default)]
struct Levels {
    stamps: Vec<u64>,
    stamp: u64,
}

impl Levels {
    /// Becomes the levels of these literals, and counts them.
    #[inline(always)]
    fn count(&mut self, literals: &[Code], trail: &Trail) -> u32 {
        self.stamp += 1;
        let mut count = 0;
        for &literal in literals {
            let stamp = &mut self.stamps[trail.level_of(variable(literal))];
            count += u32::from(*stamp != self.stamp);
            *stamp = self.stamp;
        }
        count
    }

    #[inline(always)]
    fn contains(&self, level: usize) -> bool {
        self.stamps[level] == self.stamp
    }
}

impl Analysis {
    pub fn new() -> Self {
        let (marks, marked, pending, levels) = Default::default();
        Self { most_depth: MOST_DEPTH, marks, marked, pending, levels }
    }

    pub fn resize(&mut self, variables: usize) {
        self.marks.resize(variables, Mark::None);
        self.pending.resize(variables, 0);
        // Each level has a variable of its own: the one that was decided or assumed.
        self.levels.stamps.resize(variables, 0);
    }

    pub fn age(&mut self, conflicts: u64) {
        self.levels.stamp += conflicts;
    }

    pub fn learn(
        &mut self,
        conflict: ClauseId,
        trail: &Trail,
        clauses: &mut Clauses,
        order: &mut Order,
    ) -> Lemma {
        let (first, mut lower) = self.resolve(conflict, trail, clauses);
        self.marked.iter().for_each(|&variable| order.note_part(variable));
        let glue = 1 + self.levels.count(&lower, trail);
        lower.retain(|&literal| !self.is_forced(variable(literal), 0, trail, clauses));

        let level = |literal: &Code| trail.level_of(variable(*literal));
        lower.sort_unstable_by_key(|literal| Reverse(level(literal)));
        let mut literals = Vec::with_capacity(1 + lower.len());
        literals.push(first);
        for block in lower.chunk_by(|one, other| level(one) == level(other)) {
            match self.shrink(block, trail, clauses) {
                Some(single) => literals.push(single),
                None => literals.extend_from_slice(block),
            }
        }
        self.note_reasons(&literals, trail, clauses, order);
        self.marked.drain(..).for_each(|variable| self.marks[variable] = Mark::None);
        Lemma { literals, glue }
    }

    #[inline(always)]
    fn mark(&mut self, variable: usize, mark: Mark) {
        self.marks[variable] = mark;
        self.marked.push(variable);
    }

    /// The one literal of the last level that is left, and those of lower levels, but for facts.
    fn resolve(
        &mut self,
        mut clause: ClauseId,
        trail: &Trail,
        clauses: &mut Clauses,
    ) -> (Code, Vec<Code>) {
        let (mut lower, mut pending) = (Vec::with_capacity(32), 0);
        let mut earlier = trail.literals.iter().rev();
        loop {
            clauses.note_use(clause, |literals| self.levels.count(literals, trail));
            for &literal in clauses.literals(clause) {
                let level = trail.level_of(variable(literal));
                if self.marks[variable(literal)] == Mark::None && level > 0 {
                    self.mark(variable(literal), Mark::Implied);
                    if level == trail.level() { pending += 1 } else { lower.push(literal) }
                }
            }
            let latest = earlier.find(|&&literal| self.marks[variable(literal)] == Mark::Implied);
            let &latest = latest.expect("a conflict has a literal of the last level");
            pending -= 1;
            if pending == 0 {
                return (not(latest), lower);
            }
            clause = trail.reason(variable(latest));
        }
    }

    /// Whether a variable's value is forced by implied ones alone.
    fn is_forced(&mut self, own: usize, depth: usize, trail: &Trail, clauses: &Clauses) -> bool {
        let reason = trail.reason(own);
        reason != DECIDED
            && depth < self.most_depth
            && clauses.literals(reason).iter().all(|&literal| {
                variable(literal) == own
                    || self.is_implied(variable(literal), depth, trail, clauses)
            })
    }

    #[inline(always)]
    fn is_implied(&mut self, own: usize, depth: usize, trail: &Trail, clauses: &Clauses) -> bool {
        let level = trail.level_of(own);
        if self.marks[own] == Mark::None && level > 0 && self.levels.contains(level) {
            let is_forced = self.is_forced(own, depth + 1, trail, clauses);
            self.mark(own, if is_forced { Mark::Implied } else { Mark::NotImplied });
        }
        self.marks[own] == Mark::Implied || level == 0
    }

    /// One literal that can stand for all these, which are the clause's of some lower level.
    fn shrink(&mut self, block: &[Code], trail: &Trail, clauses: &Clauses) -> Option<Code> {
        if let [single] = *block {
            return Some(single);
        }
        // The stamp is new with each lemma, and the blocks of one lemma share no variable.
        let (level, stamp) = (trail.level_of(variable(block[0])), self.levels.stamp);
        block.iter().for_each(|&literal| self.pending[variable(literal)] = stamp);
        let (mut pending, mut earlier) = (block.len(), trail.up_to(level).iter().rev());
        loop {
            let latest = earlier.find(|&&literal| self.pending[variable(literal)] == stamp);
            let &latest = latest.expect("one is pending");
            pending -= 1;
            if pending == 0 {
                return Some(not(latest));
            }
            for &literal in clauses.literals(trail.reason(variable(latest))) {
                let own = variable(literal);
                if trail.level_of(own) == level {
                    pending += usize::from(self.pending[own] != stamp);
                    self.pending[own] = stamp;
                } else if !self.is_implied(own, 0, trail, clauses) {
                    return None;
                }
            }
        }
    }

    /// Gives a part in the conflict to the reasons of the clause's literals, too.
    fn note_reasons(
        &mut self,
        lemma: &[Code],
        trail: &Trail,
        clauses: &Clauses,
        order: &mut Order,
    ) {
        for &literal in lemma {
            let reason = trail.reason(variable(literal));
            for &cause in if reason == DECIDED { &[] } else { clauses.literals(reason) } {
                if matches!(self.marks[variable(cause)], Mark::None | Mark::NotImplied) {
                    self.mark(variable(cause), Mark::Beside);
                    order.note_part(variable(cause));
                }
            }
        }
    }
}
