//! Exports a puzzle's tests in the folder layout of another judge. The set has a failing case for every planted bug
//! that gives a wrong answer.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};

use super::contest::{confirm, fixed_cases, generated, likely_answer};
use super::own_failure;
use crate::engine::{BlamedPart, CaseSource, FaultKind, Outcome, Pool, Runner, drawn};
use crate::puzzle::contest::{Contest, Package};
use crate::puzzle::oracle::Oracle;
use crate::puzzle::samples::draw;
use crate::puzzle::{Engine, EngineKind, Sample, Scale};
use crate::text;

/// The seed of the generated cases. Its value is arbitrary, but fixed so that every export is the same.
const SEED: u64 = 1;
/// How many generated cases of each scale a set has.
const GENERATED: usize = 10;
/// The most cases that are tried in the search for one that a planted (deliberate) bug answers wrongly.
const KILLER_CASES: u64 = 1_000_000;
/// The most cells that an example may have to be exported as a public sample. A larger one is no use to a reader.
const SAMPLE_SIZE: usize = 1_000;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum ExportFormat {
    /// A Kattis problem package, in the legacy version
    Kattis,
    /// `test/NAME.in` and `test/NAME.out`, for online-judge-tools
    Oj,
}

struct ExportedTest {
    name: String,
    is_sample: bool,
    input: String,
    answer: String,
}

/// A test set that is ready to be written to its folder.
pub(crate) struct TestSet {
    /// Each file as its path within the folder, and its content.
    pub files: Vec<(String, String)>,
    pub tests: usize,
    pub bugs: usize,
}

/// Makes the test set in memory, after checking that it can be written to `folder`, which must be empty or absent.
pub(crate) fn prepare<P: Contest>(folder: &Path, format: ExportFormat) -> Result<TestSet> {
    let package = P::PACKAGE.ok_or_else(|| anyhow!("{} has no contest form to export", P::NAME))?;
    let is_free = folder.symlink_metadata().is_err()
        || fs::read_dir(folder).is_ok_and(|mut files| files.next().is_none());
    ensure!(is_free, "{} exists and is not an empty folder", folder.display());
    let real = folder.canonicalize().unwrap_or(folder.to_owned());
    let name = real.file_name().unwrap_or_default().to_string_lossy();
    let is_plain = name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
    ensure!(
        is_plain || format != ExportFormat::Kattis,
        "Kattis needs a folder name of a-z and 0-9 alone, not `{name}`"
    );
    let home = if folder.exists() { folder } else { text::folder_of(folder) };
    tempfile::tempfile_in(home).with_context(|| format!("cannot write {}", folder.display()))?;

    // A contest's output has no route and no least energy, so the planted bugs that affect only those are left out.
    let bugs: Vec<Engine<P>> =
        P::planted().into_iter().filter(|bug| bug.role == EngineKind::Exact).collect();
    let tests = tests(&bugs)?;
    Ok(TestSet {
        files: files::<P>(&tests, &package, format),
        tests: tests.len(),
        bugs: bugs.len(),
    })
}

fn tests<P: Contest>(bugs: &[Engine<P>]) -> Result<Vec<ExportedTest>> {
    let mut samples = fixed_cases::<P>();
    samples.extend(bugs.iter().map(killer).collect::<Result<Vec<_>>>()?);
    for &scale in P::SCALES {
        samples
            .extend((0..).filter_map(|index| generated::<P>(SEED, index, scale)).take(GENERATED));
    }
    let is_sample = |sample: &Sample<P::Case>| {
        sample.label == "example" && P::size(&sample.case) <= SAMPLE_SIZE
    };
    samples.sort_by_key(|sample| (!is_sample(sample), P::size(&sample.case)));
    let mut inputs = std::collections::HashSet::new();
    samples.retain(|sample| inputs.insert(P::stdin(&sample.case)));
    let test = |(sample, number): (Sample<P::Case>, usize)| {
        let name = format!("{number:03}-{}", sample.label);
        let (is_sample, input) = (is_sample(&sample), P::stdin(&sample.case));
        let confirmed = move || {
            let answer = likely_answer::<P>(&sample)?.context("a test has no known answer")?;
            confirm::<P>(&sample, &answer).map(|()| answer + "\n")
        };
        let answer = Pool::default()
            .call(BlamedPart::Support("the answer"), confirmed)
            .map_err(|it| own_failure(&it))?;
        Ok(ExportedTest { name, is_sample, input, answer: answer? })
    };
    samples.into_iter().zip(1..).map(test).collect()
}

/// Finds and shrinks a case that the planted `bug` answers wrongly, and labels it with the bug's name. The search is
/// limited by a count of cases and not by time, so that every machine writes the same set.
fn killer<P: Contest>(bug: &Engine<P>) -> Result<Sample<P::Case>> {
    // The puzzle's first engine gives the right answer where a case is too large for the naive solver.
    let engines = P::engines().into_iter().take(1).chain([bug.clone()]);
    let oracle = Arc::new(Oracle::new(engines.collect()));
    let draws = drawn(0..KILLER_CASES, move |index, _| {
        // Larger cases are drawn less often, so that each scale gets about the same time.
        let scale = match index {
            _ if index % 200 == 199 => Scale::Large,
            _ if index % 4 == 3 => Scale::Medium,
            _ => Scale::Small,
        };
        let sample = draw::<P>(SEED, index, scale);
        Ok(P::admits(&sample.case).then_some(sample))
    });
    let Ok(Outcome { report, failure }) =
        Runner::default().run(&oracle, vec![CaseSource::all(bug.name(), draws)]);
    let fault = report.finding.with_context(|| format!("no case rejects {}", bug.name()))?.fault;
    let is_catch = (fault.part, fault.kind) == (bug.part(), FaultKind::Wrong);
    match failure {
        Some(failure) if is_catch && P::admits(&failure.case.case) => {
            Ok(Sample { label: bug.name(), ..Sample::clone(&failure.case) })
        }
        _ => Err(own_failure(&fault)),
    }
}

fn files<P: Contest>(
    tests: &[ExportedTest],
    package: &Package,
    format: ExportFormat,
) -> Vec<(String, String)> {
    let mut files = Vec::new();
    for ExportedTest { name, is_sample, input, answer } in tests {
        let (folder, ending) = match format {
            ExportFormat::Oj => ("test", "out"),
            ExportFormat::Kattis if *is_sample => ("data/sample", "ans"),
            ExportFormat::Kattis => ("data/secret", "ans"),
        };
        files.push((format!("{folder}/{name}.in"), input.clone()));
        files.push((format!("{folder}/{name}.{ending}"), answer.clone()));
    }
    if format == ExportFormat::Kattis {
        let Package { title, source, statement, validator, accepted } = *package;
        let settings = format!(
            "name: {title}\nsource: {source}\nvalidator_flags: case_sensitive\nlimits:\n  memory: {}\n",
            P::MEMORY_MB
        );
        // The Kattis format derives the time limit from the accepted solution. The limit is written to `.timelimit` and
        // `domjudge-problem.ini`, which the format's tools read instead.
        let seconds = P::TIME_LIMIT.as_secs_f64();
        let others = [
            (".timelimit", format!("{seconds}\n")),
            ("domjudge-problem.ini", format!("timelimit='{seconds}'\n")),
            ("problem.yaml", settings),
            ("problem_statement/problem.en.tex", statement.into()),
            ("input_validators/validator.cpp", [include_str!("validator.cpp"), validator].concat()),
            ("submissions/accepted/solution.cpp", accepted.into()),
        ];
        files.extend(others.map(|(path, text)| (path.to_owned(), text)));
    }
    files
}
