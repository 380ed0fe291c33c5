//! `gridproof check`.

mod junit;
mod tables;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::ValueEnum;
use serde_json::{Value, json};

use super::output::{grouped, progress_bar};
use super::puzzles::Name;
use super::status::Status;
use super::{input, replay};
use crate::bench::strength::{self, Hunt, Trial};
use crate::bench::{Campaign, Finding, Oracle, Report};
use crate::puzzle::{Depth, Puzzle};

/// Compare every fast solver with its naive twin, on examples, saved cases and generated ones
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridproof check
  gridproof check --seed 7 --seconds 60
  gridproof check --strength --junit report.xml")]
pub(super) struct Args {
    /// Decides the generated cases [default: a fresh one, shown at the end]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The time for generated cases
    #[arg(long, value_name = "S", default_value = "9", value_parser = input::seconds)]
    seconds: Duration,
    /// Also hunt the planted bugs, and fail if one survives
    #[arg(long)]
    strength: bool,
    /// Try every board of up to 12 cells and every city of up to 9, which takes minutes
    #[arg(long)]
    exhaustive: bool,
    /// Where failures are saved, and replayed from
    #[arg(long, value_name = "DIR", default_value = "gridproof-findings")]
    findings: PathBuf,
    /// Print one JSON object instead of tables
    #[arg(long)]
    json: bool,
    /// Also write a JUnit report, which replaces an earlier one
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    args.junit.as_deref().map(junit::check_destination).transpose()?;
    let seed = input::seed(args.seed);
    let (reports, trials) = examine(args, seed)?;
    let findings = reports.iter().filter_map(|report| report.finding.as_ref());
    let findings: Vec<(&Finding, Option<PathBuf>)> =
        findings.map(|finding| (finding, replay::save(finding, &args.findings))).collect();
    let passed = findings.is_empty() && trials.iter().all(|trial| trial.aimed.catch.is_some());
    let cases: u64 =
        reports.iter().flat_map(|report| &report.stages).map(|stage| stage.compared).sum();

    if args.json {
        let findings: Vec<Value> = findings.iter().map(finding_json).collect();
        let mut object =
            json!({ "passed": passed, "seed": seed, "cases": cases, "findings": findings });
        if args.strength {
            object["planted"] = trials.iter().map(trial_json).collect();
        }
        say!("{object}");
    } else {
        say!("{}", tables::summary(&reports));
        if args.strength {
            say!("{}", tables::strength(&trials));
        }
        for (finding, path) in &findings {
            say!("{}", replay::describe(finding, path.as_deref()));
        }
        let verdict = if passed { "Passed" } else { "FAILED" };
        say!("\n{verdict}: {} cases compared, seed {seed}", grouped(cases));
    }
    if let Some(path) = &args.junit {
        junit::write(path, seed, &reports, &trials)?;
    }
    Ok(if passed { Status::Fine } else { Status::Finding })
}

fn examine(args: &Args, seed: u64) -> Result<(Vec<Report>, Vec<Trial>)> {
    let names = Name::value_variants();
    let mut campaign = Campaign::new(seed, args.seconds / names.len() as u32);
    campaign.regressions = vec!["tests/regressions".into(), args.findings.clone()];
    campaign.depth = if args.exhaustive { Depth::Full } else { Depth::Quick };
    let (bar, mut reports, mut trials) = (progress_bar(args.seconds), Vec::new(), Vec::new());
    for &name in names {
        with_puzzle!(name, P => {
            bar.set_message(P::NAME);
            reports.push(campaign.run_with(&Oracle::<P>::default(), &|| bar.inc(1))?);
        });
    }
    for &name in names.iter().filter(|_| args.strength) {
        with_puzzle!(name, P => {
            bar.set_message(format!("{}: planted bugs", P::NAME));
            trials.extend(strength::measure::<P>(seed, &|| bar.inc(1)));
        });
    }
    Ok((reports, trials))
}

fn finding_json((finding, path): &(&Finding, Option<PathBuf>)) -> Value {
    let Finding { puzzle, fault, text, size, .. } = finding;
    let file = path.as_ref().map(|path| path.to_string_lossy());
    json!({ "puzzle": puzzle, "engine": fault.engine, "message": fault.message, "case": text, "cells": size, "file": file })
}

fn trial_json(trial: &Trial) -> Value {
    let hunt = |Hunt { cases, time, catch }: &Hunt| {
        let (stage, cells) =
            catch.as_ref().map(|(scale, finding)| (scale.name(), finding.size)).unzip();
        json!({ "caught": catch.is_some(), "stage": stage, "cases": cases, "seconds": time.as_secs_f64(), "cells": cells })
    };
    let mut object = hunt(&trial.aimed);
    object["name"] = trial.bug.into();
    object["puzzle"] = trial.puzzle.into();
    object["uniform"] = hunt(&trial.uniform);
    object
}
