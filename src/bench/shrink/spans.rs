//! Passes that delete and reorder parts of a case.

use std::iter::successors;
use std::ops::Range;

use super::choices::{Shrinker, is_simpler, rank};
use super::loops::Loops;
use crate::puzzle::choices::Choice;

/// A counter's offset is short of its count by the least count, which is seldom more than this.
const COUNTER_SLACK: u128 = 3;
/// [`delete_any`] takes time in the square of the choices. This many hold all of the raw bytes of
/// `Dice::arbitrary`.
const MOST_CHOICES: usize = 300;
/// The bytes of an item that holds three 64-bit numbers, and of the flag before it.
const LONGEST_RUN: usize = 25;

/// The sizes of the blocks that so many items are cut into, largest first.
pub(super) fn block_sizes(items: usize) -> impl Iterator<Item = usize> {
    successors(Some(items.div_ceil(2)), |&size| (size > 1).then(|| size.div_ceil(2)))
}

/// Deletes turns of each loop: halves, then quarters, and so on.
pub(super) fn delete(shrinker: &mut Shrinker<'_>) {
    shrinker.each(|shrinker, site| {
        let turns = Loops::of(&shrinker.best).sites.get(site)?.len();
        for size in block_sizes(turns).filter(|_| turns > 1) {
            shrinker.each(|shrinker, block| {
                while delete_turns(shrinker, site, block * size..(block + 1) * size)? {}
                Some(())
            });
        }
        Some(())
    });
}

/// Gives whether the turns are gone, or `None` if the loop does not have them.
fn delete_turns(shrinker: &mut Shrinker<'_>, site: usize, turns: Range<usize>) -> Option<bool> {
    let (loops, plain) = (Loops::of(&shrinker.best), shrinker.best.clone());
    let count = loops.sites.get(site)?.len();
    let turns = Some(turns.start..turns.end.min(count)).filter(|turns| !turns.is_empty())?;
    let spans = |site: usize| turns.clone().map(|turn| loops.span(site, turn)).collect::<Vec<_>>();
    let with_twins: Vec<Range<usize>> = loops.twins(site).chain([site]).flat_map(spans).collect();

    // A choice with as many options as the loop has turns may be an index into it.
    let (mut renumbered, size) = (plain.clone(), turns.len() as i128);
    for choice in &mut renumbered[loops.sites[site][0]..] {
        if choice.highest + 1 == count as i128 && choice.offset >= turns.end as i128 {
            choice.offset -= size;
        }
    }

    let mut counters = loops.counters(&plain, site, turns.start);
    counters.sort_unstable();
    let likely = counters.iter().take_while(|&&(slack, _)| slack <= COUNTER_SLACK).count();
    let counters = counters.iter().take(likely.clamp(1, 2)).map(|&(_, place)| Some(place));
    // A loop may have no counter, but go on while a choice says so.
    let counters = counters.chain((likely == 0).then_some(None));
    for counter in counters.filter(|counter| counter.is_none_or(|at| plain[at].offset >= size)) {
        for (choices, gone) in [(&renumbered, &with_twins), (&plain, &spans(site))] {
            if shrinker.keeps(&without(choices, gone, counter.map(|place| (place, size)))) {
                return Some(true);
            }
        }
    }
    Some(false)
}

/// Deletes all from a site's first turn up to a later one. Of a recursive generator's tree, that leaves a branch.
pub(super) fn hoist(shrinker: &mut Shrinker<'_>) {
    shrinker.each(|shrinker, site| {
        let (base, loops) = (shrinker.best.clone(), Loops::of(&shrinker.best));
        let turns = loops.sites.get(site)?;
        if turns.len() <= MOST_CHOICES {
            let from = |turn: usize| [&base[..turns[0]], &base[turn..]].concat();
            turns[1..].iter().rev().any(|&turn| shrinker.keeps(&from(turn)));
        }
        Some(())
    });
}

/// The choices without some spans, and with a counter lowered by an amount.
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

/// Deletes any short run of choices, for generators whose loops do not show in their sites.
pub(super) fn delete_any(shrinker: &mut Shrinker<'_>) {
    shrinker.each(|shrinker, first| {
        if first >= shrinker.best.len() || shrinker.best.len() > MOST_CHOICES {
            return None;
        }
        let base = shrinker.best.clone();
        let earlier = (0..first).filter(|&place| base[place].offset > 0);
        let counters: Vec<usize> = earlier.clone().rev().take(2).chain(earlier.take(1)).collect();
        (first + 1..=base.len().min(first + LONGEST_RUN)).any(|end| {
            let amounts = |&place: &usize| [(place, 1), (place, (end - first) as i128)];
            let fits = |&(place, amount): &(usize, i128)| base[place].offset >= amount;
            let mut counters =
                counters.iter().flat_map(amounts).filter(fits).map(Some).chain([None]);
            counters.any(|counter| {
                shrinker.keeps(&without(&base, std::slice::from_ref(&(first..end)), counter))
            })
        });
        Some(())
    });
}

/// Sorts each site's values, and swaps turns that follow each other.
pub(super) fn reorder(shrinker: &mut Shrinker<'_>) {
    shrinker.each(|shrinker, site| {
        let (base, places) =
            (shrinker.best.clone(), Loops::of(&shrinker.best).sites.get(site)?.clone());
        let mut sorted: Vec<Choice> = places.iter().map(|&place| base[place]).collect();
        sorted.sort_by_key(rank);
        shrinker
            .keeps_with(&base, places.into_iter().zip(sorted.iter().map(|choice| choice.offset)));
        shrinker.each(|shrinker, turn| {
            let loops = Loops::of(&shrinker.best);
            loops.sites.get(site)?.get(turn + 1)?;
            let [one, next] = [turn, turn + 1].map(|turn| loops.span(site, turn));
            let order = [
                0..one.start,
                next.clone(),
                one.end..next.start,
                one,
                next.end..shrinker.best.len(),
            ];
            let swapped = order.map(|places| &shrinker.best[places]).concat();
            _ = is_simpler(&swapped, &shrinker.best) && shrinker.keeps(&swapped);
            Some(())
        });
        Some(())
    });
}
