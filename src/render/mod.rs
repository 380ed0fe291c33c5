//! Cases as text and as pictures.

pub(crate) mod text;

use crate::klingon::fast::Solution;
use crate::{energy, klingon};

/// Something to draw.
pub(crate) enum Figure<'a> {
    /// A board, and whether to show its solution.
    Board(&'a energy::Case, bool),
    /// A city, and the walk to show on it.
    City(&'a klingon::Case, Option<Solution>),
}

impl Figure<'_> {
    pub fn text(&self) -> String {
        match self {
            Self::Board(case, solved) => text::energy(case, *solved),
            Self::City(case, None) => text::city(case),
            Self::City(case, Some(solution)) => text::solved_city(case, solution),
        }
    }

    /// Whether it shows a walk that may not be a longest one.
    pub fn is_unproven(&self) -> bool {
        matches!(self, Self::City(_, Some(solution)) if !solution.is_optimal())
    }
}
