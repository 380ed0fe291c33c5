//! All that a check has found, and what that amounts to.

use crate::bench::strength::Trial;
use crate::bench::{Conclusion, Finding, Report};

pub(super) struct Results {
    pub seed: u64,
    pub reports: Vec<Report>,
    /// `None` unless the planted bugs were asked for.
    pub trials: Option<Vec<Trial>>,
    pub stopped: bool,
}

/// Why a planted bug counts against the bench, if it does.
pub(super) fn shortfall(Trial { aimed, uniform, .. }: &Trial) -> Option<String> {
    match aimed.spoiled.as_ref().or(uniform.spoiled.as_ref()) {
        Some(finding) => Some(format!("its hunt was spoiled by another fault\n{}", finding.text)),
        None => aimed.catch.is_none().then(|| "it survived".to_owned()),
    }
}

impl Results {
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.reports.iter().filter_map(|report| report.finding.as_ref())
    }

    pub fn cases(&self) -> u64 {
        self.reports.iter().map(|report| report.total().compared).sum()
    }

    /// What should have been compared and was not, in words.
    pub fn gaps(&self) -> Vec<String> {
        if self.stopped {
            return vec!["the run was stopped before its end".to_owned()];
        }
        let of = |report: &Report| {
            let puzzle = report.puzzle;
            report.gaps().into_iter().map(move |gap| format!("{puzzle}: {gap}"))
        };
        self.reports.iter().flat_map(of).collect()
    }

    pub fn outcome(&self) -> Conclusion {
        let is_weak = self.trials.iter().flatten().any(|trial| shortfall(trial).is_some());
        if is_weak || self.findings().next().is_some() {
            Conclusion::Failed
        } else if self.gaps().is_empty() {
            Conclusion::Passed
        } else {
            Conclusion::Inconclusive
        }
    }
}
