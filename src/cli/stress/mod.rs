//! `gridproof stress`.

mod args;
mod report;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::ProgressBar;

pub(super) use self::args::Args;
use self::report::Reporter;
use super::form::Form;
use super::output::progress_bar;
use super::puzzles::{Drawable, Readable};
use super::status::Status;
use super::{findings, input, interrupt};
use crate::bench::runner::Runner;
use crate::bench::saved;
use crate::bench::store::{self, Named, Slot};
use crate::judge::answer;
use crate::judge::stress::build::build;
use crate::judge::stress::{Judged, Limits, Solver, Stress, Tally, Verdict, supervisor};
use crate::puzzle::Sample;
use crate::puzzle::contest::Contest;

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

fn stress<P: Drawable + Contest>(args: &Args) -> Result<Status> {
    let is_stopped = || interrupt::catch().load(Relaxed);
    let runner = Runner { stop: &is_stopped, ..Runner::default() };
    let given = match &args.case {
        Some(path) => read_cases::<P>(runner, path, args.form)?,
        None => earlier_findings::<P>(runner, &args.findings)?,
    };
    let memory_mb = args.memory_limit.unwrap_or(P::MEMORY_MB);
    let limits = Limits { time: args.time_limit.unwrap_or(P::TIME_LIMIT), memory: memory_mb << 20 };
    let seed = input::seed(args.seed);
    let reporter = Reporter { args, seed, limits };

    // From here on there is a folder to remove, so Ctrl-C must not just end the process.
    interrupt::catch();
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let built = match &args.source {
        Some(source) => build(source, folder.path(), P::CLASS, memory_mb)?,
        None => Ok(args.command.clone()),
    };
    let command = match built {
        // Ctrl-C ends the compiler too, which is no fault of the source.
        Err(_) if is_stopped() => return Ok(Status::Unproven),
        Err(message) => return reporter.compile_error(&message),
        Ok(command) => command,
    };
    if args.case.is_none() {
        note!("seed {seed}");
    }

    let bar = progress_bar(args.seconds);
    let solver = Arc::new(Solver {
        command,
        limits,
        max_size: args.max_cells.map_or(usize::MAX, |cells| cells as usize),
        first_line_only: args.slowest,
        machine: Default::default(),
    });
    let mut stress =
        Stress { solver, seed, runner, progress: &|| bar.inc(1), tally: Tally::default() };
    let found = match (args.slowest, &args.case) {
        (true, _) => stress.slowest::<P>(given, args.seconds)?,
        (_, Some(_)) => stress.try_each::<P>(given)?,
        _ => stress.hunt::<P>(given, args.seconds)?,
    };
    let Some(judged) = found else {
        bar.finish_and_clear();
        return reporter.pass(&stress.tally, is_stopped());
    };
    let size = P::size(&judged.sample.case);
    let (judged, path) = match &args.case {
        Some(path) => (judged, Some(path.clone())),
        None => follow_up::<P>(args, &stress, judged, &bar)?,
    };
    bar.finish_and_clear();
    reporter.case::<P>(&judged, size, path.as_deref(), &stress.tally)
}

/// Saves a case at once. A failure is then shrunk, and saved again. Gives the case and its file.
fn follow_up<P: Contest>(
    args: &Args,
    stress: &Stress<'_>,
    judged: Judged<P::Case>,
    bar: &ProgressBar,
) -> Result<(Judged<P::Case>, Option<PathBuf>)> {
    let mut slot = Slot::new(&args.findings, P::NAME);
    let mut save = |judged: &Judged<P::Case>| {
        let warn = |error: &anyhow::Error| {
            note!("warning: cannot save in {}: {error}", args.findings.display())
        };
        bar.suspend(|| save::<P>(judged, &mut slot).inspect_err(warn).ok())
    };
    let path = save(&judged);
    if args.slowest {
        return Ok((judged, path));
    }
    bar.set_message(format!("{}; shrinking it, which Ctrl-C cuts short", judged.verdict));
    let (shrunk, mishap) = stress.shrink::<P>(judged)?;
    mishap.inspect(|fault| bar.suspend(|| note!("warning: shrinking ended early; {fault}")));
    let path = save(&shrunk).or(path);
    Ok((shrunk, path))
}

fn save<P: Contest>(judged: &Judged<P::Case>, slot: &mut Slot<'_>) -> Result<PathBuf> {
    let why = match judged.verdict {
        Verdict::Accepted => "the slowest case for an outside solver".to_owned(),
        verdict => format!("{verdict} from an outside solver"),
    };
    let text = saved::write(&judged.sample, &why);
    saved::check_reads_back::<P>(&text, &judged.sample).map_err(anyhow::Error::msg)?;
    Ok(slot.save(&text)?)
}

fn earlier_findings<P: Contest>(runner: Runner<'_>, folder: &Path) -> Result<Vec<Sample<P::Case>>> {
    let cases = store::cases::<P>(runner, store::files(folder, P::NAME)?)?;
    findings::check_folder(folder)?;
    Ok(cases.into_iter().filter_map(|named| P::admit(named.sample)).collect())
}

fn read_cases<P: Readable + Contest>(
    runner: Runner<'_>,
    path: &Path,
    form: Form,
) -> Result<Vec<Sample<P::Case>>> {
    let admit = |Named { name, sample }: Named<P::Case>| {
        let sample = P::admit(sample)
            .ok_or_else(|| anyhow!("{name} is not a case that a contest could set"))?;
        ensure!(
            answer::exists::<P>(runner, &sample)?,
            "{name} has no known answer; add a first line `# expected: ANSWER`"
        );
        Ok(sample)
    };
    input::read::<P>(path, form)?.into_iter().map(admit).collect()
}
