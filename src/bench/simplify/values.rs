//! Passes that bring choices nearer to their simplest.

use std::iter::successors;

use fastrand::Rng;

use super::loops::Loops;
use super::search::Search;
use super::spans::block_sizes;
use crate::puzzle::choices::Choice;

/// How far the choices of a dwarf may be from their simplest, and how many dwarfs each reach gets. A bug
/// that one tiny case in ten shows is then missed once in 150 times.
const DWARF_REACHES: [i128; 4] = [1, 2, 3, 6];
const DWARFS: usize = 12;
/// How many of the choices that follow one are tried as its partner.
const PARTNERS: usize = 4;

/// Tries small random choices. Most bugs show on some tiny case, to which no path of edits may lead.
pub(super) fn dwarf(search: &mut Search<'_>) {
    let (base, mut rng) = (search.best.clone(), Rng::with_seed(0));
    DWARF_REACHES.into_iter().flat_map(|reach| [reach; DWARFS]).any(|reach| {
        let mut small =
            |choice: &Choice| rng.i128(choice.lowest.max(-reach)..=choice.highest.min(reach));
        search.keeps_with(&base, base.iter().map(&mut small).enumerate())
    });
}

/// Lowers the choices that are in no loop, such as the size of the whole case.
pub(super) fn lower_lone(search: &mut Search<'_>) {
    search.each(|search, site| {
        if let [place] = Loops::of(&search.best).sites.get(site)?[..] {
            lower(search, &[(place, -1)]);
        }
        Some(())
    });
}

/// Makes blocks of a loop's choices the simplest at once.
pub(super) fn clear_blocks(search: &mut Search<'_>) {
    search.each(|search, site| {
        let turns = Loops::of(&search.best).sites.get(site)?.len();
        for size in [turns].into_iter().chain(block_sizes(turns)).filter(|&size| size > 1) {
            search.each(|search, block| {
                let (base, loops) = (search.best.clone(), Loops::of(&search.best));
                let places = loops.sites.get(site)?.chunks(size).nth(block)?;
                search.keeps_with(&base, places.iter().map(|&place| (place, 0)));
                Some(())
            });
        }
        Some(())
    });
}

/// Lowers each choice, on its own side of 0 or else on the other.
pub(super) fn lower_each(search: &mut Search<'_>) {
    search.each(|search, place| {
        search.best.get(place)?;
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
pub(super) fn lower_equals(search: &mut Search<'_>) {
    search.each(|search, place| {
        let offset = search.best.get(place)?.offset;
        let equals = (0..search.best.len()).filter(|&other| search.best[other].offset == offset);
        let equals: Vec<(usize, i128)> = equals.map(|other| (other, -1)).collect();
        if equals.len() > 1 && equals[0].0 == place {
            lower(search, &equals);
        }
        Some(())
    });
}

/// Lowers two choices by the same amount, which keeps their difference.
pub(super) fn lower_pairs(search: &mut Search<'_>) {
    search.each(|search, place| {
        search.best.get(place)?;
        let later = (place + 1..search.best.len()).filter(|&other| search.best[other].offset != 0);
        for other in later.take(PARTNERS).collect::<Vec<_>>() {
            lower(search, &[(place, -1), (other, -1)]);
        }
        Some(())
    });
}

/// Lowers a choice and raises a later one, which keeps their sum. On the lengths of two lists, that
/// moves items from one to the other, and so joins them.
pub(super) fn redistribute(search: &mut Search<'_>) {
    search.each(|search, place| {
        let (site, later) = (search.best.get(place)?.site, place + 1..search.best.len());
        let next_turn = later.clone().find(|&other| search.best[other].site == site);
        for other in next_turn.into_iter().chain(later.take(PARTNERS)) {
            lower(search, &[(place, -1), (other, 1)]);
        }
        Some(())
    });
}

/// Brings the first of some choices as near to 0 as it will go. The others move as far: the same way
/// if their sign is −1, like its own, and else the other way.
fn lower(search: &mut Search<'_>, moves: &[(usize, i128)]) {
    if moves.iter().any(|&(place, _)| place >= search.best.len())
        || search.best[moves[0].0].offset == 0
    {
        return;
    }
    let (base, offset) = (search.best.clone(), search.best[moves[0].0].offset);
    descend(offset.abs(), |distance| {
        let step = offset - offset.signum() * distance;
        let moved = |&(place, sign): &(usize, i128)| (place, base[place].offset + sign * step);
        search.keeps_with(&base, moves.iter().map(moved))
    });
}

/// Looks for the least number below `from` that works. Those that do need not be all from some point
/// on, so it is a guess. One that is as low as it goes already costs only the first six tries.
fn descend(from: i128, mut works: impl FnMut(i128) -> bool) {
    let mut probes = [0, 1, 2, from / 2, from - 1, from - 2].into_iter();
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
