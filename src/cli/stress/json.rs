//! What `stress --json` prints.

use serde_json::{Value, json};

use super::excerpt;
use super::session::Session;
use crate::bench::Finding;
use crate::judge::stress::{Costs, Judged, Verdict};
use crate::lock::lock;

pub(super) fn stopped(seed: u64) -> String {
    json!({ "verdict": null, "seed": seed, "cases": 0, "stopped": true }).to_string()
}

/// The report for a compiler's message.
pub(super) fn refused(message: &str, seed: u64) -> String {
    let (verdict, _) = Verdict::CompileError.names();
    json!({ "verdict": verdict, "seed": seed, "cases": 0, "message": message }).to_string()
}

pub(super) fn report(session @ Session { solver, report, .. }: &Session) -> String {
    let (most, total) = (*lock(&solver.costs), report.total());
    let (detail, Costs { cpu, wall, memory, .. }) = match session.found() {
        Some((finding, judged @ Judged { run, .. })) => {
            let cost = Costs { cpu: run.cpu, wall: run.wall, memory: run.memory, ..most };
            (found(session, finding, judged), cost)
        }
        None => {
            let passed = json!({
                "stopped": report.stopped,
                "uncompared": total.partly_compared,
                "slow_once": most.slow_once,
                "shapes": total.shapes,
            });
            (passed, most)
        }
    };
    let mut object = json!({
        "verdict": session.verdict().names().0,
        "seed": report.seed,
        "cases": session.cases(),
        "seconds": wall.as_secs_f64(),
        "cpu_seconds": cpu.as_secs_f64(),
        "megabytes": memory >> 20,
        "time_limit": solver.limits.time.as_secs_f64(),
        "memory_limit": solver.limits.megabytes,
        "built": solver.program.description,
    });
    for (key, value) in detail.as_object().into_iter().flatten() {
        object[key] = value.clone();
    }
    object.to_string()
}

fn found(session: &Session, finding: &Finding, judged: &Judged) -> Value {
    let Judged { verdict, input, expected, run, objection } = judged;
    let mut object = json!({
        "input": String::from_utf8_lossy(input),
        "expected": expected.as_deref().map(|answer| String::from_utf8_lossy(answer.trim_ascii())),
        "actual": excerpt::of(&run.stdout),
        "cells": finding.size,
        "file": session.saved.as_ref().map(|(file, _)| file.to_string_lossy()),
        "repeats": finding.repeats,
        "warnings": finding.warnings,
    });
    if *verdict == Verdict::RuntimeError {
        object["ending"] = json!(run.ending());
    }
    if let Some(objection) = objection {
        object["checker"] = json!(objection);
    }
    if *verdict != Verdict::Accepted && !run.stderr_end.is_empty() {
        object["stderr"] = json!(run.stderr_end);
    }
    object
}
