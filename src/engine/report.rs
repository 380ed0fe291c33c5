//! What a run did and found, and what that amounts to.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::time::Duration;

use super::fault::FaultKind;
use super::finding::Finding;
use super::test::{Agreement, PassKind};

/// The result of a run: a campaign on one puzzle, a property or a comparison.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use = "a campaign that failed still gives `Ok`; call `assert` or read `outcome`"]
pub struct Report {
    /// The name of what was tested: a puzzle's name, or a word such as `property` or `compare`.
    pub puzzle: &'static str,
    /// The stages that ran. A finding ends the run, so it belongs to the last one.
    pub stages: Vec<Stage>,
    /// The failure, if there was one.
    pub finding: Option<Finding>,
    /// The seed that gives the same cases again.
    pub seed: u64,
    /// Whether the run was ended early by a request to stop.
    pub stopped: bool,
}

/// What a whole run shows, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Conclusion {
    /// Cases were compared, and nothing failed.
    Passed,
    /// Nothing failed, but something that should have been compared was not.
    Inconclusive,
    /// There is a finding.
    Failed,
}

impl fmt::Display for Conclusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl Report {
    /// Whether the run passed, failed or compared too little to say.
    pub fn outcome(&self) -> Conclusion {
        match &self.finding {
            Some(_) => Conclusion::Failed,
            None if self.gaps().is_empty() => Conclusion::Passed,
            None => Conclusion::Inconclusive,
        }
    }

    /// Panics, with the whole report as the message, unless the run passed.
    #[track_caller]
    pub fn assert(&self) {
        assert!(self.outcome() == Conclusion::Passed, "\n{self}");
    }

    /// The counts of all stages together.
    pub(crate) fn total(&self) -> Stage {
        Stage::sum(self.stages.iter())
    }

    /// Merges in `later`, the report of a later round of the same run. The counts of stages with the same name are
    /// added together, and the finding and `stopped` are taken from `later`.
    pub(crate) fn add_round(&mut self, later: Self) {
        for stage in later.stages {
            // A stage that ran again moves to the end of the list, so a finding still belongs to the last stage.
            let earlier = self.stages.iter().position(|it| it.name == stage.name);
            let mut earlier = earlier.map(|index| self.stages.remove(index));
            earlier.iter_mut().for_each(|earlier| earlier.add_counts(&stage));
            self.stages.push(earlier.unwrap_or(stage));
        }
        (self.finding, self.stopped) = (later.finding, later.stopped);
    }

    /// Whether the finding is a hang. The hung thread is then left running, and keeps its core until the process
    /// ends.
    pub fn has_hung(&self) -> bool {
        self.finding.as_ref().is_some_and(|finding| finding.fault.kind == FaultKind::Hang)
    }

    /// Returns the reasons why the run is inconclusive, each saying what should have been compared and was not. The
    /// list is empty if the run passed or has a finding.
    pub fn gaps(&self) -> Vec<String> {
        if self.finding.is_some() {
            return Vec::new();
        }
        let mut gaps: Vec<String> = self.stages.iter().flat_map(Stage::gaps).collect();
        // A solver that answers only the few documented or saved cases has hardly been tested. So idle solvers are
        // looked for in the generated stages, if those compared any case.
        let generated = Stage::sum(self.stages.iter().filter(|stage| stage.is_generated));
        let telling = if generated.compared > 0 { generated } else { self.total() };
        let compared = telling.compared;
        if self.stopped {
            gaps.push("it was stopped before its end".to_owned());
        } else if compared == 0 && gaps.is_empty() {
            gaps.push("there was no case to compare".to_owned());
        } else {
            let idle = telling.idle_solvers();
            gaps.extend(idle.map(|solver| format!("{solver} answered none of {compared} cases")));
        }
        gaps
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Stage { compared, labels, .. } = self.total();
        write!(f, "{}: {}", self.outcome(), self.puzzle)?;
        if compared > 0 {
            write!(f, ", {compared} {} compared", if compared == 1 { "case" } else { "cases" })?;
        }
        if self.stages.iter().any(|stage| stage.least_cases > 0) {
            write!(f, ", seed {}", self.seed)?;
        }
        for stage in &self.stages {
            let counts = [
                (stage.compared, "compared"),
                (stage.partly_compared, "in part"),
                (stage.over_budget, "not compared"),
                (stage.left_out, "left out"),
            ];
            let counts = counts.iter().filter(|(count, _)| *count > 0);
            let counts: Vec<String> =
                counts.map(|(count, what)| format!("{count} {what}")).collect();
            if !counts.is_empty() {
                write!(f, "\n  {}: {}", stage.name, counts.join(", "))?;
            }
        }
        for (label, count) in labels {
            write!(
                f,
                "\n  labelled {label}: {count} ({:.1}%)",
                100.0 * count as f64 / compared as f64
            )?;
        }
        if self.outcome() == Conclusion::Passed
            && self.stages.iter().any(|stage| stage.has_every_case)
        {
            f.write_str(
                "\nThat is every case that the dice can give, which proves it for code that depends on them alone.",
            )?;
        }
        self.gaps().iter().try_for_each(|gap| write!(f, "\nNot tested: {gap}"))?;
        self.finding.iter().try_for_each(|finding| write!(f, "\n\n{finding}"))
    }
}

/// The counts of one stage.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Stage {
    /// The stage's name, such as `examples`, `regressions`, `exhaustive` or a scale's name.
    pub name: &'static str,
    /// Cases on which the engines were compared, and agreed.
    pub compared: u64,
    /// Compared cases on which at least one engine ran out of budget.
    pub partly_compared: u64,
    /// Compared cases whose answer [`Puzzle::certify`](crate::puzzle::Puzzle::certify) proved.
    pub certified: u64,
    /// Compared cases that had no known answer, no answer from the naive solver and no certificate.
    pub(crate) unproven: u64,
    /// Cases on which the solvers' budgets left nothing to compare. Any other case that should have been compared and
    /// was not is counted here too.
    pub over_budget: u64,
    /// Cases that [`assume`](crate::puzzle::Dice::assume) left out.
    pub left_out: u64,
    /// For each label given with [`label`](crate::puzzle::Dice::label), how many compared cases had it.
    pub labels: BTreeMap<String, u64>,
    /// For each shape of case (a sample's `label`, such as `moat`), how many compared cases had it.
    pub shapes: BTreeMap<&'static str, u64>,
    /// For each class of answer, such as `impossible`, how many compared cases had it.
    pub answers: BTreeMap<&'static str, u64>,
    /// How long the stage took on the wall clock.
    pub time: Duration,
    pub(super) is_generated: bool,
    /// Whether the stage tried every case that its generator can give.
    pub(crate) has_every_case: bool,
    /// For each solver's name, how many of the compared cases it did not answer.
    unanswered: BTreeMap<&'static str, u64>,
    /// How many cases the stage must compare in order to pass.
    pub(super) least_cases: u64,
    /// Why cases that had to be compared were not.
    pub(super) gaps: BTreeSet<String>,
}

impl Stage {
    pub(super) fn new(name: &'static str) -> Self {
        Self { name, ..Self::default() }
    }

    pub(super) fn count(&mut self, pass: PassKind) {
        match pass {
            PassKind::Agreed(agreement) => {
                let Agreement { shape, class, labels, unfinished, silent, .. } = agreement;
                self.compared += 1;
                self.certified += u64::from(agreement.is_certified);
                self.unproven += u64::from(agreement.is_unproven);
                self.partly_compared += u64::from(unfinished > 0);
                *self.shapes.entry(shape).or_default() += 1;
                *self.answers.entry(class).or_default() += 1;
                for label in labels {
                    *self.labels.entry(label).or_default() += 1;
                }
                for solver in silent {
                    *self.unanswered.entry(solver).or_default() += 1;
                }
            }
            PassKind::OverBudget => self.over_budget += 1,
            PassKind::Gap(why) => {
                self.over_budget += 1;
                self.gaps.insert(why);
            }
            PassKind::LeftOut => self.left_out += 1,
            PassKind::Skipped => {}
        }
    }

    /// The solvers that answered none of the compared cases.
    pub(crate) fn idle_solvers(&self) -> impl Iterator<Item = &'static str> {
        let idle = self.unanswered.iter().filter(|&(_, &cases)| cases == self.compared);
        idle.map(|(&solver, _)| solver)
    }

    /// Returns the reasons why this stage is inconclusive, such as too few compared cases. It is empty if there is
    /// none.
    fn gaps(&self) -> Vec<String> {
        let Self { name, compared, least_cases, .. } = self;
        if !self.gaps.is_empty() {
            self.gaps.iter().cloned().collect()
        } else if *compared == 0 && self.over_budget > 0 {
            vec![format!("every case of the {name} stage was over budget")]
        } else if self.left_out > 0
            && (*compared < *least_cases || *compared == 0 && self.has_every_case)
        {
            let tried = compared + self.left_out;
            vec![format!(
                "`assume` left out {} of {tried} cases, and so too few were compared. Draw cases that meet it",
                self.left_out
            )]
        } else if compared < least_cases && *least_cases > 1 {
            vec![format!(
                "the {name} stage compared {compared} cases, and a pass needs {least_cases}"
            )]
        } else {
            Vec::new()
        }
    }

    fn sum<'a>(stages: impl Iterator<Item = &'a Self>) -> Self {
        let mut sum = Self::default();
        stages.for_each(|stage| sum.add_counts(stage));
        sum
    }

    fn add_counts(&mut self, other: &Self) {
        self.compared += other.compared;
        self.partly_compared += other.partly_compared;
        self.certified += other.certified;
        self.unproven += other.unproven;
        self.over_budget += other.over_budget;
        self.left_out += other.left_out;
        self.time += other.time;
        for (label, count) in &other.labels {
            *self.labels.entry(label.clone()).or_default() += count;
        }
        for (sums, counts) in [
            (&mut self.shapes, &other.shapes),
            (&mut self.answers, &other.answers),
            (&mut self.unanswered, &other.unanswered),
        ] {
            counts.iter().for_each(|(name, count)| *sums.entry(name).or_default() += count);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_of_stages_counts_the_cases_that_were_left_out() {
        let stages = [2, 3].map(|left_out| Stage { left_out, ..Stage::default() });
        assert_eq!(Stage::sum(stages.iter()).left_out, 5);
    }
}
