//! Estimates of how many walks a city has, which predict what a search would cost.

use fastrand::Rng;

use super::grid::{FRAME, Grid};

/// The most random walks that `estimate` samples. They take some 30 µs in all, and on small cities the estimate is
/// seldom out by more than threefold.
const MOST_PROBES: usize = 200;

/// How many steps `fewest_first` looks ahead from each cell. Looking further saves pruned search no more than it costs.
const STEPS: usize = 4;
/// The power to which a cell's count of walks of `STEPS` steps is raised, to estimate its count of long walks.
const POWER: f32 = 1.5;
/// In that count, a step onto a value with `n` cells has the weight `n ^ -RARITY`. Powers from 0.5 to 1 all save pruned
/// search a fifth of its nodes.
const RARITY: f32 = 0.75;

/// Estimates how many directed walks the city has, of all lengths.
///
/// A *probe* takes random steps until it is stuck. The product of its counts of choices so far is, on
/// average, the count of walks of that length (Knuth, 1975). It is more often too low than too high.
pub(super) fn estimate(grid: &Grid) -> f64 {
    let (mut rng, probes) = (Rng::with_seed(0), grid.cells().min(MOST_PROBES));
    let mut used_by = vec![usize::MAX; grid.values() + 1];
    let mut walks = 0.0;
    for probe in 0..probes {
        let holders = &grid.holders[rng.usize(1..=grid.values())];
        let (mut place, mut ways) = match grid.start {
            Some(start) => (start, 1.0),
            None => (holders[rng.usize(..holders.len())], (grid.values() * holders.len()) as f64),
        };
        used_by[FRAME] = probe;
        while ways > 0.0 && walks < f64::from(f32::MAX) {
            walks += ways;
            used_by[grid.value(place)] = probe;
            let (mut choices, mut count) = ([place; 4], 0);
            for next in grid.around(place) {
                choices[count] = next;
                count += usize::from(used_by[grid.value(next)] != probe);
            }
            (place, ways) = (choices[rng.usize(..count.max(1))], ways * count as f64);
        }
    }
    walks / probes as f64
}

/// The city's values, sorted by an estimate of how many long walks pass through their cells, the fewest first.
pub(super) fn fewest_first(grid: &Grid) -> Vec<usize> {
    let weights: Vec<_> =
        grid.holders.iter().map(|places| (places.len() as f32).powf(-RARITY)).collect();
    let mut is_used = vec![false; grid.values() + 1];
    is_used[FRAME] = true;
    let mut through = |places: &[usize]| {
        let from = |sum: f32, &place: &usize| {
            sum + walks_from(grid, place, STEPS, &weights, &mut is_used).powf(POWER)
        };
        places.iter().fold(0.0, from)
    };
    let mut values: Vec<_> =
        (1..=grid.values()).map(|value| (through(&grid.holders[value]), value)).collect();
    values.sort_by(|(one, _), (other, _)| one.total_cmp(other));
    values.into_iter().map(|(_, value)| value).collect()
}

/// A weighted count of the walks of `steps` steps from `place` that avoid the values in `is_used`. A walk counts as the
/// product of the `weights` of the values that it steps onto. A common value weighs less, since using it shuts more
/// cells, and so fewer of its walks go on for long.
fn walks_from(
    grid: &Grid,
    place: usize,
    steps: usize,
    weights: &[f32],
    is_used: &mut [bool],
) -> f32 {
    if steps == 0 {
        return 1.0;
    }
    is_used[grid.value(place)] = true;
    let mut walks = 0.0;
    for next in grid.around(place) {
        if !is_used[grid.value(next)] {
            walks +=
                weights[grid.value(next)] * walks_from(grid, next, steps - 1, weights, is_used);
        }
    }
    is_used[grid.value(place)] = false;
    walks
}
