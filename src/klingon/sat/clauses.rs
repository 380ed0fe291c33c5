//! The clauses, and unit propagation by two watched literals.
//!
//! A clause can force a literal only once all its other literals are false. So a clause *watches* its first two
//! literals, and is visited only when one of them becomes false. It then watches another literal instead, if it has one
//! that is not false.

use super::trail::{Code, Trail, not};

/// The index in the arena `Clauses::words` at which a clause's header begins.
pub(super) type ClauseId = u32;

/// The glue that marks a clause of the original formula. A learnt clause's glue is its LBD, the count of decision
/// levels among its literals, which is at least 1.
pub(super) const GIVEN: u32 = 0;
/// A learnt clause whose LBD is at most this is never deleted for lack of use. With 2 or 4, long refutations are a
/// little slower.
const LASTING_GLUE: u32 = 3;
/// After each use in a conflict, a learnt clause whose LBD is at most this survives two rounds of deletion. A clause
/// with a higher LBD survives one.
const GOOD_GLUE: u32 = 6;

/// The offsets of the words in a clause's header, which its literals follow at `HEADER`. `GLUE` holds its LBD, `LIVES`
/// how many more rounds of deletion it will survive, `NUMBER` its number in the proof, and `LENGTH` its count of
/// literals.
const GLUE: usize = 0;
const LIVES: usize = 1;
const NUMBER: usize = 2;
const LENGTH: usize = 3;
const HEADER: usize = 4;

/// An entry in a literal's watch list: a clause to visit when that literal becomes false.
#[derive(Clone, Copy)]
struct Watch {
    /// Another literal of the clause. While it is true the clause is satisfied, and need not be read.
    blocker: Code,
    clause: ClauseId,
}

#[derive(Default)]
pub(super) struct Clauses {
    /// The arena of all the clauses, one after another, each as a header and then its literals.
    words: Vec<u32>,
    /// For each literal, the binary clauses that contain it. The blocker is the clause's other literal.
    pairs: Vec<Vec<Watch>>,
    /// For each literal, the clauses of three or more literals that watch it.
    watches: Vec<Vec<Watch>>,
    /// The count of literals propagated plus the count of clauses stored, so far.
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

    /// Records that `clause` was used in conflict analysis. Unless it is kept for good anyway, its lives are renewed,
    /// and its LBD is lowered if `glue_of`, which computes the present LBD of some literals, gives less.
    #[inline(always)]
    pub fn note_use(&mut self, clause: ClauseId, glue_of: impl FnOnce(&[Code]) -> u32) {
        let (at, glue) = (clause as usize, self.words[clause as usize + GLUE]);
        if glue > LASTING_GLUE {
            let glue = glue.min(glue_of(self.literals(clause)));
            self.words[at + GLUE] = glue;
            self.words[at + LIVES] = if glue <= GOOD_GLUE { 2 } else { 1 };
        }
    }

    /// Deletes each learnt clause that has no lives left and an LBD above `LASTING_GLUE`, and every clause that is
    /// satisfied at level 0. Takes a life from each of the rest, and compacts them, which changes their IDs. Returns
    /// the proof numbers of the deleted clauses, apart from unit clauses. `trail` must be at level 0.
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
                // A unit clause is not reported as deleted, since later lines of the proof still cite it.
                forgotten.push(self.words[read + NUMBER]);
            }
            read += size;
        }
        self.words.truncate(kept);
        forgotten
    }

    /// Unit propagation: assigns every literal that the clauses force. Stops at the first clause whose literals are all
    /// false and returns it, or returns `None` if there is no conflict.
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

    /// Visits the long clauses that watch `lost`, a literal that has just become false. Each is satisfied, moves its
    /// watch or forces a literal, unless it is false. Returns the first false clause, if any.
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
