//! Deliberately wrong Energy solvers, which show that the bench can catch bugs. There is one small solver with a switch
//! for each mistake, and there are wrappers that distort the fast solver's input or its evidence.

use super::{Energy, EngineOutput};
use crate::energy::case::Case;
use crate::energy::fast;
use crate::grid::Cell;
use crate::puzzle::Engine;

/// The solver with planted mistakes gives no answer if a case's cells times its energy is above this.
const STATES: usize = 1_000_000;

/// The one bug that is switched on in this file's small solver. With `Nothing`, that solver is correct.
#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    Nothing,
    ThresholdInclusive,
    ThresholdAsFloat,
    WallsStay,
    SeedRestarts,
    ColumnByColumn,
    ZeroSkipsDraws,
    RowsPaddedToLanes,
    TargetNotCleared,
    StartBlocks,
    WallsBlock,
    EnergyRises,
    OneJumpPerEnergy,
    OnlyNewCellsJump,
    StopsWhenIdle,
    LastEnergySkipped,
    NoStandingStill,
    NoCarry,
    WholeWordLost,
    DownwardJumpLost(usize),
    LeftwardJumpLost(usize),
    ShiftWraps,
    PaddingIsFree,
}

use Mistake::*;

const MISTAKES: [(&str, Mistake); 22] = [
    ("threshold-inclusive", ThresholdInclusive),
    ("threshold-as-float", ThresholdAsFloat),
    ("patch-never-frees", WallsStay),
    ("seed-restarts-each-patch", SeedRestarts),
    ("patch-column-by-column", ColumnByColumn),
    ("zero-threshold-skips-draws", ZeroSkipsDraws),
    ("row-tail-draws-whole-vector", RowsPaddedToLanes),
    ("target-not-cleared", TargetNotCleared),
    ("no-jump-over-start", StartBlocks),
    ("walls-block-jumps", WallsBlock),
    ("energies-swept-upwards", EnergyRises),
    ("one-jump-per-energy", OneJumpPerEnergy),
    ("only-new-cells-jump", OnlyNewCellsJump),
    ("stops-at-idle-energy", StopsWhenIdle),
    ("energy-one-skipped", LastEnergySkipped),
    ("start-on-target-missed", NoStandingStill),
    ("no-carry-between-words", NoCarry),
    ("whole-word-shift-lost", WholeWordLost),
    ("downward-64-lost", DownwardJumpLost(64)),
    ("leftward-129-lost", LeftwardJumpLost(129)),
    ("shift-taken-mod-64", ShiftWraps),
    ("word-padding-is-free", PaddingIsFree),
];

pub(super) fn bugs() -> Vec<Engine<Energy>> {
    let wrappers = [
        with_case("energy-in-a-byte", |case| case.with_energy(case.energy % 256)),
        with_case("array-one-line-short", |case| {
            (case.target.row.max(case.target.col) < 1999).then_some(case)
        }),
        with_case("cell-index-in-16-bits", |case| {
            let index = (case.target.row * case.cols + case.target.col) % (1 << 16);
            Some(Case { target: Cell::new(index / case.cols, index % case.cols), ..case })
        }),
        with_least_energy("least-energy-skips-one", |least| least.max(2)),
        with_route("route-halves-swapped", |route| {
            if let [_, first, second, _, ..] = route {
                std::mem::swap(first, second);
            }
        }),
    ];
    MISTAKES.map(|(name, mistake)| mistaken(name, mistake)).into_iter().chain(wrappers).collect()
}

pub(super) fn controls() -> Vec<Engine<Energy>> {
    vec![
        mistaken("control", Nothing),
        with_case("control-case", Some),
        with_least_energy("control-least-energy", |least| least),
        with_route("control-route", |_| ()),
    ]
}

fn mistaken(name: &'static str, mistake: Mistake) -> Engine<Energy> {
    Engine::new(name, move |case: &Case| {
        let states = case.cells().saturating_mul(case.energy);
        (states <= STATES).then(|| EngineOutput::of(reaches(case, mistake)))
    })
}

/// An engine that runs the fast solver on `distort(case)` in place of the case. If `distort` returns `None`, the engine
/// answers Impossible.
fn with_case(name: &'static str, distort: fn(Case) -> Option<Case>) -> Engine<Energy> {
    Engine::new(name, move |case: &Case| {
        let answer = distort(case.clone()).map(|case| fast::solve(&case));
        Some(answer.map_or(EngineOutput::of(false), EngineOutput::of))
    })
}

/// An engine that reports the fast solver's least energy after passing it through `distort`. It is marked as a
/// heuristic, so its answer is not compared and only the audit of the least energy can catch it.
fn with_least_energy(name: &'static str, distort: fn(usize) -> usize) -> Engine<Energy> {
    let solve = move |case: &Case| {
        Some(EngineOutput::of_least(case, fast::least_energy(case).map(distort)))
    };
    Engine::new(name, solve).heuristic()
}

/// An engine that reports the fast solver's route after `distort` has changed it. Its answer is still right, so only
/// the audit of the route can catch it.
fn with_route(name: &'static str, distort: fn(&mut [Cell])) -> Engine<Energy> {
    let solve = move |case: &Case| {
        let mut route = fast::route(case)?;
        distort(&mut route);
        Some(EngineOutput::of_route(Some(route)))
    };
    Engine::new(name, solve).heuristic()
}

/// Generates the walls of `case`, wrongly if `mistake` concerns walls. The cell `(row, col)` is at index
/// `row * stride + col` of the result, which is `true` for a wall.
fn walls(case: &Case, stride: usize, mistake: Mistake) -> Vec<bool> {
    let Case { rows, cols, start, target, .. } = *case;
    let seed = rows + 2 * cols + 3 * start.row + 4 * start.col + 5 * target.row + 6 * target.col;
    let draw = |x: u32| x.wrapping_mul(1_103_515_245).wrapping_add(12_345) % (1 << 31);
    let (mut walls, mut x) = (vec![false; rows * stride], seed as u32);
    for patch in &case.patches {
        let (height, width) = (patch.height(), patch.width());
        x = if mistake == SeedRestarts { seed as u32 } else { x };
        for step in 0..height * width {
            let (row, col) = match mistake {
                ColumnByColumn => (step % height, step / height),
                _ => (step / width, step % width),
            };
            x = if mistake == ZeroSkipsDraws && patch.threshold == 0 { x } else { draw(x) };
            let wall = &mut walls[(patch.top + row) * stride + patch.left + col];
            *wall = match mistake {
                ThresholdInclusive => x <= patch.threshold,
                ThresholdAsFloat => (x as f32) < patch.threshold as f32,
                WallsStay => *wall || x < patch.threshold,
                _ => x < patch.threshold,
            };
            if mistake == RowsPaddedToLanes && width > 16 && col == width - 1 {
                x = (width..width.next_multiple_of(16)).fold(x, |x, _| draw(x));
            }
        }
    }
    walls[start.row * stride + start.col] = false;
    walls[target.row * stride + target.col] &= mistake == TargetNotCleared;
    walls
}

fn reaches(case: &Case, mistake: Mistake) -> bool {
    let stride = if mistake == PaddingIsFree { case.cols.next_multiple_of(64) } else { case.cols };
    let walls = walls(case, stride, mistake);
    let index = |cell: Cell| cell.row * stride + cell.col;
    let is_allowed = |from: Cell, to: Cell, length: usize| {
        let (low, high) = (index(from.min(to)), index(from.max(to)));
        let mut passed = (low..high).step_by(if from.row == to.row { 1 } else { stride }).skip(1);
        match mistake {
            StartBlocks => passed.all(|cell| cell != index(case.start)),
            WallsBlock => passed.all(|cell| !walls[cell]),
            NoCarry => from.col.abs_diff(to.col) / 64 == (from.col / 64).abs_diff(to.col / 64),
            WholeWordLost => from.row != to.row || !length.is_multiple_of(64),
            DownwardJumpLost(lost) => to.row != from.row + lost,
            LeftwardJumpLost(lost) => from.col != to.col + lost,
            _ => true,
        }
    };
    let mut lengths: Vec<usize> = (1..=case.energy).rev().collect();
    match mistake {
        EnergyRises => lengths.reverse(),
        LastEnergySkipped => _ = lengths.pop(),
        _ => {}
    }
    let (mut reached, mut closed, mut fresh) = (vec![case.start], walls.clone(), 0);
    closed[index(case.start)] = true;
    for length in lengths {
        let (before, across) =
            (reached.len(), if mistake == ShiftWraps { length % 64 } else { length });
        let mut next = if mistake == OnlyNewCellsJump { fresh } else { 0 };
        while next < if mistake == OneJumpPerEnergy { before } else { reached.len() } {
            let from @ Cell { row, col } = reached[next];
            let (up, left) = (row.wrapping_sub(length), col.wrapping_sub(across));
            for (row, col) in [(up, col), (row + length, col), (row, left), (row, col + across)] {
                let to = Cell::new(row, col);
                if row < case.rows
                    && col < stride
                    && !closed[index(to)]
                    && is_allowed(from, to, length)
                {
                    closed[index(to)] = true;
                    reached.push(to);
                }
            }
            next += 1;
        }
        if reached.len() > before {
            fresh = before;
        } else if mistake == StopsWhenIdle && before > 1 {
            break;
        }
    }
    reached[usize::from(mistake == NoStandingStill)..].contains(&case.target)
}
