//! Tries to get a false certificate past the checker.
//!
//! Most forgeries are the case's true certificate with one small change, or the true certificates of cases that are
//! nearly the same, either unchanged or with one small change. The checker must accept or reject each exactly as
//! [`plain_ruling`] does. So a flaw that the checker misses shows at once, even where the certificate's answer happens
//! to be right.

use std::io;

use fastrand::Rng;

use crate::energy::case::{Answer, Case, MAX_THRESHOLD, Patch};
use crate::energy::certificate::Certificate;
use crate::energy::fast::Tuning;
use crate::energy::{fast, folder, naive};
use crate::grid::Cell;
use crate::proof;
use crate::puzzle::{TuningOverrides, forgery};

/// The forger skips a board with more cells than this. Each forgery takes a pass over the board, and the checker treats
/// all sizes alike.
const MOST_CELLS: usize = 5_000;
/// How many copies of the case's own certificate are tried, each with one small random change. Their flaws are the
/// least obvious.
const BENDS: usize = 12;
/// How many boards from `lone_jump`, of the same size as the case, are tried in each run of the forger.
const LONE_JUMPS: usize = 6;

/// Offers the checker true and forged certificates for `case` and for similar boards, and sometimes a damaged proof
/// folder. The error describes the first one that the checker rules on wrongly.
pub(super) fn forge(case: &Case, overrides: &TuningOverrides) -> Result<(), String> {
    if case.cells() > MOST_CELLS {
        return Ok(());
    }
    let (mut rng, honest) =
        (forgery::rng(overrides), overrides.apply(Tuning::new).certificate(case));
    let mut forgeries: Vec<Certificate> =
        (0..BENDS).map(|_| bent(case, &honest, &mut rng)).collect();
    for other in similar(case) {
        let certificate = fast::certificate(&other);
        forgeries.extend([bent(case, &certificate, &mut rng), certificate]);
    }
    compare_rulings(case, forgeries)?;
    for _ in 0..LONE_JUMPS {
        let board = lone_jump(case, &mut rng);
        let mut table = vec![0; board.cells()];
        table[board.start.row * board.cols + board.start.col] = board.energy as u16;
        let forgeries =
            vec![Certificate::Table(table), Certificate::Route(vec![board.start, board.target])];
        compare_rulings(&board, forgeries).map_err(|why| format!("on the board {board}, {why}"))?;
    }
    if !forgery::includes_folder(overrides) {
        return Ok(());
    }
    match forge_folder(case, &honest) {
        Ok(why) => why.map_or(Ok(()), Err),
        // A system error, such as a full disk, is no fault of the checker's. The `check` command itself warns if it
        // cannot make temporary files.
        Err(error) if proof::forger::is_the_systems(&error) => Ok(()),
        Err(error) => Err(error.to_string()),
    }
}

fn compare_rulings(case: &Case, forgeries: Vec<Certificate>) -> Result<(), String> {
    let walls = naive::walls(case);
    for forged in forgeries {
        match (forged.check(case), plain_ruling(case, &walls, &forged)) {
            (Ok(said), right) if right != Some(said) => {
                return Err(format!("the checker accepts {forged:?}, which does not show {said}"));
            }
            (Err(flaw), Some(_)) => {
                return Err(format!("the checker says of the true {forged:?} that {flaw}"));
            }
            _ => {}
        }
    }
    Ok(())
}

/// A board of solid walls, as large as the given case, on which the target is in line with the start. The energy is
/// just enough for that jump, or sometimes one too little. A checker that skips some row or column is only caught on a
/// board like this, where no other jump exposes the forgery.
fn lone_jump(&Case { rows, cols, .. }: &Case, rng: &mut Rng) -> Case {
    let mut line = |lines: usize| {
        let word_edge = (64 * rng.usize(1..=lines.div_ceil(64)) - rng.usize(..=1)).min(lines - 1);
        [0, lines - 1, word_edge, word_edge, rng.usize(..lines)][rng.usize(..5)]
    };
    let (start, other) = (Cell::new(line(rows), line(cols)), Cell::new(line(rows), line(cols)));
    let target = if rng.bool() {
        Cell { row: other.row, ..start }
    } else {
        Cell { col: other.col, ..start }
    };
    let jump = start.row.abs_diff(target.row) + start.col.abs_diff(target.col);
    let energy = jump.saturating_sub(usize::from(rng.u8(..4) == 0)).max(1);
    Case {
        rows,
        cols,
        patches: vec![Patch::whole(rows, cols, MAX_THRESHOLD)],
        start,
        target,
        energy,
    }
}

/// The reference for the checker: the answer that `certificate` proves, or `None` if it is flawed. It follows the
/// documentation of [`Certificate`] literally, with no care for speed. `walls` has a flag for each cell, row by row.
fn plain_ruling(case: &Case, walls: &[bool], certificate: &Certificate) -> Option<Answer> {
    let index = |cell: Cell| cell.row * case.cols + cell.col;
    let is_free = |cell: Cell| cell.row < case.rows && cell.col < case.cols && !walls[index(cell)];
    match certificate {
        Certificate::Route(route) => {
            let jumps = route.windows(2).map(|pair| pair[0].line_distance(pair[1]));
            let jumps: Vec<usize> = jumps.collect::<Option<_>>()?;
            let is_legal = route.first() == Some(&case.start)
                && route.last() == Some(&case.target)
                && route.iter().all(|&cell| is_free(cell))
                && jumps.iter().all(|jump| (1..=case.energy).contains(jump))
                && jumps.iter().rev().is_sorted();
            is_legal.then_some(Answer::Possible)
        }
        Certificate::FreeTable(energies) => {
            let mut energies = energies.iter().copied();
            let entry = |&is_wall: &bool| if is_wall { Some(0) } else { energies.next() };
            let table: Vec<u16> = walls.iter().map(entry).collect::<Option<_>>()?;
            plain_ruling(case, walls, &Certificate::Table(table))
                .filter(|_| energies.next().is_none())
        }
        Certificate::Table(table) => {
            let energy = |cell: Cell| usize::from(table[index(cell)]);
            let has_every_jump = |from: Cell| {
                let row = (0..case.cols).map(|col| Cell::new(from.row, col));
                let column = (0..case.rows).map(|row| Cell::new(row, from.col));
                row.chain(column).filter(|&to| is_free(to)).all(|to| {
                    let jump = from.row.abs_diff(to.row) + from.col.abs_diff(to.col);
                    jump > energy(from) || energy(to) >= jump
                })
            };
            let stood_on = |&cell: &Cell| is_free(cell) && energy(cell) > 0;
            let is_closed = table.len() == case.cells()
                && energy(case.start) >= case.energy
                && energy(case.target) == 0
                && Cell::all(case.rows, case.cols).filter(stood_on).all(has_every_jump);
            is_closed.then_some(Answer::Impossible)
        }
    }
}

fn bent(case: &Case, certificate: &Certificate, rng: &mut Rng) -> Certificate {
    match certificate {
        Certificate::Route(route) => Certificate::Route(forgery::bent(route, rng)),
        Certificate::Table(table) => Certificate::Table(bent_table(case, table, rng)),
        Certificate::FreeTable(table) => Certificate::FreeTable(bent_table(case, table, rng)),
    }
}

/// A copy of `table` with one small change: an entry is altered (most often one that is not 0), or the table is made
/// one entry shorter or longer.
fn bent_table(case: &Case, table: &[u16], rng: &mut Rng) -> Vec<u16> {
    let mut bent = table.to_vec();
    // These are the entries of the start and the target in a full table. In a `FreeTable`, which leaves the walls out,
    // they are just two arbitrary entries.
    let [start, target] =
        [case.start, case.target].map(|cell| (cell.row * case.cols + cell.col) % table.len());
    let reached: Vec<usize> = (0..table.len()).filter(|&index| table[index] > 0).collect();
    let (reached, anywhere) = (rng.choice(reached).unwrap_or(start), rng.usize(..table.len()));
    match rng.u8(..12) {
        0 => _ = bent.pop(),
        1 => bent.push(0),
        2 => bent[target] = 1,
        3 => bent[start] = case.energy as u16 - 1,
        4 => bent[anywhere] = [1, 256, u16::MAX][rng.usize(..3)],
        5 | 6 => bent[reached] = bent[reached].saturating_add(1),
        7 => bent[reached] = 0,
        _ => bent[reached] = bent[reached].saturating_sub(1),
    }
    bent
}

/// Variants of `case`: with one more and one less energy where that is valid, with no walls, and with solid walls.
fn similar(case: &Case) -> Vec<Case> {
    let energies = [case.energy - 1, case.energy + 1];
    let boards = [0, MAX_THRESHOLD].map(|threshold| Case {
        patches: vec![Patch::whole(case.rows, case.cols, threshold)],
        ..case.clone()
    });
    energies.into_iter().filter_map(|energy| case.with_energy(energy)).chain(boards).collect()
}

fn forge_folder(case: &Case, honest: &Certificate) -> io::Result<Option<String>> {
    let wrong = Answer::from(!matches!(honest, Certificate::Route(_)));
    let place = tempfile::tempdir()?;
    folder::write(place.path(), case, honest)?;
    proof::forger::forge(place.path(), (folder::PUZZLE, folder::check), &wrong.to_string())
}
