//! Wall generation, 64 cells at a time.
//!
//! **Why it is right.** One *draw* (a step of the random number generator, whose state is `x`) is an affine map of `x`,
//! so any number of draws is one affine map too. The cell below another in a patch is exactly `width` draws later. So
//! 64 SIMD lanes start on the patch's top row in a strip, and each steps down its column by that one map. `x` is kept
//! *doubled*, as `2x`, which makes `mod 2³¹` plain `u32` overflow.
//!
//! **Why it is quick.** The lanes are independent, and their comparisons pack straight into the board's words. A
//! *piece* (the part of a patch in one strip) is skipped if a later patch covers it. Nor is a patch of nearly solid
//! walls generated cell by cell: only a few values of `x` leave a cell free there, and the cell that draws each of them
//! can be worked out directly.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i32x16, u32x16};

use super::board::{Board, Dimensions, WIDTH};
use super::tuning::Tuning;
use crate::energy::case::{Case, MAX_THRESHOLD, Patch};
use crate::grid::Cell;

const TOP_BIT: u32 = 1 << 31;

/// Some number of steps of the random number generator, as one affine map `x ↦ scale·x + shift` modulo 2³². It acts on
/// doubled states, `2x`.
#[derive(Clone, Copy)]
struct JumpAhead {
    scale: u32,
    shift: u32,
}

impl JumpAhead {
    const NONE: Self = Self { scale: 1, shift: 0 };
    const ONE: Self = Self { scale: 1_103_515_245, shift: 2 * 12_345 };

    const fn apply(self, x: u32) -> u32 {
        self.scale.wrapping_mul(x).wrapping_add(self.shift)
    }

    const fn then(self, next: Self) -> Self {
        Self { scale: self.scale.wrapping_mul(next.scale), shift: next.apply(self.shift) }
    }

    fn times(count: usize) -> Self {
        match count {
            1..=WIDTH => Self { scale: LANES[0][count - 1], shift: LANES[1][count - 1] },
            _ => Self::by_squaring(count),
        }
    }

    const fn by_squaring(mut count: usize) -> Self {
        let (mut total, mut power) = (Self::NONE, Self::ONE);
        while count > 0 {
            if count % 2 == 1 {
                total = total.then(power);
            }
            (power, count) = (power.then(power), count / 2);
        }
        total
    }

    /// The number of generator steps, below 2³¹, that lead from the doubled state `from` to the doubled state `to`. It
    /// is found bit by bit: the low `k` bits of the undoubled state repeat every 2ᵏ steps, so 2ᵏ steps flip bit `k` and
    /// leave the lower bits alone.
    fn between(mut from: u32, to: u32) -> usize {
        let (mut count, mut power) = (0, Self::ONE);
        for bit in 0..31 {
            if (from ^ to) & 2 << bit != 0 {
                (from, count) = (power.apply(from), count | 1 << bit);
            }
            power = power.then(power);
        }
        count
    }
}

/// `LANES[0][i]` and `LANES[1][i]` are the scale and the shift of the affine map for `i + 1` steps of the generator.
const LANES: [[u32; WIDTH]; 2] = {
    let mut lanes = [[0; WIDTH]; 2];
    let mut lane = 0;
    while lane < WIDTH {
        let draws = JumpAhead::by_squaring(lane + 1);
        (lanes[0][lane], lanes[1][lane]) = (draws.scale, draws.shift);
        lane += 1;
    }
    lanes
};

/// Generates the walls of `case` as the rules say, and returns the set of cells that are left free.
pub(super) fn free_cells(tuning: Tuning, case: &Case) -> Board {
    let Case { rows, cols, start, target, .. } = *case;
    let seed = rows + 2 * cols + 3 * start.row + 4 * start.col + 5 * target.row + 6 * target.col;
    free_cells_from(tuning, case, seed as u32)
}

/// The free cells that `case` would have if the random number generator's state were `seed` before the first draw.
pub(super) fn free_cells_from(tuning: Tuning, case: &Case, seed: u32) -> Board {
    let Tuning { level, cells_per_value, narrow_piece, .. } = tuning;
    let Case { rows, cols, start, target, ref patches, .. } = *case;
    let mut free = Board::empty(Dimensions::new(rows, cols));
    for strip in 0..free.shape.strips {
        free.strip_mut(strip).fill(low_bits((cols - strip * WIDTH).min(WIDTH)));
    }

    let mut x = 2 * seed;
    for (index, patch) in patches.iter().enumerate() {
        let (down, area) = (JumpAhead::times(patch.width()), patch.width() * patch.height());
        let is_rock = ((MAX_THRESHOLD - patch.threshold) as usize) < area / cells_per_value;
        for strip in patch.left / WIDTH..=patch.right / WIDTH {
            let left = patch.left.max(strip * WIDTH);
            let piece = Patch { left, right: patch.right.min((strip + 1) * WIDTH - 1), ..*patch };
            if !patches[index + 1..].iter().any(|later| covers(later, &piece)) {
                let before = JumpAhead::times(left - patch.left).apply(x);
                let words = &mut free.strip_mut(strip)[patch.top..=patch.bottom];
                if is_rock {
                    words.iter_mut().for_each(|word| *word &= !columns(&piece));
                } else if piece.width() <= narrow_piece {
                    dispatch!(level, simd => draw::<_, 1>(simd, words, &piece, before, down));
                } else {
                    dispatch!(level, simd => draw::<_, 4>(simd, words, &piece, before, down));
                }
            }
        }
        if is_rock {
            holes(patch, x).for_each(|cell| free.insert(cell));
        }
        x = after(patch, x);
    }
    free.insert(start);
    free.insert(target);
    free
}

/// The generator's state after one draw for each cell of `patch`, given its state `x` before them. Both states are
/// doubled.
pub(in crate::energy) fn after(patch: &Patch, x: u32) -> u32 {
    JumpAhead::times(patch.width() * patch.height()).apply(x)
}

/// The cells that `patch` leaves free, found by working out which cell, if any, draws each value from the threshold up.
/// That is quick only for a threshold near the maximum. `x` is the generator's doubled state before the patch.
pub(in crate::energy) fn holes(patch: &Patch, x: u32) -> impl Iterator<Item = Cell> {
    (patch.threshold..=MAX_THRESHOLD).filter_map(move |value| {
        let index = JumpAhead::between(JumpAhead::ONE.apply(x), 2 * value);
        let cell = Cell::new(patch.top + index / patch.width(), patch.left + index % patch.width());
        (cell.row <= patch.bottom).then_some(cell)
    })
}

/// The mask of the columns that `piece` covers within a word. `piece` must lie in one strip of 64 columns.
fn columns(piece: &Patch) -> u64 {
    low_bits(piece.width()) << (piece.left % WIDTH)
}

fn covers(outer: &Patch, inner: &Patch) -> bool {
    let rows = outer.top <= inner.top && inner.bottom <= outer.bottom;
    rows && outer.left <= inner.left && inner.right <= outer.right
}

fn low_bits(count: usize) -> u64 {
    u64::MAX >> (WIDTH - count)
}

/// Generates the walls of `piece`, the part of a patch that lies in one strip, and is at most `16 * VECTORS` columns
/// wide. `words` has a word of free cells for each of its rows, and only the piece's bits are overwritten. `x` is the
/// generator's doubled state before the piece's first cell, and `down` advances a state by one row of the whole patch.
#[inline(always)]
fn draw<S: Simd, const VECTORS: usize>(
    simd: S,
    words: &mut [u64],
    piece: &Patch,
    x: u32,
    down: JumpAhead,
) {
    let (offset, inside) = (piece.left % WIDTH, columns(piece));
    // Flipping the top bit of both operands makes an unsigned comparison a signed one, which takes one instruction. The
    // scale is odd, so the bit stays flipped through every step.
    let (flipped, threshold) = (x ^ TOP_BIT, ((2 * piece.threshold) ^ TOP_BIT).cast_signed());
    let mut lanes = [u32x16::splat(simd, flipped); VECTORS];
    for (vector, lane) in lanes.iter_mut().enumerate() {
        let range = 16 * vector..16 * (vector + 1);
        *lane *= u32x16::from_slice(simd, &LANES[0][range.clone()]);
        *lane += u32x16::from_slice(simd, &LANES[1][range]);
    }
    for word in words {
        let mut walls = 0;
        for (vector, lane) in lanes.iter_mut().enumerate() {
            walls |= lane.bitcast::<i32x16<S>>().simd_lt(threshold).to_bitmask() << (16 * vector);
            *lane = *lane * down.scale + down.shift;
        }
        *word = *word & !inside | !walls << offset & inside;
    }
}
