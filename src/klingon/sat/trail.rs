//! The trail: the literals that are currently assigned true, in the order of their assignment.
//!
//! Each decision begins a *level*. The literals of level 0 are *facts*: they hold in every model.

use super::Literal;
use super::clauses::ClauseId;

/// A literal encoded as an array index: `2 * v` for the variable `v`, and `2 * v + 1` for its negation.
pub(super) type Code = u32;

/// Stands in for the reason clause of a literal that was decided or assumed, and so forced by no clause.
pub(super) const DECIDED: ClauseId = ClauseId::MAX;

#[inline(always)]
pub(super) fn code(literal: Literal) -> Code {
    2 * literal.unsigned_abs() + Code::from(literal < 0)
}

#[inline(always)]
pub(super) fn not(literal: Code) -> Code {
    literal ^ 1
}

#[inline(always)]
pub(super) fn variable(literal: Code) -> usize {
    literal as usize / 2
}

/// The decision level at which a variable was assigned, and the reason clause that forced it, or `DECIDED`.
#[derive(Clone, Copy, Default)]
struct Assignment {
    level: u32,
    reason: ClauseId,
}

/// A decision level: the index in `Trail::literals` at which it begins, and the solver's count of conflicts then.
struct Level {
    first: usize,
    conflicts: usize,
}

/// The current assignment: the true literals in the order of their assignment, with their levels and reason clauses.
#[derive(Default)]
pub(super) struct Trail {
    pub literals: Vec<Code>,
    /// How many of `literals` have been propagated: at index 0 through the binary clauses, and at 1 through longer
    /// ones.
    pub propagated: [usize; 2],
    /// For each literal: 1 if it is true, -1 if it is false, or else 0.
    values: Vec<i8>,
    origins: Vec<Assignment>,
    levels: Vec<Level>,
}

impl Trail {
    pub fn resize(&mut self, variables: usize) {
        self.values.resize(2 * variables, 0);
        self.origins.resize(variables, Assignment::default());
    }

    #[inline(always)]
    pub fn variables(&self) -> usize {
        self.origins.len()
    }

    #[inline(always)]
    pub fn is_true(&self, literal: Code) -> bool {
        self.values[literal as usize] > 0
    }

    #[inline(always)]
    pub fn is_false(&self, literal: Code) -> bool {
        self.values[literal as usize] < 0
    }

    /// Whether `variable` is unassigned.
    #[inline(always)]
    pub fn is_open(&self, variable: usize) -> bool {
        self.values[2 * variable] == 0
    }

    #[inline(always)]
    pub fn level(&self) -> usize {
        self.levels.len()
    }

    #[inline(always)]
    pub fn level_of(&self, variable: usize) -> usize {
        self.origins[variable].level as usize
    }

    /// The clause that forced the assigned `variable`, or `DECIDED`. For a variable of level 0, the ID is valid only
    /// until `Clauses::thin_out` next moves the clauses.
    #[inline(always)]
    pub fn reason(&self, variable: usize) -> ClauseId {
        self.origins[variable].reason
    }

    /// The assigned literals of decision levels 0 to `level`, inclusive.
    #[inline(always)]
    pub fn up_to(&self, level: usize) -> &[Code] {
        &self.literals[..self.levels.get(level).map_or(self.literals.len(), |next| next.first)]
    }

    #[inline(always)]
    pub fn assign(&mut self, literal: Code, reason: ClauseId) {
        self.values[literal as usize] = 1;
        self.values[not(literal) as usize] = -1;
        self.origins[variable(literal)] = Assignment { level: self.levels.len() as u32, reason };
        self.literals.push(literal);
    }

    /// Begins a decision level and assigns `literal`. If that is true already, the level stays empty. `conflicts` is
    /// the solver's count of conflicts so far.
    pub fn decide(&mut self, literal: Code, conflicts: usize) {
        self.levels.push(Level { first: self.literals.len(), conflicts });
        if !self.is_true(literal) {
            self.assign(literal, DECIDED);
        }
    }

    /// The literals of the current decision level, and the solver's count of conflicts when that level began.
    #[inline]
    pub fn last_level(&self) -> (&[Code], usize) {
        let Level { first, conflicts } = self.levels[self.level() - 1];
        (&self.literals[first..], conflicts)
    }

    #[inline]
    pub fn drop_level(&mut self) {
        let Level { first, .. } = self.levels.pop().expect("facts are never dropped");
        for literal in self.literals.drain(first..) {
            self.values[2 * variable(literal)..][..2].fill(0);
        }
        self.propagated = [first; 2];
    }
}
