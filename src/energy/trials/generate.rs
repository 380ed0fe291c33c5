//! Energy cases aimed at where bugs live.
//!
//! A uniform case is nearly always Possible in two jumps. These have few ways through, sizes on
//! word and vector boundaries, thresholds on exact draws, and an energy that only just works or
//! only just fails.

use super::jump::{near, one_jump};
use super::shapes::{SHAPES, line, rectangle};
use crate::energy::case::{Case, CaseError, Limits, MAX_THRESHOLD};
use crate::energy::fast;
use crate::grid::Cell;
use crate::puzzle::{Dice, Sample, Scale, Stream, watch};

/// How many other large boards take as long as one of full size.
const FULL_SIZE_COST: u64 = 16;

pub fn aimed(dice: &mut Dice<'_>, scale: Scale) -> Sample<Case> {
    // There are some sixty lengths and directions worth a board each, so these get a large share.
    if dice.one_in(if scale == Scale::Small { 10 } else { 3 }) {
        return Sample::new("one-jump", one_jump(dice, scale));
    }
    let (rows, cols) = size(dice, scale);
    shaped(dice, rows, cols)
}

/// A case of the given size from one of the bench's shapes. The same seed gives the same case.
pub fn random(seed: u64, rows: usize, cols: usize, limits: Limits) -> Result<Case, CaseError> {
    let size = [rows, cols].map(|side| i64::try_from(side).unwrap_or(i64::MAX));
    Case::new(size, &[0; 5], [0, 0, 0, 0, 1], limits)?;
    // A seed's case is promised to stay the same, and it is the one that these bytes give.
    let mut stream = Stream(seed);
    let bytes: Vec<u8> = (0..64).flat_map(|_| stream.word().to_le_bytes()).collect();
    Ok(shaped(&mut Dice::new(&bytes), rows, cols).case)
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
        (Scale::Large, 0) if dice.allows_costly(FULL_SIZE_COST) => (2000, 2000),
        (Scale::Large, 1) => (dice.roll(1..=40), dice.roll(1980..=2000)),
        (Scale::Large, 2) => (near(dice, &[128, 256, 512, 1024]), near(dice, &[128, 256, 512])),
        (Scale::Large, _) => (dice.roll(80..=600), dice.roll(80..=600)),
    };
    if dice.one_in(2) { (cols, rows) } else { (rows, cols) }
}

fn shaped(dice: &mut Dice<'_>, rows: usize, cols: usize) -> Sample<Case> {
    let [start, target] = [(); 2].map(|()| Cell::new(line(dice, rows), line(dice, cols)));
    let mut case = Case { rows, cols, patches: Vec::new(), start, target, energy: 1 };
    let (name, shape) = dice.pick(&SHAPES);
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
            let least = watch::consult("least-energy", case, fast::least_energy).flatten();
            least.map_or(most, |least| least.saturating_sub(roll % 2).clamp(1, most))
        }
    }
}
