//! The two sides of a search, and which of them goes next.
//!
//! **Why it is right.** The target's side takes lengths from 1 upwards, which it would do for any
//! energy. So it can be kept while the start's side is begun afresh for one energy after another.
//! The least energy is the length of some route's first jump, and more energy never hurts, so it can
//! be found by bisection among the distances from the start to the free cells in line with it.

use fearless_simd::dispatch;

use super::gaps::shortest_way_out;
use super::record::Record;
use super::shadow::Shadows;
use super::sweep::{Field, Notes, Progress, Sweep};
use super::table::Energies;
use crate::energy::case::Case;
use crate::grid::Cell;

/// The sides, as indices.
const START: usize = 0;
const TARGET: usize = 1;

/// In a bisection, the work of the target's side serves every later try too. So with `n` tries left it does `n` times
/// the start's work, up to this many times. More gained nothing on large boards that are 1 to 2% free.
const MOST_TARGET_SHARE: usize = 3;

pub(super) struct Search {
    field: Field,
    /// From the start, and from the target.
    sweeps: [Sweep; 2],
    /// The first length that the target's side has not closed.
    shortest: usize,
    /// How many times as much work the target's side does as the start's.
    target_share: usize,
    /// Cast when they are first needed.
    shadows: Option<Shadows>,
}

/// A cell that both sides have reached.
pub(super) struct Meeting {
    cell: Cell,
    /// The side that came second, and the length that it came by.
    side: usize,
    length: usize,
}

/// Why the sides cannot meet. The start's side has closed every length above `longest`.
pub(super) enum Parting {
    /// The target's side has closed all the others.
    Crossed { longest: usize },
    /// No jump that is left leads out of the start's side.
    Enclosed,
    /// The shadows show that each cell of the start's side needs more.
    Shadowed { longest: usize },
}

/// When a side next looks for a gap round itself. A look takes about as much work as the board has words.
/// So the first waits for that much, and each later one twice as long as the last.
struct Looks {
    due: usize,
    wait: usize,
}

impl Looks {
    fn new(field: &Field) -> Self {
        let wait = field.free.words.len() * field.tuning.first_look / 16;
        Self { due: wait, wait }
    }

    /// The shortest jump out of a side, if a look is due and that is over `short`. Otherwise at most `short`.
    fn way_out(&mut self, field: &Field, sweep: &Sweep, short: usize) -> usize {
        if sweep.work < self.due {
            return 0;
        }
        self.wait = 2 * self.wait + 1;
        self.due = sweep.work + self.wait;
        shortest_way_out(&field.free, &sweep.reached, short)
    }
}

impl Search {
    /// Start and target must differ.
    pub fn new(field: Field, case: &Case) -> Self {
        let sweeps = Sweep::pair(&field, [case.start, case.target]);
        Self { field, sweeps, shortest: 1, target_share: 1, shadows: None }
    }

    /// Where the sides meet with this energy, or why they do not. The start's side must be new.
    pub fn meet(&mut self, energy: usize) -> Result<Meeting, Parting> {
        let (mut longest, mut need) = (energy, None);
        let mut looks = [START, TARGET].map(|_| Looks::new(&self.field));
        while self.shortest <= longest {
            let [forward, backward] = &mut self.sweeps;
            let limits = [backward.work / self.target_share, forward.work * self.target_share];
            let (side, length, sweep, other) = match forward.work <= limits[START] {
                true => (START, longest, forward, backward),
                false => (TARGET, self.shortest, backward, forward),
            };
            match sweep.advance(&mut self.field, length, other, limits[side]) {
                Progress::Paused => {}
                Progress::Met(cell) => return Ok(Meeting { cell, side, length }),
                Progress::Closed if side == TARGET => {
                    let way_out = looks[side].way_out(&self.field, sweep, length + 1);
                    self.shortest = way_out.max(length + 1);
                }
                Progress::Closed => {
                    longest -= 1;
                    if looks[side].way_out(&self.field, sweep, longest) > longest {
                        return Err(Parting::Enclosed);
                    }
                    if self.shortest <= longest && self.falls_short(longest, &mut need) {
                        return Err(Parting::Shadowed { longest });
                    }
                }
            }
        }
        Err(Parting::Crossed { longest })
    }

    /// Whether the shadows show that `longest` is too little for all of the start's side.
    ///
    /// `need` is what they last showed it to need. That only falls as the side grows, so they are
    /// asked again only when the energy has fallen below it.
    fn falls_short(&mut self, longest: usize, need: &mut Option<usize>) -> bool {
        let [forward, backward] = &self.sweeps;
        let Field { tuning, free, .. } = &self.field;
        let cast = || dispatch!(tuning.level, _ => Shadows::new(free, backward.origin));
        let shadows = self.shadows.get_or_insert_with(cast);
        let need = need.get_or_insert_with(|| shadows.need_of(forward.origin));
        if longest < *need {
            *need = match forward.listed(&self.field) {
                Some(cells) => {
                    cells.iter().fold(*need, |need, &cell| need.min(shadows.need_of(cell)))
                }
                None => shadows.need_of_all(&forward.reached),
            };
        }
        longest < *need
    }

    /// The cells stood on from start to target, if this energy is enough.
    pub fn route(mut self, energy: usize) -> Option<Vec<Cell>> {
        let shape = self.field.free.shape;
        self.field.notes = Notes::Record(Box::new(Record::new(shape)));
        let Meeting { cell, side, length } = self.meet(energy).ok()?;
        let Notes::Record(mut record) = self.field.notes else { unreachable!("it was set above") };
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

    /// Bisects the lengths of the first jump.
    pub fn least_energy(mut self) -> Option<usize> {
        let (free, start) = (&self.field.free, self.sweeps[START].origin);
        let lands = |&length: &usize| {
            free.shape.jumps(start, length).into_iter().flatten().any(|cell| free.contains(cell))
        };
        let lengths: Vec<_> = (1..free.shape.rows.max(free.shape.cols)).filter(lands).collect();
        // `partition_point` would try some energies twice, and one try can take a second.
        let (mut untried, mut least) = (&lengths[..], None);
        while let Some(&energy) = untried.get(untried.len() / 2) {
            let tries_left = untried.len().ilog2() as usize + 1;
            self.target_share = tries_left.min(MOST_TARGET_SHARE);
            // The sides begin level, whatever the target's has done for earlier energies.
            self.sweeps[START].restart(&self.field);
            self.sweeps[TARGET].work = 0;
            let middle = untried.len() / 2;
            match self.meet(energy) {
                Ok(_) => (untried, least) = (&untried[..middle], Some(energy)),
                Err(_) => untried = &untried[middle + 1..],
            }
        }
        least
    }

    /// For an Impossible case, the most energy with which each cell can be stood on, row by row. Only a sweep from
    /// the start, run to its end, gives every cell its own.
    pub fn exact_table(mut self, energy: usize) -> Vec<u16> {
        self.note_lengths(energy);
        let [forward, backward] = &mut self.sweeps;
        for length in (1..=energy).rev() {
            forward.advance(&mut self.field, length, backward, usize::MAX);
        }
        self.take_lengths().with_walls(&self.field.free)
    }

    /// For an Impossible case, the table that `table.rs` explains.
    pub fn free_table(mut self, energy: usize) -> Vec<u16> {
        self.note_lengths(energy);
        let parting = self.meet(energy).err().expect("the case is Impossible");
        let (mut table, [forward, backward]) = (self.take_lengths(), &self.sweeps);
        let below = |need: usize, longest: usize| need.saturating_sub(1).min(longest);
        table.update(&self.field.free, |cell, length| match (&parting, &self.shadows) {
            _ if forward.reached.contains(cell) => length,
            (&Parting::Crossed { longest }, _) if backward.reached.contains(cell) => {
                below(length, longest)
            }
            (&Parting::Crossed { longest }, _) => longest,
            (&Parting::Shadowed { longest }, Some(shadows)) => {
                below(shadows.need_of(cell), longest)
            }
            (Parting::Shadowed { .. }, None) => unreachable!("they were cast to show it"),
            (Parting::Enclosed, _) => 0,
        });
        table.entries
    }

    /// From now on, notes the length by which each cell is reached. The start has the whole energy.
    fn note_lengths(&mut self, energy: usize) {
        if let eighths @ 1.. = self.field.tuning.false_start {
            _ = self.meet((energy * eighths).div_ceil(8));
            self.sweeps.iter_mut().for_each(|sweep| sweep.restart(&self.field));
            self.shortest = 1;
        }
        let mut lengths = Energies::new(&self.field.free);
        *lengths.of(&self.field.free, self.sweeps[START].origin) = energy as u16;
        self.field.notes = Notes::Lengths(lengths);
    }

    fn take_lengths(&mut self) -> Energies {
        let notes = std::mem::replace(&mut self.field.notes, Notes::None);
        let Notes::Lengths(lengths) = notes else { unreachable!("the lengths are being noted") };
        lengths
    }
}
