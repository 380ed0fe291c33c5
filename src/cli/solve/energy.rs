//! `gridproof solve energy`.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::SolverChoice;
use super::folder::ProofFolder;
use crate::cli::input::InputArgs;
use crate::cli::output::{self, grouped, pairs};
use crate::energy::{self, Answer, Case, Certificate, Energy, fast, naive};
use crate::engine::Conclusion;
use crate::grid::Cell;
use crate::puzzle::Sample;
use crate::render::text;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridproof solve energy --example 16 --min-energy --certify
  echo '2, 2, {1,0,1,0,2140000000}, 0, 0, 1, 1, 1' | gridproof solve energy --route")]
pub struct Args {
    #[command(flatten)]
    source: InputArgs,
    /// Which solver gives the answer and the least energy
    #[arg(long, value_enum, default_value = "fast")]
    solver: SolverChoice,
    /// Also give the least energy that works
    #[arg(long)]
    min_energy: bool,
    /// Also give a route
    #[arg(long)]
    route: bool,
    /// Prove the answer to an independent checker
    #[arg(long)]
    certify: bool,
    /// Certify, and write the case, the answer and the evidence in this folder, for `verify`
    #[arg(long, value_name = "DIR")]
    proof: Option<PathBuf>,
    /// Print one JSON object for each case
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &Args) -> Result<Conclusion> {
    let cases = args.source.cases::<Energy>()?;
    let folder = ProofFolder::new(args.proof.as_deref(), cases.len(), "case")?;
    if args.route && args.solver == SolverChoice::Naive {
        note!(
            "The naive solver makes no routes, so any route is the fast one's. --certify checks it."
        );
    }
    cases.iter().try_fold(Conclusion::Passed, |status, case| {
        Ok(status.max(solve(args, case, folder.as_ref())?))
    })
}

/// The results for one case. An optional field is `None` if no flag asked for it. `Some(None)` means that it
/// was asked for and does not exist: no energy is enough, or there is no route.
struct CaseResults {
    answer: Answer,
    least: Option<Option<usize>>,
    route: Option<Option<Vec<Cell>>>,
    certificate: Option<Certificate>,
}

/// Computes the answer to `case`, and whatever else `args` asks for. Returns `None` if the naive solver runs
/// out of its budget. Results are reused: a least energy, a certificate or a route already gives the answer, so
/// the fast solver does not search for that again.
fn find(args: &Args, case: &Case) -> Option<CaseResults> {
    let (answer, least) = match args.solver {
        SolverChoice::Naive if args.min_energy => {
            (Some(naive::solve(case)?), Some(naive::least_energy(case)?))
        }
        SolverChoice::Naive => (Some(naive::solve(case)?), None),
        SolverChoice::Fast if args.min_energy => {
            let least = fast::least_energy(case);
            (Some(least.is_some_and(|least| least <= case.energy()).into()), Some(least))
        }
        SolverChoice::Fast => (None, None),
    };
    let certificate = (args.certify || args.proof.is_some()).then(|| fast::certificate(case));
    let proven = certificate.as_ref().map(|it| matches!(it, Certificate::Route(_)).into());
    let known = answer.or(proven);
    let route = args.route.then(|| match &certificate {
        Some(Certificate::Route(route)) => Some(route.clone()),
        _ if known == Some(Answer::Impossible) => None,
        _ => fast::route(case),
    });
    let known = known.or(route.as_ref().map(|route| route.is_some().into()));
    Some(CaseResults {
        answer: known.unwrap_or_else(|| fast::solve(case)),
        least,
        route,
        certificate,
    })
}

fn solve(
    args: &Args,
    sample: &Sample<Case>,
    folder: Option<&ProofFolder<'_>>,
) -> Result<Conclusion> {
    let case = &sample.case;
    let Some(CaseResults { answer, least, route, certificate }) = find(args, case) else {
        say!("{}", if args.json { r#"{"answer":null}"# } else { "Unknown" });
        let budget = grouped(naive::STATE_BUDGET as u64);
        note!(
            "{}: past the naive solver's budget of {budget} states; use --solver fast",
            sample.name
        );
        return Ok(Conclusion::Inconclusive);
    };
    let status = sample.compare(&answer.to_string());
    let (certified, verdict) =
        certificate.as_ref().map(|proof| certify(case, answer, proof)).unzip();
    if args.json {
        let mut object = json!({ "answer": answer.to_string() });
        // A key that was not asked for is left out. A least energy or a route that does not exist is null.
        least.inspect(|least| object["min_energy"] = json!(least));
        route.inspect(|route| object["route"] = json!(route.as_deref().map(pairs)));
        certified.inspect(|certified| object["certified"] = json!(certified));
        say!("{object}");
    } else {
        let least = least.map(|least| least.map_or("none works".into(), |least| least.to_string()));
        let mut lines = vec![answer.to_string()];
        lines.extend(least.map(|least| format!("least energy: {least}")));
        lines.extend(route.map(|route| route_line(route.as_deref())));
        lines.extend(verdict);
        say!("{}", lines.join("\n"));
    }
    if let (Some(folder), Some(certificate), Some(true)) = (folder, &certificate, certified) {
        folder.write(|path| energy::folder::write(path, case, certificate))?;
    }
    Ok(if certified == Some(false) { Conclusion::Failed } else { status })
}

fn route_line(route: Option<&[Cell]>) -> String {
    let line = format!("route: {}", route.map_or("none".into(), text::route));
    match output::window() {
        // Leave a row each for the answer, the least energy and the verdict on the certificate.
        Some(room) => room.less(3).abridge(&line),
        None => line,
    }
}

/// Checks `certificate`. Returns whether it proves `answer` for `case`, and the line to print about that.
fn certify(case: &Case, answer: Answer, certificate: &Certificate) -> (bool, String) {
    match certificate.check(case) {
        Err(flaw) => (false, format!("NOT certified: {flaw}")),
        Ok(proven) if proven != answer => {
            (false, format!("NOT certified: the proof is of {proven}"))
        }
        Ok(_) => (true, format!("certified: {}", certificate.reason())),
    }
}
