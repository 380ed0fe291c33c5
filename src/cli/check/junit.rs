//! A check's results as JUnit XML: a test for each stage, and one for each planted bug.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::bench::Report;
use crate::bench::strength::Trial;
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

pub(super) fn write(path: &Path, seed: u64, reports: &[Report], trials: &[Trial]) -> Result<()> {
    let (mut tests, mut failures) = (Vec::new(), 0);
    let mut test = |class: &str, name: &str, time: Duration, failure: Option<&str>| {
        failures += usize::from(failure.is_some());
        let failure =
            failure.map(|text| format!("<failure>{}</failure>", xml(text))).unwrap_or_default();
        let time = time.as_secs_f64();
        tests.push(format!(
            r#"  <testcase classname="{class}" name="{name}" time="{time:.3}">{failure}</testcase>"#
        ));
    };
    for Report { puzzle, stages, finding } in reports {
        for (index, stage) in stages.iter().enumerate() {
            let finding = finding.as_ref().filter(|_| index + 1 == stages.len());
            test(puzzle, stage.name, stage.time, finding.map(|finding| finding.text.as_str()));
        }
    }
    for Trial { puzzle, bug, aimed, .. } in trials {
        test(
            &format!("{puzzle}.planted"),
            bug,
            aimed.time,
            aimed.catch.is_none().then_some("it survived"),
        );
    }
    let (count, tests) = (tests.len(), tests.join("\n"));
    let report = format!(
        "{OPENING} tests=\"{count}\" failures=\"{failures}\">\n  \
         <properties><property name=\"seed\" value=\"{seed}\"/></properties>\n{tests}\n</testsuite>\n"
    );
    write_file(path, report.as_bytes(), true)
}
