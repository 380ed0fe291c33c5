//! Which variable to decide next: the one with the highest *learning rate*.
//!
//! That is the part of all conflicts, while it had a value, in which it had a part (Liang, Ganesh, Poupart
//! and Czarnecki, 2016). On cities it needs a fifth fewer conflicts than the more usual VSIDS.

use super::trail::{Code, Trail, variable};

/// How far a rate moves towards each new measure of it. From 0.03 to 0.06 are equally quick.
const STEP: f32 = 0.04;
/// A rate that only fell would end as a subnormal number, and those are slow.
const LEAST_RATE: f32 = 1e-30;
/// The slot of a variable that is not in the heap.
const OUT: u32 = u32::MAX;

/// A variable in the heap. Most rates fall most of the time, so its key is lowered to its rate only
/// when it comes to the top.
#[derive(Clone, Copy)]
struct Seat {
    key: f32,
    variable: u32,
}

#[derive(Default)]
pub(super) struct Order {
    rates: Vec<f32>,
    /// For each variable, the conflicts that it has had a part in since it got its value.
    parts: Vec<u32>,
    /// A binary heap of every open variable and maybe others, and each one's slot in it.
    heap: Vec<Seat>,
    slots: Vec<u32>,
}

impl Order {
    pub fn resize(&mut self, variables: usize) {
        self.rates.resize(variables, LEAST_RATE);
        self.parts.resize(variables, 0);
        self.slots.resize(variables, OUT);
    }

    #[inline(always)]
    pub fn note_part(&mut self, variable: usize) {
        self.parts[variable] += 1;
    }

    /// Puts a variable in the heap, with a key that is no less than its rate.
    #[inline(always)]
    pub fn insert(&mut self, variable: usize) {
        let seat = Seat { key: self.rates[variable], variable: variable as u32 };
        let slot = self.slots[variable] as usize;
        match self.heap.get(slot) {
            Some(old) if old.key >= seat.key => {}
            Some(_) => self.rise(seat, slot),
            None => {
                self.heap.push(seat);
                self.rise(seat, self.heap.len() - 1);
            }
        }
    }

    /// Takes back the variables of a level that has lasted for so many conflicts.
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

    /// The best open variable. It is out of the heap until it is put back.
    pub fn take_best(&mut self, trail: &Trail) -> Option<usize> {
        loop {
            let top = *self.heap.first()?;
            let (best, rate) = (top.variable as usize, self.rates[top.variable as usize]);
            if rate < top.key && trail.is_open(best) {
                self.sink(Seat { key: rate, ..top });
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
    fn put(&mut self, seat: Seat, slot: usize) {
        self.heap[slot] = seat;
        self.slots[seat.variable as usize] = slot as u32;
    }

    /// Puts a seat in place of this slot's, or above it.
    #[inline(always)]
    fn rise(&mut self, seat: Seat, mut slot: usize) {
        while slot > 0 && self.heap[(slot - 1) / 2].key < seat.key {
            self.put(self.heap[(slot - 1) / 2], slot);
            slot = (slot - 1) / 2;
        }
        self.put(seat, slot);
    }

    /// Puts a seat in place of the top one, or below it.
    #[inline(always)]
    fn sink(&mut self, seat: Seat) {
        let (mut slot, last) = (0, self.heap.len() - 1);
        while 2 * slot < last {
            let (left, right) = (2 * slot + 1, last.min(2 * slot + 2));
            let child = left + usize::from(self.heap[right].key > self.heap[left].key);
            if self.heap[child].key <= seat.key {
                break;
            }
            self.put(self.heap[child], slot);
            slot = child;
        }
        self.put(seat, slot);
    }
}
