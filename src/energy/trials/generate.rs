//! Energy cases aimed at where bugs live.
//!
//! A uniform case is nearly always Possible in two jumps. These have few ways through, sizes on
//! word and vector boundaries, thresholds on exact draws, and an energy that only just works or
//! only just fails.

use super::Energy;
use super::flood::flood;
use super::grown::{Room, grown};
use super::jump::{near, one_jump};
use super::overlaps::overlaps;
use super::shapes::{SHAPES, Shape, line, rectangle};
use crate::dice::Stream;
use crate::energy::case::{Case, CaseError, Limits, MAX_THRESHOLD};
use crate::energy::fast;
use crate::grid::Cell;
use crate::puzzle::{Dice, Sample, Scale, consult};

/// How many other large boards take as long as one of full size, or one of 20,000 a side.
const FULL_SIZE_COST: usize = 60;
/// The same for a thin board that is longer than the contest allows.
const LONG_COST: usize = 8;

#[derive(Clone, Copy)]
enum Kind {
    Shaped,
    OneJump,
    Grown,
    Flood,
    Overlaps,
}

/// The kinds to pick from, each as often as it is listed.
fn kinds(scale: Scale) -> &'static [Kind] {
    use Kind::*;
    match scale {
        Scale::Small => &[Shaped, Shaped, Shaped, Shaped, Shaped, Shaped, Shaped, OneJump],
        // There are some sixty lengths and directions worth a board each, so one jump has a large share.
        Scale::Medium => &[Shaped, Shaped, Shaped, OneJump, OneJump, Grown, Grown, Flood, Overlaps],
        Scale::Large => {
            &[Shaped, Shaped, OneJump, Grown, Grown, Grown, Grown, Grown, Flood, Overlaps]
        }
    }
}

pub fn aimed(dice: &mut Dice<'_>, scale: Scale) -> Sample<Case> {
    match dice.pick(kinds(scale)) {
        Kind::Shaped => {
            let (rows, cols) = size(dice, scale);
            shaped(dice, rows, cols, &SHAPES)
        }
        Kind::Overlaps => {
            let (rows, cols) = size(dice, Scale::Medium);
            shaped(dice, rows, cols, &[("overlaps", overlaps)])
        }
        Kind::OneJump => Sample::new("one-jump", one_jump(dice, scale)),
        Kind::Flood => Sample::new("flood", flood(dice, scale)),
        Kind::Grown => {
            let room = room(dice, scale);
            let small = aimed(dice, Scale::Small).case;
            grown(dice, &small, room)
        }
    }
}

fn room(dice: &mut Dice<'_>, scale: Scale) -> Room {
    let [contest, large] = [Limits::Contest, Limits::Large].map(Limits::side);
    match scale {
        // Each length of jump takes a pass over the summary, so the largest boards have short ones.
        Scale::Large if dice.can_afford(FULL_SIZE_COST) => {
            Room { side: large, cells: large * large, spread: 16 }
        }
        Scale::Large if dice.can_afford(LONG_COST) => {
            Room { side: large, cells: 200_000, spread: large }
        }
        Scale::Large => Room { side: contest, cells: 200_000, spread: contest },
        _ => Room { side: contest, cells: 10_000, spread: 256 },
    }
}

/// A case of the given size from one of the bench's shapes. The same seed gives the same case.
pub fn random(seed: u64, rows: usize, cols: usize, limits: Limits) -> Result<Case, CaseError> {
    let size = [rows, cols].map(|side| i64::try_from(side).unwrap_or(i64::MAX));
    Case::new(size, &[0; 5], [0, 0, 0, 0, 1], limits)?;
    // A seed's case is promised to stay the same, and it is the one that these bytes give.
    let mut stream = Stream(seed);
    let bytes: Vec<u8> = (0..64).flat_map(|_| stream.word().to_le_bytes()).collect();
    Ok(shaped(&mut Dice::new(&bytes), rows, cols, &SHAPES).case)
}

/// Every number uniform within the contest's constraints, on boards as large as the scale's.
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
        // A search of such a board takes time in the square of its length, so only grown ones are longer.
        (Scale::Large, _) if dice.can_afford(LONG_COST) => {
            (dice.roll(1..=3), near(dice, &[2048, 4096]))
        }
        // More than one word of a summary each way.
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
    shapes: &[(&'static str, Shape)],
) -> Sample<Case> {
    let [start, target] = [(); 2].map(|()| Cell::new(line(dice, rows), line(dice, cols)));
    let mut case = Case { rows, cols, patches: Vec::new(), start, target, energy: 1 };
    let (name, shape) = dice.pick(shapes);
    shape(dice, &mut case);
    case.energy = telling_energy(dice, &case);
    Sample::new(name, case)
}

/// Mostly the least energy that works, or one less.
pub fn telling_energy(dice: &mut Dice<'_>, case: &Case) -> usize {
    let most = case.max_energy();
    match dice.roll(0..=7) {
        0 => most,
        1 => dice.roll(1..=most),
        roll => {
            // The fast solver only aims here. The naive one or a certificate decides what is right.
            let least = consult::<Energy, _>("least-energy", case, fast::least_energy).flatten();
            least.map_or(most, |least| least.saturating_sub(roll % 2).clamp(1, most))
        }
    }
}
