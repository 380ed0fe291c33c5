//! Tries to get the wrong answer past the checker.
//!
//! The forgeries are true certificates of cases that are nearly the same, as they stand and with
//! their most obvious flaws mended. Then the true certificate's folder is tampered with.

use std::io;

use crate::energy::case::{Answer, Case, MAX_THRESHOLD, Patch};
use crate::energy::certificate::Certificate;
use crate::energy::{fast, folder};
use crate::proof;

/// Each forgery takes a pass over the board, and the checker treats all sizes alike.
const MOST_CELLS: usize = 10_000;

pub(crate) fn check_forgeries(case: &Case) -> Result<(), String> {
    if case.cells() > MOST_CELLS {
        return Ok(());
    }
    let honest = fast::solve(case);
    let similar = similar(case).into_iter();
    let mut forgeries = similar.flat_map(|other| mended(case, fast::certificate(&other)));
    match forgeries.find(|forgery| forgery.check(case).is_ok_and(|answer| answer != honest)) {
        Some(forgery) => {
            Err(format!("the answer is {honest}, but the checker accepts {forgery:?}"))
        }
        // A lack of temporary files is no fault of a checker's, and `check` warns of it.
        None => forge_folder(case, honest).unwrap_or(None).map_or(Ok(()), Err),
    }
}

fn forge_folder(case: &Case, honest: Answer) -> io::Result<Option<String>> {
    let (place, wrong) = (tempfile::tempdir()?, Answer::from(honest == Answer::Impossible));
    folder::write(place.path(), case, &fast::certificate(case))?;
    proof::forger::forge(place.path(), (folder::PUZZLE, folder::check), &wrong.to_string())
}

/// The case with other energies, and with no walls or nothing else.
fn similar(case: &Case) -> Vec<Case> {
    let energies = [1, case.energy - 1, case.energy + 1, case.max_energy()];
    let boards = [0, MAX_THRESHOLD].map(|threshold| Case {
        patches: vec![Patch::whole(case.rows, case.cols, threshold)],
        ..case.clone()
    });
    energies.into_iter().filter_map(|energy| case.with_energy(energy)).chain(boards).collect()
}

fn mended(case: &Case, certificate: Certificate) -> Vec<Certificate> {
    let [start, target] = [case.start, case.target].map(|cell| cell.row * case.cols + cell.col);
    let mut forgeries = match &certificate {
        Certificate::Route(route) => {
            let (first, last) = (&route[..route.len() / 2], &route[route.len() / 2..]);
            [first, last, &[case.start, case.target]]
                .map(|cells| Certificate::Route(cells.into()))
                .into()
        }
        Certificate::Table(table) => {
            let mut with_start = table.clone();
            with_start[start] = case.energy as u16;
            let everywhere = vec![u16::MAX; table.len()];
            let mut but_target = everywhere.clone();
            but_target[target] = 0;
            let cut = with_start[..=start.max(target)].to_vec();
            Vec::from([with_start, everywhere, but_target, cut].map(Certificate::Table))
        }
    };
    forgeries.push(certificate);
    forgeries
}
