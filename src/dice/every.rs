//! All the cases of a generator that has few.
//!
//! Its choices are counted through as an odometer's digits are. The last one that can still change does, and
//! the generator then makes the rest afresh, so a later range may depend on an earlier choice.

use super::choices::{Choice, Origin};

/// A generator that makes more choices than this for one case is unlikely to have few cases.
const MOST_CHOICES: usize = 64;

/// The origin of every case, simplest first, unless there are more than `most`.
///
/// `draw` runs the generator and gives its choices, or `None` to give up.
pub(crate) fn every_origin(
    most: u64,
    draw: impl Fn(&Origin) -> Option<Vec<Choice>>,
) -> Option<Vec<Origin>> {
    let (mut origins, mut next) = (Vec::new(), Some(Vec::new()));
    while let Some(offsets) = next {
        let origin = Origin::Offsets(offsets.into());
        let choices = draw(&origin)?;
        let is_wide = |choice: &Choice| choice.highest.abs_diff(choice.lowest) >= most.into();
        if origins.len() as u64 == most
            || choices.len() > MOST_CHOICES
            || choices.iter().any(is_wide)
        {
            return None;
        }
        origins.push(origin);
        next = successor(&choices);
    }
    Some(origins)
}

/// The offsets that the next case begins with. Each choice goes up from 0 to its highest, then down from −1.
fn successor(choices: &[Choice]) -> Option<Vec<i128>> {
    let step = |&Choice { offset, lowest, highest, .. }: &Choice| match offset {
        0.. if offset < highest => Some(offset + 1),
        _ => Some(offset.min(0) - 1).filter(|&lower| lower >= lowest),
    };
    let (place, offset) =
        choices.iter().enumerate().rev().find_map(|(place, it)| Some((place, step(it)?)))?;
    Some(choices[..place].iter().map(|choice| choice.offset).chain([offset]).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;

    fn every<Case>(most: u64, generate: fn(&mut Dice<'_>) -> Case) -> Option<Vec<Case>> {
        let origins = every_origin(most, |origin| Some(Dice::recorded(origin, generate).1))?;
        Some(origins.iter().map(|origin| generate(&mut Dice::of(origin))).collect())
    }

    #[test]
    fn each_case_comes_once_though_ranges_depend_on_earlier_choices() {
        assert_eq!(every(9, |dice| dice.int(-2..=1)).unwrap(), [0, 1, -1, -2]);
        let texts = every(7, |dice| dice.text(0..=2, "ab")).unwrap();
        assert_eq!(texts, ["", "a", "b", "aa", "ab", "ba", "bb"]);
    }

    #[test]
    fn one_case_too_many_or_an_endless_generator_gives_none() {
        assert_eq!(every(6, |dice| dice.text(0..=2, "ab")), None);
        assert_eq!(every(999, |dice| (0..).find(|_| dice.one_in(2))), None);
    }
}
