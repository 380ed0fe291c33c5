//! Which variable to decide next: the one with the highest *learning rate*.
//!
//! A variable's learning rate is the fraction of conflicts in which it took part, among those that occurred while it
//! was assigned. This is the LRB heuristic (Liang, Ganesh, Poupart and Czarnecki, 2016). On cities it needs a fifth
//! fewer conflicts than the more usual VSIDS.

use super::trail::{Code, Trail, variable};

/// The weight of each new measurement in the exponential moving average of a learning rate. Weights from 0.03 to 0.06
/// are equally quick.
const STEP: f32 = 0.04;
/// The floor on a learning rate. A rate that only decayed would end as a subnormal float, and those are slow.
const LEAST_RATE: f32 = 1e-30;
/// The entry in `Order::slots` of a variable that is not in the heap.
const OUT: u32 = u32::MAX;

/// An entry of the heap. `key` is at least the variable's learning rate. Most rates fall most of the time, so a key is
/// lowered to the rate lazily, only when the entry comes to the top.
#[derive(Clone, Copy)]
struct HeapEntry {
    key: f32,
    variable: u32,
}

/// The priority queue of the variables to decide, with the highest learning rate first.
#[derive(Default)]
pub(super) struct Order {
    rates: Vec<f32>,
    /// For each variable, how many conflicts it has taken part in since it was assigned.
    parts: Vec<u32>,
    /// A binary max-heap of every unassigned variable, and perhaps of some assigned ones.
    heap: Vec<HeapEntry>,
    /// For each variable, its index in `heap`, or `OUT`.
    slots: Vec<u32>,
}

impl Order {
    pub fn resize(&mut self, variables: usize) {
        self.rates.resize(variables, LEAST_RATE);
        self.parts.resize(variables, 0);
        self.slots.resize(variables, OUT);
    }

    /// Records that `variable` took part in the present conflict.
    #[inline(always)]
    pub fn note_part(&mut self, variable: usize) {
        self.parts[variable] += 1;
    }

    /// Puts `variable` in the heap. If it is there already, its key is raised to its rate if it was lower.
    #[inline(always)]
    pub fn insert(&mut self, variable: usize) {
        let entry = HeapEntry { key: self.rates[variable], variable: variable as u32 };
        let slot = self.slots[variable] as usize;
        match self.heap.get(slot) {
            Some(old) if old.key >= entry.key => {}
            Some(_) => self.rise(entry, slot),
            None => {
                self.heap.push(entry);
                self.rise(entry, self.heap.len() - 1);
            }
        }
    }

    /// Updates the learning rates of the variables of `literals`, and returns them to the heap. They belong to a
    /// decision level that is being undone, and that lasted for `conflicts` conflicts.
    pub fn put_back(&mut self, literals: &[Code], conflicts: usize) {
        let step = if conflicts > 0 { STEP } else { 0.0 };
        let each_part = step / conflicts.max(1) as f32;
        for &literal in literals {
            let variable = variable(literal);
            let (rate, parts) =
                (&mut self.rates[variable], std::mem::take(&mut self.parts[variable]));
            *rate = ((1.0 - step) * *rate).max(LEAST_RATE) + each_part * parts as f32;
            self.insert(variable);
        }
    }

    /// Removes the unassigned variable with the highest learning rate from the heap, and returns it. Returns `None` if
    /// every variable is assigned.
    pub fn take_best(&mut self, trail: &Trail) -> Option<usize> {
        loop {
            let top = *self.heap.first()?;
            let (best, rate) = (top.variable as usize, self.rates[top.variable as usize]);
            if rate < top.key && trail.is_open(best) {
                self.sink(HeapEntry { key: rate, ..top });
                continue;
            }
            if let Some(last) = self.heap.pop().filter(|_| !self.heap.is_empty()) {
                self.sink(last);
            }
            self.slots[best] = OUT;
            if trail.is_open(best) {
                return Some(best);
            }
        }
    }

    #[inline(always)]
    fn put(&mut self, entry: HeapEntry, slot: usize) {
        self.heap[slot] = entry;
        self.slots[entry.variable as usize] = slot as u32;
    }

    /// Sifts up: writes `entry` over the heap's entry at `slot`, and moves it up past every parent with a lower key.
    #[inline(always)]
    fn rise(&mut self, entry: HeapEntry, mut slot: usize) {
        while slot > 0 && self.heap[(slot - 1) / 2].key < entry.key {
            self.put(self.heap[(slot - 1) / 2], slot);
            slot = (slot - 1) / 2;
        }
        self.put(entry, slot);
    }

    /// Sifts down: writes `entry` over the heap's top entry, and moves it down while a child has a higher key.
    #[inline(always)]
    fn sink(&mut self, entry: HeapEntry) {
        let (mut slot, last) = (0, self.heap.len() - 1);
        while 2 * slot < last {
            let (left, right) = (2 * slot + 1, last.min(2 * slot + 2));
            let child = left + usize::from(self.heap[right].key > self.heap[left].key);
            if self.heap[child].key <= entry.key {
                break;
            }
            self.put(self.heap[child], slot);
            slot = child;
        }
        self.put(entry, slot);
    }
}
