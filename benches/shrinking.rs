//! `compare` beside proptest, on the Shrinking Challenge. `docs/your-own-problem.md` has the table.

#[path = "../tests/common/challenges.rs"]
mod challenges;

use std::fmt::Debug;
use std::time::{Duration, Instant};

use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, TestCaseError};
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};

use crate::challenges::*;

const SEEDS: u64 = 100;
/// Far more than proptest's default of 256, and about as many as `compare` tries in its second.
const PROPTEST_CASES: u32 = 200_000;

/// Gives the case that a seed ends at.
type Peer = Box<dyn Fn(u64) -> Option<String>>;

fn peer<S: Strategy<Value: Debug> + 'static>(cases: S, holds: fn(&S::Value) -> bool) -> Peer {
    Box::new(move |seed| {
        let mut runner = TestRunner::new(Config {
            cases: PROPTEST_CASES,
            max_shrink_iters: u32::MAX - 1,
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

/// In the order of [`challenges`].
fn peers() -> [Peer; 9] {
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
    ]
}

/// The seeds that found a case, those that ended at a smallest one, and the slowest run.
fn score(known: &[&str], run: impl Fn(u64) -> Option<String>) -> String {
    let (mut found, mut smallest, mut slowest) = (0, 0, Duration::ZERO);
    for seed in 1..=SEEDS {
        let (started, case) = (Instant::now(), run(seed));
        slowest = slowest.max(started.elapsed());
        found += u64::from(case.is_some());
        smallest += u64::from(case.is_some_and(|case| known.contains(&case.as_str())));
    }
    format!("{found:6} {smallest:9} {:8}", slowest.as_millis())
}

fn main() {
    let heading = format!("{:>6} {:>9} {:>8}", "found", "smallest", "most ms");
    println!("{:22}{:>25}{:>25}\n{:22}{heading}{heading}", "", "gridproof", "proptest", "");
    for ((name, known, ours), peer) in challenges().into_iter().zip(peers()) {
        println!("{name:22}{}{}", score(known, |seed| smallest(&ours, seed)), score(known, peer));
    }
}
