//! Passes that delete and reorder parts of a case.

use std::iter::successors;
use std::ops::Range;

use super::choices::{ChoiceSearch, is_simpler, rank};
use crate::dice::Choice;

/// A choice is likely to be a loop's counter if its offset is within this of the number of iterations. The two
/// differ by the least length that the generator allows, which is seldom more than this.
const COUNTER_SLACK: u128 = 3;
/// The most choices on which [`delete_any`] is tried, since its time is quadratic in their number. This many hold
/// all of the raw bytes of `Dice::arbitrary`. `hoist` and `repeats_block_before` use the same limit.
const MOST_CHOICES: usize = 300;
/// The most consecutive choices that `delete_any` deletes at once. It covers the 24 bytes of an item that holds
/// three 64-bit numbers, and the flag byte before the item.
const LONGEST_RUN: usize = 25;

/// Returns the block sizes to try on a list of `items` items: half of it, a quarter and so on down to 1, each
/// rounded up. For 10 items they are 5, 3, 2 and 1.
pub(super) fn block_sizes(items: usize) -> impl Iterator<Item = usize> {
    successors(Some(items.div_ceil(2)), |&size| (size > 1).then(|| size.div_ceil(2)))
}

/// Tries to delete blocks of iterations from each loop: halves, then quarters, and so on down to single iterations.
pub(super) fn delete(search: &mut ChoiceSearch<'_>) {
    delete_blocks(search, usize::MAX);
}

/// Like `delete`, but stops at blocks of a sixteenth of each loop.
pub(super) fn delete_large_blocks(search: &mut ChoiceSearch<'_>) {
    delete_blocks(search, 4);
}

fn delete_blocks(search: &mut ChoiceSearch<'_>, halvings: usize) {
    search.each(|search, site| {
        let iterations = search.loops().sites.get(site)?.len();
        for size in block_sizes(iterations).filter(|_| iterations > 1).take(halvings) {
            search.each(|search, block| {
                let iterations = block * size..(block + 1) * size;
                if !repeats_block_before(search, site, &iterations) {
                    while delete_iterations(search, site, iterations.clone())? {}
                }
                Some(())
            });
        }
        Some(())
    });
}

/// Whether the case has more than `MOST_CHOICES` choices, and the given `iterations` of the loop at `site` have the
/// same choices as the block just before them. They are then not worth trying: deleting either block gives the same
/// case, unless some choice is an index that points between the two.
fn repeats_block_before(search: &ChoiceSearch<'_>, site: usize, iterations: &Range<usize>) -> bool {
    let loops = search.loops();
    let place = |iteration: usize| loops.sites.get(site)?.get(iteration).copied();
    let before = iterations.start.checked_sub(iterations.len()).and_then(place);
    let (Some(before), Some(start), Some(end)) =
        (before, place(iterations.start), place(iterations.end))
    else {
        return false;
    };
    search.best.len() > MOST_CHOICES && search.best[before..start] == search.best[start..end]
}

/// Tries to delete the given `iterations` of the loop at `site`, and to lower the loop's counter to match. Returns
/// whether such an edit was kept, or `None` if the loop has none of those iterations.
fn delete_iterations(
    search: &mut ChoiceSearch<'_>,
    site: usize,
    iterations: Range<usize>,
) -> Option<bool> {
    let (loops, plain) = (search.loops(), search.best.clone());
    let count = loops.sites.get(site)?.len();
    let iterations = Some(iterations.start..iterations.end.min(count))
        .filter(|iterations| !iterations.is_empty())?;
    let spans = |site: usize| {
        iterations.clone().map(|iteration| loops.span(site, iteration)).collect::<Vec<_>>()
    };
    let with_twins: Vec<Range<usize>> = loops.twins(site).chain([site]).flat_map(spans).collect();

    // A choice with as many options as the loop has iterations, or one more, may be an index into the loop's list.
    // If it points past the deleted items, it is lowered so that it still points to the same item.
    let (mut renumbered, size) = (plain.clone(), iterations.len() as i128);
    for choice in &mut renumbered[loops.sites[site][0]..] {
        if (0..=1).contains(&(count as i128 - choice.highest))
            && choice.offset >= iterations.end as i128
        {
            choice.offset -= size;
        }
    }

    let mut counters = loops.counters(&plain, site, iterations.start);
    counters.sort_unstable();
    let likely = counters.iter().take_while(|&&(slack, _)| slack <= COUNTER_SLACK).count();
    let counters = counters.iter().take(likely.clamp(1, 2)).map(|&(_, place)| Some(place));
    // With no likely counter, also try lowering none: the loop may go on for as long as a choice says so.
    let counters = counters.chain((likely == 0).then_some(None));
    for counter in counters.filter(|counter| counter.is_none_or(|at| plain[at].offset >= size)) {
        for (choices, gone) in [(&renumbered, &with_twins), (&plain, &spans(site))] {
            if search.keeps(&without(choices, gone, counter.map(|place| (place, size)))) {
                return Some(true);
            }
        }
    }
    Some(false)
}

/// For each site, tries to delete all choices from the site's first one up to one of its later ones. If a recursive
/// generator has made a tree, that replaces the tree with one of its subtrees.
pub(super) fn hoist(search: &mut ChoiceSearch<'_>) {
    search.each(|search, site| {
        let (base, loops) = (search.best.clone(), search.loops());
        let iterations = loops.sites.get(site)?;
        if iterations.len() <= MOST_CHOICES {
            let from = |iteration: usize| [&base[..iterations[0]], &base[iteration..]].concat();
            iterations[1..].iter().rev().any(|&iteration| search.keeps(&from(iteration)));
        }
        Some(())
    });
}

/// Returns `choices` without the ranges in `gone`. If `counter` is `(place, amount)`, the offset of the choice at
/// `place` is also lowered by `amount`.
fn without(
    choices: &[Choice],
    gone: &[Range<usize>],
    counter: Option<(usize, i128)>,
) -> Vec<Choice> {
    let mut kept: Vec<Option<Choice>> = choices.iter().copied().map(Some).collect();
    if let Some((place, amount)) = counter {
        kept[place] = Some(Choice { offset: choices[place].offset - amount, ..choices[place] });
    }
    gone.iter().for_each(|span| kept[span.clone()].fill(None));
    kept.into_iter().flatten().collect()
}

/// Tries to delete every run of up to `LONGEST_RUN` consecutive choices, with and without lowering an earlier
/// choice that may count them. It is for generators whose loops cannot be worked out from their sites.
pub(super) fn delete_any(search: &mut ChoiceSearch<'_>) {
    search.each(|search, first| {
        if first >= search.best.len() || search.best.len() > MOST_CHOICES {
            return None;
        }
        let base = search.best.clone();
        let earlier = (0..first).filter(|&place| base[place].offset > 0);
        let counters: Vec<usize> = earlier.clone().rev().take(2).chain(earlier.take(1)).collect();
        (first + 1..=base.len().min(first + LONGEST_RUN)).any(|end| {
            let amounts = |&place: &usize| [(place, 1), (place, (end - first) as i128)];
            let fits = |&(place, amount): &(usize, i128)| base[place].offset >= amount;
            let mut counters =
                counters.iter().flat_map(amounts).filter(fits).map(Some).chain([None]);
            counters.any(|counter| {
                search.keeps(&without(&base, std::slice::from_ref(&(first..end)), counter))
            })
        });
        Some(())
    });
}

/// Tries to sort the values that each site drew, simplest first, and then to swap neighbouring iterations of its
/// loop.
pub(super) fn reorder(search: &mut ChoiceSearch<'_>) {
    search.each(|search, site| {
        let (base, places) = (search.best.clone(), search.loops().sites.get(site)?.clone());
        let mut sorted: Vec<Choice> = places.iter().map(|&place| base[place]).collect();
        sorted.sort_by_key(rank);
        search.keeps_with(&base, places.into_iter().zip(sorted.iter().map(|choice| choice.offset)));
        search.each(|search, iteration| {
            let loops = search.loops();
            loops.sites.get(site)?.get(iteration + 1)?;
            let [one, next] =
                [iteration, iteration + 1].map(|iteration| loops.span(site, iteration));
            if search.best[one.clone()] == search.best[next.clone()] {
                return Some(());
            }
            let order =
                [0..one.start, next.clone(), one.end..next.start, one, next.end..search.best.len()];
            let swapped = order.map(|places| &search.best[places]).concat();
            _ = is_simpler(&swapped, &search.best) && search.keeps(&swapped);
            Some(())
        });
        Some(())
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;
    use crate::engine::shrink::choices::after_pass;

    fn list(dice: &mut Dice<'_>) -> Vec<i64> {
        dice.list(0..=99, |dice| dice.int(0..=99))
    }

    #[test]
    fn delete_drops_items_with_their_count() {
        assert_eq!(after_pass(delete, list, &[5, 1, 2, 90, 4, 5], |it| it.contains(&90)), [90]);
    }

    #[test]
    fn delete_keeps_an_index_on_its_item() {
        let indexed = |dice: &mut Dice<'_>| {
            let list = dice.list(1..=9, |dice| dice.int(0..=99));
            (dice.roll(0..=list.len() - 1), list)
        };
        let shrunk =
            after_pass(delete, indexed, &[4, 1, 2, 90, 4, 2], |(at, list)| list[*at] == 90);
        assert_eq!(shrunk, (0, vec![90]));
    }

    #[test]
    fn reorder_sorts_what_fails_in_any_order() {
        assert_eq!(after_pass(reorder, list, &[3, 9, 2, 5], |it| it.len() == 3), [2, 5, 9]);
    }

    #[test]
    fn hoist_leaves_a_branch_of_a_recursive_case() {
        fn chain(dice: &mut Dice<'_>) -> Vec<i64> {
            let head = dice.int(0..=99);
            if dice.one_in(2) { [vec![head], chain(dice)].concat() } else { vec![head] }
        }
        assert_eq!(after_pass(hoist, chain, &[1, 2, 2, 2, 90, 1], |it| it.contains(&90)), [90]);
    }
}
