//! A check's results as JUnit XML: a test for each stage, and one for each planted bug.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::{Results, shortfall};
use crate::cli::output::{check_folder_of, write_file};
use crate::text::xml;

const OPENING: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite name=\"gridproof\"";

/// Writes a JUnit report at `path` with a single error, `why`, so that an earlier report cannot pass for this
/// run's. Fails if `path` exists and does not start as gridproof's reports do; an empty file may be replaced.
pub(super) fn write_unfinished(path: &Path, why: &str) -> Result<()> {
    let mut opening = Vec::new();
    _ = File::open(path).map(|file| file.take(OPENING.len() as u64).read_to_end(&mut opening));
    let is_free = !path.exists() || path.is_file() && OPENING.as_bytes().starts_with(&opening);
    ensure!(is_free, "{} exists, and is not an earlier report; name another file", path.display());
    check_folder_of(path)?;
    let test = test("check", "finished", Duration::ZERO, Some(("error", why.to_owned())));
    let report =
        format!("{OPENING} tests=\"1\" failures=\"0\" errors=\"1\">\n{test}</testsuite>\n");
    write_file(path, report.as_bytes(), true)
}

pub(super) fn write(path: &Path, results: &Results) -> Result<()> {
    let mut tests = Vec::new();
    for report in &results.reports {
        for (stage, number) in report.stages.iter().zip(1..) {
            let finding = report.finding.as_ref().filter(|_| number == report.stages.len());
            let failure = finding.map(|finding| ("failure", finding.text.clone()));
            tests.push(test(report.puzzle, stage.name, stage.time, failure));
        }
    }
    let trials = results.trials.iter().flatten();
    for trial in trials.clone() {
        let failure = shortfall(trial).map(|why| ("failure", why));
        tests.push(test(
            &format!("{}.planted", trial.puzzle),
            trial.bug,
            trial.aimed.time,
            failure,
        ));
    }
    let gaps = results.gaps();
    if !gaps.is_empty() {
        // Gaps are reported as an error and not as a skipped test, which would show as green.
        tests.push(test("check", "conclusive", Duration::ZERO, Some(("error", gaps.join("\n")))));
    }
    let failures = results.findings().count() + trials.filter_map(shortfall).count();
    let (errors, seed) = (usize::from(!gaps.is_empty()), results.seed);
    let report = format!(
        "{OPENING} tests=\"{}\" failures=\"{failures}\" errors=\"{errors}\">\n  \
         <properties><property name=\"seed\" value=\"{seed}\"/></properties>\n{}</testsuite>\n",
        tests.len(),
        tests.concat()
    );
    write_file(path, report.as_bytes(), true)
}

/// Formats one `<testcase>` element. `problem` is `None` for a pass, and otherwise the name of the child
/// element (`failure` or `error`) and its text.
fn test(class: &str, name: &str, time: Duration, problem: Option<(&str, String)>) -> String {
    let problem = problem.map(|(tag, text)| format!("<{tag}>{}</{tag}>", xml(&text)));
    let (time, problem) = (time.as_secs_f64(), problem.unwrap_or_default());
    format!(
        "  <testcase classname=\"{class}\" name=\"{name}\" time=\"{time:.3}\">{problem}</testcase>\n"
    )
}
