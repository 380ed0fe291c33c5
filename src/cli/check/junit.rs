//! A check's results as JUnit XML: a test for each stage, and one for each planted bug.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::results::{Results, shortfall};
use crate::cli::output::{check_folder_of, write_file};
use crate::text::xml;

const OPENING: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite name=\"gridproof\"";

/// Fails before the run, and not after it, if the report has nowhere to go.
pub(super) fn check_destination(path: &Path) -> Result<()> {
    let mut opening = Vec::new();
    _ = File::open(path).map(|file| file.take(OPENING.len() as u64).read_to_end(&mut opening));
    let is_free = !path.exists() || path.is_file() && OPENING.as_bytes().starts_with(&opening);
    ensure!(is_free, "{} exists, and is not an earlier report; name another file", path.display());
    check_folder_of(path)
}

/// A `<testcase>`, with the tag and the text of what went wrong in it.
struct Test {
    class: String,
    name: &'static str,
    time: Duration,
    problem: Option<(&'static str, String)>,
}

const FAILURE: &str = "failure";
/// What was inconclusive is an error, since a skipped test shows as green.
const ERROR: &str = "error";

fn tests(results: &Results) -> Vec<Test> {
    let mut tests = Vec::new();
    for report in &results.reports {
        for (stage, number) in report.stages.iter().zip(1..) {
            let finding = report.finding.as_ref().filter(|_| number == report.stages.len());
            let problem = finding.map(|finding| (FAILURE, finding.text.clone()));
            tests.push(Test {
                class: report.puzzle.into(),
                name: stage.name,
                time: stage.time,
                problem,
            });
        }
    }
    for trial in results.trials.iter().flatten() {
        let (class, problem) = (format!("{}.planted", trial.puzzle), shortfall(trial));
        let problem = problem.map(|text| (FAILURE, text));
        tests.push(Test { class, name: trial.bug, time: trial.aimed.time, problem });
    }
    let gaps = results.gaps();
    if !gaps.is_empty() {
        let problem = Some((ERROR, gaps.join("\n")));
        tests.push(Test {
            class: "check".into(),
            name: "conclusive",
            time: Duration::ZERO,
            problem,
        });
    }
    tests
}

pub(super) fn write(path: &Path, results: &Results) -> Result<()> {
    let element = |Test { class, name, time, problem }: &Test| {
        let problem = problem.as_ref().map(|(tag, text)| format!("<{tag}>{}</{tag}>", xml(text)));
        let (time, problem) = (time.as_secs_f64(), problem.unwrap_or_default());
        format!(
            "  <testcase classname=\"{class}\" name=\"{name}\" time=\"{time:.3}\">{problem}</testcase>\n"
        )
    };
    let (tests, seed) = (tests(results), results.seed);
    let tags = tests.iter().filter_map(|test| Some(test.problem.as_ref()?.0));
    let [failures, errors] =
        [FAILURE, ERROR].map(|kind| tags.clone().filter(|&tag| tag == kind).count());
    let report = format!(
        "{OPENING} tests=\"{}\" failures=\"{failures}\" errors=\"{errors}\">\n  \
         <properties><property name=\"seed\" value=\"{seed}\"/></properties>\n{}</testsuite>\n",
        tests.len(),
        tests.iter().map(element).collect::<String>()
    );
    write_file(path, report.as_bytes(), true)
}
