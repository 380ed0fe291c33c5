//! Two counts of the cells that a partial walk can yet gain. Either may show that it cannot grow enough.

use super::Tree;

/// In place of a count of ways. A cell that is left has at least the one by which the flood came.
const PEELED: u8 = 0;

/// The ends of a partial walk that may grow, and how many arms those are.
#[derive(Clone, Copy)]
pub(super) struct Ends {
    pub cells: [usize; 2],
    pub growing: usize,
}

/// A flood from the ends of a partial walk.
#[derive(Default)]
pub(super) struct Reach {
    cells: Seen,
    /// The values on any of those cells, and on one that a walk could pass through, as it can the core's.
    touched: Seen,
    passed: Seen,
    /// For each of those cells, its neighbours that are free or ends, and the longest dead end behind it.
    ways: Vec<u8>,
    depths: Vec<usize>,
}

impl Reach {
    pub fn size(&self) -> usize {
        self.cells.members.len()
    }

    fn begin(&mut self, tree: &Tree<'_>, ends: Ends) {
        self.cells.empty(tree.values.len());
        self.touched.empty(tree.none);
        self.passed.empty(tree.none);
        for next in ends.cells.into_iter().flat_map(|end| tree.around(end)) {
            if tree.is_free(next) {
                self.cells.insert(next);
            }
        }
    }

    /// Floods a cell's free neighbours, and counts the ways to it.
    #[inline(always)]
    fn spread(&mut self, tree: &Tree<'_>, ends: Ends, cell: usize) -> u8 {
        let mut ways = 0;
        for next in tree.around(cell) {
            ways += u8::from(tree.is_free(next) | ends.cells.contains(&next));
            if tree.is_free(next) {
                self.cells.insert(next);
            }
        }
        ways
    }

    /// Each cell that is still needed has a value of its own, and is within as many steps of an end that
    /// grows. All but the last at each such end have two neighbours on the walk.
    pub fn has_too_few_values(&mut self, tree: &Tree<'_>, ends: Ends, needed: usize) -> bool {
        let has_enough = |Self { touched, passed, .. }: &Self| {
            touched.members.len() >= needed && passed.members.len() + ends.growing >= needed
        };
        self.begin(tree, ends);
        let mut ring = 0..self.size();
        for _step in 0..needed {
            for index in ring.clone() {
                let cell = self.cells.members[index];
                self.touched.insert(tree.values[cell]);
                if self.spread(tree, ends, cell) >= 2 {
                    self.passed.insert(tree.values[cell]);
                }
            }
            ring = ring.end..self.size();
            if ring.is_empty() || has_enough(self) {
                break;
            }
        }
        !has_enough(self)
    }

    /// Peeling off cells with one way out, again and again, leaves a core with dead ends that each hang by
    /// one step. An arm that takes such a step stays in that dead end, and the other cannot enter it. So the
    /// walk gains at most the core's values, and the depth of one dead end for each arm.
    pub fn has_too_many_dead_ends(&mut self, tree: &Tree<'_>, ends: Ends, needed: usize) -> bool {
        self.begin(tree, ends);
        self.ways.resize(tree.values.len(), 0);
        self.depths.resize(tree.values.len(), 0);
        let mut index = 0;
        while let Some(&cell) = self.cells.members.get(index) {
            (self.ways[cell], self.depths[cell]) = (self.spread(tree, ends, cell), 0);
            index += 1;
        }
        for index in 0..self.size() {
            self.peel(tree, self.cells.members[index]);
        }

        let mut deepest = [0; 2];
        for &cell in &self.cells.members {
            let holds_it = |next: usize| {
                ends.cells.contains(&next) || tree.is_free(next) && self.ways[next] != PEELED
            };
            if self.ways[cell] != PEELED {
                self.passed.insert(tree.values[cell]);
            } else if self.depths[cell] >= deepest[1] && tree.around(cell).into_iter().any(holds_it)
            {
                let depth = self.depths[cell] + 1;
                deepest = [deepest[0].max(depth), deepest[0].min(depth)];
            }
        }
        self.passed.members.len() + deepest[..ends.growing].iter().sum::<usize>() < needed
    }

    /// Peels off a cell if it has one way out, and then the cell that this leads to.
    fn peel(&mut self, tree: &Tree<'_>, mut cell: usize) {
        while self.ways[cell] == 1 {
            self.ways[cell] = PEELED;
            let is_left = |&next: &usize| tree.is_free(next) && self.ways[next] != PEELED;
            let Some(way_out) = tree.around(cell).into_iter().find(is_left) else { return };
            self.ways[way_out] -= 1;
            self.depths[way_out] = self.depths[way_out].max(self.depths[cell] + 1);
            cell = way_out;
        }
    }
}

/// A set of numbers that is emptied at no cost: it holds those that bear the latest stamp.
#[derive(Default)]
struct Seen {
    stamps: Vec<u64>,
    stamp: u64,
    /// In the order in which they came.
    members: Vec<usize>,
}

impl Seen {
    fn empty(&mut self, numbers: usize) {
        self.stamps.resize(numbers, 0);
        self.stamp += 1;
        self.members.clear();
    }

    #[inline(always)]
    fn insert(&mut self, number: usize) {
        if self.stamps[number] != self.stamp {
            self.stamps[number] = self.stamp;
            self.members.push(number);
        }
    }
}
