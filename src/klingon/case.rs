//! A valid city, which is the puzzle's grid of values, with or without a fixed start.

use std::collections::HashMap;
use std::fmt;

use crate::grid::Cell;

/// The most rows, and the most columns, of a city.
pub const MAX_SIDE: usize = 200;

/// Why a grid is not a valid city, or a cell is not a valid start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CaseError {
    /// The counts of rows and of columns, one of which is out of range.
    #[error("the city is {0}×{1}, but each side must be from 1 to {MAX_SIDE}")]
    Size(usize, usize),
    /// The index of a row that is not as long as the first.
    #[error("row {0} is not as long as row 0")]
    Ragged(usize),
    /// The start is outside the city. Holds the start, and the city's bottom right cell.
    #[error("the start is {0}, but must be from (0,0) to {1}")]
    Start(Cell, Cell),
}

/// A city, and where its walks may start. A `Case` that exists is valid.
///
/// It displays as text that [`parse`](super::parse) reads back unchanged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    cols: usize,
    /// Each cell's value as an index into `labels`, in row-major order.
    values: Vec<u16>,
    /// The distinct values as they are written, in order of first appearance.
    labels: Vec<String>,
    start: Option<Cell>,
}

impl Case {
    /// The city with these rows, whose walks may start anywhere.
    pub fn new(rows: &[impl AsRef<[i64]>]) -> Result<Self, CaseError> {
        let cols = rows.first().map_or(0, |row| row.as_ref().len());
        if let Some(row) = rows.iter().position(|row| row.as_ref().len() != cols) {
            return Err(CaseError::Ragged(row));
        }
        check_size(rows.len(), cols)?;
        Ok(Self::from_fn(rows.len(), cols, |cell| rows[cell.row].as_ref()[cell.col]))
    }

    /// Builds a `rows` × `cols` city with no fixed start, in which `label` gives each cell's value. Nothing is
    /// checked: the size must be valid, and each label must be spelled as the parser would give it.
    pub(crate) fn from_fn<T: Eq + std::hash::Hash + fmt::Display>(
        rows: usize,
        cols: usize,
        label: impl FnMut(Cell) -> T,
    ) -> Self {
        let (mut indices, mut labels) = (HashMap::new(), Vec::new());
        let index = |label: T| {
            *indices.entry(label).or_insert_with_key(|label| {
                labels.push(label.to_string());
                labels.len() as u16 - 1
            })
        };
        let values = Cell::all(rows, cols).map(label).map(index).collect();
        Self { cols, values, labels, start: None }
    }

    /// The same city, with every walk starting on this cell, or anywhere for `None`.
    pub fn with_start(self, start: Option<Cell>) -> Result<Self, CaseError> {
        match start {
            Some(cell) if !self.contains(cell) => {
                Err(CaseError::Start(cell, Cell::new(self.rows() - 1, self.cols - 1)))
            }
            _ => Ok(Self { start, ..self }),
        }
    }

    /// The count of rows.
    #[inline]
    pub fn rows(&self) -> usize {
        self.values.len() / self.cols
    }

    /// The count of columns.
    #[inline]
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Where every walk starts, if that is fixed.
    #[inline]
    pub fn start(&self) -> Option<Cell> {
        self.start
    }

    /// Whether the cell is in the city.
    pub fn contains(&self, cell: Cell) -> bool {
        cell.row < self.rows() && cell.col < self.cols
    }

    /// How many different values the city has.
    pub fn distinct_values(&self) -> usize {
        self.labels.len()
    }

    /// A cell's value as it is written. Panics if the cell is not in the city.
    pub fn label(&self, cell: Cell) -> &str {
        assert!(self.contains(cell), "{cell} is not in the city");
        &self.labels[self.value(cell)]
    }

    /// A cell's value as an index below [`distinct_values`](Self::distinct_values).
    #[inline]
    pub(crate) fn value(&self, cell: Cell) -> usize {
        self.values[cell.row * self.cols + cell.col].into()
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        Cell::all(self.rows(), self.cols)
    }

    /// The cells of the city that are one step from this one.
    #[inline]
    pub(crate) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        cell.neighbours(self.rows(), self.cols)
    }

    /// The label of each distinct value.
    pub(crate) fn labels(&self) -> impl Iterator<Item = &str> {
        self.labels.iter().map(|label| &**label)
    }

    /// Each row's cells as `show` writes them, joined by `gap`.
    pub(crate) fn lines(&self, gap: &str, show: impl Fn(Cell) -> String) -> Vec<String> {
        let line = |row: usize| (0..self.cols).map(|col| show(Cell::new(row, col))).collect();
        (0..self.rows()).map(line).map(|cells: Vec<String>| cells.join(gap)).collect()
    }

    /// The grid as text, without the start, in the plainest form that the parser can read in only one way.
    pub(super) fn grid_text(&self) -> String {
        let (rows, cols) = (self.rows(), self.cols);
        let width = self.labels().map(|label| label.chars().count()).max().unwrap_or(0);
        let is_words = self.labels[0].starts_with(char::is_alphabetic);
        if is_words && width == 1 {
            format!("{rows} {cols}\n{}", self.lines("", |cell| self.label(cell).into()).join("\n"))
        } else if is_words {
            format!("[[{}]]", self.lines(", ", |cell| self.label(cell).into()).join("],\n ["))
        } else {
            let padded = |cell: Cell| format!("{:>width$}", self.label(cell));
            // Narrow grids get brackets. Without them, a first row of two numbers could be read as a header `R C`,
            // and a row of one long number as a row of digits.
            match cols {
                ..=2 => format!("[[{}]]", self.lines(", ", padded).join("],\n [")),
                _ => self.lines(" ", padded).join("\n"),
            }
        }
    }
}

pub(super) fn check_size(rows: usize, cols: usize) -> Result<(), CaseError> {
    let fits = [rows, cols].iter().all(|side| (1..=MAX_SIDE).contains(side));
    if fits { Ok(()) } else { Err(CaseError::Size(rows, cols)) }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Cell { row, col }) = self.start {
            writeln!(f, "start: {row},{col}")?;
        }
        f.write_str(&self.grid_text())
    }
}

impl AsRef<Case> for Case {
    fn as_ref(&self) -> &Case {
        self
    }
}
