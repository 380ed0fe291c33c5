//! Large boards with the answer of a small one, which the naive solver has judged.
//!
//! The small board's free cells are turned, mirrored, spread out and set anywhere in solid rock.
//!
//! ```text
//!   S · T      # # # # # # #
//!   · # ·  ⇒   # S # · # T #      spread by 2, with margins of 1
//!              # # # # # # #
//!              # · # # # · #
//! ```
//!
//! **Why the answer stays.** Walls stop no jump, so only the distances between free cells in line
//! matter. Each is now `k` times as long, which keeps their order, and so an energy of `E` becomes any
//! from `kE` to `kE + k − 1`. Free cells that share no row and no column with those are never reached.

use super::draws;
use super::jump::near;
use super::shapes::leaving;
use crate::energy::case::{Case, MAX_THRESHOLD, Patch};
use crate::energy::naive;
use crate::grid::Cell;
use crate::puzzle::{Dice, Sample};

/// Where tiles, words, words of a summary and narrow indices end.
const EDGES: [usize; 7] = [8, 64, 256, 512, 1_024, 4_096, 16_384];

/// How large a board may grow.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub side: usize,
    pub cells: usize,
    pub spread: usize,
}

/// Where the small board's rows go, or its columns.
#[derive(Clone, Copy)]
struct Axis {
    lines: usize,
    is_mirrored: bool,
    spread: usize,
    /// The margins of rock.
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

    /// Adds margins, up to this size, that put a line on an edge or beside it, and often the board's end too.
    fn aim(&mut self, dice: &mut Dice<'_>, line: usize, most: usize) {
        let fitting = EDGES.partition_point(|&edge| self.size() + edge <= most);
        // The greater edges are the harder to meet by chance.
        let choice = dice.roll(0..=fitting).max(dice.roll(0..=fitting));
        let Some(edge) = choice.checked_sub(1).map(|index| EDGES[index]) else { return };
        let offset = dice.pick(&[0, -1, 0, -1, 1, -2, 7, -8, 8, -9, 3, -4]);
        self.before = (offset - self.place(line) as isize).rem_euclid(edge as isize) as usize;
        let to_edge = self.size().next_multiple_of(dice.pick(&EDGES[..fitting])) - self.size();
        self.after = dice.pick(&[0, 0, 1, to_edge, to_edge + 1]).min(most - self.size());
    }
}

/// The small board has fewer cells than a case may have patches, by three or more.
pub(super) fn grown(dice: &mut Dice<'_>, small: &Case, room: Room) -> Sample<Case> {
    let answer = naive::solve(small).expect("the board is small");
    let is_turned = dice.one_in(2);
    let turned = |cell: Cell| if is_turned { Cell::new(cell.col, cell.row) } else { cell };
    let cells = Cell::all(small.rows, small.cols).zip(naive::walls(small));
    let free: Vec<Cell> =
        cells.filter(|&(_, is_wall)| !is_wall).map(|(cell, _)| turned(cell)).collect();

    let (size, aimed) = (turned(Cell::new(small.rows, small.cols)), dice.pick(&free));
    let [down, across] = axes(dice, [size.row, size.col], [aimed.row, aimed.col], room);
    let placed = |cell: Cell| Cell::new(down.place(cell.row), across.place(cell.col));
    let (rows, cols) = (down.size(), across.size());
    let (start, target) = (placed(turned(small.start)), placed(turned(small.target)));
    let energy = small.energy * down.spread + dice.pick(&[0, down.spread - 1]);
    let rock = Patch::whole(rows, cols, MAX_THRESHOLD);
    let mut case =
        Case { rows, cols, patches: vec![rock], start, target, energy: energy.min(rows.max(cols)) };

    // One draw in 2³¹ leaves a cell free even in rock. That cell draws again.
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

/// The axes for so many lines, each with one line that is aimed at an edge.
fn axes(dice: &mut Dice<'_>, lines: [usize; 2], aimed: [usize; 2], room: Room) -> [Axis; 2] {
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
