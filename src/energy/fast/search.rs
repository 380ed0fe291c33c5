//! The bidirectional search: one side grows from the start and one from the target, and this file decides which of them
//! goes next.
//!
//! **Why it is right.** The target's side takes lengths from 1 upwards, whatever the starting energy. So when several
//! energies are tried, it can be kept while the start's side is begun afresh for each. The least energy is the length
//! of some route's first jump, and more energy never hurts, so it can be found by binary search among the distances
//! from the start to the free cells in its row and column.

use fearless_simd::dispatch;

use super::gaps::shortest_way_out;
use super::record::JumpRecord;
use super::shadow::Shadows;
use super::sweep::{Recording, SearchContext, Sweep, SweepOutcome};
use super::table::Energies;
use crate::energy::case::Case;
use crate::grid::Cell;

/// The indices in `Search::sweeps` of the side that grows from the start, and of the side that grows from the target.
const START: usize = 0;
const TARGET: usize = 1;

/// The cap on the `target_share` argument of `Search::meet`. In the binary search for the least energy, the work of the
/// target's side serves every later try too. So with `n` tries left that side does `n` times as much work as the
/// start's side, up to this cap. A higher cap gained nothing on large boards that are 1 to 2% free.
const MOST_TARGET_SHARE: usize = 3;

/// The state of a bidirectional search for a route from the start to the target of one board.
pub(super) struct Search {
    context: SearchContext,
    /// The two sides of the search: the cells reached from the start, and those reached from the target.
    sweeps: [Sweep; 2],
    /// The jump length that the target's side takes next. It has finished or skipped every shorter length.
    shortest: usize,
    /// Lower bounds on the energy that each cell needs to reach the target. `None` until they are first needed.
    shadows: Option<Shadows>,
}

/// Where the two sides of the search meet: one side has reached `cell`, and the other can jump onto it.
pub(super) struct Meeting {
    cell: Cell,
    /// The side (`START` or `TARGET`) that came to `cell` second.
    side: usize,
    /// The length of the jump by which that side lands on `cell`.
    length: usize,
}

/// Why the two sides of the search cannot meet, which makes the case Impossible. Where there is a `longest`, the
/// start's side has finished every jump length above it.
pub(super) enum Separation {
    /// The target's side has finished every length up to `longest`, so between them the sides have tried all lengths.
    Crossed { longest: usize },
    /// No jump that the remaining energy allows takes the start's side to a new cell.
    Enclosed,
    /// The lower bounds of `Shadows` show that every cell of the start's side needs more energy than `longest`.
    Shadowed { longest: usize },
}

/// The schedule on which a side of the search scans the board for its shortest jump to a new cell (see `gaps.rs`). A
/// scan takes about as much work as the board has words. So the first scan waits until the side has done that much
/// work, and each later wait is twice as long as the last.
struct GapScans {
    /// The value of `Sweep::work` at which the next scan is due.
    due: usize,
    wait: usize,
}

impl GapScans {
    fn new(context: &SearchContext) -> Self {
        let wait = context.free.words.len() * context.tuning.first_look / 16;
        Self { due: wait, wait }
    }

    /// If a scan is due, schedules the next and returns the length of the shortest jump that takes `sweep` to a new
    /// cell (`usize::MAX` for none). That length is exact only if it is above `short`. Returns 0 if no scan is due.
    fn way_out(&mut self, context: &SearchContext, sweep: &Sweep, short: usize) -> usize {
        if sweep.work < self.due {
            return 0;
        }
        self.wait = 2 * self.wait + 1;
        self.due = sweep.work + self.wait;
        shortest_way_out(&context.free, &sweep.reached, short)
    }
}

impl Search {
    /// A search in which each side has only its own origin. The start and the target of `case` must differ.
    pub fn new(context: SearchContext, case: &Case) -> Self {
        let sweeps = Sweep::pair(&context, [case.start, case.target]);
        Self { context, sweeps, shortest: 1, shadows: None }
    }

    /// Grows both sides, for a walker that starts with `energy`, until they meet or are shown not to. The start's side
    /// must be new or just restarted. The target's side may be left from an earlier call, and does `target_share` times
    /// as much work as the start's side.
    pub fn meet(&mut self, energy: usize, target_share: usize) -> Result<Meeting, Separation> {
        let (mut longest, mut need) = (energy, None);
        let mut scans = [START, TARGET].map(|_| GapScans::new(&self.context));
        while self.shortest <= longest {
            let [forward, backward] = &mut self.sweeps;
            let limits = [backward.work / target_share, forward.work * target_share];
            let (side, length, sweep, other) = match forward.work <= limits[START] {
                true => (START, longest, forward, backward),
                false => (TARGET, self.shortest, backward, forward),
            };
            match sweep.advance(&mut self.context, length, other, limits[side]) {
                SweepOutcome::Paused => {}
                SweepOutcome::Met(cell) => return Ok(Meeting { cell, side, length }),
                SweepOutcome::Closed if side == TARGET => {
                    let way_out = scans[side].way_out(&self.context, sweep, length + 1);
                    self.shortest = way_out.max(length + 1);
                }
                SweepOutcome::Closed => {
                    longest -= 1;
                    if scans[side].way_out(&self.context, sweep, longest) > longest {
                        return Err(Separation::Enclosed);
                    }
                    if self.shortest <= longest && self.falls_short(longest, &mut need) {
                        return Err(Separation::Shadowed { longest });
                    }
                }
            }
        }
        Err(Separation::Crossed { longest })
    }

    /// Whether the lower bounds of `Shadows` show that no cell of the start's side can reach the target with an energy
    /// of `longest`.
    ///
    /// `need` caches the bound from the last call. The bound can only fall as the side grows, so it is computed again
    /// only when `longest` has fallen below it.
    fn falls_short(&mut self, longest: usize, need: &mut Option<usize>) -> bool {
        let [forward, backward] = &self.sweeps;
        let SearchContext { tuning, free, .. } = &self.context;
        let cast = || dispatch!(tuning.level, _ => Shadows::new(free, backward.origin));
        let shadows = self.shadows.get_or_insert_with(cast);
        let need = need.get_or_insert_with(|| shadows.need_of(forward.origin));
        if longest < *need {
            *need = match forward.listed(&self.context) {
                Some(cells) => {
                    cells.iter().fold(*need, |need, &cell| need.min(shadows.need_of(cell)))
                }
                None => shadows.need_of_all(&forward.reached),
            };
        }
        longest < *need
    }

    /// The cells that the walker stands on, in order from start to target, or `None` if `energy` is not enough.
    pub fn route(mut self, energy: usize) -> Option<Vec<Cell>> {
        let shape = self.context.free.shape;
        self.context.recording = Recording::Record(Box::new(JumpRecord::new(shape)));
        let Meeting { cell, side, length } = self.meet(energy, 1).ok()?;
        let Recording::Record(mut record) = self.context.recording else {
            unreachable!("it was set above")
        };
        let mut jumps = shape.jumps(cell, length).into_iter().flatten();
        let mut ends = [cell; 2];
        ends[side] =
            jumps.find(|&from| self.sweeps[side].reached.contains(from)).expect("it came from one");
        let [mut route, rest] = [START, TARGET].map(|side| {
            let Sweep { reached, origin, .. } = &self.sweeps[side];
            record.way_back(side, reached, ends[side], *origin)
        });
        route.reverse();
        route.extend(rest);
        Some(route)
    }

    /// The least starting energy that reaches the target, or `None` if none does. It is found by binary search among
    /// the lengths that a first jump from the start can have.
    pub fn least_energy(mut self) -> Option<usize> {
        let (free, start) = (&self.context.free, self.sweeps[START].origin);
        let lands = |&length: &usize| {
            free.shape.jumps(start, length).into_iter().flatten().any(|cell| free.contains(cell))
        };
        let lengths: Vec<_> = (1..free.shape.rows.max(free.shape.cols)).filter(lands).collect();
        // The binary search is written out because `partition_point` would try some energies twice, and one try can
        // take a second.
        let (mut untried, mut least) = (&lengths[..], None);
        while !untried.is_empty() {
            let (middle, tries_left) = (untried.len() / 2, untried.len().ilog2() as usize + 1);
            let energy = untried[middle];
            // Both sides begin each try with a work count of 0, though the target's side keeps the cells that it
            // reached in earlier tries.
            self.sweeps[START].restart(&self.context);
            self.sweeps[TARGET].work = 0;
            match self.meet(energy, tries_left.min(MOST_TARGET_SHARE)) {
                Ok(_) => (untried, least) = (&untried[..middle], Some(energy)),
                Err(_) => untried = &untried[middle + 1..],
            }
        }
        least
    }

    /// For each cell, row by row, the most energy with which the walker can stand on it, or 0 if the walker cannot
    /// reach it. The case must be Impossible. Only the start's side is run, through every length from `energy` down to
    /// 1, since nothing less gives every cell its exact energy.
    pub fn exact_table(mut self, energy: usize) -> Vec<u16> {
        self.make_false_start(energy);
        let (shape, start) = (self.context.free.shape, self.sweeps[START].origin);
        let mut lengths = vec![0; shape.rows * shape.cols];
        lengths[shape.table_index(start)] = energy as u16;
        self.context.recording = Recording::Lengths(lengths);

        let [forward, backward] = &mut self.sweeps;
        for length in (1..=energy).rev() {
            forward.advance(&mut self.context, length, backward, usize::MAX);
        }
        let Recording::Lengths(table) = self.context.recording else {
            unreachable!("it was set above")
        };
        table
    }

    /// The entries of a `Certificate::FreeTable`: for each free cell, row by row, an upper bound on the energy with
    /// which the walker can stand on it. The case must be Impossible. `table.rs` explains why the bounds are a proof.
    pub fn free_table(mut self, energy: usize) -> Vec<u16> {
        self.make_false_start(energy);
        let mut lengths = Energies::new(&self.context.free);
        *lengths.of(&self.context.free, self.sweeps[START].origin) = energy as u16;
        self.context.recording = Recording::FreeLengths(lengths);

        let separation = self.meet(energy, 1).err().expect("the case is Impossible");
        let Recording::FreeLengths(mut table) = self.context.recording else {
            unreachable!("it was set above")
        };
        let [forward, backward] = &self.sweeps;
        let below = |need: usize, longest: usize| need.saturating_sub(1).min(longest);
        table.update(&self.context.free, |cell, length| match (&separation, &self.shadows) {
            _ if forward.reached.contains(cell) => length,
            (&Separation::Crossed { longest }, _) if backward.reached.contains(cell) => {
                below(length, longest)
            }
            (&Separation::Crossed { longest }, _) => longest,
            (&Separation::Shadowed { longest }, Some(shadows)) => {
                below(shadows.need_of(cell), longest)
            }
            (Separation::Shadowed { .. }, None) => unreachable!("they were cast to show it"),
            (Separation::Enclosed, _) => 0,
        });
        table.entries
    }

    /// If the tuning has a `false_start`, which is the bench's test of `Sweep::restart`, runs a search with a part of
    /// `energy` and then restarts both sides.
    fn make_false_start(&mut self, energy: usize) {
        if let eighths @ 1.. = self.context.tuning.false_start {
            _ = self.meet((energy * eighths).div_ceil(8), 1);
            self.sweeps.iter_mut().for_each(|sweep| sweep.restart(&self.context));
            self.shortest = 1;
        }
    }
}
