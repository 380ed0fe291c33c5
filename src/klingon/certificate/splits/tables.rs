//! For some edges of a graph, the ways in which they can hold pieces of one cycle.
//!
//! The vertices that other edges may still touch each have a *slot*. A table gives, for each *pattern* of pieces in
//! those slots, the most edges that such pieces have.

use rustc_hash::FxHashMap;

pub(super) type Slot = usize;
/// Each more would make about four times as many patterns.
pub(super) const SLOTS: usize = 8;
/// The slot of the vertex that the cycle must pass through.
pub(super) const ENDS: Slot = 0;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Pattern {
    /// The two ends of each piece, all in order.
    pieces: Vec<[Slot; 2]>,
    /// A bit for each slot that a piece passes through.
    passed: u16,
}

/// The whole cycle passes through every slot, so that no piece can be added to it.
const CYCLE: Pattern = Pattern { pieces: Vec::new(), passed: u16::MAX };

impl Pattern {
    fn touched(&self) -> u16 {
        self.pieces.iter().flatten().fold(self.passed, |bits, slot| bits | 1 << slot)
    }

    /// `None` if the pieces of both would branch, or close a cycle that is not the only piece or misses [`ENDS`].
    fn joined(&self, other: &Self) -> Option<Self> {
        if self.passed & other.touched() != 0 || other.passed & self.touched() != 0 {
            return None;
        }
        let (mut pieces, mut passed) =
            ([&self.pieces[..], &other.pieces].concat(), self.passed | other.passed);
        for slot in 0..SLOTS {
            let mut meeting = (0..pieces.len()).filter(|&index| pieces[index].contains(&slot));
            match (meeting.next(), meeting.next()) {
                (Some(only), None) if pieces[only] == [slot, slot] => {
                    return (pieces.len() == 1 && (passed | 1 << slot) & 1 << ENDS != 0)
                        .then_some(CYCLE);
                }
                (Some(one), Some(other)) => {
                    let far_end =
                        |[first, last]: [Slot; 2]| if first == slot { last } else { first };
                    pieces[one] = [far_end(pieces[one]), far_end(pieces[other])];
                    pieces.remove(other);
                    passed |= 1 << slot;
                }
                _ => {}
            }
        }
        pieces.iter_mut().for_each(|piece| piece.sort_unstable());
        pieces.sort_unstable();
        Some(Self { pieces, passed })
    }

    /// The pattern once a slot's vertex can have no more edges. `None` if a piece ends there.
    fn settled(&self, slot: Slot) -> Option<Self> {
        let passed = if *self == CYCLE { self.passed } else { self.passed & !(1 << slot) };
        self.pieces
            .iter()
            .all(|piece| !piece.contains(&slot))
            .then(|| Self { pieces: self.pieces.clone(), passed })
    }
}

/// A pattern's index, or a table's.
type PatternId = u16;
pub(super) type TableId = usize;
/// The index of no pattern, and the mark of a join that has not been worked out. Eight slots have 7,193 patterns.
const CLASH: PatternId = 0;
const UNKNOWN: PatternId = PatternId::MAX;

/// Patterns, each with its most edges.
type Table = Vec<(PatternId, u32)>;

/// How a table is made. Each is made only once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Recipe {
    /// Of no edges at all.
    Nothing,
    /// Of one edge, which the cycle may take, or must.
    Edge { slots: [Slot; 2], is_needed: bool },
    /// Of the edges of two tables, which have none in common.
    Join(TableId, TableId),
    /// Of a table's edges, once those include all of the vertex in this slot.
    Settle(TableId, Slot),
}

pub(super) struct Tables {
    patterns: Vec<Option<Pattern>>,
    pattern_ids: FxHashMap<Option<Pattern>, PatternId>,
    /// By the indices of two patterns, that of their join. The same few are joined millions of times.
    joins: Vec<Vec<PatternId>>,
    tables: Vec<Table>,
    table_ids: FxHashMap<Recipe, TableId>,
    /// The rows of all the tables.
    pub rows: usize,
}

impl Tables {
    pub fn new() -> Self {
        let (patterns, pattern_ids, joins, tables, table_ids) = Default::default();
        let mut tables = Self { patterns, pattern_ids, joins, tables, table_ids, rows: 0 };
        assert_eq!(tables.pattern_id(None), CLASH);
        tables
    }

    /// The edges of the longest cycle in a table of all the graph's edges.
    pub fn longest_cycle(&mut self, table: TableId) -> Option<usize> {
        let cycle = self.pattern_id(Some(CYCLE));
        self.tables[table]
            .iter()
            .find(|&&(pattern, _)| pattern == cycle)
            .map(|&(_, edges)| edges as usize)
    }

    pub fn make(&mut self, recipe: Recipe) -> TableId {
        if let Some(&table) = self.table_ids.get(&recipe) {
            return table;
        }
        let empty = (self.pattern_id(Some(Pattern::default())), 0);
        let table = match recipe {
            Recipe::Nothing => vec![empty],
            Recipe::Edge { slots: [one, other], is_needed } => {
                let piece = Pattern { pieces: vec![[one.min(other), one.max(other)]], passed: 0 };
                let taken = (self.pattern_id(Some(piece)), 1);
                if is_needed { vec![taken] } else { vec![taken, empty] }
            }
            Recipe::Join(one, other) => self.join(one, other),
            Recipe::Settle(table, slot) => self.settle(table, slot),
        };
        self.rows += table.len();
        self.tables.push(table);
        *self.table_ids.entry(recipe).or_insert(self.tables.len() - 1)
    }

    fn join(&mut self, one: TableId, other: TableId) -> Table {
        let (others, mut best) = (self.tables[other].clone(), Best::default());
        for (one, own_edges) in self.tables[one].clone() {
            let mut joins = std::mem::take(&mut self.joins[usize::from(one)]);
            joins.resize(self.patterns.len(), UNKNOWN);
            for &(other, edges) in &others {
                let joined = &mut joins[usize::from(other)];
                if *joined == UNKNOWN {
                    *joined = self.pattern_id(self.pattern(one).joined(self.pattern(other)));
                }
                best.offer(*joined, own_edges + edges);
            }
            self.joins[usize::from(one)] = joins;
        }
        best.into_table()
    }

    fn settle(&mut self, table: TableId, slot: Slot) -> Table {
        let mut best = Best::default();
        for (pattern, edges) in self.tables[table].clone() {
            best.offer(self.pattern_id(self.pattern(pattern).settled(slot)), edges);
        }
        best.into_table()
    }

    fn pattern(&self, id: PatternId) -> &Pattern {
        self.patterns[usize::from(id)].as_ref().expect("no table has a clash")
    }

    fn pattern_id(&mut self, pattern: Option<Pattern>) -> PatternId {
        *self.pattern_ids.entry(pattern).or_insert_with_key(|pattern| {
            self.patterns.push(pattern.clone());
            self.joins.push(Vec::new());
            self.patterns.len() as PatternId - 1
        })
    }
}

/// By pattern, one more than the most edges that it has been offered with, or 0.
#[derive(Default)]
struct Best(Vec<u32>);

impl Best {
    #[inline]
    fn offer(&mut self, pattern: PatternId, edges: u32) {
        let index = usize::from(pattern);
        if index >= self.0.len() {
            self.0.resize(2 * index + 1, 0);
        }
        if edges >= self.0[index] {
            self.0[index] = edges + 1;
        }
    }

    fn into_table(self) -> Table {
        let offered =
            self.0.into_iter().zip(0..).filter(|&(best, pattern)| best > 0 && pattern != CLASH);
        offered.map(|(best, pattern)| (pattern, best - 1)).collect()
    }
}
