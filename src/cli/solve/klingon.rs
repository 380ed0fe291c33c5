//! `gridproof solve klingon` and `gridproof solve letters`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use serde_json::json;

use super::SolverChoice;
use super::certify::certify;
use super::folder::ProofFolder;
use crate::cli::input::{self, InputArgs};
use crate::cli::output::{self, grouped, pairs};
use crate::cli::puzzles::CliPuzzle;
use crate::cli::{interrupt, search};
use crate::engine::Conclusion;
use crate::grid::Cell;
use crate::klingon::fast::{MAX_THREADS, Solution};
use crate::klingon::{Case, naive, parse_cell};
use crate::puzzle::Sample;
use crate::render::{Figure, text};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: InputArgs,
    /// Which solver gives the answer
    #[arg(long, value_enum, default_value = "fast")]
    solver: SolverChoice,
    /// Start every walk on this cell, counted from 0
    #[arg(long, value_name = "R,C", value_parser = parse_cell)]
    start: Option<Cell>,
    /// Stop each search, and its proof, after this many seconds, with the best so far
    #[arg(long, value_name = "S", value_parser = input::seconds)]
    time_limit: Option<Duration>,
    /// How many threads search; with 1, the walk is the same each time [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MAX_THREADS as i64))]
    threads: Option<u8>,
    /// Redraw the grid with each new longest walk
    #[arg(long)]
    watch: bool,
    /// Prove to an independent checker that no walk is longer
    #[arg(long)]
    certify: bool,
    /// Certify, and write the case, the answer and the evidence in this folder, for `verify`
    #[arg(long, value_name = "DIR")]
    proof: Option<PathBuf>,
    /// Print one JSON object for each case
    #[arg(long)]
    json: bool,
}

pub(super) fn run<P: CliPuzzle<Case: AsRef<Case>>>(args: &Args) -> Result<Conclusion> {
    if args.solver == SolverChoice::Naive && (args.time_limit.is_some() || args.watch) {
        bail!("--time-limit and --watch are for the fast solver; the naive one has a fixed budget");
    }
    let city = |sample: Sample<P::Case>| {
        let mut sample = sample.map(|case| case.as_ref().clone());
        if args.start.is_some() && args.start != sample.case.start() {
            // The expected answer holds only for the case's original start cell, so it is dropped.
            (sample.case, sample.expected) = (sample.case.with_start(args.start)?, None);
        }
        Ok(sample)
    };
    let cases: Vec<Sample<Case>> =
        args.source.cases::<P>()?.into_iter().map(city).collect::<Result<_>>()?;
    let folder = ProofFolder::new(args.proof.as_deref(), cases.len(), "city")?;
    interrupt::each_until_stopped(&cases, |_, case| solve(args, P::NAME, case, folder.as_ref()))
}

/// Solves `case` with the solver that `args` names. Returns the solution and, from the naive solver only, the
/// count of walks. Returns `None` if the naive solver runs out of its budget.
fn find(args: &Args, case: &Case) -> Option<(Solution, Option<u64>)> {
    Some(match args.solver {
        SolverChoice::Fast => {
            let threads = args.threads.map(usize::from);
            (search::run(case, args.time_limit, threads, args.watch), None)
        }
        SolverChoice::Naive => {
            let naive::Census { longest, walks } = naive::solve(case)?;
            (Solution { upper_bound: longest.len(), walk: longest }, Some(walks))
        }
    })
}

fn solve(
    args: &Args,
    puzzle: &str,
    sample: &Sample<Case>,
    folder: Option<&ProofFolder<'_>>,
) -> Result<Conclusion> {
    let (case, certifies) = (&sample.case, args.certify || folder.is_some());
    let deadline = args.time_limit.map(|limit| Instant::now() + limit);
    let Some((solution, walks)) = find(args, case) else {
        let mut object = json!({ "length": null, "optimal": false });
        if certifies {
            object["certified"] = json!(false);
        }
        say!("{}", if args.json { object.to_string() } else { "Unknown".to_owned() });
        let budget = grouped(naive::WALK_BUDGET);
        note!(
            "{}: past the naive solver's budget of {budget} walks; use --solver fast",
            sample.name
        );
        return Ok(Conclusion::Inconclusive);
    };
    let (length, optimal) = (solution.walk.len(), solution.is_optimal());
    // Certifying can take long, so text output prints the answer before it starts.
    let mut said = if args.json { String::new() } else { say_answer(&solution, walks)? };
    let certified = certifies.then(|| certify(puzzle, case, &solution, deadline, folder));
    if args.json {
        if let Some(Ok((Conclusion::Inconclusive | Conclusion::Failed, line))) = &certified {
            note!("{}: {line}", sample.name);
        }
        let mut object = json!({
            "length": length,
            "upper_bound": solution.upper_bound,
            "optimal": optimal,
            "path": pairs(&solution.walk),
        });
        walks.inspect(|walks| object["walks"] = json!(walks));
        if let Some(result) = &certified {
            object["certified"] = json!(matches!(result, Ok((Conclusion::Passed, _))));
        }
        say!("{object}");
    } else {
        if let Some(Ok((_, line))) = &certified {
            say!("{line}");
            said += &format!("\n{line}");
        }
        if let Some(room) = output::window().map(|window| window.below(&said).less(1)) {
            let grid = Figure::City(case, Some(solution)).grid_in(room, output::has_colour());
            output::write(&format!("\n{grid}"))?;
        }
    }
    let status =
        if optimal { sample.compare(&length.to_string()) } else { Conclusion::Inconclusive };
    Ok(certified.transpose()?.map_or(status, |(certified, _)| status.max(certified)))
}

/// Prints the length, whether it is proven, the walk, and the count of `walks` if known. Returns the printed
/// text, so that the caller can tell how many rows of the terminal are left.
fn say_answer(solution: &Solution, walks: Option<u64>) -> Result<String> {
    let mut walk = format!("walk: {}", text::walk(&solution.walk));
    if let Some(window) = output::window() {
        walk = window.for_list().abridge(&walk);
    }
    let mut lines = vec![solution.walk.len().to_string(), text::proof(solution), walk];
    lines.extend(walks.map(|walks| format!("walks: {}", grouped(walks))));
    let answer = lines.join("\n");
    say!("{answer}");
    Ok(answer)
}
