//! The documented cities. The classic one is Gary Darby's.

use crate::klingon::case::Case;
use crate::puzzle::Sample;

#[rustfmt::skip]
pub(super) fn cities() -> Vec<Sample<Case>> {
    let classic = Case::new(&[
        [ 6,  8, 18, 15, 24, 20,  2, 20],
        [ 6,  2, 15,  2, 17, 15,  3,  7],
        [ 0, 11, 18, 16, 20, 15,  1, 11],
        [ 6,  2,  6, 13,  4, 17, 20, 16],
        [ 5, 12,  7,  2,  3,  5, 18, 23],
        [ 7, 13,  3,  2,  2, 11,  4, 23],
        [16, 23, 10,  2,  4, 12,  5, 10],
        [17, 12, 10,  1, 13, 12,  6, 20],
    ]);
    let gap = Case::new(&[
        [6, 2, 2, 4],
        [5, 8, 9, 5],
        [2, 8, 9, 8],
        [7, 3, 5, 1],
    ]);
    let examples = [("classic", classic, 20), ("gap", gap, 7)];
    examples.map(|(name, case, length)| Sample::new(name, case.expect("it is valid")).expecting(length)).into()
}

pub(super) fn letters() -> Vec<Sample<Case>> {
    let example = |name: &'static str, rows: &[&[u8]], length: usize| {
        let case = Case::from_fn(rows.len(), rows[0].len(), |at| char::from(rows[at.row][at.col]));
        Sample::new(name, case).expecting(length)
    };
    vec![example("0", &[b"ABA", b"CDB"], 4), example("1", &[b"MAPS", b"AGRI", b"DTEN"], 11)]
}
