//! `gridproof stress custom`.

use std::fs;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use super::outcome::Outcome;
use super::session::{Described, Session, is_stopped, workshop};
use crate::bench::store::{self, fingerprint};
use crate::cli::{findings, input};
use crate::judge::stress::build::{Settings, Unbuilt};
use crate::judge::stress::custom::{Custom, Generator, Input, Variety, size};
use crate::judge::stress::{Cases, Helper, Judged, Limits, Role};

/// The limits of most contests. An answer may be a million numbers.
const LIMITS: Limits = Limits { time: Duration::from_secs(2), megabytes: 256, output: 32 << 20 };
/// A pass gets a warning if it ran each input this many times, on average.
const TOO_MANY_COPIES: usize = 10;

pub(super) fn stress(session: &Session<'_>) -> Result<Outcome, Unbuilt> {
    let args = session.args;
    let naive = args.naive.as_deref().context("`stress custom` needs --naive")?;
    // The naive program is what defines the problem, and one folder may serve several.
    let source = fs::read(naive)
        .with_context(|| format!("cannot read the naive program, {}", naive.display()))?;
    let prefix = format!("{}-{}", Custom::NAME, fingerprint(&source));
    let given = match &args.case {
        Some(path) => vec![input::open(path, read_all)?.1],
        None if args.generator.is_none() => {
            Err(anyhow!("`stress custom` needs --gen, or else --case"))?
        }
        None => earlier_findings(&args.findings, &prefix)?,
    };
    let given = given.into_iter().map(Input::from_file).collect();

    let folder = workshop()?;
    let limits = Limits {
        time: args.time_limit.unwrap_or(LIMITS.time),
        megabytes: args.memory_limit.unwrap_or(LIMITS.megabytes),
        ..LIMITS
    };
    let (place, settings) =
        (folder.path(), Settings { class: None, limits, flags: &[], pypy: args.pypy });
    let (solver, [naive, generator, checker]) = thread::scope(|scope| {
        let start = |role: Role, source: Option<PathBuf>| {
            let build = move |source: PathBuf| {
                Helper::build(role, &source, place, settings, &is_stopped)?.ok_or(Unbuilt::Stopped)
            };
            scope.spawn(move || source.map(build).transpose())
        };
        let builds = [
            start(Role::Naive, args.naive.clone()),
            start(Role::Generator, args.generator.clone()),
            start(Role::Checker, args.checker.clone()),
        ];
        let solver = session.solver(place, LIMITS, None);
        (solver, builds.map(|build| build.join().expect("a build does not panic")))
    });
    let (naive, generator, checker, mut solver) = (naive?, generator?, checker?, solver?);
    solver.checker = checker;
    let cases =
        Custom::new(naive.expect("it was named"), generator.map(Generator::new).transpose()?);

    let outcome = session.run(&cases, &prefix, solver, |stress| match args.case {
        Some(_) => cases.try_each(stress, given),
        None => cases.hunt(stress, given, args.seconds).inspect(say_if_earlier),
    })?;
    if let Outcome::Passed(_) = outcome {
        let variety = cases.variety();
        // A checker may need no answer.
        if variety.generated > 0 && variety.answered == 0 && args.checker.is_none() {
            Err(anyhow!(
                "the naive program failed: it printed nothing for any input, so nothing was compared"
            ))?;
        }
        warn_of_sameness(&variety);
    }
    Ok(outcome)
}

impl Described for Custom {
    const UNIT: &'static str = "words";
    const NAME: &'static str = "custom";

    fn size(judged: &Judged<Input>) -> usize {
        size(&judged.test.input).0
    }

    fn reason(_: &Judged<Input>) -> Option<String> {
        None
    }
}

fn read_all(mut source: Box<dyn std::io::Read>) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes).map(|_| bytes)
}

fn earlier_findings(folder: &Path, prefix: &str) -> Result<Vec<Vec<u8>>> {
    let files = store::files(folder, Custom::NAME)?;
    findings::check_folder(folder)?;
    let (own, others): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|file| store::is_file_of(prefix, &file.path));
    if !others.is_empty() {
        let (count, folder) = (others.len(), folder.display());
        note!("{count} of the findings in {folder} are of another naive program; --case runs one");
    }
    Ok(own.into_iter().map(|file| file.bytes).collect())
}

fn say_if_earlier(failure: &Option<Judged<Input>>) {
    if failure.as_ref().is_some_and(|failure| failure.test.case.is_from_file()) {
        note!("This is an earlier finding. If it is no longer a valid input, delete its file.");
    }
}

fn warn_of_sameness(Variety { generated, inputs, answers, .. }: &Variety) {
    if *generated > TOO_MANY_COPIES * inputs.len() {
        let count = inputs.len();
        note!(
            "warning: only {count} of the {generated} inputs differ; does the generator use its seed?"
        );
    } else if *generated > TOO_MANY_COPIES && answers.len() == 1 {
        note!("warning: the naive program gave the same answer to all {generated} inputs");
    }
}
