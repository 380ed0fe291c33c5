//! `gridproof stress custom`.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};

use super::Args;
use super::session::{Session, workshop};
use crate::bench::runner::Runner;
use crate::bench::store::{self, fingerprint};
use crate::cli::{input, interrupt};
use crate::judge::stress::build::{Settings, Unbuilt};
use crate::judge::stress::custom::{Generator, Problem, Variety};
use crate::judge::stress::{Helper, Limits};
use crate::lock::lock;

/// How the names of findings begin.
const CUSTOM: &str = "custom";
/// The limits of most contests. An answer may be a million numbers.
const LIMITS: Limits = Limits { time: Duration::from_secs(2), megabytes: 256, output: 32 << 20 };
/// A pass gets a warning if it ran each input this many times, on average.
const TOO_MANY_COPIES: usize = 10;

pub(super) fn stress(args: &Args, runner: Runner<'_>) -> Result<Session, Unbuilt> {
    let naive = args.naive.as_deref().context("`stress custom` needs --naive")?;
    // The naive program is what defines the problem, and one folder may serve several.
    let source = fs::read(naive)
        .with_context(|| format!("cannot read the naive program, {}", naive.display()))?;
    let name: &str = format!("{CUSTOM}-{}", fingerprint(&source)).leak();
    let given = match &args.case {
        Some(path) => vec![input::open(path, read_all)?.1],
        None if args.generator.is_none() => {
            Err(anyhow!("`stress custom` needs --gen, or else --case"))?
        }
        None => earlier_findings(&args.findings, &runner, name)?,
    };
    let folder = workshop()?;
    let problem = Arc::new(build(args, folder.path())?);
    let time = if args.case.is_some() { Duration::ZERO } else { args.seconds };
    // No code under test runs in this process, and each program has its own limits.
    let runner = Runner { patience: Duration::MAX, ..runner };
    let session = Session::run(args, runner, Arc::clone(&problem.solver), |runner| {
        runner.run(name, problem.stages(given, runner.seed, time))
    })?;
    match (session.found(), &session.report.stages[..]) {
        (None, _) => check_variety(&lock(&problem.variety), args)?,
        (Some(_), [_saved]) if args.case.is_none() => {
            note!("This is an earlier finding. If it is no longer a valid input, delete its file.");
        }
        (Some(_), _) => {}
    }
    Ok(session)
}

/// Builds all the programs side by side.
fn build(args: &Args, place: &Path) -> Result<Problem, Unbuilt> {
    let limits = Limits {
        time: args.time_limit.unwrap_or(LIMITS.time),
        megabytes: args.memory_limit.unwrap_or(LIMITS.megabytes),
        ..LIMITS
    };
    let settings = Settings { class: None, limits, flags: &[], pypy: args.pypy };
    let (solver, [naive, generator, checker]) = thread::scope(|scope| {
        let start = |role: &'static str, source: Option<PathBuf>| {
            let build = move |source: PathBuf| {
                Helper::build(role, &source, place, settings, &interrupt::is_stopped)
            };
            scope.spawn(move || source.map(build).transpose())
        };
        let builds = [
            start("naive program", args.naive.clone()),
            start("generator", args.generator.clone()),
            start("checker", args.checker.clone()),
        ];
        let solver = args.solver(place, LIMITS, None);
        (solver, builds.map(|build| build.join().expect("a build does not panic")))
    });
    let (naive, generator, checker, mut solver) = (naive?, generator?, checker?, solver?);
    solver.checker = checker;
    let (naive, generator) =
        (naive.expect("it was named"), generator.map(Generator::new).transpose()?);
    Ok(Problem { solver: Arc::new(solver), naive, generator, variety: Mutex::default() })
}

fn read_all(mut source: Box<dyn std::io::Read>) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes).map(|_| bytes)
}

fn earlier_findings(folder: &Path, runner: &Runner<'_>, name: &str) -> Result<Vec<Vec<u8>>> {
    let files = runner.saved_files(CUSTOM, &[])?;
    let (own, others): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|file| store::is_file_of(name, &file.path));
    if !others.is_empty() {
        let (count, folder) = (others.len(), folder.display());
        note!("{count} of the findings in {folder} are of another naive program; --case runs one");
    }
    Ok(own.into_iter().map(|file| file.bytes).collect())
}

/// Fails if a pass has compared nothing, and warns if it has compared little.
fn check_variety(
    Variety { generated, answered, inputs, answers }: &Variety,
    args: &Args,
) -> Result<()> {
    // A checker may need no answer.
    ensure!(
        *generated == 0 || *answered > 0 || args.checker.is_some(),
        "the naive program failed: it printed nothing for any input, so nothing was compared"
    );
    if *generated > TOO_MANY_COPIES * inputs.len() {
        let count = inputs.len();
        note!(
            "warning: only {count} of the {generated} inputs differ; does the generator use its seed?"
        );
    } else if *generated > TOO_MANY_COPIES && answers.len() == 1 {
        note!("warning: the naive program gave the same answer to all {generated} inputs");
    }
    Ok(())
}
