//! Two upper bounds on how many cells a partial walk can still gain, both found by flood fill. If either is below the
//! number of cells that the walk needs, its branch of the tree may be closed.

use super::Tree;

/// The entry in `FloodFill::ways` of a cell that has been peeled off as part of a dead end. No other flooded cell has
/// 0, since it has at least the neighbour from which the flood fill reached it.
const PEELED: u8 = 0;

/// The ends from which a partial walk may still grow.
#[derive(Clone, Copy)]
pub(super) struct WalkEnds {
    /// The cell numbers of those ends. If only one end may grow, both entries hold it.
    pub cells: [usize; 2],
    /// How many arms may still grow: 1 or 2.
    pub growing: usize,
}

/// The working memory of a breadth-first flood fill from the ends of a partial walk. The fill covers *free* cells:
/// those whose value the walk has not used.
#[derive(Default)]
pub(super) struct FloodFill {
    /// The cells that the fill has reached.
    cells: StampedSet,
    /// The values on the cells that the fill has visited.
    touched: StampedSet,
    /// The values on visited cells that a walk could pass through, and not only end on. For the bound by dead ends,
    /// those are the cells that remain after peeling.
    passed: StampedSet,
    /// By cell number, for each flooded cell: how many of its neighbours are free or growing ends, less those peeled
    /// off.
    ways: Vec<u8>,
    /// By cell number, for each flooded cell: the length in cells of the longest dead end that has been peeled off
    /// behind it.
    depths: Vec<usize>,
}

impl FloodFill {
    pub fn size(&self) -> usize {
        self.cells.members.len()
    }

    fn begin(&mut self, tree: &Tree<'_>, ends: WalkEnds) {
        self.cells.empty(tree.values.len());
        self.touched.empty(tree.none);
        self.passed.empty(tree.none);
        for next in ends.cells.into_iter().flat_map(|end| tree.around(end)) {
            if tree.is_free(next) {
                self.cells.insert(next);
            }
        }
    }

    /// Adds the free neighbours of `cell` to the flood fill. Returns how many of its neighbours are free or among
    /// `ends`.
    #[inline(always)]
    fn spread(&mut self, tree: &Tree<'_>, ends: WalkEnds, cell: usize) -> u8 {
        let mut ways = 0;
        for next in tree.around(cell) {
            ways += u8::from(tree.is_free(next) | ends.cells.contains(&next));
            if tree.is_free(next) {
                self.cells.insert(next);
            }
        }
        ways
    }

    /// Whether too few values are within reach for the walk to gain `needed` more cells. Each new cell needs a value of
    /// its own, and lies within `needed` steps of a growing end. Each but the last of an arm also needs two neighbours
    /// that the walk can use.
    pub fn has_too_few_values(&mut self, tree: &Tree<'_>, ends: WalkEnds, needed: usize) -> bool {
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

    /// Whether dead ends keep the walk from gaining `needed` more cells.
    ///
    /// Repeatedly peeling off cells that have only one usable neighbour leaves a *core*. The peeled cells form dead
    /// ends, each joined to the rest by a single step. An arm that takes such a step stays in that dead end, and the
    /// other arm cannot enter it. So the walk gains at most the count of the core's values, plus the depth of one dead
    /// end for each growing arm.
    pub fn has_too_many_dead_ends(
        &mut self,
        tree: &Tree<'_>,
        ends: WalkEnds,
        needed: usize,
    ) -> bool {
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

    /// Peels off `cell` if it has exactly one usable neighbour left, and then does the same to that neighbour, and so
    /// on along the dead end.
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

/// A set of small numbers that can be emptied in constant time. `n` is a member if `stamps[n] == stamp`, so raising
/// `stamp` empties the set.
#[derive(Default)]
struct StampedSet {
    stamps: Vec<u64>,
    stamp: u64,
    /// The members, in the order in which they were inserted.
    members: Vec<usize>,
}

impl StampedSet {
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
