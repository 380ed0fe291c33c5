//! Draws cases and their solutions, as text and as pictures.
//!
//! Begin with `Figure`, in this file. `text` draws a whole grid in characters. `room` measures the space in a
//! terminal, and `overview` draws a grid that does not fit there, with `blocks` for Energy boards. `picture`
//! writes SVG, PNG and PDF.

mod blocks;
pub(crate) mod overview;
pub(crate) mod picture;
mod room;
pub(crate) mod text;

pub(crate) use self::room::ScreenSpace;
use crate::energy;
use crate::grid::Cell;
use crate::klingon::{self, fast::Solution};

/// A case to draw, with its solution if that is to be shown.
pub(crate) enum Figure<'a> {
    /// An Energy board, and its route if the solution is shown. The route is empty if the answer is Impossible.
    Board(&'a energy::Case, Option<Vec<Cell>>),
    City(&'a klingon::Case, Option<Solution>),
}

impl Figure<'_> {
    /// Returns the whole grid as text, followed by the caption.
    pub fn text(&self) -> String {
        paragraphs(self.grid(false), self.caption())
    }

    /// Like `text`, but a board also gets a line that explains its symbols, for a person to read.
    pub fn text_with_legend(&self) -> String {
        paragraphs(self.grid_with_legend(false), self.caption())
    }

    /// Returns the grid, its legend and the caption, shortened to fit in `room`. Long lines of the caption lose
    /// their middle, and a grid that is too large becomes an overview.
    pub fn text_in(&self, room: ScreenSpace) -> String {
        let caption: Vec<String> =
            self.caption().lines().map(|line| room.for_list().abridge(line)).collect();
        let caption = caption.join("\n");
        let gap = usize::from(!caption.is_empty());
        paragraphs(self.grid_in(room.below(&caption).less(gap), false), caption)
    }

    /// Returns the whole grid as text, with no legend or caption. `colour` puts the cells of a walk in reverse
    /// video.
    pub fn grid(&self, colour: bool) -> String {
        match self {
            Self::Board(case, route) => text::board(case, route.as_deref()),
            Self::City(case, None) => text::city(case),
            Self::City(case, Some(solution)) => text::city_with_walk(case, &solution.walk, colour),
        }
    }

    fn grid_with_legend(&self, colour: bool) -> String {
        let legend = match self {
            Self::Board(case, None) => format!(
                "\n1 wall, 0 free. Start {}, target {}, energy {}.",
                case.start(),
                case.target(),
                case.energy()
            ),
            Self::Board(..) => "\n1 wall, 0 free, S start, T target, * where a jump lands.".into(),
            Self::City(..) => String::new(),
        };
        self.grid(colour) + &legend
    }

    /// Returns the grid with its legend if that fits in `room`, or else a compact form or an overview.
    pub fn grid_in(&self, room: ScreenSpace, colour: bool) -> String {
        match self {
            Self::Board(case, route) if case.rows() >= room.rows || case.cols() > room.cols => {
                overview::board(case, route.as_deref().unwrap_or_default(), room)
            }
            Self::City(case, solution) if !room.holds(&self.grid(false)) => match solution {
                Some(Solution { walk, .. }) => Some(text::city_with_steps(case, walk, colour))
                    .filter(|compact| room.holds(compact))
                    .unwrap_or_else(|| overview::walk(case, walk, room)),
                None => overview::corner(case, room),
            },
            _ => self.grid_with_legend(colour),
        }
    }

    /// Returns the solution in words, such as `Possible:` and the route. It is empty if the figure has no
    /// solution.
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

    /// Whether the figure shows a walk that is not proven to be a longest one.
    pub fn is_unproven(&self) -> bool {
        matches!(self, Self::City(_, Some(solution)) if !solution.is_optimal())
    }
}

fn paragraphs(grid: String, caption: String) -> String {
    if caption.is_empty() { grid } else { format!("{grid}\n\n{caption}") }
}
