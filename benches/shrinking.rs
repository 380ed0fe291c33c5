//! `compare` beside proptest, on the Shrinking Challenge. `docs/compare.md` has the results.

#[path = "../tests/common/challenges.rs"]
mod challenges;

use std::fmt::Debug;
use std::time::{Duration, Instant};

use proptest::array::uniform5;
use proptest::collection::vec;
use proptest::prelude::{BoxedStrategy, Just, Strategy, TestCaseError, any, prop_oneof};
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};

use crate::challenges::*;

const SEEDS: u64 = 100;
/// The tests, and any tuning, use the seeds below this.
const FIRST_SEED: u64 = 1_000_000;
/// Far more than proptest's default of 256, and about as many as `compare` tries in its second.
const PROPTEST_CASES: u32 = 200_000;

/// Ten times as long as the slowest whole run of `compare`.
const PROPTEST_SHRINK_MS: u32 = 200;

/// Gives the case that a seed ends at.
type Peer = Box<dyn Fn(u64) -> Option<String>>;

fn peer<S: Strategy<Value: Debug> + 'static>(cases: S, holds: fn(&S::Value) -> bool) -> Peer {
    Box::new(move |seed| {
        let mut runner = TestRunner::new(Config {
            cases: PROPTEST_CASES,
            max_shrink_iters: u32::MAX - 1,
            max_shrink_time: PROPTEST_SHRINK_MS,
            failure_persistence: None,
            rng_seed: RngSeed::Fixed(seed),
            ..Config::default()
        });
        match runner.run(&cases, |case| holds(&case).then_some(()).ok_or(TestCaseError::fail(""))) {
            Err(TestError::Fail(_, case)) => Some(format!("{case:?}")),
            _ => None,
        }
    })
}

fn terms() -> impl Strategy<Value = Term> {
    any::<i64>().prop_map(Term::Number).prop_recursive(DEEPEST as u32, 1 << DEEPEST, 2, |term| {
        let operands = (term.clone().prop_map(Box::new), term.prop_map(Box::new));
        prop_oneof![
            operands.clone().prop_map(|(left, right)| Term::Add(left, right)),
            operands.prop_map(|(left, right)| Term::Divide(left, right)),
        ]
    })
}

fn heaps(least: i64, depth: usize) -> BoxedStrategy<Option<Box<Heap>>> {
    if depth == 0 {
        return Just(None).boxed();
    }
    let heap = (least..=i64::MAX).prop_flat_map(move |key| {
        let below = (heaps(key, depth - 1), heaps(key, depth - 1));
        below.prop_map(move |(left, right)| Box::new(Heap(key, left, right)))
    });
    proptest::option::weighted(0.75, heap).boxed()
}

/// In the order of [`challenges`].
fn peers() -> [Peer; 13] {
    let list = || vec(ANY, 0..=LONGEST);
    let length_then_list = (1..=100_usize).prop_flat_map(|length| vec(0..=1000_i64, length));
    let list_and_member = vec(ANY, 1..=LONGEST).prop_flat_map(|it| (Just(it.clone()), select(it)));
    [
        peer(list(), |it| is_own_reverse(it)),
        peer(list(), |it| has_under_three_values(it)),
        peer(length_then_list, |it| stays_under_900(it)),
        peer(vec(list(), 0..=LONGEST), |it| has_at_most_ten_items(it)),
        peer(vec(list(), 0..=LONGEST), |it| has_under_five_values(it)),
        peer(list_and_member, is_gone_at_once),
        peer((POSITIVE, POSITIVE), differs_otherwise::<0, 0>),
        peer((POSITIVE, POSITIVE), differs_otherwise::<1, 4>),
        peer((POSITIVE, POSITIVE), differs_otherwise::<1, 1>),
        peer(uniform5(vec(any::<i16>(), 0..=LONGEST)), is_bounded),
        peer(terms(), Term::is_safe),
        peer(heaps(i64::MIN, DEEPEST), comes_out_sorted),
        peer(vec(0..=10_usize, 0..=LONGEST), |it| has_no_couple(it)),
    ]
}

/// The seeds that found a case, those that ended at a smallest one, and the slowest run.
fn score(is_smallest: IsSmallest, run: impl Fn(u64) -> Option<String>) -> String {
    let (mut found, mut smallest, mut slowest) = (0, 0, Duration::ZERO);
    for seed in FIRST_SEED..FIRST_SEED + SEEDS {
        let (started, case) = (Instant::now(), run(seed));
        slowest = slowest.max(started.elapsed());
        found += u64::from(case.is_some());
        smallest += u64::from(case.is_some_and(|case| is_smallest(&case)));
    }
    format!("{found:6} {smallest:9} {:8}", slowest.as_millis())
}

fn main() {
    let heading = format!("{:>6} {:>9} {:>8}", "found", "smallest", "most ms");
    println!("{:22}{:>25}{:>25}\n{:22}{heading}{heading}", "", "gridproof", "proptest", "");
    for ((name, is_smallest, ours), peer) in challenges().into_iter().zip(peers()) {
        println!(
            "{name:22}{}{}",
            score(is_smallest, |seed| smallest(&ours, seed)),
            score(is_smallest, peer)
        );
    }
}
