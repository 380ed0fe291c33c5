//! What an engine claims about a board, and the audit of that: the walls, the certificate and the least energy.

use std::cell::RefCell;
use std::fmt;

use crate::energy::case::{Answer, Case};
use crate::energy::certificate::Certificate;
use crate::energy::fast::{self, Layout};
use crate::energy::naive;
use crate::grid::Cell;

/// What an engine returns for a case: its answer, and any evidence for the audit to check (the least energy, a
/// certificate, the generated walls).
#[derive(Clone, Debug)]
pub struct EngineOutput {
    pub(super) answer: Answer,
    pub(super) least_energy: Option<Option<usize>>,
    pub(super) certificate: Option<Certificate>,
    pub(super) layout: Option<Layout>,
}

impl EngineOutput {
    pub(super) fn of(answer: impl Into<Answer>) -> Self {
        let answer = answer.into();
        Self { answer, least_energy: None, certificate: None, layout: None }
    }

    pub(super) fn of_least(case: &Case, least: Option<usize>) -> Self {
        let possible = least.is_some_and(|least| least <= case.energy);
        Self { least_energy: Some(least), ..Self::of(possible) }
    }

    pub(super) fn of_route(route: Option<Vec<Cell>>) -> Self {
        let output = Self::of(route.is_some());
        Self { certificate: route.map(Certificate::Route), ..output }
    }

    pub(super) fn of_certificate(certificate: Certificate) -> Self {
        let possible = matches!(certificate, Certificate::Route(_));
        Self { certificate: Some(certificate), ..Self::of(possible) }
    }
}

impl fmt::Display for EngineOutput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.answer.fmt(f)
    }
}

thread_local! {
    /// Engines mostly give the same layout, route and least energy, and checking one takes a pass over the board. So
    /// each thread caches the last layout, certificate and least energy that passed the audit, each with its case.
    static PASSED_LAYOUT: RefCell<Option<(Case, Layout)>> = const { RefCell::new(None) };
    static PASSED_CERTIFICATE: RefCell<Option<(Case, Certificate)>> = const { RefCell::new(None) };
    static PASSED_LEAST: RefCell<Option<(Case, Option<usize>)>> = const { RefCell::new(None) };
}

pub(super) fn audit(
    case: &Case,
    output: &EngineOutput,
    naive: Option<&EngineOutput>,
) -> Result<(), String> {
    output.layout.iter().try_for_each(|layout| check_layout(case, layout))?;
    output.certificate.iter().try_for_each(|certificate| check_certificate(case, certificate))?;
    let Some(least) = output.least_energy else { return Ok(()) };
    let check = || check_least_energy(case, least, naive);
    PASSED_LEAST.with_borrow_mut(|passed| unless_passed(passed, case, &least, check))
}

pub(super) fn certify(case: &Case, output: &EngineOutput) -> Result<(), String> {
    let certificate = fast::certificate(case);
    check_certificate(case, &certificate)
        .map_err(|flaw| format!("answers {output}, but the checker rejects the proof: {flaw}"))?;
    match EngineOutput::of_certificate(certificate).answer {
        proven if proven == output.answer => Ok(()),
        proven => Err(format!("answers {output}, but a certificate shows {proven}")),
    }
}

fn check_layout(case: &Case, layout: &Layout) -> Result<(), String> {
    PASSED_LAYOUT.with_borrow_mut(|passed| {
        unless_passed(passed, case, layout, || compare_walls(case, layout))
    })
}

fn check_certificate(case: &Case, certificate: &Certificate) -> Result<(), String> {
    let check = || certificate.check(case).map(drop).map_err(|flaw| flaw.to_string());
    PASSED_CERTIFICATE.with_borrow_mut(|passed| unless_passed(passed, case, certificate, check))
}

/// Runs `check`, unless the cache `passed` already holds this same `case` and `evidence`. If the check succeeds, they
/// are stored in `passed`.
fn unless_passed<T: Clone + PartialEq>(
    passed: &mut Option<(Case, T)>,
    case: &Case,
    evidence: &T,
    check: impl FnOnce() -> Result<(), String>,
) -> Result<(), String> {
    if passed.as_ref().is_none_or(|passed| (&passed.0, &passed.1) != (case, evidence)) {
        check()?;
        *passed = Some((case.clone(), evidence.clone()));
    }
    Ok(())
}

fn compare_walls(case: &Case, layout: &Layout) -> Result<(), String> {
    for (row, walls) in naive::walls(case).chunks(case.cols).enumerate() {
        let wrong = |(col, &wall): (usize, &bool)| layout.is_wall(Cell::new(row, col)) != wall;
        if let Some(col) = walls.iter().enumerate().position(wrong) {
            let (cell, right) = (Cell::new(row, col), if walls[col] { "a wall" } else { "free" });
            return Err(format!("has the cell {cell} wrong, which by the rules is {right}"));
        }
    }
    Ok(())
}

/// Checks an engine's claim that `least` is the least energy: that energy must reach the target, and one less must not.
/// If `least` is `None`, even the highest energy must fail. The naive solver is the judge if it has answered the case
/// (`naive` is `Some`), and otherwise checked certificates are.
fn check_least_energy(
    case: &Case,
    least: Option<usize>,
    naive: Option<&EngineOutput>,
) -> Result<(), String> {
    let holds = |other: &Case, answer: Answer| match naive {
        Some(naive) if other.energy == case.energy => naive.answer == answer,
        Some(_) => naive::solve(other) == Some(answer),
        None => {
            let certificate = fast::certificate(other);
            check_certificate(other, &certificate).is_ok()
                && EngineOutput::of_certificate(certificate).answer == answer
        }
    };
    let too_little = least.map_or(case.max_energy(), |least| least.saturating_sub(1));
    let mut claims = [(least, Answer::Possible), (Some(too_little), Answer::Impossible)];
    // If one claim is about the case's own energy, check it last, so that its certificate stays in the cache.
    claims.rotate_left(usize::from(least == Some(case.energy)));
    let judge = if naive.is_some() { "naive" } else { "a certificate" };
    let least = least.map_or("none".to_owned(), |least| least.to_string());
    for (energy, answer) in claims {
        let Some(energy) = energy.filter(|&energy| (energy, answer) != (0, Answer::Impossible))
        else {
            continue;
        };
        if !case.with_energy(energy).is_some_and(|other| holds(&other, answer)) {
            return Err(format!(
                "gives {least} as the least energy, but {judge} does not show {energy} to be {answer}"
            ));
        }
    }
    Ok(())
}
