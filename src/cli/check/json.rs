//! What `check --json` prints.

use serde_json::{Value, json};

use super::Results;
use crate::engine::{Conclusion, Report};
use crate::puzzle::strength::{Hunt, Trial};

pub(super) fn text(results: &Results) -> String {
    let mut object = json!({
        "passed": results.outcome() == Conclusion::Passed,
        "outcome": results.outcome().to_string().to_lowercase(),
        "seed": results.seed,
        "cases": results.cases(),
        "findings": Value::from_iter(results.reports.iter().filter_map(found)),
        "gaps": results.gaps(),
        "shapes": Value::from_iter(results.reports.iter().map(|it| (it.puzzle, json!(it.total().shapes)))),
    });
    if let Some(trials) = &results.trials {
        object["planted"] = trials.iter().map(planted).collect();
    }
    object.to_string()
}

fn found(report: &Report) -> Option<Value> {
    let finding = report.finding.as_ref()?;
    Some(json!({
        "puzzle": finding.puzzle,
        "stage": report.stages.last().map(|stage| stage.name),
        "engine": finding.fault.engine,
        "message": finding.fault.message,
        "case": finding.text,
        "cells": finding.size,
        "file": finding.file.as_ref().map(|path| path.to_string_lossy()),
        "original_file": finding.original_file.as_ref().map(|path| path.to_string_lossy()),
        "warnings": finding.warnings,
        "repeats": finding.repeats,
    }))
}

fn planted(trial: &Trial) -> Value {
    let mut object = hunted(&trial.aimed);
    object["name"] = json!(trial.bug);
    object["puzzle"] = json!(trial.puzzle);
    object["uniform"] = hunted(&trial.uniform);
    object
}

fn hunted(Hunt { cases, time, catch, rounds, spoiled }: &Hunt) -> Value {
    json!({
        "caught": catch.is_some(),
        "stage": catch.as_ref().map(|(scale, _)| scale.name()),
        "cases": cases,
        "seconds": time.as_secs_f64(),
        "cells": catch.as_ref().map(|(_, finding)| finding.size),
        "rounds": rounds,
        "spoiled": spoiled.as_ref().map(|finding| finding.fault.to_string()),
    })
}
