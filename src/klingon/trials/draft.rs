//! A city in the making.

use crate::dice::Stream;
use crate::grid::Cell;
use crate::klingon::case::Case;
use crate::puzzle::Dice;

/// Values from 0, row by row, before they get labels.
pub struct Draft {
    pub rows: usize,
    pub cols: usize,
    pub values: Vec<usize>,
    pub start: Option<Cell>,
}

impl Draft {
    pub fn new(rows: usize, cols: usize, value: impl FnMut(Cell) -> usize) -> Self {
        Self { rows, cols, values: Cell::all(rows, cols).map(value).collect(), start: None }
    }

    pub fn value(&self, cell: Cell) -> usize {
        self.values[cell.row * self.cols + cell.col]
    }

    /// The count of values, if they are counted from 0 with none left out.
    pub fn distinct_values(&self) -> usize {
        self.values.iter().max().map_or(0, |most| most + 1)
    }

    /// The city with its values counted from `lowest`.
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

/// What a generated city must keep to.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub side: usize,
    pub values: usize,
    /// Whether the start is always the top left cell.
    pub is_cornered: bool,
}

/// `values` counts as 1 if it is 0.
pub fn scattered(seed: u64, rows: usize, cols: usize, values: usize) -> Draft {
    let mut stream = Stream(seed);
    Draft::new(rows, cols, |_| stream.below(values.max(1) as u64) as usize)
}

/// A width at which cells that are two rows apart have indices that differ by about 256, with or without
/// a frame. A key or an index that is cut to a byte then confuses cells that one short walk can join.
pub fn clashing_width(dice: &mut Dice<'_>) -> usize {
    dice.roll(126..=129)
}
