//! How soon `compare`, proptest and quickcheck find mistakes in two trees. `docs/compare.md`
//! has the table.
//!
//! The time is from the start of a run until a case first fails, so it holds no shrinking. Each library
//! has one thread. The peers only draw and test in a loop, which leaves out any cost of their runners.

#[path = "../tests/common/trees/mod.rs"]
mod trees;

use std::iter::repeat_with;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use gridproof::puzzle::Dice;
use proptest::prelude::{Strategy, any, prop_oneof};
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use quickcheck::{Arbitrary, Gen};

use crate::trees::{Case, Change, FEW_KEYS, MOST_ENTRIES, Map};

const SEEDS: usize = 10;
/// The tests, and any tuning, use the seeds below this.
const FIRST_SEED: u64 = 1_000_000;
const LIMIT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug)]
enum Keys {
    /// Each library's own way to draw an `i32`.
    Any,
    Few,
}

/// Gives the time that a seed took to find the mistake, if it did.
type Hunt = fn(Map, Keys, u64) -> Option<Duration>;

const LIBRARIES: [(&str, Hunt); 3] =
    [("compare", by_compare), ("proptest", by_proptest), ("quickcheck", by_quickcheck)];

fn by_compare(map: Map, keys: Keys, seed: u64) -> Option<Duration> {
    let key: fn(&mut Dice<'_>) -> i32 = match keys {
        Keys::Any => |dice| dice.any(),
        Keys::Few => |dice| dice.number(FEW_KEYS),
    };
    let folder = tempfile::tempdir().expect("there can be temporary files");
    let (found, started) = (Arc::new(OnceLock::new()), Instant::now());
    let first_failure = Arc::clone(&found);
    // The mistake is hidden from the runner once it has shown, so that nothing is shrunk.
    let is_right =
        move |case: &Case| map.is_right_on(case) || first_failure.set(started.elapsed()).is_err();
    let comparison = gridproof::compare(move |dice| trees::draw(dice, key), |_| true, is_right);
    _ = comparison.seed(seed).time(LIMIT).findings(folder.path()).run();
    found.get().copied()
}

fn first_failure(map: Map, started: Instant, draw: impl FnMut() -> Case) -> Option<Duration> {
    let mut cases = repeat_with(draw).take_while(|_| started.elapsed() < LIMIT);
    cases.any(|case| !map.is_right_on(&case)).then(|| started.elapsed())
}

fn by_proptest(map: Map, keys: Keys, seed: u64) -> Option<Duration> {
    fn hunt(map: Map, key: impl Strategy<Value = i32> + Clone, seed: u64) -> Option<Duration> {
        let (started, entry) = (Instant::now(), (key.clone(), any::<i32>()));
        let entries = proptest::collection::vec(entry.clone(), 0..=MOST_ENTRIES);
        let change = prop_oneof![
            entry.prop_map(Change::Insert),
            key.prop_map(Change::Remove),
            entries.clone().prop_map(Change::Union),
        ];
        let mut runner =
            TestRunner::new(Config { rng_seed: RngSeed::Fixed(seed), ..Config::default() });
        let cases = (entries, change);
        first_failure(map, started, || {
            cases.new_tree(&mut runner).expect("none is rejected").current()
        })
    }
    match keys {
        Keys::Any => hunt(map, any::<i32>(), seed),
        Keys::Few => hunt(map, FEW_KEYS, seed),
    }
}

fn by_quickcheck(map: Map, keys: Keys, seed: u64) -> Option<Duration> {
    let (started, mut source) = (Instant::now(), Gen::from_size_and_seed(MOST_ENTRIES + 1, seed));
    let key = |any: i32| match keys {
        Keys::Any => any,
        Keys::Few => any.rem_euclid(FEW_KEYS.end() + 1),
    };
    let entry = |(any, value): (i32, i32)| (key(any), value);
    let entries = |source: &mut Gen| Vec::arbitrary(source).into_iter().map(entry).collect();
    first_failure(map, started, || {
        let change = match source.choose(&[0, 1, 2]) {
            Some(0) => Change::Insert(entry(Arbitrary::arbitrary(&mut source))),
            Some(1) => Change::Remove(key(i32::arbitrary(&mut source))),
            _ => Change::Union(entries(&mut source)),
        };
        (entries(&mut source), change)
    })
}

/// A run that found nothing counts as having taken the whole limit.
fn median(times: &[Option<Duration>]) -> Duration {
    let mut times: Vec<Duration> = times.iter().map(|time| time.unwrap_or(LIMIT)).collect();
    times.sort();
    times[times.len() / 2]
}

fn row(
    name: &str,
    times: &[Vec<Option<Duration>>; 3],
    summary: fn(&[Option<Duration>]) -> Duration,
) {
    let cell = |times: &Vec<Option<Duration>>| {
        let (found, micros) = (times.iter().flatten().count(), summary(times).as_micros());
        format!("{found:>4}/{:<4}{micros:>8} µs", times.len())
    };
    println!("{name:46}{}", times.each_ref().map(cell).concat());
}

fn main() {
    for keys in [Keys::Any, Keys::Few] {
        let names = LIBRARIES.map(|(name, _)| format!("{name:>20}")).concat();
        println!("\n{:46}{names}", format!("{keys:?} keys: runs that found it, and median"));
        let mut pooled: [Vec<Option<Duration>>; 3] = Default::default();
        for map in Map::planted() {
            let hunts = |hunt: Hunt| (FIRST_SEED..).take(SEEDS).map(move |it| hunt(map, keys, it));
            let times = LIBRARIES.map(|(_, hunt)| hunts(hunt).collect());
            row(&format!("{map:?}").replace("Some(", "").replace("))", ")"), &times, median);
            pooled.iter_mut().zip(times).for_each(|(pooled, times)| pooled.extend(times));
        }
        row("All runs", &pooled, median);
        row("The sum of the medians", &pooled, |times| times.chunks(SEEDS).map(median).sum());
    }
}
