//! The plain grid of numbers that the generators edit before it becomes a `Case`.

use crate::dice::Stream;
use crate::grid::Cell;
use crate::klingon::case::Case;
use crate::puzzle::Dice;

/// A city that a generator is still building. Its values are numbers from 0, stored row by row, with no labels yet.
pub struct CityDraft {
    pub rows: usize,
    pub cols: usize,
    pub values: Vec<usize>,
    pub start: Option<Cell>,
}

impl CityDraft {
    pub fn new(rows: usize, cols: usize, value: impl FnMut(Cell) -> usize) -> Self {
        Self { rows, cols, values: Cell::all(rows, cols).map(value).collect(), start: None }
    }

    pub fn value(&self, cell: Cell) -> usize {
        self.values[cell.row * self.cols + cell.col]
    }

    /// The highest value plus 1. That is the count of different values only if no lower number is unused.
    pub fn distinct_values(&self) -> usize {
        self.values.iter().max().map_or(0, |most| most + 1)
    }

    /// Converts the draft to a `Case`, in which the value `v` has the label `lowest + v`.
    pub fn numbered(&self, lowest: usize) -> Case {
        let case = Case::from_fn(self.rows, self.cols, |cell| lowest + self.value(cell));
        case.with_start(self.start).expect("a draft's start is in it")
    }

    /// The indices of the cells next to the one at `index`.
    pub fn around(&self, index: usize) -> impl Iterator<Item = usize> + use<> {
        let (rows, cols) = (self.rows, self.cols);
        let around = Cell::new(index / cols, index % cols).neighbours(rows, cols);
        around.map(move |cell| cell.row * cols + cell.col)
    }
}

/// The limits on a generated city, which differ between Klingon Paths and Letters.
#[derive(Clone, Copy)]
pub struct Bounds {
    /// The most rows, and the most columns.
    pub side: usize,
    /// The most different values.
    pub values: usize,
    /// Whether the start is always the top left cell.
    pub is_cornered: bool,
}

/// A city whose cells are drawn uniformly from `0..values`, by a generator with this `seed`. A `values` of 0 counts as
/// 1.
pub fn scattered(seed: u64, rows: usize, cols: usize, values: usize) -> CityDraft {
    let mut stream = Stream(seed);
    CityDraft::new(rows, cols, |_| stream.below(values.max(1) as u64) as usize)
}

/// Draws a city width near 128, at which cells two rows apart have indices that differ by about 256, with or without a
/// border round the grid. A solver that truncates a key or an index to a byte then confuses two cells that one short
/// walk can join.
pub fn clashing_width(dice: &mut Dice<'_>) -> usize {
    dice.roll(126..=129)
}
