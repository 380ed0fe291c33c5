//! Passes that *lower* choices: they move offsets towards 0, which stands for the simplest value of a range.

use std::iter::successors;

use super::choices::ChoiceSearch;
use super::spans::block_sizes;
use crate::dice::Choice;

/// How many later choices `lower_pairs` and `redistribute` try as the partner of each choice. `redistribute` also tries
/// the next choice of the same site.
const PARTNERS: usize = 4;
/// `clear_large_blocks` gives up on a loop once more than this many blocks of one size cannot be cleared. A failure
/// that depends on so much of a long case, as one that needs a large sum may, is left to the finer passes.
const FEW_BLOCKS: usize = 16;

/// Lowers the choices that are in no loop, such as the size of the whole case.
pub(super) fn lower_lone(search: &mut ChoiceSearch<'_>) {
    search.each(|search, site| {
        if let [place] = search.loops().sites.get(site)?[..] {
            lower(search, &[(place, -1)]);
        }
        Some(())
    });
}

/// Tries to clear blocks of each site's choices, by setting all their offsets to 0 at once: the whole loop, then
/// halves, and so on.
pub(super) fn clear_blocks(search: &mut ChoiceSearch<'_>) {
    clear_while(search, usize::MAX);
}

/// Like `clear_blocks`, but goes on to smaller blocks only while at most `FEW_BLOCKS` cannot be cleared.
pub(super) fn clear_large_blocks(search: &mut ChoiceSearch<'_>) {
    clear_while(search, FEW_BLOCKS);
}

/// Sets ever smaller blocks of each site's choices to their simplest. It leaves a site once the failure needs more
/// than `most_needed` blocks of one size to stay as they are.
fn clear_while(search: &mut ChoiceSearch<'_>, most_needed: usize) {
    search.each(|search, site| {
        let iterations = search.loops().sites.get(site)?.len();
        for size in [iterations].into_iter().chain(block_sizes(iterations)) {
            let mut needed = 0;
            search.each(|search, block| {
                let loops = search.loops();
                let places = loops.sites.get(site)?.chunks(size).nth(block)?;
                if places.iter().any(|&place| search.best[place].offset != 0) {
                    let (base, cleared) =
                        (search.best.clone(), places.iter().map(|&place| (place, 0)));
                    needed += usize::from(!search.keeps_with(&base, cleared));
                }
                Some(())
            });
            if needed > most_needed {
                break;
            }
        }
        Some(())
    });
}

/// Calls `visit` with the index of each choice whose offset is not yet 0, until `visit` returns `None`.
fn each_raised(
    search: &mut ChoiceSearch<'_>,
    mut visit: impl FnMut(&mut ChoiceSearch<'_>, usize) -> Option<()>,
) {
    search.each(|search, place| match search.best.get(place)?.offset {
        0 => Some(()),
        _ => visit(search, place),
    });
}

/// Moves each choice's offset towards 0 as far as the case still fails. It then tries simpler offsets of the other
/// sign, such as 1 and 7 in place of −7.
pub(super) fn lower_each(search: &mut ChoiceSearch<'_>) {
    each_raised(search, |search, place| {
        lower(search, &[(place, -1)]);
        let offset = search.best.get(place)?.offset;
        if offset != 0 {
            let (base, mirrored) = (search.best.clone(), i128::from(offset > 0) - offset);
            let others = [mirrored.signum(), mirrored];
            others.into_iter().any(|other| search.keeps_with(&base, [(place, other)]));
        }
        Some(())
    });
}

/// Lowers equal choices together, since their being equal may be the bug.
pub(super) fn lower_equals(search: &mut ChoiceSearch<'_>) {
    each_raised(search, |search, place| {
        // First all equal choices, then only those of this site: the others may be equal by chance, and have to
        // stay.
        for is_any_site in [true, false] {
            let Choice { site, offset, .. } = *search.best.get(place)?;
            let is_equal = |it: &Choice| it.offset == offset && (is_any_site || it.site == site);
            let equals = (0..search.best.len()).filter(|&other| is_equal(&search.best[other]));
            let equals: Vec<(usize, i128)> = equals.map(|other| (other, -1)).collect();
            if equals.len() > 1 && equals[0].0 == place {
                lower(search, &equals);
            }
        }
        Some(())
    });
}

/// Lowers two choices by the same amount, which keeps their difference.
pub(super) fn lower_pairs(search: &mut ChoiceSearch<'_>) {
    each_raised(search, |search, place| {
        let later = (place + 1..search.best.len()).filter(|&other| search.best[other].offset != 0);
        for other in later.take(PARTNERS).collect::<Vec<_>>() {
            lower(search, &[(place, -1), (other, -1)]);
        }
        Some(())
    });
}

/// Lowers a choice and raises a later one, which keeps their sum. On the lengths of two lists, that
/// moves items from one to the other, and so joins them.
pub(super) fn redistribute(search: &mut ChoiceSearch<'_>) {
    each_raised(search, |search, place| {
        let (site, later) = (search.best.get(place)?.site, place + 1..search.best.len());
        let next_iteration = later.clone().find(|&other| search.best[other].site == site);
        for other in next_iteration.into_iter().chain(later.take(PARTNERS)) {
            lower(search, &[(place, -1), (other, 1)]);
        }
        Some(())
    });
}

/// Lowers a choice by one and moves the next choice to the far end of its range, as from 2:00 to 1:59.
pub(super) fn borrow(search: &mut ChoiceSearch<'_>) {
    each_raised(search, |search, place| {
        search.best.get(place + 1)?;
        let (mut edited, sign) = (search.best.clone(), search.best[place].offset.signum());
        // The next choice's range may depend on this choice. So ask for an extreme, which the dice clamp to that
        // range.
        edited[place + 1].offset = sign * i128::MAX;
        edited[place].offset -= sign;
        search.keeps(&edited);
        Some(())
    });
}

/// Moves several choices together. Each of `moves` is `(place, sign)`, and the first, whose sign is −1, is brought
/// as near to 0 as the failure allows. The others move by the same amount: in the same direction if their sign is
/// −1, and in the opposite direction if it is 1.
fn lower(search: &mut ChoiceSearch<'_>, moves: &[(usize, i128)]) {
    if moves.iter().any(|&(place, _)| place >= search.best.len())
        || search.best[moves[0].0].offset == 0
    {
        return;
    }
    let (base, offset) = (search.best.clone(), search.best[moves[0].0].offset);
    descend(offset.abs(), |distance| {
        let step = offset - offset.signum() * distance;
        let moved = |&(place, sign): &(usize, i128)| (place, wrapped(&base[place], sign * step));
        search.keeps_with(&base, moves.iter().map(moved))
    });
}

/// Returns a choice's offset plus `step`. If the choice ranges over a whole signed type, such as `i8`, the result
/// wraps round, as a sum of such numbers may.
fn wrapped(&Choice { offset, lowest, highest, .. }: &Choice, step: i128) -> i128 {
    if lowest != -highest - 1 {
        return offset + step;
    }
    lowest + (offset + step - lowest).rem_euclid(highest - lowest + 1)
}

/// Searches `0..from` for the least number for which `works` is true, by a few probes and then a binary search. It
/// returns nothing, since `works` keeps each success. `works` need not be monotonic, so the least may be missed. If
/// none of the first probes works, as when `from` is the least already, the search ends there.
fn descend(from: i128, mut works: impl FnMut(i128) -> bool) {
    // If `from` is a float's rank among all floats, the last two probes about halve an `f32` and an `f64`.
    let halves = [from / 2, from - from / 128, from - from / 1024];
    let mut probes = [0, 1, 2].into_iter().chain(halves).chain([from - 1, from - 2]);
    let Some(mut high) = probes.find(|&probe| (0..from).contains(&probe) && works(probe)) else {
        return;
    };
    let mut low = 2;
    // Try 4, 16, 64 and so on before bisecting, since the least number is likelier to be small than halfway.
    for probe in successors(Some(4), |probe| Some(4 * probe)) {
        if probe >= high || works(probe) {
            high = high.min(probe);
            break;
        }
        low = probe;
    }
    while low + 1 < high {
        let middle = low.midpoint(high);
        if works(middle) { high = middle } else { low = middle }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;
    use crate::engine::shrink::choices::after_pass;

    fn pair(dice: &mut Dice<'_>) -> (i64, i64) {
        (dice.int(-999..=999), dice.int(-999..=999))
    }

    #[test]
    fn lower_each_finds_the_least_on_either_side_of_zero() {
        assert_eq!(after_pass(lower_each, pair, &[900, -700], |&(a, b)| a > 41 && b != 0), (42, 1));
    }

    #[test]
    fn lower_equals_keeps_two_choices_equal() {
        assert_eq!(
            after_pass(lower_equals, pair, &[900, 900], |&(a, b)| a == b && a > 9),
            (10, 10)
        );
    }

    #[test]
    fn lower_pairs_keeps_a_difference() {
        assert_eq!(after_pass(lower_pairs, pair, &[900, 907], |&(a, b)| b - a == 7), (0, 7));
    }

    #[test]
    fn redistribute_keeps_a_sum() {
        assert_eq!(after_pass(redistribute, pair, &[300, 400], |&(a, b)| a + b == 700), (0, 700));
    }

    #[test]
    fn borrow_steps_from_two_o_clock_to_a_minute_before() {
        let time = |dice: &mut Dice<'_>| (dice.int(0..=23), dice.int(0..=59));
        assert_eq!(after_pass(borrow, time, &[2, 0], |&(h, m)| 60 * h + m > 90), (1, 59));
    }

    #[test]
    fn clear_blocks_leaves_only_what_the_failure_needs() {
        let list = |dice: &mut Dice<'_>| dice.list(0..=9, |dice| dice.int(0..=9));
        let cleared = after_pass(clear_blocks, list, &[4, 5, 6, 7, 8], |it| it.get(3) == Some(&8));
        assert_eq!(cleared, [0, 0, 0, 8]);
    }
}
