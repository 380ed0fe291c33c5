//! The tables of the dynamic program: for each pattern, the most edges that a part's pieces can have.
//!
//! Tables are memoised by what they are made from. So a join costs only one lookup if the same two tables have been
//! joined before, elsewhere in the city or earlier in the search.

use rustc_hash::FxHashMap;

use super::patterns::{CLASH, EMPTY, MOST_PATTERNS, PatternId, Patterns, SLOTS, Slot, UNKNOWN};
use crate::klingon::fast::race::Effort;
use crate::set_bits::ones;

/// The effort (roughly nanoseconds) of looking a table up in the cache.
const LOOKUP_EFFORT: Effort = 100;
/// The effort of each pair of rows in a join of two tables, whether the pair is tried or skipped.
const PAIR_EFFORT: Effort = 1;
/// The effort of each candidate row that is produced for a new table.
const ROW_EFFORT: Effort = 10;

/// A table's index in `Tables::tables`.
pub(super) type TableId = u32;

/// An entry of a table: the most `edges` that a part's pieces of the path can have with this `pattern`.
#[derive(Clone, Copy, Default)]
pub(super) struct Row {
    pub pattern: PatternId,
    pub edges: u16,
    /// Where the row came from, for tracing the path back. In a join's table: the index of the row used from each half.
    /// In a table made from edges: `source[0]` is the bit mask of the edges that are taken.
    pub source: [u16; 2],
}

/// The key of the cache of tables: the edges or the two tables that a table is made from, and the slot that it settles
/// (frees), if any.
#[derive(PartialEq, Eq, Hash)]
enum TableKey {
    Edges(Edges, Option<Slot>),
    Join([TableId; 2], Option<Slot>),
}

/// A few edges, each as the slots of its vertices.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Edges {
    pub slots: Vec<[Slot; 2]>,
    /// Whether the cycle must take the first edge in `slots`. That is so for the edge from a fixed start to `ENDS`.
    pub needs_first: bool,
}

/// The dynamic program's tables, each cached under the edges or the two tables that it is made from.
pub(super) struct Tables {
    pub patterns: Patterns,
    tables: Vec<Box<[Row]>>,
    ids: FxHashMap<TableKey, TableId>,
    best: BestRows,
    /// The total count of rows in all the cached tables.
    pub rows: usize,
    /// The effort (roughly nanoseconds) of all the work on tables so far.
    pub effort: Effort,
}

impl Tables {
    pub fn new() -> Self {
        let (tables, ids, best) = Default::default();
        Self { patterns: Patterns::new(), tables, ids, best, rows: 0, effort: 0 }
    }

    pub fn rows_of(&self, table: TableId) -> &[Row] {
        &self.tables[table as usize]
    }

    /// Frees the memory of every table. Every `TableId` given out so far becomes invalid.
    pub fn forget(&mut self) {
        (self.tables, self.ids, self.rows) = Default::default();
    }

    /// Returns the table of the ways to take a subset of `edges`, with the slot `settles`, if any, then freed.
    pub fn of_edges(&mut self, edges: &Edges, settles: Option<Slot>) -> TableId {
        self.find_or_make(TableKey::Edges(edges.clone(), settles), settles, |tables| {
            let mut rows = vec![Row { pattern: EMPTY, ..Row::default() }];
            for (index, &slots) in edges.slots.iter().enumerate() {
                let edge = tables.patterns.edge(slots);
                let with_edge = |row: Row| Row {
                    pattern: tables.patterns.join(row.pattern, edge),
                    edges: row.edges + 1,
                    source: [row.source[0] | 1 << index, 0],
                };
                rows.extend(
                    rows.clone().into_iter().map(with_edge).filter(|row| row.pattern != CLASH),
                );
            }
            rows.retain(|row| !edges.needs_first || row.source[0] & 1 == 1);
            rows
        })
    }

    /// Returns the table of two parts together, given their tables as `halves`, with the slot `settles`, if any, then
    /// freed.
    pub fn of_join(&mut self, halves: [TableId; 2], settles: Option<Slot>) -> TableId {
        self.find_or_make(TableKey::Join(halves, settles), settles, |tables| {
            tables.join(halves, settles)
        })
    }

    fn find_or_make(
        &mut self,
        key: TableKey,
        settles: Option<Slot>,
        make: impl FnOnce(&mut Self) -> Vec<Row>,
    ) -> TableId {
        self.effort += LOOKUP_EFFORT;
        if let Some(&table) = self.ids.get(&key) {
            return table;
        }
        for row in make(self) {
            let pattern =
                settles.map_or(row.pattern, |slot| self.patterns.settle(row.pattern, slot));
            self.best.offer(Row { pattern, ..row });
            self.effort += ROW_EFFORT;
        }
        let (rows, table) = (self.best.take(), self.tables.len() as TableId);
        self.rows += rows.len();
        self.tables.push(rows.into());
        self.ids.insert(key, table);
        table
    }

    fn join(&mut self, halves: [TableId; 2], settles: Option<Slot>) -> Vec<Row> {
        let [left_rows, right_rows] = halves.map(|half| &self.tables[half as usize]);
        self.effort += (left_rows.len() * right_rows.len()) as Effort * PAIR_EFFORT;
        for (chunk, chunk_start) in right_rows.chunks(PARTNERS).zip((0..).step_by(PARTNERS)) {
            let partners = Partners::new(chunk, &self.patterns, settles);
            for (left, left_index) in left_rows.iter().zip(0..) {
                let fitting = partners.fitting(self.patterns.degrees(left.pattern));
                let mut known = self.patterns.known_joins(left.pattern);
                for index_in_chunk in fitting {
                    let right = chunk[index_in_chunk];
                    let mut pattern = known[usize::from(right.pattern)];
                    if pattern == UNKNOWN {
                        pattern = self.patterns.join(left.pattern, right.pattern);
                        known = self.patterns.known_joins(left.pattern);
                    }
                    let source = [left_index, chunk_start + index_in_chunk as u16];
                    self.best.offer(Row { pattern, edges: left.edges + right.edges, source });
                }
            }
        }
        self.best.take()
    }
}

/// The most rows that one [`Partners`] can filter, since it has a bit for each row in a `u64`.
const PARTNERS: usize = 64;

/// A filter for joining two tables. From up to 64 rows of one table, it picks out those that a given row of the other
/// table may be joined to. Most pairs of rows would give some vertex three edges, or leave the settled vertex with one.
struct Partners {
    /// `fits[slot][degree]` is the bit mask of the rows that can be joined to a row with that degree at that slot.
    fits: [[u64; 3]; SLOTS],
}

impl Partners {
    #[inline]
    fn new(rows: &[Row], patterns: &Patterns, settles: Option<Slot>) -> Self {
        let mut by_degree = [[0_u64; 3]; SLOTS];
        for (index, row) in rows.iter().enumerate() {
            for (slot, degree) in patterns.degrees(row.pattern).into_iter().enumerate() {
                by_degree[slot][degree] |= 1 << index;
            }
        }
        let fits = std::array::from_fn(|slot| {
            let [none, one, two] = by_degree[slot];
            if settles == Some(slot) {
                [none | two, one, none]
            } else {
                [none | one | two, none | one, none]
            }
        });
        Self { fits }
    }

    /// The indices of the rows that fit a row with these degrees.
    #[inline]
    fn fitting(&self, degrees: [usize; SLOTS]) -> impl Iterator<Item = usize> + use<> {
        ones((0..SLOTS).fold(u64::MAX, |rows, slot| rows & self.fits[slot][degrees[slot]]))
    }
}

/// The row with the most edges for each pattern, among those that have been offered.
struct BestRows {
    /// For each pattern, the fewest edges that a row needs to become the best: one more than the best row's, or 0 if
    /// there is none.
    needed: Vec<u16>,
    /// For each pattern, the `Row::source` of its best row.
    sources: Vec<[u16; 2]>,
    /// The patterns that have a row.
    offered: Vec<PatternId>,
}

impl Default for BestRows {
    /// Starts with no rows. `CLASH` needs more edges than any row has, so that `offer` drops clashes without a test.
    fn default() -> Self {
        let mut needed = vec![0; MOST_PATTERNS];
        needed[usize::from(CLASH)] = u16::MAX;
        Self { needed, sources: vec![[0; 2]; MOST_PATTERNS], offered: Vec::new() }
    }
}

impl BestRows {
    #[inline(always)]
    fn offer(&mut self, Row { pattern, edges, source }: Row) {
        let needed = &mut self.needed[usize::from(pattern)];
        if edges >= *needed {
            self.offered.extend((*needed == 0).then_some(pattern));
            (*needed, self.sources[usize::from(pattern)]) = (edges + 1, source);
        }
    }

    /// Returns the best row of each pattern that was offered, and empties the collection.
    fn take(&mut self) -> Vec<Row> {
        let row = |pattern: PatternId| {
            let edges = std::mem::take(&mut self.needed[usize::from(pattern)]) - 1;
            Row { pattern, edges, source: self.sources[usize::from(pattern)] }
        };
        self.offered.drain(..).map(row).collect()
    }
}
