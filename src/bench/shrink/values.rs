//! Passes that bring choices nearer to their simplest.

use std::iter::successors;

use super::choices::Shrinker;
use super::loops::Loops;
use super::spans::block_sizes;
use crate::puzzle::choices::Choice;

/// How many of the choices that follow one are tried as its partner.
const PARTNERS: usize = 4;

/// Lowers the choices that are in no loop, such as the size of the whole case.
pub(super) fn lower_lone(shrinker: &mut Shrinker<'_>) {
    shrinker.each(|shrinker, site| {
        if let [place] = Loops::of(&shrinker.best).sites.get(site)?[..] {
            lower(shrinker, &[(place, -1)]);
        }
        Some(())
    });
}

/// Makes blocks of a loop's choices the simplest at once.
pub(super) fn clear_blocks(shrinker: &mut Shrinker<'_>) {
    shrinker.each(|shrinker, site| {
        let turns = Loops::of(&shrinker.best).sites.get(site)?.len();
        for size in [turns].into_iter().chain(block_sizes(turns)).filter(|&size| size > 1) {
            shrinker.each(|shrinker, block| {
                let (base, loops) = (shrinker.best.clone(), Loops::of(&shrinker.best));
                let places = loops.sites.get(site)?.chunks(size).nth(block)?;
                shrinker.keeps_with(&base, places.iter().map(|&place| (place, 0)));
                Some(())
            });
        }
        Some(())
    });
}

/// Lowers each choice, on its own side of 0 or else on the other.
pub(super) fn lower_each(shrinker: &mut Shrinker<'_>) {
    shrinker.each(|shrinker, place| {
        shrinker.best.get(place)?;
        lower(shrinker, &[(place, -1)]);
        let offset = shrinker.best.get(place)?.offset;
        if offset != 0 {
            let (base, mirrored) = (shrinker.best.clone(), i128::from(offset > 0) - offset);
            let others = [mirrored.signum(), mirrored];
            others.into_iter().any(|other| shrinker.keeps_with(&base, [(place, other)]));
        }
        Some(())
    });
}

/// Lowers equal choices together, since their being equal may be the bug.
pub(super) fn lower_equals(shrinker: &mut Shrinker<'_>) {
    shrinker.each(|shrinker, place| {
        // Those of other sites may be equal by chance, and have to stay.
        for is_any_site in [true, false] {
            let Choice { site, offset, .. } = *shrinker.best.get(place)?;
            let is_equal = |it: &Choice| it.offset == offset && (is_any_site || it.site == site);
            let equals = (0..shrinker.best.len()).filter(|&other| is_equal(&shrinker.best[other]));
            let equals: Vec<(usize, i128)> = equals.map(|other| (other, -1)).collect();
            if equals.len() > 1 && equals[0].0 == place {
                lower(shrinker, &equals);
            }
        }
        Some(())
    });
}

/// Lowers two choices by the same amount, which keeps their difference.
pub(super) fn lower_pairs(shrinker: &mut Shrinker<'_>) {
    shrinker.each(|shrinker, place| {
        shrinker.best.get(place)?;
        let later =
            (place + 1..shrinker.best.len()).filter(|&other| shrinker.best[other].offset != 0);
        for other in later.take(PARTNERS).collect::<Vec<_>>() {
            lower(shrinker, &[(place, -1), (other, -1)]);
        }
        Some(())
    });
}

/// Lowers a choice and raises a later one, which keeps their sum. On the lengths of two lists, that
/// moves items from one to the other, and so joins them.
pub(super) fn redistribute(shrinker: &mut Shrinker<'_>) {
    shrinker.each(|shrinker, place| {
        let (site, later) = (shrinker.best.get(place)?.site, place + 1..shrinker.best.len());
        let next_turn = later.clone().find(|&other| shrinker.best[other].site == site);
        for other in next_turn.into_iter().chain(later.take(PARTNERS)) {
            lower(shrinker, &[(place, -1), (other, 1)]);
        }
        Some(())
    });
}

/// Lowers a choice by one and takes the next to its end, as from 2:00 to 1:59.
pub(super) fn borrow(shrinker: &mut Shrinker<'_>) {
    shrinker.each(|shrinker, place| {
        shrinker.best.get(place + 1)?;
        let (mut edited, sign) = (shrinker.best.clone(), shrinker.best[place].offset.signum());
        // The next one's range may change with this one. The dice bring it to whatever end that has.
        edited[place + 1].offset = sign * i128::MAX;
        edited[place].offset -= sign;
        _ = sign != 0 && shrinker.keeps(&edited);
        Some(())
    });
}

/// Brings the first of some choices as near to 0 as it will go. The others move as far: the same way
/// if their sign is −1, like its own, and else the other way.
fn lower(shrinker: &mut Shrinker<'_>, moves: &[(usize, i128)]) {
    if moves.iter().any(|&(place, _)| place >= shrinker.best.len())
        || shrinker.best[moves[0].0].offset == 0
    {
        return;
    }
    let (base, offset) = (shrinker.best.clone(), shrinker.best[moves[0].0].offset);
    descend(offset.abs(), |distance| {
        let step = offset - offset.signum() * distance;
        let moved = |&(place, sign): &(usize, i128)| (place, wrapped(&base[place], sign * step));
        shrinker.keeps_with(&base, moves.iter().map(moved))
    });
}

/// A choice's offset after a step. In the whole range of a signed type it wraps, as a sum of those may.
fn wrapped(&Choice { offset, lowest, highest, .. }: &Choice, step: i128) -> i128 {
    if lowest != -highest - 1 {
        return offset + step;
    }
    lowest + (offset + step - lowest).rem_euclid(highest - lowest + 1)
}

/// Looks for the least number below `from` that works. Those that do need not be all from some point
/// on, so it is a guess. One that is as low as it goes already costs only the first few tries.
fn descend(from: i128, mut works: impl FnMut(i128) -> bool) {
    // These steps down from the rank of an `f32` or an `f64` about halve the float.
    let halves = [from / 2, from - from / 128, from - from / 1024];
    let mut probes = [0, 1, 2].into_iter().chain(halves).chain([from - 1, from - 2]);
    let Some(mut high) = probes.find(|&probe| (0..from).contains(&probe) && works(probe)) else {
        return;
    };
    let mut low = 2;
    // The answer is likelier to be small than to be halfway.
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
