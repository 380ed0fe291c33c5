//! `gridproof solve klingon` and `gridproof solve letters`.

use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::{Result, bail};
use serde_json::json;

use super::solver::Solver;
use crate::bench::store::Named;
use crate::cli::input::{self, Source};
use crate::cli::output::{self, grouped, pairs};
use crate::cli::puzzles::Readable;
use crate::cli::search;
use crate::cli::status::Status;
use crate::grid::Cell;
use crate::klingon::fast::{MAX_THREADS, Solution};
use crate::klingon::{Case, naive, parse_cell};
use crate::puzzle::Sample;
use crate::render::text;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    source: Source,
    /// Which solver gives the answer
    #[arg(long, value_enum, default_value = "fast")]
    solver: Solver,
    /// Start every walk on this cell, counted from 0
    #[arg(long, value_name = "R,C", value_parser = parse_cell)]
    start: Option<Cell>,
    /// Stop each search after this many seconds, with the best so far
    #[arg(long, value_name = "S", value_parser = input::seconds)]
    time_limit: Option<Duration>,
    /// How many threads search; with 1, the walk is the same each time [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MAX_THREADS as i64))]
    threads: Option<u8>,
    /// Redraw the grid with each new longest walk
    #[arg(long)]
    watch: bool,
    /// Print one JSON object for each case
    #[arg(long)]
    json: bool,
}

pub(super) fn run<P: Readable<Case: AsRef<Case>>>(args: &Args) -> Result<Status> {
    if args.solver == Solver::Naive && (args.time_limit.is_some() || args.watch) {
        bail!("--time-limit and --watch are for the fast solver; the naive one has a fixed budget");
    }
    let city = |Named { name, sample }: Named<P::Case>| {
        let case = sample.case.as_ref().clone();
        let sample = match args.start.filter(|&start| Some(start) != case.start()) {
            // A known answer is for the start that it came with.
            Some(start) => Sample::new(sample.label, case.with_start(Some(start))?),
            None => sample.map(|_| case),
        };
        Ok(Named { name, sample })
    };
    let cases: Vec<Named<Case>> =
        args.source.cases::<P>()?.into_iter().map(city).collect::<Result<_>>()?;
    cases.iter().try_fold(Status::Fine, |status, case| Ok(status.max(solve(args, case)?)))
}

fn solve(args: &Args, named: &Named<Case>) -> Result<Status> {
    let case = &named.sample.case;
    let (solution, walks) = match args.solver {
        Solver::Fast => {
            let threads = args.threads.map(usize::from);
            (search::run(case, args.time_limit, threads, args.watch), None)
        }
        Solver::Naive => match naive::solve(case) {
            Some(naive::Census { longest, walks }) => {
                (Solution { upper_bound: longest.len(), walk: longest }, Some(walks))
            }
            None => {
                say!(
                    "{}",
                    if args.json { r#"{"length":null,"optimal":false}"# } else { "Unknown" }
                );
                let budget = grouped(naive::WALK_BUDGET);
                note!(
                    "{}: past the naive solver's budget of {budget} walks; use --solver fast",
                    named.name
                );
                return Ok(Status::Unproven);
            }
        },
    };
    let (Solution { walk, upper_bound }, optimal) = (&solution, solution.is_optimal());
    if args.json {
        let mut object = json!({ "length": walk.len(), "upper_bound": upper_bound, "optimal": optimal, "path": pairs(walk) });
        walks.inspect(|walks| object["walks"] = json!(walks));
        say!("{object}");
    } else {
        let walks = walks.map(|walks| format!("\nwalks: {}", grouped(walks))).unwrap_or_default();
        say!("{}\n{}\nwalk: {}{walks}", walk.len(), text::proof(&solution), text::walk(walk));
        if io::stdout().is_terminal() {
            output::write(&format!(
                "\n{}",
                text::city_with_walk(case, walk, output::has_colour())
            ))?;
        }
    }
    Ok(if optimal { named.compare(&walk.len().to_string()) } else { Status::Unproven })
}
