//! How some pieces of a path meet the rest of the graph.
//!
//! One more vertex, [`ENDS`], is next to every other, so that a path is a cycle through it. A part of the graph
//! holds some pieces of that cycle. All that the rest needs to know of them is their *pattern*: for each vertex that
//! it shares with the part, whether a piece passes through that, or ends there, and if so where its other end is.

use std::collections::HashMap;

/// The place of a vertex in a pattern.
pub(super) type Slot = usize;
/// Each more would make about four times as many patterns.
pub(super) const SLOTS: usize = 8;
/// Eight slots can be used in 7,193 ways, and two numbers stand for no pattern.
pub(super) const MOST_PATTERNS: usize = 7_195;
/// The slot of the vertex that joins the two ends of a path.
pub(super) const ENDS: Slot = 0;

/// A pattern's number. Numbers are given out as patterns turn up.
pub(super) type PatternId = u16;
/// In place of a pattern: the pieces would branch, or close some other cycle.
pub(super) const CLASH: PatternId = 0;
/// In place of a result that has yet to be worked out.
pub(super) const UNKNOWN: PatternId = 1;
/// No pieces at all.
pub(super) const EMPTY: PatternId = 2;
/// The whole cycle. It takes up every slot, so that nothing can be added to it.
pub(super) const CYCLE: PatternId = 3;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Use {
    Untouched,
    Passed,
    /// A piece ends here, and in this other slot.
    End(u8),
}

type Pattern = [Use; SLOTS];

/// The patterns that have turned up, and the results of their joins, which are looked up millions of times.
pub(super) struct Patterns {
    patterns: Vec<Pattern>,
    ids: HashMap<Pattern, PatternId>,
    /// By the numbers of both patterns, and by a pattern's number and a slot.
    joined: Vec<Vec<PatternId>>,
    settled: Vec<[PatternId; SLOTS]>,
}

impl Patterns {
    pub fn new() -> Self {
        let (empty, cycle) = ([Use::Untouched; SLOTS], [Use::Passed; SLOTS]);
        Self {
            // The first two numbers have no pattern.
            patterns: vec![empty, empty, empty, cycle],
            ids: HashMap::from([(empty, EMPTY), (cycle, CYCLE)]),
            joined: vec![Vec::new(); 4],
            settled: vec![[UNKNOWN; SLOTS]; 4],
        }
    }

    /// Whether the pieces touch any of so many slots after [`ENDS`].
    pub fn touches_walls(&self, id: PatternId, walls: usize) -> bool {
        self.patterns[usize::from(id)][1..=walls].iter().any(|&it| it != Use::Untouched)
    }

    /// For each slot, how many edges of the pieces its vertex has: 0, 1 or 2.
    #[inline]
    pub fn degrees(&self, id: PatternId) -> [usize; SLOTS] {
        self.patterns[usize::from(id)].map(|slot| match slot {
            Use::Untouched => 0,
            Use::End(_) => 1,
            Use::Passed => 2,
        })
    }

    /// The pattern of one edge.
    pub fn edge(&mut self, [one, other]: [Slot; 2]) -> PatternId {
        self.id(with_piece([Use::Untouched; SLOTS], one, other))
    }

    /// By the other's number, what is known so far of a pattern's joins.
    #[inline]
    pub fn known_joins(&mut self, id: PatternId) -> &[PatternId] {
        let row = &mut self.joined[usize::from(id)];
        row.resize(self.patterns.len(), UNKNOWN);
        row
    }

    /// The pattern of the pieces of two parts together. The first must not touch a vertex that the other passes through.
    pub fn join(&mut self, one: PatternId, other: PatternId) -> PatternId {
        if self.known_joins(one)[usize::from(other)] == UNKNOWN {
            let joined = join(self.patterns[usize::from(one)], self.patterns[usize::from(other)]);
            self.joined[usize::from(one)][usize::from(other)] = self.id(joined);
        }
        self.joined[usize::from(one)][usize::from(other)]
    }

    /// The pattern once a vertex can have no more edges, and gives up its slot. No piece may end there.
    #[inline]
    pub fn settle(&mut self, id: PatternId, slot: Slot) -> PatternId {
        if self.settled[usize::from(id)][slot] == UNKNOWN {
            let mut pattern = self.patterns[usize::from(id)];
            let is_loose =
                matches!(std::mem::replace(&mut pattern[slot], Use::Untouched), Use::End(_));
            let settled = if id == CYCLE { CYCLE } else { self.id((!is_loose).then_some(pattern)) };
            self.settled[usize::from(id)][slot] = settled;
        }
        self.settled[usize::from(id)][slot]
    }

    fn id(&mut self, pattern: Option<Pattern>) -> PatternId {
        let Some(pattern) = pattern else { return CLASH };
        *self.ids.entry(pattern).or_insert_with(|| {
            self.patterns.push(pattern);
            self.joined.push(Vec::new());
            self.settled.push([UNKNOWN; SLOTS]);
            self.patterns.len() as PatternId - 1
        })
    }
}

fn join(mut pattern: Pattern, other: Pattern) -> Option<Pattern> {
    for slot in (0..SLOTS).filter(|&slot| other[slot] == Use::Passed) {
        debug_assert!(pattern[slot] == Use::Untouched);
        pattern[slot] = Use::Passed;
    }
    (0..SLOTS).try_fold(pattern, |pattern, slot| match other[slot] {
        Use::End(far) if slot < usize::from(far) => with_piece(pattern, slot, far.into()),
        _ => Some(pattern),
    })
}

/// The pattern with one more piece, from one slot to another.
fn with_piece(mut pattern: Pattern, one: Slot, other: Slot) -> Option<Pattern> {
    let far_end = |slot: Slot| match pattern[slot] {
        Use::Untouched => Some(slot),
        Use::Passed => None,
        Use::End(far) => Some(usize::from(far)),
    };
    let (first, last) = (far_end(one)?, far_end(other)?);
    (pattern[one], pattern[other]) = (Use::Passed, Use::Passed);
    if first == other {
        let is_alone = pattern.iter().all(|it| !matches!(it, Use::End(_)));
        return (is_alone && pattern[ENDS] == Use::Passed).then_some([Use::Passed; SLOTS]);
    }
    (pattern[first], pattern[last]) = (Use::End(last as u8), Use::End(first as u8));
    Some(pattern)
}
