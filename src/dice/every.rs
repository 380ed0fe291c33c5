//! Exhaustive enumeration of the cases of a generator that has few.
//!
//! A case's choices are counted through like the digits of an odometer. The last choice that has an untried value
//! moves on to it, and the generator then makes the later choices afresh, at their simplest. So a later range may
//! depend on an earlier choice.

use super::MOST_OVERRUN;
use super::choices::{Choice, Origin};

/// Estimates how many cases a generator has from the `choices` of one case: the product of the sizes of their
/// ranges. That is exact if every case draws from the same ranges.
///
/// Returns `u128::MAX` for a case of `MOST_OVERRUN` choices or more. Its later choices were made at random, so the
/// odometer would skip the values below them.
pub(crate) fn count_of_like(choices: &[Choice]) -> u128 {
    if choices.len() >= MOST_OVERRUN {
        return u128::MAX;
    }
    let options = choices.iter().map(|choice| choice.highest.abs_diff(choice.lowest) + 1);
    options.fold(1, u128::saturating_mul)
}

/// Enumerates a generator's cases, simplest first. Draw a case from `origin`, and then pass its choices to
/// `advance`.
pub(crate) struct Odometer {
    /// The offsets that the next case begins with. `None` once every case has been given.
    next: Option<Vec<i128>>,
}

impl Odometer {
    pub fn new() -> Self {
        Self { next: Some(Vec::new()) }
    }

    /// The origin from which to draw the current case, or `None` once every case has been given.
    pub fn origin(&self) -> Option<Origin> {
        self.next.as_deref().map(|offsets| Origin::Offsets(offsets.into()))
    }

    /// Moves on to the next case, given the `choices` that the current one made. Each choice's offset goes up from
    /// 0 to its highest, and then down from −1 to its lowest.
    pub fn advance(&mut self, choices: &[Choice]) {
        let step = |&Choice { offset, lowest, highest, .. }: &Choice| match offset {
            0.. if offset < highest => Some(offset + 1),
            _ => Some(offset.min(0) - 1).filter(|&lower| lower >= lowest),
        };
        let last =
            choices.iter().enumerate().rev().find_map(|(place, it)| Some((place, step(it)?)));
        self.next = last.map(|(place, offset)| {
            choices[..place].iter().map(|it| it.offset).chain([offset]).collect()
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;

    fn every<Case>(generate: fn(&mut Dice<'_>) -> Case) -> Vec<Case> {
        let (mut odometer, mut cases) = (Odometer::new(), Vec::new());
        while let Some(origin) = odometer.origin() {
            let (case, choices) = Dice::recorded(&origin, generate);
            odometer.advance(&choices);
            cases.push(case);
        }
        cases
    }

    #[test]
    fn each_case_comes_once_though_ranges_depend_on_earlier_choices() {
        assert_eq!(every(|dice| dice.int(-2..=1)), [0, 1, -1, -2]);
        assert_eq!(every(|dice| dice.text(0..=2, "ab")), ["", "a", "b", "aa", "ab", "ba", "bb"]);
    }
}
