//! `gridproof check`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::ValueEnum;

use super::output::{grouped, progress_bar, table};
use super::puzzles::Name;
use super::{Status, input, replay};
use crate::bench::{Campaign, Oracle, Report, Stage};
use crate::puzzle::Puzzle;

/// Compare every fast solver with its naive twin, on examples, saved cases and generated ones
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridproof check
  gridproof check --seed 7 --seconds 60")]
pub(super) struct Args {
    /// Decides the generated cases [default: a fresh one, shown at the end]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The time for generated cases
    #[arg(long, value_name = "S", default_value = "9", value_parser = input::seconds)]
    seconds: Duration,
    /// Where failures are saved, and replayed from
    #[arg(long, value_name = "DIR", default_value = "gridproof-findings")]
    findings: PathBuf,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    let names = Name::value_variants();
    let mut campaign = Campaign::new(input::seed(args.seed), args.seconds / names.len() as u32);
    campaign.regressions = vec!["tests/regressions".into(), args.findings.clone()];
    let bar = progress_bar(args.seconds);
    let mut reports = Vec::new();
    for &name in names {
        reports.push(with_puzzle!(name, P => {
            bar.set_message(P::NAME);
            campaign.run_with(&Oracle::<P>::default(), &|| bar.inc(1))?
        }));
    }
    drop(bar);

    say!("{}", summary(&reports));
    let mut status = Status::Fine;
    for finding in reports.iter().filter_map(|report| report.finding.as_ref()) {
        say!("{}", replay::describe(finding, replay::save(finding, &args.findings).as_deref()));
        status = Status::Finding;
    }
    let cases: u64 =
        reports.iter().flat_map(|report| &report.stages).map(|stage| stage.compared).sum();
    let verdict = if status == Status::Fine { "Passed" } else { "FAILED" };
    say!("\n{verdict}: {} cases compared, seed {}", grouped(cases), campaign.seed);
    Ok(status)
}

fn summary(reports: &[Report]) -> String {
    let heading = ["puzzle", "stage", "compared", "in part", "over budget", "per second"];
    let mut rows = vec![heading.map(String::from).to_vec()];
    let mut tallies = String::new();
    for report in reports {
        let mut total = Stage::default();
        for stage in &report.stages {
            let rate = (stage.compared as f64 / stage.time.as_secs_f64()) as u64;
            let counts =
                [stage.compared, stage.partly_compared, stage.over_budget, rate].map(grouped);
            rows.push(
                [report.puzzle, stage.name].map(String::from).into_iter().chain(counts).collect(),
            );
            total.merge(stage);
        }
        tallies += &format!("\n\n{}\n{}", report.puzzle, tally("by shape: ", &total.shapes));
        tallies += &format!("\n{}", tally("by answer:", &total.answers));
    }
    table(&rows, 2) + &tallies
}

/// Counts by name, wrapped to 80 columns under a heading.
fn tally(heading: &str, counts: &BTreeMap<&str, u64>) -> String {
    let mut lines = vec![format!("  {heading}")];
    for (name, &count) in counts {
        let entry = format!(" {name} {},", grouped(count));
        match lines.last_mut() {
            Some(line) if line.len() + entry.len() <= 80 => *line += &entry,
            _ => lines.push(" ".repeat(2 + heading.len()) + &entry),
        }
    }
    lines.join("\n").trim_end_matches(',').to_owned()
}
