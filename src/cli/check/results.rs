//! All that a check has found, and what that amounts to.

use serde_json::{Value, json};

use crate::bench::strength::{Hunt, Trial};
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

    pub fn json(&self) -> Value {
        let mut object = json!({
            "passed": self.outcome() == Conclusion::Passed,
            "outcome": self.outcome().to_string().to_lowercase(),
            "seed": self.seed,
            "cases": self.cases(),
            "findings": self.findings().map(finding_json).collect::<Value>(),
            "gaps": self.gaps(),
        });
        if let Some(trials) = &self.trials {
            object["planted"] = trials.iter().map(trial_json).collect();
        }
        object
    }
}

fn finding_json(Finding { puzzle, fault, text, size, file, warnings, .. }: &Finding) -> Value {
    json!({
        "puzzle": puzzle,
        "engine": fault.engine,
        "message": fault.message,
        "case": text,
        "cells": size,
        "file": file.as_ref().map(|path| path.to_string_lossy()),
        "warnings": warnings,
    })
}

fn trial_json(trial: &Trial) -> Value {
    let mut object = hunt_json(&trial.aimed);
    object["name"] = trial.bug.into();
    object["puzzle"] = trial.puzzle.into();
    object["uniform"] = hunt_json(&trial.uniform);
    object
}

fn hunt_json(Hunt { cases, time, catch, rounds, spoiled }: &Hunt) -> Value {
    let (stage, cells) =
        catch.as_ref().map(|(scale, finding)| (scale.name(), finding.size)).unzip();
    json!({
        "caught": catch.is_some(),
        "stage": stage,
        "cases": cases,
        "seconds": time.as_secs_f64(),
        "cells": cells,
        "rounds": rounds,
        "spoiled": spoiled.as_ref().map(|finding| finding.fault.to_string()),
    })
}
