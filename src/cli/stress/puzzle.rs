//! `gridproof stress` on one of our puzzles.

use std::time::Duration;

use anyhow::Result;

use super::{Args, Reason, SolutionArgs};
use crate::cli::input::{self, ParseFlags};
use crate::cli::interrupt::{self, is_stopped};
use crate::cli::puzzles::CliPuzzle;
use crate::engine::{Runner, Store};
use crate::judge::build::BuildError;
use crate::judge::stress::Session;
use crate::judge::stress::puzzle::{Goal, PuzzleStress, check_given};
use crate::puzzle::contest::Contest;
use crate::puzzle::{Sample, saved};

/// The most cells of a case whose grid is drawn in the report. A larger case gets only its solution in words.
const DRAWN_CELLS: usize = 1_000;
/// The time limit on finding and proving the longest walk that explains an expected answer. If that takes
/// longer, the report leaves the explanation out.
const REASON_TIME: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub(super) struct Flags {
    #[command(flatten)]
    pub subject: SolutionArgs,
    /// Leave out larger cases, for a solver that is only meant to be right
    #[arg(long, value_name = "N", conflicts_with = "case", value_parser = clap::value_parser!(u32).range(1..))]
    max_cells: Option<u32>,
    /// Search for the case that takes the solver longest, and judge only the first line of output
    #[arg(long)]
    slowest: bool,
    #[command(flatten)]
    form: ParseFlags,
}

impl Flags {
    /// Returns the flags that a replay command needs to give one case the same verdict: `--slowest`, and the
    /// parsing flags if the case came from `--case`.
    pub fn for_replay(&self, args: &Args) -> Vec<String> {
        let form = args.case.iter().flat_map(|_| self.form.flags());
        form.chain(self.slowest.then_some("--slowest")).map(str::to_owned).collect()
    }
}

pub(super) fn stress<P: CliPuzzle + Contest>(
    args: &Args,
    flags: &Flags,
    runner: &Runner<'_>,
) -> Result<(Session, Reason), BuildError> {
    let goal = if flags.slowest { Goal::Slowest } else { Goal::Failure };
    let runner = &Runner { shrinker: runner.shrinker.filter(|_| !flags.slowest), ..runner.clone() };
    let given = match &args.case {
        Some(path) => {
            let cases = input::read::<P>(path, flags.form)?;
            check_given::<P>(&runner.pool, &cases, goal)?;
            cases
        }
        None => earlier_findings::<P>(args, runner)?,
    };
    // From here on there is a build folder to remove, so no signal may just end the process.
    interrupt::catch_all();
    let most_cells = flags.max_cells.map_or(usize::MAX, |cells| cells as usize);
    let stress = PuzzleStress::<P>::build(&args.solution()?, goal, most_cells, &is_stopped)?;
    let (session, case) =
        args.show_progress(runner, |runner| stress.stress(runner, given, args.length()))?;
    let has_answer = session.shown.as_ref().is_some_and(|shown| shown.judged.expected.is_some());
    Ok((session, case.filter(|_| has_answer && !args.json).and_then(|case| reason::<P>(&case))))
}

/// Returns the solution of `case` as text, to show why the expected answer is right. Returns `None` if the
/// longest walk is not proven within `REASON_TIME`.
fn reason<P: CliPuzzle>(case: &P::Case) -> Reason {
    let figure = P::figure(case, true, Some(REASON_TIME));
    let text =
        || if P::size(case) <= DRAWN_CELLS { figure.text_with_legend() } else { figure.caption() };
    (!figure.is_unproven()).then(text)
}

fn earlier_findings<P: Contest>(args: &Args, runner: &Runner<'_>) -> Result<Vec<Sample<P::Case>>> {
    let files = Store::new(&args.findings).files(P::NAME)?;
    let saved = saved::load(&runner.pool, files, saved::read::<P>)?;
    saved.remarks.iter().for_each(input::tell_remarks);
    for other in saved.samples.iter().filter(|sample| !P::admits(&sample.case)) {
        note!("{} is left out, since no contest could set it", other.name);
    }
    Ok(saved.samples)
}
