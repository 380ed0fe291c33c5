//! The clauses, and unit propagation by two watched literals.
//!
//! A clause can force a literal only once all its others are false. So it is looked at only when one of
//! its first two becomes false, and then puts another in that one's place if it can.

use super::trail::{Code, Trail, not};

/// Where a clause begins among the words.
pub(super) type ClauseId = u32;

/// The glue of a clause of the formula. A learnt one's is the count of levels among its literals.
pub(super) const GIVEN: u32 = 0;
/// A clause with no more glue is never forgotten. With 2 or 4, long refutations are a little slower.
const LASTING_GLUE: u32 = 3;
/// A clause with no more glue outlives two thinnings after each use, and any other one.
const GOOD_GLUE: u32 = 6;

/// The words that come before a clause's literals. `LIVES` counts the thinnings that it will outlive,
/// and `NUMBER` is its number in the proof.
const GLUE: usize = 0;
const LIVES: usize = 1;
const NUMBER: usize = 2;
const LENGTH: usize = 3;
const HEADER: usize = 4;

/// A clause that watches a literal.
#[derive(Clone, Copy)]
struct Watch {
    /// Another of its literals. While that is true, the clause need not be read.
    blocker: Code,
    clause: ClauseId,
}

#[derive(Default)]
pub(super) struct Clauses {
    words: Vec<u32>,
    /// For each literal, the clauses of two that hold it, and the longer ones that watch it.
    pairs: Vec<Vec<Watch>>,
    watches: Vec<Vec<Watch>>,
    pub work: u64,
}

impl Clauses {
    pub fn resize(&mut self, variables: usize) {
        self.pairs.resize(2 * variables, Vec::new());
        self.watches.resize(2 * variables, Vec::new());
    }

    pub fn add(&mut self, literals: &[Code], glue: u32, number: u32) -> ClauseId {
        let clause = ClauseId::try_from(self.words.len()).expect("the clauses fit in 16 GB");
        self.words.extend_from_slice(&[glue, 1, number, literals.len() as u32]);
        self.words.extend_from_slice(literals);
        self.watch(clause);
        self.work += 1;
        clause
    }

    fn watch(&mut self, clause: ClauseId) {
        if let [first, second, ref rest @ ..] = *self.literals(clause) {
            let lists = if rest.is_empty() { &mut self.pairs } else { &mut self.watches };
            lists[first as usize].push(Watch { blocker: second, clause });
            lists[second as usize].push(Watch { blocker: first, clause });
        }
    }

    #[inline(always)]
    pub fn literals(&self, clause: ClauseId) -> &[Code] {
        let first = clause as usize + HEADER;
        &self.words[first..first + self.words[clause as usize + LENGTH] as usize]
    }

    #[inline(always)]
    pub fn number(&self, clause: ClauseId) -> u32 {
        self.words[clause as usize + NUMBER]
    }

    /// Notes that a clause had a part in a conflict. `glue_of` counts the levels of some literals.
    #[inline(always)]
    pub fn note_use(&mut self, clause: ClauseId, glue_of: impl FnOnce(&[Code]) -> u32) {
        let (at, glue) = (clause as usize, self.words[clause as usize + GLUE]);
        if glue > LASTING_GLUE {
            let glue = glue.min(glue_of(self.literals(clause)));
            self.words[at + GLUE] = glue;
            self.words[at + LIVES] = if glue <= GOOD_GLUE { 2 } else { 1 };
        }
    }

    /// Forgets the clauses that have no life left, or that a fact satisfies, and gives their numbers. The
    /// trail must be at level 0.
    pub fn thin_out(&mut self, trail: &Trail) -> Vec<u32> {
        self.pairs.iter_mut().chain(&mut self.watches).for_each(Vec::clear);
        let (mut read, mut kept, mut forgotten) = (0, 0, Vec::new());
        while read < self.words.len() {
            let literals = self.literals(read as ClauseId);
            let size = HEADER + literals.len();
            let is_alive = self.words[read + GLUE] <= LASTING_GLUE || self.words[read + LIVES] > 0;
            if is_alive && !literals.iter().any(|&literal| trail.is_true(literal)) {
                self.words.copy_within(read..read + size, kept);
                self.words[kept + LIVES] = self.words[kept + LIVES].saturating_sub(1);
                self.watch(kept as ClauseId);
                kept += size;
            } else if literals.len() > 1 {
                // The proof goes on citing a clause of one literal.
                forgotten.push(self.words[read + NUMBER]);
            }
            read += size;
        }
        self.words.truncate(kept);
        forgotten
    }

    /// Assigns every literal that is forced, until a clause is false, which it gives.
    pub fn propagate(&mut self, trail: &mut Trail) -> Option<ClauseId> {
        loop {
            // Clauses of two go first, since they are quickest, and make the shortest lemmas.
            while let Some(&literal) = trail.literals.get(trail.propagated[0]) {
                trail.propagated[0] += 1;
                self.work += 1;
                for &Watch { blocker, clause } in &self.pairs[not(literal) as usize] {
                    if trail.is_true(blocker) {
                        continue;
                    } else if trail.is_false(blocker) {
                        return Some(clause);
                    }
                    trail.assign(blocker, clause);
                }
            }
            let &literal = trail.literals.get(trail.propagated[1])?;
            trail.propagated[1] += 1;
            if let Some(conflict) = self.visit_watchers(not(literal), trail) {
                return Some(conflict);
            }
        }
    }

    #[inline(always)]
    fn visit_watchers(&mut self, lost: Code, trail: &mut Trail) -> Option<ClauseId> {
        let mut watches = std::mem::take(&mut self.watches[lost as usize]);
        let (mut read, mut kept, mut conflict) = (0, 0, None);
        while let Some(&watch @ Watch { blocker, clause }) = watches.get(read) {
            watches[kept] = watch;
            (read, kept) = (read + 1, kept + 1);
            if trail.is_true(blocker) {
                continue;
            }
            let (first, length) = (clause as usize + HEADER, self.words[clause as usize + LENGTH]);
            let literals = &mut self.words[first..first + length as usize];
            let other = literals[0] ^ literals[1] ^ lost;
            if trail.is_true(other) {
                watches[kept - 1].blocker = other;
            } else if let Some(at) = (2..literals.len()).find(|&at| !trail.is_false(literals[at])) {
                let found = literals[at];
                if trail.is_true(found) {
                    watches[kept - 1].blocker = found;
                } else {
                    (literals[0], literals[1], literals[at]) = (other, found, lost);
                    self.watches[found as usize].push(Watch { blocker: other, clause });
                    kept -= 1;
                }
            } else if trail.is_false(other) {
                conflict = Some(clause);
                break;
            } else {
                trail.assign(other, clause);
            }
        }
        watches.drain(kept..read);
        self.watches[lost as usize] = watches;
        conflict
    }
}
