//! im 15.0.0, fixed in 15.1.0: a range of an `OrdSet` is wrong if a bound is absent and falls at the edge of one of the
//! tree's nodes.

use std::collections::BTreeSet;

use gridproof::puzzle::Dice;
use hegel::{TestCase, generators as gs};
use im::OrdSet;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::bug::Bug;

const MOST_STEPS: usize = 500;

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Insert(i32),
    Remove(i32),
    /// Reads the keys from this one up.
    From(i32),
}

/// Hegel chooses steps through a state machine. This one writes them down for the shared check.
struct Recorder<'a>(&'a mut Vec<Step>);

#[hegel::state_machine]
impl Recorder<'_> {
    #[rule]
    fn insert(&mut self, tc: TestCase) {
        self.0.push(Step::Insert(tc.draw(gs::integers())));
    }

    #[rule]
    fn remove(&mut self, tc: TestCase) {
        self.0.push(Step::Remove(tc.draw(gs::integers())));
    }

    #[rule]
    fn read_from(&mut self, tc: TestCase) {
        self.0.push(Step::From(tc.draw(gs::integers())));
    }
}

pub struct Range;

impl Bug for Range {
    const NAME: &str = "im";
    type Case = Vec<Step>;

    /// The set agrees with the standard one.
    fn check(steps: &Self::Case) {
        let mut set: OrdSet<i32> = OrdSet::new();
        let mut model = BTreeSet::new();
        for &step in steps {
            match step {
                Step::Insert(key) => assert_eq!(set.insert(key).is_none(), model.insert(key)),
                Step::Remove(key) => assert_eq!(set.remove(&key), model.take(&key)),
                Step::From(key) => assert!(set.range(key..).eq(model.range(key..))),
            }
        }
    }

    fn witness() -> Self::Case {
        (0..100).map(|n| Step::Insert(2 * n)).chain((0..200).map(Step::From)).collect()
    }

    fn gridproof(dice: &mut Dice) -> Self::Case {
        dice.list(0..=MOST_STEPS, |dice| match dice.roll(0..3) {
            0 => Step::Insert(dice.any()),
            1 => Step::Remove(dice.any()),
            _ => Step::From(dice.any()),
        })
    }

    fn proptest() -> impl Strategy<Value = Self::Case> {
        let step = prop_oneof![
            any::<i32>().prop_map(Step::Insert),
            any::<i32>().prop_map(Step::Remove),
            any::<i32>().prop_map(Step::From),
        ];
        vec(step, 0..=MOST_STEPS)
    }

    fn hegel(tc: TestCase) -> Self::Case {
        let mut steps = Vec::new();
        hegel::stateful::machine(Recorder(&mut steps)).steps(MOST_STEPS as i64).run(tc);
        steps
    }
}
