//! Generates large boards whose answer is known, by enlarging a small board that the naive solver has solved.
//!
//! The small board's free cells are transposed, mirrored, spread out and set anywhere in solid walls.
//!
//! ```text
//!   S · T      # # # # # # #
//!   · # ·  ⇒   # S # · # T #      spread by 2, with margins of 1
//!              # # # # # # #
//!              # · # # # · #
//!              # # # # # # #
//! ```
//!
//! **Why the answer stays.** Walls stop no jump, so only the distances between free cells in the same row or column
//! matter. Spreading by `k` makes each distance `k` times as long, which keeps their order. So an energy of `E` can
//! become any from `kE` to `kE + k − 1`. Extra free cells that share no row and no column with the small board's cells
//! are never reached.

use super::draws;
use super::jump::near;
use super::shapes::leaving;
use crate::energy::case::{Case, MAX_THRESHOLD, Patch};
use crate::energy::naive;
use crate::grid::Cell;
use crate::puzzle::{Dice, Sample};

/// Row and column indices at which a solver is likely to slip: where a tile, a word, a word of the summary of tiles or
/// the range of a narrow integer ends.
const EDGES: [usize; 7] = [8, 64, 256, 512, 1_024, 4_096, 16_384];

/// Limits on an enlarged board: its longest `side`, its count of `cells`, and the factor (`spread`) by which the small
/// board's distances are multiplied.
#[derive(Clone, Copy)]
pub(super) struct SizeLimits {
    pub side: usize,
    pub cells: usize,
    pub spread: usize,
}

/// How the small board's rows, or its columns, are mapped to those of the enlarged board.
#[derive(Clone, Copy)]
struct Axis {
    lines: usize,
    is_mirrored: bool,
    spread: usize,
    /// The number of lines of solid wall before the small board's first line. `after` is the number after its last.
    before: usize,
    after: usize,
}

impl Axis {
    fn place(self, line: usize) -> usize {
        self.before + self.spread * if self.is_mirrored { self.lines - 1 - line } else { line }
    }

    fn size(self) -> usize {
        self.before + self.spread * (self.lines - 1) + 1 + self.after
    }

    /// Chooses the margins so that the small board's row or column `line` lands on or near a multiple of one of
    /// `EDGES`. Often the end of the board does too. The axis stays at most `most` lines long. Sometimes, and always if
    /// no edge fits, the margins are left as they are.
    fn aim(&mut self, dice: &mut Dice<'_>, line: usize, most: usize) {
        let fitting = EDGES.partition_point(|&edge| self.size() + edge <= most);
        // Taking the higher of two rolls favours the larger edges, which are harder to meet by chance.
        let choice = dice.roll(0..=fitting).max(dice.roll(0..=fitting));
        let Some(edge) = choice.checked_sub(1).map(|index| EDGES[index]) else { return };
        let offset = dice.pick(&[0, -1, 0, -1, 1, -2, 7, -8, 8, -9, 3, -4]);
        self.before = (offset - self.place(line) as isize).rem_euclid(edge as isize) as usize;
        let to_edge = self.size().next_multiple_of(dice.pick(&EDGES[..fitting])) - self.size();
        self.after = dice.pick(&[0, 0, 1, to_edge, to_edge + 1]).min(most - self.size());
    }
}

/// Enlarges `small` within the limits of `room`, and returns it with the naive solver's answer for `small` as the
/// expected one. Each free cell takes a patch, and up to three more are needed, so `small` must have at least three
/// fewer cells than a case may have patches.
pub(super) fn grown(dice: &mut Dice<'_>, small: &Case, room: SizeLimits) -> Sample<Case> {
    let answer = naive::solve(small).expect("the board is small");
    let is_transposed = dice.one_in(2);
    let transposed = |cell: Cell| if is_transposed { Cell::new(cell.col, cell.row) } else { cell };
    let cells = Cell::all(small.rows, small.cols).zip(naive::walls(small));
    let free: Vec<Cell> =
        cells.filter(|&(_, is_wall)| !is_wall).map(|(cell, _)| transposed(cell)).collect();

    let (size, aimed) = (transposed(Cell::new(small.rows, small.cols)), dice.pick(&free));
    let [down, across] = axes(dice, [size.row, size.col], [aimed.row, aimed.col], room);
    let placed = |cell: Cell| Cell::new(down.place(cell.row), across.place(cell.col));
    let (rows, cols) = (down.size(), across.size());
    let (start, target) = (placed(transposed(small.start)), placed(transposed(small.target)));
    let energy = small.energy * down.spread + dice.pick(&[0, down.spread - 1]);
    let rock = Patch::whole(rows, cols, MAX_THRESHOLD);
    let mut case =
        Case { rows, cols, patches: vec![rock], start, target, energy: energy.min(rows.max(cols)) };

    // One draw in 2³¹ leaves a cell free even at the highest threshold. If a cell of this board gets that draw, cover
    // it with a second patch, which draws another value.
    let hole = draws::before(draws::seed(&case), MAX_THRESHOLD);
    if hole < case.cells() {
        case.patches.push(Patch::single(Cell::new(hole / cols, hole % cols), MAX_THRESHOLD));
    }
    if down.before > 0 && across.before > 0 && dice.one_in(2) {
        let (bottom, right) = (down.before - 1, across.before - 1);
        case.patches.push(Patch { bottom, right, threshold: leaving(dice, 0..=1_000_000), ..rock });
    }
    let stones = free.into_iter().map(placed).filter(|cell| ![start, target].contains(cell));
    case.patches.extend(stones.map(|cell| Patch::single(cell, 0)));
    Sample::new("grown", case).expecting(answer)
}

/// The mappings of the rows and of the columns, for a small board of `lines = [rows, columns]`, such that the enlarged
/// board fits `room`. The row `aimed[0]` and the column `aimed[1]` are passed to `Axis::aim`.
fn axes(dice: &mut Dice<'_>, lines: [usize; 2], aimed: [usize; 2], room: SizeLimits) -> [Axis; 2] {
    let spread = spread(dice, room.spread);
    let mut axes =
        lines.map(|lines| Axis { lines, is_mirrored: dice.one_in(2), spread, before: 0, after: 0 });
    let fits = |[rows, cols]: [usize; 2]| rows.max(cols) <= room.side && rows * cols <= room.cells;
    while !fits(axes.map(Axis::size)) {
        axes.iter_mut().for_each(|axis| axis.spread = axis.spread.div_ceil(2));
    }
    for index in dice.pick(&[[0, 1], [1, 0]]) {
        let most = room.side.min(room.cells / axes[1 - index].size());
        axes[index].aim(dice, aimed[index], most);
    }
    axes
}

fn spread(dice: &mut Dice<'_>, most: usize) -> usize {
    let power = 1 << dice.roll(0..=most.ilog2() as usize);
    let spread = if dice.one_in(2) { near(dice, &[power]) } else { dice.roll(power..=2 * power) };
    spread.clamp(1, most)
}
