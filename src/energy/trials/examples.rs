//! The contest's documented examples, under the contest's own numbers.

use crate::energy::case::{Answer, Case, Limits};
use crate::puzzle::Sample;

#[rustfmt::skip]
pub(super) fn examples() -> Vec<Sample<Case>> {
    use Answer::{Impossible, Possible};
    let example = |name: &'static str, size: [i64; 2], p: &[i64], walker: [i64; 5], answer: Answer| {
        let case = Case::new(size, p, walker, Limits::Contest).expect("the examples are valid");
        Sample::new(name, case).expecting(answer)
    };
    vec![
        example("0", [2, 2], &[1, 0, 1, 0, 2140000000], [0, 0, 1, 1, 1], Possible),
        example("1", [2, 2], &[0, 0, 1, 1, 2147000000], [0, 0, 1, 1, 1], Impossible),
        example("2", [5, 4], &[
            0, 0, 3, 3, 1500000000,
            2, 2, 4, 3, 12857676,
            0, 2, 4, 3, 1500000000,
        ], [0, 1, 3, 3, 3], Possible),
        example("3", [3, 10], &[
            0, 0, 0, 9, 2147000000,
            0, 4, 2, 9, 2147000000,
            1, 0, 1, 9, 2147000001,
        ], [0, 0, 2, 9, 10], Impossible),
        example("4", [2000, 2000], &[1000, 1000, 1001, 1001, 0], [386, 111, 1948, 635, 2000], Possible),
        example("16", [2000, 2000], &[
            0, 0, 1999, 1999, 2147319343,
            804, 426, 1187, 1358, 1501333603,
            900, 774, 1543, 1815, 745495001,
            334, 301, 1285, 863, 1797586332,
            500, 280, 1764, 343, 698919580,
            320, 17, 906, 607, 660127261,
            194, 1364, 1007, 1693, 1166180009,
            446, 1365, 1403, 1465, 204638230,
            197, 1283, 421, 1486, 418539195,
            508, 322, 1443, 1819, 1056189843,
        ], [1075, 446, 364, 1216, 72], Impossible),
    ]
}
