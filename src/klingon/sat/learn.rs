//! Conflict analysis: from a conflict to a learnt clause that would have prevented it.
//!
//! The false clause's literals of the current decision level are resolved with their reason clauses until one is left,
//! the first unique implication point (UIP). Then the clause is *minimised*: a literal goes if the others force it. And
//! it is *shrunk*: the literals of each lower level are likewise replaced by that level's UIP, where that brings in no
//! literals of other levels (Fleury and Biere, 2021). Every step only follows reasons, so with all the learnt clause's
//! literals false, propagation meets the same conflict.

use std::cmp::Reverse;

use super::clauses::{ClauseId, Clauses};
use super::order::Order;
use super::trail::{Code, DECIDED, Trail, not, variable};

/// The usual limit on recursion through reason clauses when a learnt clause is minimised. This far down, the reasons
/// seldom lead back to the clause's own literals.
pub(crate) const MOST_DEPTH: usize = 50;

/// A learnt clause, which follows from the formula.
#[derive(Clone)]
pub(crate) struct Lemma {
    /// First the asserting literal, which is the only one of the conflict's level. Then the others, from the highest
    /// decision level down.
    pub(super) literals: Vec<Code>,
    /// The clause's LBD: the count of decision levels among its literals. The lower, the more useful a clause tends to
    /// be.
    pub(super) glue: u32,
}

/// What the analysis of the present conflict has found out about a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    /// The variable has been in the clause that is being learnt, or its value follows from the variables that are.
    Implied,
    /// Minimisation tried to show that the variable's value follows from the clause's variables, and failed.
    NotImplied,
    /// The variable is in the reason clause of one of the learnt clause's literals, and has been credited for that.
    Beside,
}

/// The working memory of conflict analysis, which is kept from one conflict to the next.
pub(super) struct Analysis {
    pub most_depth: usize,
    marks: Vec<Mark>,
    /// The variables that have been marked in the present conflict, so that their marks can be cleared.
    marked: Vec<usize>,
    /// For each variable, the value of `levels.stamp` when `shrink` last queued it for resolution. Entries from earlier
    /// conflicts have older stamps, so they need no clearing.
    pending: Vec<u64>,
    levels: Levels,
}

/// A set of decision levels that can be emptied in constant time: a level is a member if `stamps[level] == stamp`.
#[derive(Default)]
struct Levels {
    stamps: Vec<u64>,
    stamp: u64,
}

impl Levels {
    /// Replaces the set by the decision levels of `literals`, and returns how many there are, which is their LBD.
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

    /// Returns the clause that is learnt from the false clause `conflict`. Also credits the variables involved in
    /// `order`, and notes in `clauses` which clauses were used.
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

    /// Resolves the false `clause` with reason clauses up to the first UIP. Returns the one literal of the current
    /// level that is left, and the literals of lower levels, without those of level 0.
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

    /// Whether the variable `own` has a reason clause whose other variables are all implied by the clause that is being
    /// learnt. If so, a literal of `own` in that clause is redundant. `depth` is the depth of the recursion so far.
    fn is_forced(&mut self, own: usize, depth: usize, trail: &Trail, clauses: &Clauses) -> bool {
        let reason = trail.reason(own);
        reason != DECIDED
            && depth < self.most_depth
            && clauses.literals(reason).iter().all(|&literal| {
                variable(literal) == own
                    || self.is_implied(variable(literal), depth, trail, clauses)
            })
    }

    /// Whether the variable `own` is of level 0, is in the clause that is being learnt, or is forced by such variables.
    /// The answer is cached in `marks`.
    #[inline(always)]
    fn is_implied(&mut self, own: usize, depth: usize, trail: &Trail, clauses: &Clauses) -> bool {
        let level = trail.level_of(own);
        if self.marks[own] == Mark::None && level > 0 && self.levels.contains(level) {
            let is_forced = self.is_forced(own, depth + 1, trail, clauses);
            self.mark(own, if is_forced { Mark::Implied } else { Mark::NotImplied });
        }
        self.marks[own] == Mark::Implied || level == 0
    }

    /// Looks for one literal that can replace all of `block`, the learnt clause's literals of one lower decision level.
    /// That is the level's UIP. Returns `None` if reaching it would bring in a literal of another level that is not
    /// implied.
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

    /// Credits the variables in the reason clauses of `lemma`'s literals with taking part in the conflict too, which
    /// raises their learning rates.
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
