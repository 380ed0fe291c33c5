//! `gridproof stress`.

mod args;
mod report;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};

pub(super) use self::args::Args;
use self::report::Reporter;
use super::form::Form;
use super::input::{self, Named};
use super::interrupt;
use super::output::progress_bar;
use super::puzzles::Front;
use super::status::Status;
use crate::bench::store;
use crate::judge::stress::build::build;
use crate::judge::stress::{Limits, Stress, Trial, Verdict, supervisor};
use crate::puzzle::Sample;

/// One run of a solver, for `stress`
#[derive(clap::Args)]
pub(super) struct Supervise {
    microseconds: u64,
    memory: u64,
    #[arg(last = true)]
    command: Vec<OsString>,
}

pub(super) fn supervise(args: &Supervise) -> Result<Status> {
    let limits = Limits { time: Duration::from_micros(args.microseconds), memory: args.memory };
    // This fails only if the judge has gone, and then nobody is left to tell.
    _ = supervisor::supervise(&args.command, limits);
    Ok(Status::Fine)
}

pub(super) fn run(args: &Args) -> Result<Status> {
    with_puzzle!(args.puzzle, P => stress::<P>(args))
}

fn stress<P: Front>(args: &Args) -> Result<Status> {
    let given = match &args.case {
        Some(path) => read_cases::<P>(path, args.form)?,
        None => store::load::<P>(&args.findings)?.into_iter().filter_map(P::admit).collect(),
    };
    let memory_mb = args.memory_limit.unwrap_or(P::MEMORY_MB);
    let limits = Limits { time: args.time_limit.unwrap_or(P::TIME_LIMIT), memory: memory_mb << 20 };
    let (seed, stop) = (input::seed(args.seed), interrupt::catch());
    let reporter = Reporter { args, seed, limits };

    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let built = match &args.source {
        Some(source) => build(source, folder.path(), P::CLASS, memory_mb)?,
        None => Ok(args.command.clone()),
    };
    let command = match built {
        // Ctrl-C ends the compiler too, which is no fault of the source.
        Err(_) if stop.load(std::sync::atomic::Ordering::Relaxed) => return Ok(Status::Unproven),
        Err(message) => return reporter.compile_error(&message),
        Ok(command) => command,
    };

    let bar = progress_bar(args.seconds);
    let stress = Stress {
        command: &command,
        limits,
        max_size: args.max_cells.map_or(usize::MAX, |cells| cells as usize),
        first_line_only: args.slowest,
        seed,
        stop,
        progress: &|| bar.inc(1),
        machine: Default::default(),
        tally: Default::default(),
    };
    let found = match (args.slowest, &args.case) {
        (true, _) => stress.slowest::<P>(given, args.seconds)?,
        (_, Some(_)) => stress.first_failure::<P, _>(given.into_iter(), Some, &|_| ())?,
        _ => stress.hunt::<P>(given, args.seconds)?,
    };
    let Some(mut trial) = found else {
        bar.finish_and_clear();
        return reporter.pass(&stress.tally(), stress.is_stopped());
    };
    let (size, mut path) = (P::size(&trial.case), args.case.clone());
    if path.is_none() {
        path = bar.suspend(|| save::<P>(&trial, &args.findings));
        if trial.verdict != Verdict::Accepted && !args.slowest {
            bar.set_message(format!("{}; shrinking it, which Ctrl-C cuts short", trial.verdict));
            trial = stress.shrink::<P>(trial)?;
            path = bar.suspend(|| save::<P>(&trial, &args.findings));
        }
    }
    bar.finish_and_clear();
    reporter.trial::<P>(&trial, size, path.as_deref(), &stress.tally())
}

fn read_cases<P: Front>(path: &Path, form: Form) -> Result<Vec<Sample<P::Case>>> {
    let admit = |Named { name, sample }: Named<P::Case>| {
        let sample = P::admit(sample)
            .ok_or_else(|| anyhow!("{name} is not a case that a contest could set"))?;
        ensure!(
            crate::judge::answer::<P>(&sample).is_some(),
            "{name} has no known answer; add a first line `# expected: ANSWER`"
        );
        Ok(sample)
    };
    input::read::<P>(path, form)?.into_iter().map(admit).collect()
}

fn save<P: Front>(trial: &Trial<P::Case>, folder: &Path) -> Option<PathBuf> {
    let why = match trial.verdict {
        Verdict::Accepted => "the slowest case for an outside solver".to_owned(),
        verdict => format!("{verdict} from an outside solver"),
    };
    let text = store::text(&Sample::new("", &trial.case), &why);
    super::replay::warn_unless_saved(store::save(folder, P::NAME, &text), folder)
}
