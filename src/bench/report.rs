//! What a campaign did and found.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::oracle::{Fault, Oracle, Outcome};
use super::{shrink, store};
use crate::puzzle::{Puzzle, Sample};

/// The result of a campaign on one puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The puzzle's name.
    pub puzzle: &'static str,
    /// The stages that ran. A finding ends the campaign, so it belongs to the last one.
    pub stages: Vec<Stage>,
    /// The failure, if there was one.
    pub finding: Option<Finding>,
}

/// The counts of one stage.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Stage {
    /// `examples`, `regressions`, `exhaustive`, or a scale's name.
    pub name: &'static str,
    /// Cases on which the engines were compared, and agreed.
    pub compared: u64,
    /// Compared cases on which at least one engine ran out of budget.
    pub partly_compared: u64,
    /// Cases on which budgets left nothing to compare.
    pub over_budget: u64,
    /// Compared cases by label.
    pub shapes: BTreeMap<&'static str, u64>,
    /// Compared cases by class of answer.
    pub answers: BTreeMap<&'static str, u64>,
    /// Wall-clock time.
    pub time: Duration,
}

impl Stage {
    pub(super) fn count(&mut self, shape: &'static str, outcome: Outcome) {
        match outcome {
            Outcome::OverBudget => self.over_budget += 1,
            Outcome::Agreed { class, unfinished } => {
                self.compared += 1;
                self.partly_compared += u64::from(unfinished > 0);
                *self.shapes.entry(shape).or_default() += 1;
                *self.answers.entry(class).or_default() += 1;
            }
        }
    }

    /// Adds another stage's counts to this one's.
    pub(crate) fn merge(&mut self, other: &Self) {
        self.compared += other.compared;
        self.partly_compared += other.partly_compared;
        self.over_budget += other.over_budget;
        for (ours, theirs) in
            [(&mut self.shapes, &other.shapes), (&mut self.answers, &other.answers)]
        {
            theirs.iter().for_each(|(name, count)| *ours.entry(name).or_default() += count);
        }
    }
}

/// A failing case, shrunk.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The puzzle's name.
    pub puzzle: &'static str,
    /// What goes wrong on the shrunk case.
    pub fault: Fault,
    /// The shrunk case as it is saved: a note of the fault, then the puzzle's own form.
    pub text: String,
    /// The shrunk case's size.
    pub size: usize,
    /// The size of the case that failed first.
    pub original_size: usize,
}

impl Finding {
    /// Shrinks a case on which the oracle found this fault.
    pub fn shrink<P: Puzzle>(oracle: &Oracle<P>, sample: Sample<P::Case>, fault: Fault) -> Self {
        let original_size = P::size(&sample.case);
        let (sample, fault) = shrink::minimise(oracle, sample, fault);
        let text = store::text(&sample, &fault.to_string());
        Self { puzzle: P::NAME, fault, text, size: P::size(&sample.case), original_size }
    }

    /// Saves the case in a folder, which is created if need be, and gives the file's path.
    pub fn save(&self, folder: &Path) -> io::Result<PathBuf> {
        store::save(folder, self.puzzle, &self.text)
    }
}
