//! `gridproof stress` on one of our puzzles.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};

use super::args::Args;
use super::outcome::Outcome;
use super::session::{Described, Session, runner, workshop};
use crate::bench::store::{self, Named};
use crate::cli::puzzles::{Drawable, Readable};
use crate::cli::{findings, input};
use crate::judge::answer;
use crate::judge::stress::build::Unbuilt;
use crate::judge::stress::{Cases, Judged, Limits, Puzzles};
use crate::puzzle::Sample;
use crate::puzzle::contest::Contest;

/// An answer is one word.
const OUTPUT_BYTES: usize = 1 << 20;
/// The most cells that are drawn.
const DRAWN_CELLS: usize = 1_000;
/// A report does without a walk that takes longer to find and prove.
const REASON_TIME: Duration = Duration::from_secs(1);

pub(super) fn stress<P: Drawable + Contest>(session: &Session<'_>) -> Result<Outcome, Unbuilt> {
    let args = session.args;
    let given = match &args.case {
        Some(path) => read_cases::<P>(path, args)?,
        None => earlier_findings::<P>(&args.findings)?,
    };
    let folder = workshop()?;
    let limits = Limits { time: P::TIME_LIMIT, megabytes: P::MEMORY_MB, output: OUTPUT_BYTES };
    let solver = session.solver(folder.path(), limits, P::CLASS)?;
    let cases = Puzzles::<P>::up_to(args.max_cells.map_or(usize::MAX, |cells| cells as usize));
    let time = args.case.is_none().then_some(args.seconds);
    Ok(session.run(&cases, P::NAME, solver, |stress| match time {
        _ if args.slowest => cases.slowest(stress, given, time),
        Some(time) => cases.hunt(stress, given, time),
        None => cases.try_each(stress, given),
    })?)
}

impl<P: Drawable + Contest> Described for Puzzles<P> {
    const UNIT: &'static str = "cells";
    const NAME: &'static str = P::NAME;

    fn size(judged: &Judged<Self::Case>) -> usize {
        P::size(&judged.test.case.case)
    }

    fn reason(judged: &Judged<Self::Case>) -> Option<String> {
        let figure = P::figure(&judged.test.case.case, true, Some(REASON_TIME));
        let is_drawn = Self::size(judged) <= DRAWN_CELLS;
        (!figure.is_unproven())
            .then(|| if is_drawn { figure.text_with_legend() } else { figure.caption() })
    }
}

fn earlier_findings<P: Contest>(folder: &Path) -> Result<Vec<Sample<P::Case>>> {
    let cases = store::cases::<P>(runner(), store::files(folder, P::NAME)?)?;
    input::tell_remarks(&cases);
    findings::check_folder(folder)?;
    Ok(cases.into_iter().filter_map(|named| P::admit(named.sample)).collect())
}

fn read_cases<P: Readable + Contest>(path: &Path, args: &Args) -> Result<Vec<Sample<P::Case>>> {
    let admit = |Named { name, sample }: Named<P::Case>| {
        let sample = P::admit(sample)
            .ok_or_else(|| anyhow!("{name} is not a case that a contest could set"))?;
        // A case can be timed without its answer.
        ensure!(
            args.slowest || answer::exists::<P>(runner(), &sample)?,
            "{name} has no known answer; add a first line `# expected: ANSWER`"
        );
        Ok(sample)
    };
    input::read::<P>(path, args.form)?.into_iter().map(admit).collect()
}
