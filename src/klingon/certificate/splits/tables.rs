//! The tables of the dynamic program for a longest cycle. A table covers a subset of the graph's edges, and lists the
//! ways in which a cycle could use them. The edges that it uses form disjoint paths, called *pieces*.
//!
//! Each boundary vertex, one that edges outside the subset may still touch, has a small number called its *slot*. A
//! *pattern* says in which slots the pieces end, and which slots they pass through. For each possible pattern, a table
//! has a row with the most edges that such pieces can have.

use rustc_hash::FxHashMap;

/// The number, below `SLOTS`, that stands for a boundary vertex in a table.
pub(super) type Slot = usize;
/// The most boundary vertices that a table can have. Each further slot would make about four times as many patterns.
pub(super) const SLOTS: usize = 8;
/// The slot of the extra vertex that joins a path's two ends into a cycle. The cycle must pass through it.
pub(super) const ENDS: Slot = 0;

/// How some disjoint paths, the pieces of a cycle, meet the boundary vertices.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Pattern {
    /// The slots of the two ends of each piece. Each pair and the list are sorted, so that equal patterns compare
    /// equal.
    pieces: Vec<[Slot; 2]>,
    /// Bit `i` is set if a piece passes through the vertex in slot `i`, which can then take no more edges.
    passed: u16,
}

/// The pattern of a finished cycle. Every slot is marked as passed through, so that no piece can be joined to it.
const CYCLE: Pattern = Pattern { pieces: Vec::new(), passed: u16::MAX };

impl Pattern {
    fn touched(&self) -> u16 {
        self.pieces.iter().flatten().fold(self.passed, |bits, slot| bits | 1 << slot)
    }

    /// The pattern of the pieces of `self` and `other` together, linked wherever two end in the same slot. `None` if a
    /// vertex would have more than two edges, or if the pieces would close a cycle that is not the only piece or misses
    /// [`ENDS`].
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

    /// This pattern once the vertex in `slot` is eliminated, which frees the slot. `None` if a piece ends there, since
    /// the vertex gets no more edges and the piece could never join a cycle.
    fn settled(&self, slot: Slot) -> Option<Self> {
        let passed = if *self == CYCLE { self.passed } else { self.passed & !(1 << slot) };
        self.pieces
            .iter()
            .all(|piece| !piece.contains(&slot))
            .then(|| Self { pieces: self.pieces.clone(), passed })
    }
}

/// An index into `Tables::patterns`.
type PatternId = u16;
/// An index into `Tables::tables`.
pub(super) type TableId = usize;
/// The id that stands for an impossible pattern, where `joined` or `settled` returns `None`.
const CLASH: PatternId = 0;
/// Marks an entry of `Tables::joins` that has not been computed. No pattern has this id, since eight slots have 7,193
/// patterns.
const UNKNOWN: PatternId = PatternId::MAX;

/// A row for each possible pattern: its id, and the most edges that pieces with that pattern can have.
type Table = Vec<(PatternId, u32)>;

/// The operation that makes a table. It is also the table's key in the cache, so that each is computed only once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum TableKey {
    /// The table of no edges, which holds only the empty pattern.
    Nothing,
    /// The table of the single edge between `slots`. The cycle must take the edge if `is_needed`, and otherwise may.
    Edge { slots: [Slot; 2], is_needed: bool },
    /// The table of the edges of two tables together. The two have no edge in common.
    Join(TableId, TableId),
    /// The given table with the vertex in the given slot eliminated. That table must cover all the vertex's edges.
    Settle(TableId, Slot),
}

/// A cache of all the tables and patterns that have been computed.
pub(super) struct Tables {
    patterns: Vec<Option<Pattern>>,
    pattern_ids: FxHashMap<Option<Pattern>, PatternId>,
    /// `joins[a][b]` caches the id of the join of the patterns `a` and `b`. The same few are joined millions of times.
    joins: Vec<Vec<PatternId>>,
    tables: Vec<Table>,
    table_ids: FxHashMap<TableKey, TableId>,
    /// The total count of rows in all the cached tables, which measures their memory.
    pub rows: usize,
}

impl Tables {
    pub fn new() -> Self {
        let (patterns, pattern_ids, joins, tables, table_ids) = Default::default();
        let mut tables = Self { patterns, pattern_ids, joins, tables, table_ids, rows: 0 };
        assert_eq!(tables.pattern_id(None), CLASH);
        tables
    }

    /// The number of edges on the longest cycle through `ENDS`, or `None` if there is no such cycle. `table` must cover
    /// all the graph's edges.
    pub fn longest_cycle(&mut self, table: TableId) -> Option<usize> {
        let cycle = self.pattern_id(Some(CYCLE));
        self.tables[table]
            .iter()
            .find(|&&(pattern, _)| pattern == cycle)
            .map(|&(_, edges)| edges as usize)
    }

    pub fn make(&mut self, key: TableKey) -> TableId {
        if let Some(&table) = self.table_ids.get(&key) {
            return table;
        }
        let empty = (self.pattern_id(Some(Pattern::default())), 0);
        let table = match key {
            TableKey::Nothing => vec![empty],
            TableKey::Edge { slots: [one, other], is_needed } => {
                let piece = Pattern { pieces: vec![[one.min(other), one.max(other)]], passed: 0 };
                let taken = (self.pattern_id(Some(piece)), 1);
                if is_needed { vec![taken] } else { vec![taken, empty] }
            }
            TableKey::Join(one, other) => self.join(one, other),
            TableKey::Settle(table, slot) => self.settle(table, slot),
        };
        self.rows += table.len();
        self.tables.push(table);
        *self.table_ids.entry(key).or_insert(self.tables.len() - 1)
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

/// A table that is being built, which keeps the best edge count offered for each pattern. The entry at a pattern's id
/// is that count plus 1, or 0 if the pattern has not been offered.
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
