//! The states of the dynamic program: how the pieces of a path in one part of the graph meet the rest of the graph.
//!
//! One more vertex, [`ENDS`], is next to every other, so that a path is a cycle through it. A part of the graph holds
//! some *pieces* of that cycle, each a stretch of consecutive edges. All that the rest of the graph needs to know of
//! them is their *pattern*. It says, for each vertex that the part shares with the rest, whether a piece passes through
//! the vertex or ends there, and if it ends there, where the piece's other end is.

use std::collections::HashMap;

/// The index in a pattern of a vertex that a part of the graph shares with the rest.
pub(super) type Slot = usize;
/// The most shared vertices that a pattern describes. Each further slot would make about four times as many patterns.
pub(super) const SLOTS: usize = 8;
/// The most pattern numbers that can be given out: eight slots have 7,193 patterns, and `CLASH` and `UNKNOWN` take two
/// more numbers.
pub(super) const MOST_PATTERNS: usize = 7_195;
/// The slot of the vertex that joins the two ends of a path.
pub(super) const ENDS: Slot = 0;

/// A pattern's number. Numbers are given out as patterns turn up.
pub(super) type PatternId = u16;
/// The number for an impossible result: the pieces would branch, leave a loose end, or close a cycle that is not the
/// whole path's.
pub(super) const CLASH: PatternId = 0;
/// The number that marks an entry of a cache whose result has yet to be worked out.
pub(super) const UNKNOWN: PatternId = 1;
/// The pattern in which no piece touches any slot.
pub(super) const EMPTY: PatternId = 2;
/// The pattern of the complete cycle. It marks every slot as passed through, so that no edge can be added to it.
pub(super) const CYCLE: PatternId = 3;

/// How the pieces of the path use the vertex in one slot.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum SlotState {
    Untouched,
    Passed,
    /// A piece ends at this vertex. The number is the slot of the piece's other end.
    End(u8),
}

/// A state of the dynamic program: how the pieces of a path use each vertex that a part shares with the rest.
type Pattern = [SlotState; SLOTS];

/// The patterns that have turned up, and the results of their joins, which are looked up millions of times.
pub(super) struct Patterns {
    patterns: Vec<Pattern>,
    ids: HashMap<Pattern, PatternId>,
    /// The cached results of `join`, indexed by the numbers of the two patterns.
    joined: Vec<Vec<PatternId>>,
    /// The cached results of `settle`, indexed by a pattern's number and then by a slot.
    settled: Vec<[PatternId; SLOTS]>,
}

impl Patterns {
    pub fn new() -> Self {
        let (empty, cycle) = ([SlotState::Untouched; SLOTS], [SlotState::Passed; SLOTS]);
        Self {
            // `CLASH` and `UNKNOWN` stand for no pattern, so the first two entries are placeholders.
            patterns: vec![empty, empty, empty, cycle],
            ids: HashMap::from([(empty, EMPTY), (cycle, CYCLE)]),
            joined: vec![Vec::new(); 4],
            settled: vec![[UNKNOWN; SLOTS]; 4],
        }
    }

    /// Whether pattern `id` uses the vertex of any wall. `walls` is the count of walls, which have slots `1..=walls`.
    pub fn touches_walls(&self, id: PatternId, walls: usize) -> bool {
        self.patterns[usize::from(id)][1..=walls].iter().any(|&it| it != SlotState::Untouched)
    }

    /// For each slot of pattern `id`, the degree of its vertex in the pieces: 0, 1 or 2.
    #[inline]
    pub fn degrees(&self, id: PatternId) -> [usize; SLOTS] {
        self.patterns[usize::from(id)].map(|slot| match slot {
            SlotState::Untouched => 0,
            SlotState::End(_) => 1,
            SlotState::Passed => 2,
        })
    }

    /// The pattern of a single edge between the slots `one` and `other`.
    pub fn edge(&mut self, [one, other]: [Slot; 2]) -> PatternId {
        self.id(with_piece([SlotState::Untouched; SLOTS], one, other))
    }

    /// The cached joins of pattern `id`, indexed by the other pattern's number. A join that has not been worked out is
    /// `UNKNOWN`.
    #[inline]
    pub fn known_joins(&mut self, id: PatternId) -> &[PatternId] {
        let row = &mut self.joined[usize::from(id)];
        row.resize(self.patterns.len(), UNKNOWN);
        row
    }

    /// The pattern of the pieces of `one` and `other` together, or `CLASH` if they cannot be combined. `one` must not
    /// touch a vertex that `other` passes through.
    pub fn join(&mut self, one: PatternId, other: PatternId) -> PatternId {
        if self.known_joins(one)[usize::from(other)] == UNKNOWN {
            let joined = join(self.patterns[usize::from(one)], self.patterns[usize::from(other)]);
            self.joined[usize::from(one)][usize::from(other)] = self.id(joined);
        }
        self.joined[usize::from(one)][usize::from(other)]
    }

    /// Pattern `id` with `slot` freed, for when that slot's vertex can get no more edges. Returns `CLASH` if a piece
    /// ends at the vertex, since the piece could never be continued.
    #[inline]
    pub fn settle(&mut self, id: PatternId, slot: Slot) -> PatternId {
        if self.settled[usize::from(id)][slot] == UNKNOWN {
            let mut pattern = self.patterns[usize::from(id)];
            let is_loose = matches!(
                std::mem::replace(&mut pattern[slot], SlotState::Untouched),
                SlotState::End(_)
            );
            let settled = if id == CYCLE { CYCLE } else { self.id((!is_loose).then_some(pattern)) };
            self.settled[usize::from(id)][slot] = settled;
        }
        self.settled[usize::from(id)][slot]
    }

    /// The number of `pattern`. A new pattern gets the next free number. `None` gives `CLASH`.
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
    for slot in (0..SLOTS).filter(|&slot| other[slot] == SlotState::Passed) {
        debug_assert!(pattern[slot] == SlotState::Untouched);
        pattern[slot] = SlotState::Passed;
    }
    (0..SLOTS).try_fold(pattern, |pattern, slot| match other[slot] {
        SlotState::End(far) if slot < usize::from(far) => with_piece(pattern, slot, far.into()),
        _ => Some(pattern),
    })
}

/// Returns `pattern` with one more piece, from slot `one` to slot `other`. Returns `None` if a vertex would get three
/// edges, or if the piece would close a cycle that misses `ENDS` or leaves another piece unfinished.
fn with_piece(mut pattern: Pattern, one: Slot, other: Slot) -> Option<Pattern> {
    let far_end = |slot: Slot| match pattern[slot] {
        SlotState::Untouched => Some(slot),
        SlotState::Passed => None,
        SlotState::End(far) => Some(usize::from(far)),
    };
    let (first, last) = (far_end(one)?, far_end(other)?);
    (pattern[one], pattern[other]) = (SlotState::Passed, SlotState::Passed);
    if first == other {
        let is_alone = pattern.iter().all(|it| !matches!(it, SlotState::End(_)));
        return (is_alone && pattern[ENDS] == SlotState::Passed)
            .then_some([SlotState::Passed; SLOTS]);
    }
    (pattern[first], pattern[last]) = (SlotState::End(last as u8), SlotState::End(first as u8));
    Some(pattern)
}
