//! Generates the Energy cases that are most likely to expose bugs.
//!
//! A uniformly random case is nearly always Possible in two jumps. These cases have few routes, sizes on word and
//! vector boundaries, thresholds equal to a value that a cell draws, and an energy that only just works or only just
//! fails.

use super::Energy;
use super::flood::flood;
use super::grown::{SizeLimits, grown};
use super::jump::{near, one_jump};
use super::overlaps::overlaps;
use super::shapes::{BoardShape, SHAPES, line, rectangle};
use crate::dice::Stream;
use crate::energy::case::{Case, CaseError, Limits, MAX_THRESHOLD};
use crate::energy::fast;
use crate::grid::Cell;
use crate::puzzle::{Dice, Sample, Scale, consult};

/// A board of the contest's full size, or of 20,000 a side, takes about this many times as long to test as another
/// large board. So it is chosen only once in this many times.
const FULL_SIZE_COST: usize = 60;
/// A thin board that is longer than the contest allows takes about this many times as long to test as another large
/// board. So it is chosen only once in this many times.
const LONG_COST: usize = 8;

/// The generator that makes a case: that of `shapes.rs`, `jump.rs`, `grown.rs`, `flood.rs` or `overlaps.rs`.
#[derive(Clone, Copy)]
enum BoardKind {
    Shaped,
    OneJump,
    Grown,
    Flood,
    Overlaps,
}

/// The kinds of case to pick from at `scale`. A kind that is listed several times is that many times as likely.
fn kinds(scale: Scale) -> &'static [BoardKind] {
    use BoardKind::*;
    match scale {
        Scale::Small => &[Shaped, Shaped, Shaped, Shaped, Shaped, Shaped, Shaped, OneJump],
        // `OneJump` has a large share, since each of its boards tests one jump length in one direction, and there are
        // some sixty such pairs to cover.
        Scale::Medium => &[Shaped, Shaped, Shaped, OneJump, OneJump, Grown, Grown, Flood, Overlaps],
        Scale::Large => {
            &[Shaped, Shaped, OneJump, Grown, Grown, Grown, Grown, Grown, Flood, Overlaps]
        }
    }
}

pub fn aimed(dice: &mut Dice<'_>, scale: Scale) -> Sample<Case> {
    match dice.pick(kinds(scale)) {
        BoardKind::Shaped => {
            let (rows, cols) = size(dice, scale);
            shaped(dice, rows, cols, &SHAPES)
        }
        BoardKind::Overlaps => {
            let (rows, cols) = size(dice, Scale::Medium);
            shaped(dice, rows, cols, &[("overlaps", overlaps)])
        }
        BoardKind::OneJump => Sample::new("one-jump", one_jump(dice, scale)),
        BoardKind::Flood => Sample::new("flood", flood(dice, scale)),
        BoardKind::Grown => {
            let room = room(dice, scale);
            let small = aimed(dice, Scale::Small).case;
            grown(dice, &small, room)
        }
    }
}

fn room(dice: &mut Dice<'_>, scale: Scale) -> SizeLimits {
    let [contest, large] = [Limits::Contest, Limits::Large].map(Limits::side);
    match scale {
        // Each jump length costs the solver a pass over its summary of tiles, so the largest boards get a small
        // `spread`, which keeps their jumps short.
        Scale::Large if dice.can_afford(FULL_SIZE_COST) => {
            SizeLimits { side: large, cells: large * large, spread: 16 }
        }
        Scale::Large if dice.can_afford(LONG_COST) => {
            SizeLimits { side: large, cells: 200_000, spread: large }
        }
        Scale::Large => SizeLimits { side: contest, cells: 200_000, spread: contest },
        _ => SizeLimits { side: contest, cells: 10_000, spread: 256 },
    }
}

/// A random case of `rows` by `cols` cells, from one of the board families in `shapes.rs`. The same `seed` gives the
/// same case. Fails if the size is outside `limits`.
pub fn random(seed: u64, rows: usize, cols: usize, limits: Limits) -> Result<Case, CaseError> {
    let size = [rows, cols].map(|side| i64::try_from(side).unwrap_or(i64::MAX));
    Case::new(size, &[0; 5], [0, 0, 0, 0, 1], limits)?;
    // The case for a given seed is promised never to change. It is defined by these bytes, so keep how they are made.
    let mut stream = Stream(seed);
    let bytes: Vec<u8> = (0..64).flat_map(|_| stream.word().to_le_bytes()).collect();
    Ok(shaped(&mut Dice::new(&bytes), rows, cols, &SHAPES).case)
}

/// A case in which every number is chosen uniformly within the contest's constraints, with no aim at likely bugs.
/// `scale` sets the longest side: 8, 300 or 2,000.
pub fn uniform(dice: &mut Dice<'_>, scale: Scale) -> Case {
    let side = match scale {
        Scale::Small => 8,
        Scale::Medium => 300,
        Scale::Large => Limits::Contest.side(),
    };
    let (rows, cols) = (dice.roll(1..=side), dice.roll(1..=side));
    let patch = |dice: &mut Dice<'_>| {
        let threshold = dice.roll(0..=MAX_THRESHOLD as usize) as u32;
        rectangle(dice, rows, cols, threshold)
    };
    let patches = (0..dice.roll(1..=10)).map(|_| patch(dice)).collect();
    let [start, target] =
        [(); 2].map(|()| Cell::new(dice.roll(0..=rows - 1), dice.roll(0..=cols - 1)));
    Case { rows, cols, patches, start, target, energy: dice.roll(1..=rows.max(cols)) }
}

fn size(dice: &mut Dice<'_>, scale: Scale) -> (usize, usize) {
    let (rows, cols) = match (scale, dice.roll(0..=5)) {
        (Scale::Small, 0) => (dice.roll(1..=2), dice.roll(1..=12)),
        (Scale::Small, _) => (dice.roll(1..=6), dice.roll(2..=8)),
        (Scale::Medium, 0) => (dice.roll(7..=24), dice.roll(7..=24)),
        (Scale::Medium, 1) => (dice.roll(7..=18), dice.roll(60..=72)),
        (Scale::Medium, 2) => (1, near(dice, &[192, 256, 300, 512, 640])),
        (Scale::Medium, 3) => (dice.roll(1..=3), near(dice, &[16, 32, 64, 128])),
        (Scale::Medium, _) => (dice.roll(1..=3), dice.roll(65..=200)),
        (Scale::Large, _) if dice.can_afford(FULL_SIZE_COST) => (2000, 2000),
        // Searching a thin board takes time quadratic in its length, so these stop at about 4,096. Only the boards of
        // `grown.rs` are longer.
        (Scale::Large, _) if dice.can_afford(LONG_COST) => {
            (dice.roll(1..=3), near(dice, &[2048, 4096]))
        }
        // More than 512 rows and 64 columns make the solver's summary of tiles span several words each way.
        (Scale::Large, 0 | 3) => (dice.roll(505..=1100), dice.roll(60..=140)),
        (Scale::Large, 1) => (dice.roll(1..=40), dice.roll(1980..=2000)),
        (Scale::Large, 2) => (near(dice, &[128, 256, 512, 1024]), near(dice, &[64, 128, 256])),
        (Scale::Large, _) => (dice.roll(40..=400), dice.roll(40..=400)),
    };
    if dice.one_in(2) { (cols, rows) } else { (rows, cols) }
}

fn shaped(
    dice: &mut Dice<'_>,
    rows: usize,
    cols: usize,
    shapes: &[(&'static str, BoardShape)],
) -> Sample<Case> {
    let [start, target] = [(); 2].map(|()| Cell::new(line(dice, rows), line(dice, cols)));
    let mut case = Case { rows, cols, patches: Vec::new(), start, target, energy: 1 };
    let (name, shape) = dice.pick(shapes);
    shape(dice, &mut case);
    case.energy = telling_energy(dice, &case);
    Sample::new(name, case)
}

/// Picks a starting energy for `case` that is likely to expose a bug. Three times in four it is the least energy that
/// works, or one less (the highest allowed, if none works). Otherwise it is the highest allowed, or random.
pub fn telling_energy(dice: &mut Dice<'_>, case: &Case) -> usize {
    let most = case.max_energy();
    match dice.roll(0..=7) {
        0 => most,
        1 => dice.roll(1..=most),
        roll => {
            // The fast solver only helps to choose the energy here. The naive solver or a certificate still decides
            // which answer is right.
            let least = consult::<Energy, _>("least-energy", case, fast::least_energy).flatten();
            least.map_or(most, |least| least.saturating_sub(roll % 2).clamp(1, most))
        }
    }
}
