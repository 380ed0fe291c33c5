//! rangemap 1.0.1, fixed in 1.0.2: `RangeInclusiveMap::gaps` reports an empty gap between ranges that touch.

use gridproof::puzzle::Dice;
use hegel::{TestCase, generators as gs};
use proptest::collection::vec;
use proptest::prelude::*;
use rangemap::RangeInclusiveMap;

use crate::bug::Bug;

const MOST_STEPS: usize = 100;

/// The first two numbers are the ends of a range, in either order.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    Insert(u8, u8, u8),
    Remove(u8, u8),
    Gaps(u8, u8),
}

/// Hegel chooses steps through a state machine. This one writes them down for the shared check.
struct Recorder<'a>(&'a mut Vec<Step>);

#[hegel::state_machine]
impl Recorder<'_> {
    #[rule]
    fn insert(&mut self, tc: TestCase) {
        self.0.push(Step::Insert(
            tc.draw(gs::integers()),
            tc.draw(gs::integers()),
            tc.draw(gs::integers()),
        ));
    }

    #[rule]
    fn remove(&mut self, tc: TestCase) {
        self.0.push(Step::Remove(tc.draw(gs::integers()), tc.draw(gs::integers())));
    }

    #[rule]
    fn gaps(&mut self, tc: TestCase) {
        self.0.push(Step::Gaps(tc.draw(gs::integers()), tc.draw(gs::integers())));
    }
}

pub struct Gaps;

impl Bug for Gaps {
    const NAME: &str = "rangemap";
    type Case = Vec<Step>;

    /// The gaps are the runs of empty slots in an array.
    fn check(steps: &Self::Case) {
        let between = |a: u8, b: u8| a.min(b)..=a.max(b);
        let mut map = RangeInclusiveMap::new();
        let mut is_set = [false; 256];
        for &step in steps {
            match step {
                Step::Insert(a, b, value) => {
                    map.insert(between(a, b), value);
                    is_set[a.min(b).into()..=a.max(b).into()].fill(true);
                }
                Step::Remove(a, b) => {
                    map.remove(between(a, b));
                    is_set[a.min(b).into()..=a.max(b).into()].fill(false);
                }
                Step::Gaps(a, b) => {
                    let unset: Vec<u8> =
                        between(a, b).filter(|&key| !is_set[usize::from(key)]).collect();
                    let runs =
                        unset.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..=run[run.len() - 1]);
                    assert!(map.gaps(&between(a, b)).eq(runs));
                }
            }
        }
    }

    fn witness() -> Self::Case {
        vec![Step::Insert(10, 19, 1), Step::Insert(20, 29, 2), Step::Gaps(15, 40)]
    }

    fn gridproof(dice: &mut Dice) -> Self::Case {
        dice.list(0..=MOST_STEPS, |dice| match dice.roll(0..3) {
            0 => Step::Insert(dice.any(), dice.any(), dice.any()),
            1 => Step::Remove(dice.any(), dice.any()),
            _ => Step::Gaps(dice.any(), dice.any()),
        })
    }

    fn proptest() -> impl Strategy<Value = Self::Case> {
        let step = prop_oneof![
            any::<(u8, u8, u8)>().prop_map(|(a, b, value)| Step::Insert(a, b, value)),
            any::<(u8, u8)>().prop_map(|(a, b)| Step::Remove(a, b)),
            any::<(u8, u8)>().prop_map(|(a, b)| Step::Gaps(a, b)),
        ];
        vec(step, 0..=MOST_STEPS)
    }

    fn hegel(tc: TestCase) -> Self::Case {
        let mut steps = Vec::new();
        hegel::stateful::machine(Recorder(&mut steps)).steps(MOST_STEPS as i64).run(tc);
        steps
    }
}
