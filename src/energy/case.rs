//! A valid Energy case, and the constraints that make it one.

use std::fmt;

use crate::grid::Cell;

/// The highest threshold that a patch may have, 2³¹ − 1. It makes every cell a wall, except one whose draw (its value
/// from the random number generator) is exactly this number.
pub(crate) const MAX_THRESHOLD: u32 = (1 << 31) - 1;

/// Whether the target can be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Some route reaches the target.
    Possible,
    /// No route reaches the target.
    Impossible,
}

impl From<bool> for Answer {
    fn from(possible: bool) -> Self {
        if possible { Self::Possible } else { Self::Impossible }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// A rectangle of the board in which walls are placed at random. Each cell draws the next value of the random number
/// generator, and becomes a wall if that is below `threshold`, or free if not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patch {
    /// The first row.
    pub top: usize,
    /// The first column.
    pub left: usize,
    /// The last row, inclusive.
    pub bottom: usize,
    /// The last column, inclusive.
    pub right: usize,
    /// A cell whose draw is below this becomes a wall. It ranges from 0, which frees every cell, to 2³¹ − 1.
    pub threshold: u32,
}

impl Patch {
    /// A patch that covers all of a board of `rows` by `cols` cells.
    pub(crate) fn whole(rows: usize, cols: usize, threshold: u32) -> Self {
        Self { top: 0, left: 0, bottom: rows - 1, right: cols - 1, threshold }
    }

    /// A patch that covers only the given cell.
    pub(crate) fn single(Cell { row, col }: Cell, threshold: u32) -> Self {
        Self { top: row, left: col, bottom: row, right: col, threshold }
    }

    pub(crate) fn height(&self) -> usize {
        self.bottom - self.top + 1
    }

    pub(crate) fn width(&self) -> usize {
        self.right - self.left + 1
    }

    /// The five numbers that stand for this patch in the contest's argument `p`: top, left, bottom, right, threshold.
    pub(crate) fn numbers(&self) -> [usize; 5] {
        [self.top, self.left, self.bottom, self.right, self.threshold as usize]
    }
}

/// Which constraints a case must meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limits {
    /// The contest's limits: at most 2,000 rows, 2,000 columns and 10 patches.
    #[default]
    Contest,
    /// The limits of `--large`: at most 20,000 rows, 20,000 columns and 100 patches.
    Large,
}

impl Limits {
    pub(crate) const fn side(self) -> usize {
        match self {
            Self::Contest => 2_000,
            Self::Large => 20_000,
        }
    }

    pub(crate) const fn patches(self) -> usize {
        match self {
            Self::Contest => 10,
            Self::Large => 100,
        }
    }
}

/// A broken constraint, with the offending value and the allowed range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct CaseError {
    /// The index, from 0, of the offending number in the flat list `N M p… r1 c1 r2 c2 E`. The parser uses it to point
    /// at that number in the text.
    pub(crate) place: usize,
    message: String,
}

/// A board, a start, a target and an energy. A `Case` that exists is valid.
///
/// It displays as the arguments of the contest's call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub(super) rows: usize,
    pub(super) cols: usize,
    pub(super) patches: Vec<Patch>,
    pub(super) start: Cell,
    pub(super) target: Cell,
    pub(super) energy: usize,
}

impl Case {
    /// Builds a case from the contest's arguments: `[N, M]`, `p` and `[r1, c1, r2, c2, E]`.
    pub fn new(
        [n, m]: [i64; 2],
        p: &[i64],
        [r1, c1, r2, c2, e]: [i64; 5],
        limits: Limits,
    ) -> Result<Self, CaseError> {
        let hint = |value: i64, large: usize| match limits {
            Limits::Contest if value > 0 => format!(" (--large allows {large})"),
            _ => String::new(),
        };
        let side = |place: usize, name: &str, value: i64| {
            within(place, format_args!("{name}"), value, 1, limits.side()).map_err(|mut error| {
                error.message += &hint(value, Limits::Large.side());
                error
            })
        };
        let (rows, cols) = (side(0, "N", n)?, side(1, "M", m)?);

        let (fives, rest) = p.as_chunks::<5>();
        if !rest.is_empty() {
            let message = format!("p needs five numbers per patch, but has {} numbers", p.len());
            return Err(CaseError { place: 2 + p.len() - rest.len(), message });
        }
        let count = fives.len() as i64;
        within(2, format_args!("the count of patches"), count, 1, limits.patches()).map_err(
            |error| CaseError {
                message: error.message + &hint(count, Limits::Large.patches()),
                ..error
            },
        )?;
        let patch = |(index, five): (usize, &[i64; 5])| {
            let field = |at: usize, name: &str, low: usize, high: usize| {
                let place = 2 + 5 * index + at;
                within(
                    place,
                    format_args!("the {name} of patch {}", index + 1),
                    five[at],
                    low,
                    high,
                )
            };
            let (top, left) = (field(0, "top", 0, rows - 1)?, field(1, "left", 0, cols - 1)?);
            Ok(Patch {
                top,
                left,
                bottom: field(2, "bottom", top, rows - 1)?,
                right: field(3, "right", left, cols - 1)?,
                threshold: field(4, "threshold", 0, MAX_THRESHOLD as usize)? as u32,
            })
        };
        let patches = fives.iter().enumerate().map(patch).collect::<Result<_, CaseError>>()?;

        let tail = |at: usize, name: &str, value: i64, low: usize, high: usize| {
            within(2 + p.len() + at, format_args!("{name}"), value, low, high)
        };
        let start = Cell::new(tail(0, "r1", r1, 0, rows - 1)?, tail(1, "c1", c1, 0, cols - 1)?);
        let target = Cell::new(tail(2, "r2", r2, 0, rows - 1)?, tail(3, "c2", c2, 0, cols - 1)?);
        let energy = tail(4, "E", e, 1, rows.max(cols))?;
        Ok(Self { rows, cols, patches, start, target, energy })
    }

    /// A copy of this case with `energy` as its starting energy, or `None` if that is outside `1..=max_energy()`.
    pub fn with_energy(&self, energy: usize) -> Option<Self> {
        (1..=self.max_energy()).contains(&energy).then(|| Self { energy, ..self.clone() })
    }

    /// The number of rows, which the contest calls `N`.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns, which the contest calls `M`.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The patches that place the walls (the contest's `p`), in the order in which they apply.
    pub fn patches(&self) -> &[Patch] {
        &self.patches
    }

    /// The cell on which the walker starts, which the contest calls `(r1, c1)`.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The cell that the walker must reach, which the contest calls `(r2, c2)`.
    pub fn target(&self) -> Cell {
        self.target
    }

    /// The walker's starting energy, which the contest calls `E`.
    pub fn energy(&self) -> usize {
        self.energy
    }

    pub(crate) fn cells(&self) -> usize {
        self.rows * self.cols
    }

    /// The highest starting energy that this board allows, which is the length of its longer side.
    pub fn max_energy(&self) -> usize {
        self.rows.max(self.cols)
    }
}

fn within(
    place: usize,
    name: fmt::Arguments<'_>,
    value: i64,
    low: usize,
    high: usize,
) -> Result<usize, CaseError> {
    usize::try_from(value).ok().filter(|value| (low..=high).contains(value)).ok_or_else(|| {
        CaseError { place, message: format!("{name} is {value}, but must be from {low} to {high}") }
    })
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rows, cols, patches, start, target, energy } = self;
        let patches: Vec<String> =
            patches.iter().map(|patch| patch.numbers().map(|n| n.to_string()).join(",")).collect();
        write!(f, "{rows}, {cols}, {{{}}}, ", patches.join(", "))?;
        write!(f, "{}, {}, {}, {}, {energy}", start.row, start.col, target.row, target.col)
    }
}
