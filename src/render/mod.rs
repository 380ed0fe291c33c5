//! Cases as text and as pictures.

pub(crate) mod picture;
pub(crate) mod text;

use crate::energy;
use crate::grid::Cell;
use crate::klingon::{self, fast::Solution};

/// A case to draw, with its solution if that is to be shown.
pub(crate) enum Figure<'a> {
    /// The route is empty if the case is Impossible.
    Board(&'a energy::Case, Option<Vec<Cell>>),
    City(&'a klingon::Case, Option<Solution>),
}

impl Figure<'_> {
    /// The grid, then the caption.
    pub fn text(&self) -> String {
        let grid = match self {
            Self::Board(case, route) => text::board(case, route.as_deref()),
            Self::City(case, None) => text::city(case),
            Self::City(case, Some(solution)) => text::city_with_walk(case, &solution.walk, false),
        };
        let caption = self.caption();
        if caption.is_empty() { grid } else { format!("{grid}\n\n{caption}") }
    }

    /// The solution in words. It is empty if none is shown.
    pub fn caption(&self) -> String {
        match self {
            Self::Board(_, None) | Self::City(_, None) => String::new(),
            Self::Board(case, Some(route)) if route.is_empty() => text::impossible(case),
            Self::Board(_, Some(route)) => format!("Possible: {}", text::route(route)),
            Self::City(_, Some(solution @ Solution { walk, .. })) => {
                format!(
                    "length: {}\n{}\nwalk: {}",
                    walk.len(),
                    text::proof(solution),
                    text::walk(walk)
                )
            }
        }
    }

    /// Whether it shows a walk that may not be a longest one.
    pub fn is_unproven(&self) -> bool {
        matches!(self, Self::City(_, Some(solution)) if !solution.is_optimal())
    }
}
