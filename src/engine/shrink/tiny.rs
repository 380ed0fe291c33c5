//! Passes that try small random choices. Most bugs show on some tiny case, to which no path of edits may lead.

use std::time::{Duration, Instant};

use fastrand::Rng;

use super::choices::ChoiceSearch;
use crate::dice::Choice;

/// The *reaches* that are tried. In a tiny case of reach `r`, every choice has a random offset in `-r..=r`.
const REACHES: [i128; 4] = [1, 2, 3, 6];
/// How many random cases `at_first` tries for each of `REACHES`. A bug that shows on one tiny case in ten is then
/// missed once in 150 times.
const FIRST_CASES: usize = 12;
/// `at_last` tries `LAST_CASES / (reach * reach)` random cases for each reach. It can afford many, since only the
/// few that are simpler than the best so far are tested. Those of a wider reach seldom are, so it gets fewer.
const LAST_CASES: usize = 2_000;
/// `at_last` is skipped if the best case still has more choices than this. A failure that needs so many is unlikely
/// to be hit at random.
const MOST_CHOICES: usize = 30;
/// The time limit of `at_first`. Without one, slow code could spend all of a shrink's time on tiny cases. A Python
/// generator needs a few seconds for this pass.
const FIRST_TIME: Duration = Duration::from_secs(4);
/// The time limit of each run of `at_last`.
const LAST_TIME: Duration = Duration::from_millis(500);

/// Tries a few tiny random cases before any other pass. If one fails, most of the shrinking is saved.
pub(super) fn at_first(search: &mut ChoiceSearch<'_>) {
    try_cases(search, FIRST_TIME, |_| FIRST_CASES);
}

/// Tries many tiny random cases as a last resort, when edits have stalled on a case that is small but of the wrong
/// shape to shrink further.
pub(super) fn at_last(search: &mut ChoiceSearch<'_>) {
    if search.best.len() <= MOST_CHOICES {
        try_cases(search, LAST_TIME, |reach| LAST_CASES / (reach * reach) as usize);
    }
}

/// Tries `cases(reach)` random cases for each reach, until one is kept or `time` has passed.
fn try_cases(search: &mut ChoiceSearch<'_>, time: Duration, cases: fn(i128) -> usize) {
    let (base, mut rng, started) = (search.best.clone(), Rng::with_seed(0), Instant::now());
    let reaches = REACHES.into_iter().flat_map(|reach| std::iter::repeat_n(reach, cases(reach)));
    reaches.take_while(|_| started.elapsed() < time).any(|reach| {
        let mut small =
            |choice: &Choice| rng.i128(choice.lowest.max(-reach)..=choice.highest.min(reach));
        search.keeps_with(&base, base.iter().map(&mut small).enumerate())
    });
}
