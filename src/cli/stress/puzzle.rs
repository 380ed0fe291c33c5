//! `gridproof stress` on one of our puzzles.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::Args;
use super::session::{Session, workshop};
use crate::bench::runner::Runner;
use crate::bench::samples::{Tester, sample_of};
use crate::bench::store::format;
use crate::cli::input;
use crate::cli::puzzles::Known;
use crate::judge::as_error;
use crate::judge::contest::likely_answer;
use crate::judge::stress::build::Unbuilt;
use crate::judge::stress::puzzle::{Entrant, stages};
use crate::judge::stress::{Limits, slowest};
use crate::puzzle::Sample;
use crate::puzzle::contest::Contest;

/// An answer is one word.
const OUTPUT_BYTES: usize = 1 << 20;
/// The most cells that are drawn.
const DRAWN_CELLS: usize = 1_000;
/// A report does without a walk that takes longer to find and prove.
const REASON_TIME: Duration = Duration::from_secs(1);

pub(super) fn stress<P: Known + Contest>(
    args: &Args,
    runner: Runner<'_>,
) -> Result<Session, Unbuilt> {
    let given = match &args.case {
        Some(path) => read_cases::<P>(path, args, &runner)?,
        None => earlier_findings::<P>(&runner)?,
    };
    let folder = workshop()?;
    let limits = Limits { time: P::TIME_LIMIT, megabytes: P::MEMORY_MB, output: OUTPUT_BYTES };
    let solver = Arc::new(args.solver(folder.path(), limits, P::CLASS)?);
    let most_cells = args.max_cells.map_or(usize::MAX, |cells| cells as usize);
    let entrant = Entrant { solver: Arc::clone(&solver), most_cells };
    let mut session = Session::run(args, runner, solver, |runner| {
        let time = args.case.is_none().then_some(args.seconds);
        if args.slowest {
            return slowest::search::<P>(runner, entrant, given, time);
        }
        let tester: Tester<P> = Arc::new(entrant);
        let sources = match time {
            Some(time) => stages(&tester, given, runner.seed, time),
            None => vec![tester.chosen("given", given)],
        };
        runner.run(P::NAME, sources)
    })?;
    session.reason = if args.json { None } else { reason::<P>(&session) };
    Ok(session)
}

/// Why the expected answer is right, if that can be shown soon.
fn reason<P: Known>(session: &Session) -> Option<String> {
    let (finding, _) = session.found().filter(|(_, judged)| judged.expected.is_some())?;
    let figure = P::figure(&sample_of::<P>(&finding.failure)?.case, true, Some(REASON_TIME));
    let text =
        || if finding.size <= DRAWN_CELLS { figure.text_with_legend() } else { figure.caption() };
    (!figure.is_unproven()).then(text)
}

fn earlier_findings<P: Contest>(runner: &Runner<'_>) -> Result<Vec<Sample<P::Case>>> {
    let cases = runner.read(runner.saved_files(P::NAME, &[])?, format::read::<P>)?;
    input::tell_remarks(&cases);
    for other in cases.iter().filter(|sample| !P::admits(&sample.case)) {
        note!("{} is left out, since no contest could set it", other.name());
    }
    Ok(cases)
}

fn read_cases<P: Known + Contest>(
    path: &Path,
    args: &Args,
    runner: &Runner<'_>,
) -> Result<Vec<Sample<P::Case>>> {
    let cases = input::read::<P>(path, args.form)?;
    for sample in &cases {
        let (name, sample) = (sample.name(), sample.clone());
        ensure!(P::admits(&sample.case), "{name} is not a case that a contest could set");
        // A case can be timed without its answer.
        if !args.slowest {
            let answer = runner.call("the answer", move || likely_answer::<P>(&sample));
            let answer = answer.map_err(|fault| as_error(&fault)).flatten()?;
            ensure!(
                answer.is_some(),
                "{name} has no known answer; add a first line `# expected: ANSWER`"
            );
        }
    }
    Ok(cases)
}
