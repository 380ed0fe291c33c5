//! priority-queue 1.3.0, fixed in 1.3.1: changing an item's priority can leave a `DoublePriorityQueue` out of order, so
//! that a later pop gives the wrong item.

use std::collections::BTreeMap;

use gridproof::puzzle::Dice;
use hegel::{TestCase, generators as gs};
use priority_queue::DoublePriorityQueue;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::bug::Bug;

const LAST_ITEM: u8 = 31;
const MOST_STEPS: usize = 100;

#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// Adds an item, or changes its priority.
    Push(u8, i32),
    Pop {
        greatest: bool,
    },
}

/// Hegel chooses steps through a state machine. This one writes them down for the shared check.
struct Recorder<'a>(&'a mut Vec<Step>);

#[hegel::state_machine]
impl Recorder<'_> {
    #[rule]
    fn push(&mut self, tc: TestCase) {
        self.0.push(Step::Push(
            tc.draw(gs::integers().max_value(LAST_ITEM)),
            tc.draw(gs::integers()),
        ));
    }

    #[rule]
    fn pop(&mut self, tc: TestCase) {
        self.0.push(Step::Pop { greatest: tc.draw(gs::booleans()) });
    }
}

pub struct DoubleEnded;

impl Bug for DoubleEnded {
    const NAME: &str = "priority-queue";
    type Case = Vec<Step>;

    /// The queue agrees with a map from items to priorities.
    fn check(steps: &Self::Case) {
        let mut queue = DoublePriorityQueue::new();
        let mut model: BTreeMap<u8, i32> = BTreeMap::new();
        for &step in steps {
            let (popped, expected) = match step {
                Step::Push(item, priority) => {
                    assert_eq!(queue.push(item, priority), model.insert(item, priority));
                    continue;
                }
                Step::Pop { greatest: false } => (queue.pop_min(), model.values().min().copied()),
                Step::Pop { greatest: true } => (queue.pop_max(), model.values().max().copied()),
            };
            assert_eq!(popped.map(|(_, priority)| priority), expected);
            assert_eq!(popped.and_then(|(item, _)| model.remove(&item)), expected);
        }
    }

    fn witness() -> Self::Case {
        let pushes = [(0, 2), (1, 4), (2, 2), (3, 3), (1, 1)]
            .map(|(item, priority)| Step::Push(item, priority));
        pushes.into_iter().chain([Step::Pop { greatest: true }]).collect()
    }

    fn gridproof(dice: &mut Dice) -> Self::Case {
        dice.list(0..=MOST_STEPS, |dice| match dice.roll(0..2) {
            0 => Step::Push(dice.number(0..=LAST_ITEM), dice.any()),
            _ => Step::Pop { greatest: dice.any() },
        })
    }

    fn proptest() -> impl Strategy<Value = Self::Case> {
        let push =
            (0..=LAST_ITEM, any::<i32>()).prop_map(|(item, priority)| Step::Push(item, priority));
        let pop = any::<bool>().prop_map(|greatest| Step::Pop { greatest });
        vec(prop_oneof![push, pop], 0..=MOST_STEPS)
    }

    fn hegel(tc: TestCase) -> Self::Case {
        let mut steps = Vec::new();
        hegel::stateful::machine(Recorder(&mut steps)).steps(MOST_STEPS as i64).run(tc);
        steps
    }
}
