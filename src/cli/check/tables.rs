//! A check's results for a person to read.

use super::{Results, shortfall};
use crate::cli::findings::describe;
use crate::cli::output::{grouped, table, tally};
use crate::engine::{Conclusion, Report};
use crate::puzzle::strength::{HUNT_TIME, Hunt, Trial};

pub(super) fn text(results: &Results, shows_shapes: bool) -> String {
    let mut sections = vec![summary(&results.reports)];
    sections.extend(results.reports.iter().filter(|_| shows_shapes).map(shapes));
    if let Some(trials) = results.trials.as_ref().filter(|trials| !trials.is_empty()) {
        sections.push(strength(trials));
        let weak =
            |trial: &Trial| Some(format!("{} {}: {}", trial.puzzle, trial.bug, shortfall(trial)?));
        sections.extend(trials.iter().filter_map(weak));
    }
    sections.extend(results.findings().map(describe));
    let outcome = match results.outcome() {
        Conclusion::Failed => "FAILED".to_owned(),
        outcome => outcome.to_string(),
    };
    sections.push(String::new());
    sections.extend(results.gaps().iter().map(|gap| format!("Not tested: {gap}")));
    sections.push(format!(
        "{outcome}: {} cases compared, seed {}",
        grouped(results.cases()),
        results.seed
    ));
    sections.join("\n")
}

fn summary(reports: &[Report]) -> String {
    let heading =
        ["puzzle", "stage", "compared", "in part", "unproven", "over budget", "per second"];
    let mut rows = vec![heading.map(String::from).to_vec()];
    for report in reports {
        for stage in report.stages.iter().filter(|stage| stage.compared + stage.over_budget > 0) {
            let rate = (stage.compared as f64 / stage.time.as_secs_f64()) as u64;
            let counts =
                [stage.compared, stage.partly_compared, stage.unproven, stage.over_budget, rate]
                    .map(grouped);
            rows.push(
                [report.puzzle, stage.name].map(String::from).into_iter().chain(counts).collect(),
            );
        }
    }
    table(&rows, 2)
}

fn shapes(report: &Report) -> String {
    let total = report.total();
    let mut lines = vec![String::new(), report.puzzle.to_owned()];
    lines.extend([tally("by shape: ", &total.shapes), tally("by answer:", &total.answers)]);
    if total.certified > 0 {
        lines.push(format!("  past naive, by certificate: {}", grouped(total.certified)));
    }
    lines.join("\n")
}

/// Formats the results of `--strength`. Each planted bug has a row, with its hunt by the puzzle's own generator
/// beside its hunt by uniform random cases. Totals for the two generators follow.
fn strength(trials: &[Trial]) -> String {
    let heading = [
        "puzzle",
        "planted bug",
        "stage",
        "cases",
        "ms",
        "cells",
        "| uniform",
        "cases",
        "ms",
        "cells",
    ];
    let columns = |hunt: &Hunt| {
        let (stage, cells) = match &hunt.catch {
            Some((scale, finding)) => (scale.name(), grouped(finding.size as u64)),
            None if hunt.spoiled.is_some() => ("SPOILED", "-".to_owned()),
            None => ("MISSED", "-".to_owned()),
        };
        [stage.to_owned(), grouped(hunt.cases), grouped(hunt.time.as_millis() as u64), cells]
    };
    let mut rows = vec![heading.map(String::from).to_vec()];
    for Trial { puzzle, bug, aimed, uniform } in trials {
        let names = [puzzle.to_string(), bug.to_string()];
        rows.push(names.into_iter().chain(columns(aimed)).chain(columns(uniform)).collect());
    }
    let seconds = HUNT_TIME.as_secs();
    let total = |name: &str, hunt: fn(&Trial) -> &Hunt| {
        let mut sizes: Vec<usize> =
            trials.iter().filter_map(|trial| Some(hunt(trial).catch.as_ref()?.1.size)).collect();
        sizes.sort();
        let (caught, median) = (sizes.len(), sizes.get(sizes.len() / 2).unwrap_or(&0));
        let at_once =
            trials.iter().map(hunt).filter(|hunt| hunt.catch.is_some() && hunt.rounds == 1);
        format!(
            "{name} caught {caught} of {} in {seconds} s each, and {} in the time of one check.\n  \
             The median shrunk case has {median} cells.",
            trials.len(),
            at_once.count()
        )
    };
    let aimed = total("The bench", |trial| &trial.aimed);
    let uniform = total("Uniform cases", |trial| &trial.uniform);
    format!("\n{}\n\n{aimed}\n{uniform}", table(&rows, 3))
}
