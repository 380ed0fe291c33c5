//! Passes that try small random choices. Most bugs show on some tiny case, to which no path of edits may lead.

use std::time::{Duration, Instant};

use fastrand::Rng;

use super::choices::Search;
use crate::dice::Choice;

/// How far the choices of a tiny case may be from their simplest.
const REACHES: [i128; 4] = [1, 2, 3, 6];
/// How many cases each reach gets at first. A bug that one tiny case in ten shows is then missed once in
/// 150 times.
const FIRST_CASES: usize = 12;
/// How many the least reach gets at the end, when few are simpler than the best and have to be tested. The
/// wider ones seldom are, and get fewer.
const LAST_CASES: usize = 2_000;
/// A case that needs more choices than this is no accident.
const MOST_CHOICES: usize = 30;
/// Slow code could spend all of a shrink's time on them. A Python generator needs a few seconds for the first.
const FIRST_TIME: Duration = Duration::from_secs(4);
const LAST_TIME: Duration = Duration::from_millis(500);

/// A few, in the hope of a short cut.
pub(super) fn at_first(search: &mut Search<'_>) {
    try_cases(search, FIRST_TIME, |_| FIRST_CASES);
}

/// Many, where edits have stalled on a small case of the wrong shape.
pub(super) fn at_last(search: &mut Search<'_>) {
    if search.best.len() <= MOST_CHOICES {
        try_cases(search, LAST_TIME, |reach| LAST_CASES / (reach * reach) as usize);
    }
}

fn try_cases(search: &mut Search<'_>, time: Duration, cases: fn(i128) -> usize) {
    let (base, mut rng, started) = (search.best.clone(), Rng::with_seed(0), Instant::now());
    let reaches = REACHES.into_iter().flat_map(|reach| std::iter::repeat_n(reach, cases(reach)));
    reaches.take_while(|_| started.elapsed() < time).any(|reach| {
        let mut small =
            |choice: &Choice| rng.i128(choice.lowest.max(-reach)..=choice.highest.min(reach));
        search.keeps_with(&base, base.iter().map(&mut small).enumerate())
    });
}
