//! Energy in the contest's own format, for testing outside programs (`stress`) and for writing a problem package
//! (`export`). This file has the input format, the edge cases and the mutations. The other files of the folder are the
//! drivers that call a solution's class, the statement and the input validator.

use anyhow::Result;

use super::case::{Case, Limits, MAX_THRESHOLD, Patch};
use super::fast;
use super::trials::Energy;
use super::trials::generate;
use super::trials::jump::{self, Direction};
use super::trials::shapes::{leaving, rectangle};
use crate::grid::Cell;
use crate::puzzle::contest::{Class, Contest, Package};
use crate::puzzle::{Dice, Sample};

const SIDE: usize = Limits::Contest.side();
const PATCHES: usize = Limits::Contest.patches();

impl Contest for Energy {
    const CLASS: Option<&Class> = Some(&Class {
        name: "EnergyGameOnGrid",
        cpp: include_str!("driver.h"),
        java: include_str!("GridproofDriver.java"),
        python: include_str!("driver.py"),
        trials: [
            ("1 3\n5 0 0 0 2 0\n0 0 0 2 1\n", "Possible"),
            ("1 3\n5 0 0 0 2 2147483647\n0 0 0 2 1\n", "Impossible"),
        ],
    });

    const PACKAGE: Option<Package> = Some(Package {
        title: "Energy Game on Grid",
        source: "After TopCoder Open 2014, Wildcard round, by K.A.D.R",
        statement: include_str!("statement.tex"),
        validator: include_str!("validator.cpp"),
        accepted: include_str!("../../../benches/baselines/energy_bitset.cpp"),
    });

    fn stdin(case: &Case) -> String {
        let Case { rows, cols, patches, start, target, energy } = case;
        let p: String = patches.iter().flat_map(Patch::numbers).map(|n| format!(" {n}")).collect();
        let ends = format!("{} {} {} {}", start.row, start.col, target.row, target.col);
        format!("{rows} {cols}\n{}{p}\n{ends} {energy}\n", 5 * patches.len())
    }

    fn admits(case: &Case) -> bool {
        case.max_energy() <= SIDE && case.patches.len() <= PATCHES
    }

    fn witness(case: &Case) -> Result<String> {
        Ok(fast::certificate(case).check(case)?.to_string())
    }

    fn edge_cases() -> Vec<Sample<Case>> {
        let corner_to_corner =
            |label: &'static str, rows: usize, cols: usize, patches: Vec<Patch>, energy: usize| {
                let (start, target) = (Cell::new(0, 0), Cell::new(rows - 1, cols - 1));
                Sample::new(label, Case { rows, cols, patches, start, target, energy })
            };
        let plain = |label: &'static str,
                     rows: usize,
                     cols: usize,
                     threshold: u32,
                     energy: usize| {
            corner_to_corner(label, rows, cols, vec![Patch::whole(rows, cols, threshold)], energy)
        };
        let solid = Patch::whole(SIDE, SIDE, MAX_THRESHOLD);
        let sparse = Patch { threshold: MAX_THRESHOLD - MAX_THRESHOLD / 1000, ..solid };
        let mut island = vec![solid; PATCHES];
        island[PATCHES - 1] = Patch::whole(SIDE - 1, SIDE - 1, MAX_THRESHOLD / 2);
        let limits = [
            plain("one-cell", 1, 1, MAX_THRESHOLD, 1),
            plain("two-cells", 1, 2, MAX_THRESHOLD, 2),
            plain("longest-jump", 1, SIDE, MAX_THRESHOLD, SIDE - 1),
            plain("longest-jump", SIDE, 1, MAX_THRESHOLD, SIDE),
            plain("one-short", SIDE, 1, MAX_THRESHOLD, SIDE - 2),
            plain("longest-route", SIDE, SIDE, 0, 1),
            plain("maze", SIDE, SIDE, MAX_THRESHOLD / 20 * 9, 8),
            corner_to_corner("most-draws", SIDE, SIDE, vec![sparse; PATCHES], SIDE),
            corner_to_corner("largest-island", SIDE, SIDE, island, SIDE),
        ];
        limits.into_iter().chain(lone_jumps()).collect()
    }

    fn mutate(case: &Case, dice: &mut Dice<'_>) -> Case {
        let (mut case, rows, cols) = (case.clone(), case.rows, case.cols);
        let index = dice.roll(0..=case.patches.len() - 1);
        let most_free = 1 << dice.roll(6..=20);
        let threshold = leaving(dice, 0..=most_free);
        let anywhere = Cell::new(dice.roll(0..=rows - 1), dice.roll(0..=cols - 1));
        let is_full = case.patches.len() == PATCHES;
        match dice.roll(0..=8) {
            0 if rows * cols < SIDE * SIDE => return stretched(&case),
            0 | 1 if !is_full => case.patches.insert(0, Patch::whole(rows, cols, threshold)),
            2 if !is_full => case.patches.push(rectangle(dice, rows, cols, threshold)),
            2 => case.patches[index] = rectangle(dice, rows, cols, threshold),
            3 => case.start = anywhere,
            4 => case.target = anywhere,
            5 => case.energy = generate::telling_energy(dice, &case),
            6 => case.patches[index].threshold = threshold,
            // Changing the last patch's threshold gets extra weight, since that patch overwrites the others.
            _ => case.patches.last_mut().expect("there is one").threshold = threshold,
        }
        case
    }
}

/// Boards that are solved by a single jump: one for each direction and each length within 1 of 32, 64, 128 or 256,
/// which are the widths of words and vectors. They are fixed cases because a slow solver sees too few generated cases
/// to meet them all.
fn lone_jumps() -> impl Iterator<Item = Sample<Case>> {
    let lengths = [32, 64, 128, 256].into_iter().flat_map(|edge| edge - 1..=edge + 1);
    lengths.flat_map(|length| {
        let route = [Cell::new(0, 1), Cell::new(0, 1 + length)];
        Direction::ALL.map(|way| Sample::new("one-jump", jump::board(&route, [1, length + 3], way)))
    })
}

/// `case` scaled up to the contest's largest board, with its patches, start, target and energy in proportion.
fn stretched(case: &Case) -> Case {
    let (row, col) = (|row: usize| row * SIDE / case.rows, |col: usize| col * SIDE / case.cols);
    let patch = |patch: &Patch| Patch {
        top: row(patch.top),
        left: col(patch.left),
        bottom: row(patch.bottom + 1) - 1,
        right: col(patch.right + 1) - 1,
        threshold: patch.threshold,
    };
    let [start, target] = [case.start, case.target].map(|at| Cell::new(row(at.row), col(at.col)));
    let (patches, energy) =
        (case.patches.iter().map(patch).collect(), case.energy * SIDE / case.max_energy());
    Case { rows: SIDE, cols: SIDE, patches, start, target, energy }
}
