//! `gridproof solve energy`.

use anyhow::Result;
use serde_json::json;

use super::solver::Solver;
use crate::bench::store::Named;
use crate::cli::input::Source;
use crate::cli::output::{grouped, pairs};
use crate::cli::status::Status;
use crate::energy::{Answer, Case, Certificate, Energy, fast, naive};
use crate::render::text;

/// Say whether the target can be reached
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridproof solve energy --example 16 --min-energy --certify
  echo '2, 2, {1,0,1,0,2140000000}, 0, 0, 1, 1, 1' | gridproof solve energy --route")]
pub(super) struct Args {
    #[command(flatten)]
    source: Source,
    /// Which solver gives the answer and the least energy
    #[arg(long, value_enum, default_value = "fast")]
    solver: Solver,
    /// Also give the least energy that works
    #[arg(long)]
    min_energy: bool,
    /// Also give a route
    #[arg(long)]
    route: bool,
    /// Prove the answer to an independent checker
    #[arg(long)]
    certify: bool,
    /// Print one JSON object for each case
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<Status> {
    let cases = args.source.cases::<Energy>()?;
    cases.iter().try_fold(Status::Fine, |status, case| Ok(status.max(solve(args, case)?)))
}

/// The answer, and the least energy if it was asked for. `None` is past the naive budget.
///
/// The fast solver does not search again for an answer that a least energy or a route gives.
fn answers(
    args: &Args,
    case: &Case,
    has_route: Option<bool>,
) -> Option<(Answer, Option<Option<usize>>)> {
    Some(match args.solver {
        Solver::Fast if args.min_energy => {
            let least = fast::least_energy(case);
            (least.is_some_and(|least| least <= case.energy()).into(), Some(least))
        }
        Solver::Fast => (has_route.map_or_else(|| fast::solve(case), Answer::from), None),
        Solver::Naive if args.min_energy => (naive::solve(case)?, Some(naive::least_energy(case)?)),
        Solver::Naive => (naive::solve(case)?, None),
    })
}

fn solve(args: &Args, named: &Named<Case>) -> Result<Status> {
    let case = &named.sample.case;
    let route = args.route.then(|| fast::route(case));
    let Some((answer, least)) = answers(args, case, route.as_ref().map(Option::is_some)) else {
        say!("{}", if args.json { r#"{"answer":null}"# } else { "Unknown" });
        let budget = grouped(naive::STATE_BUDGET as u64);
        note!(
            "{}: past the naive solver's budget of {budget} states; use --solver fast",
            named.name
        );
        return Ok(Status::Unproven);
    };
    let mut status = named.compare(&answer.to_string());
    let mut lines = vec![answer.to_string()];
    let mut object = json!({ "answer": answer.to_string() });
    if let Some(least) = least {
        lines.push(format!(
            "least energy: {}",
            least.map_or("none works".into(), |e| e.to_string())
        ));
        object["min_energy"] = json!(least);
    }
    if let Some(route) = route {
        // A route can have millions of cells, so only the form that is printed is made.
        if args.json {
            object["route"] = json!(route.as_deref().map(pairs));
        } else {
            lines.push(format!("route: {}", route.as_deref().map_or("none".into(), text::route)));
        }
    }
    if args.certify {
        let certificate = fast::certificate(case);
        let proof = certificate.check(case);
        lines.push(match (&proof, certificate) {
            (Ok(proven), _) if *proven != answer => {
                format!("NOT certified: the proof is of {proven}")
            }
            (Ok(_), Certificate::Route(_)) => {
                "certified: a checked route reaches the target".into()
            }
            (Ok(_), _) => "certified: a checked table of energies leaves the target out".into(),
            (Err(flaw), _) => format!("NOT certified: {flaw}"),
        });
        object["certified"] = json!(proof == Ok(answer));
        if proof != Ok(answer) {
            status = Status::Finding;
        }
    }
    say!("{}", if args.json { object.to_string() } else { lines.join("\n") });
    Ok(status)
}
