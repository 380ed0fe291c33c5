//! What `check --json` prints.

use std::borrow::Cow;

use serde::Serialize;

use super::results::Results;
use crate::bench::strength::{Hunt, Trial};
use crate::bench::{Conclusion, Finding};
use crate::cli::output;

#[derive(Serialize)]
struct Summary<'a> {
    passed: bool,
    outcome: String,
    seed: u64,
    cases: u64,
    findings: Vec<Found<'a>>,
    gaps: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    planted: Option<Vec<PlantedBug>>,
}

#[derive(Serialize)]
struct Found<'a> {
    puzzle: &'a str,
    engine: &'a str,
    message: &'a str,
    case: &'a str,
    cells: usize,
    file: Option<Cow<'a, str>>,
    repeats: Option<bool>,
    warnings: &'a [String],
}

#[derive(Serialize)]
struct PlantedBug {
    #[serde(flatten)]
    aimed: Hunted,
    name: &'static str,
    puzzle: &'static str,
    uniform: Hunted,
}

#[derive(Serialize)]
struct Hunted {
    caught: bool,
    stage: Option<&'static str>,
    cases: u64,
    seconds: f64,
    cells: Option<usize>,
    rounds: u64,
    spoiled: Option<String>,
}

pub(super) fn text(results: &Results) -> String {
    output::json(&Summary {
        passed: results.outcome() == Conclusion::Passed,
        outcome: results.outcome().to_string().to_lowercase(),
        seed: results.seed,
        cases: results.cases(),
        findings: results.findings().map(found).collect(),
        gaps: results.gaps(),
        planted: results.trials.as_ref().map(|trials| trials.iter().map(planted).collect()),
    })
}

fn found(
    Finding { puzzle, fault, text, size, repeats, file, warnings, .. }: &Finding,
) -> Found<'_> {
    Found {
        puzzle,
        engine: fault.engine,
        message: &fault.message,
        case: text,
        cells: *size,
        file: file.as_ref().map(|path| path.to_string_lossy()),
        repeats: *repeats,
        warnings,
    }
}

fn planted(Trial { bug, puzzle, aimed, uniform, .. }: &Trial) -> PlantedBug {
    PlantedBug { aimed: hunted(aimed), name: bug, puzzle, uniform: hunted(uniform) }
}

fn hunted(Hunt { cases, time, catch, rounds, spoiled }: &Hunt) -> Hunted {
    let (stage, cells) =
        catch.as_ref().map(|(scale, finding)| (scale.name(), finding.size)).unzip();
    Hunted {
        caught: catch.is_some(),
        stage,
        cases: *cases,
        seconds: time.as_secs_f64(),
        cells,
        rounds: *rounds,
        spoiled: spoiled.as_ref().map(|finding| finding.fault.to_string()),
    }
}
