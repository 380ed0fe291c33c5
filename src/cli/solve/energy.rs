//! `gridproof solve energy`.

use anyhow::Result;
use serde_json::json;

use super::solver::Solver;
use crate::bench::store::Named;
use crate::cli::input::Source;
use crate::cli::output::{grouped, pairs};
use crate::cli::status::Status;
use crate::energy::{Answer, Case, Certificate, Energy, fast, naive};
use crate::grid::Cell;
use crate::render::text;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridproof solve energy --example 16 --min-energy --certify
  echo '2, 2, {1,0,1,0,2140000000}, 0, 0, 1, 1, 1' | gridproof solve energy --route")]
pub struct Args {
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

/// What the solvers found. Each part that was not asked for is `None`.
struct Found {
    answer: Answer,
    least: Option<Option<usize>>,
    route: Option<Option<Vec<Cell>>>,
    certificate: Option<Certificate>,
}

/// `None` is past the naive budget. The fast solver does not search for what it has already found.
fn find(args: &Args, case: &Case) -> Option<Found> {
    let (answer, least) = match args.solver {
        Solver::Naive if args.min_energy => {
            (Some(naive::solve(case)?), Some(naive::least_energy(case)?))
        }
        Solver::Naive => (Some(naive::solve(case)?), None),
        Solver::Fast if args.min_energy => {
            let least = fast::least_energy(case);
            (Some(least.is_some_and(|least| least <= case.energy()).into()), Some(least))
        }
        Solver::Fast => (None, None),
    };
    let certificate = args.certify.then(|| fast::certificate(case));
    let route = args.route.then(|| match &certificate {
        Some(Certificate::Route(route)) => Some(route.clone()),
        Some(_) => None,
        None => fast::route(case),
    });
    let answer = answer.or(route.as_ref().map(|route| route.is_some().into()));
    Some(Found { answer: answer.unwrap_or_else(|| fast::solve(case)), least, route, certificate })
}

fn solve(args: &Args, named: &Named<Case>) -> Result<Status> {
    let case = &named.sample.case;
    let Some(Found { answer, least, route, certificate }) = find(args, case) else {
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
    if let Some(certificate) = certificate {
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
