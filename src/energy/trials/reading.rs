//! What an engine claims about a board.

use std::fmt;

use crate::energy::case::{Answer, Case};
use crate::energy::certificate::Certificate;
use crate::energy::fast::Layout;
use crate::grid::Cell;

/// An answer, and whatever else an engine claims about the case.
#[derive(Clone, Debug)]
pub struct Reading {
    pub(super) answer: Answer,
    pub(super) least_energy: Option<Option<usize>>,
    pub(super) certificate: Option<Certificate>,
    pub(super) layout: Option<Layout>,
}

impl Reading {
    pub(super) fn of(answer: impl Into<Answer>) -> Self {
        let answer = answer.into();
        Self { answer, least_energy: None, certificate: None, layout: None }
    }

    pub(super) fn of_least(case: &Case, least: Option<usize>) -> Self {
        let possible = least.is_some_and(|least| least <= case.energy);
        Self { least_energy: Some(least), ..Self::of(possible) }
    }

    pub(super) fn of_route(route: Option<Vec<Cell>>) -> Self {
        let reading = Self::of(route.is_some());
        Self { certificate: route.map(Certificate::Route), ..reading }
    }

    pub(super) fn of_certificate(certificate: Certificate) -> Self {
        let possible = matches!(certificate, Certificate::Route(_));
        Self { certificate: Some(certificate), ..Self::of(possible) }
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.answer.fmt(f)
    }
}
