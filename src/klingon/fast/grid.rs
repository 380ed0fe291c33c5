//! A city inside a frame, so that a step needs no bounds check.

use crate::grid::Cell;
use crate::klingon::Case;

/// The value of the frame's places. Real values count from 1.
pub(super) const FRAME: usize = 0;

/// A city whose cells are *places*: indices into one array, with the frame all round.
pub(super) struct Grid {
    /// From a place to the one below. It is the shorter side, plus one for the frame.
    pub stride: usize,
    /// Whether the city was turned to make `stride` short.
    transposed: bool,
    value_at: Vec<u16>,
    /// For each value, the places that hold it.
    pub holders: Vec<Vec<usize>>,
    pub start: Option<usize>,
}

impl Grid {
    pub fn new(case: &Case) -> Self {
        let (rows, cols) = (case.rows(), case.cols());
        let stride = rows.min(cols) + 1;
        let mut grid = Self {
            stride,
            transposed: cols > rows,
            value_at: vec![FRAME as u16; (rows.max(cols) + 2) * stride],
            holders: vec![Vec::new(); case.distinct_values() + 1],
            start: None,
        };
        for cell in Cell::all(rows, cols) {
            let (place, value) = (grid.place(cell), case.value(cell) + 1);
            grid.value_at[place] = value as u16;
            grid.holders[value].push(place);
        }
        grid.start = case.start().map(|cell| grid.place(cell));
        grid
    }

    fn place(&self, Cell { row, col }: Cell) -> usize {
        let (line, step) = if self.transposed { (col, row) } else { (row, col) };
        (line + 1) * self.stride + step
    }

    pub fn cell(&self, place: usize) -> Cell {
        let (line, step) = (place / self.stride - 1, place % self.stride);
        if self.transposed { Cell::new(step, line) } else { Cell::new(line, step) }
    }

    /// The count of places, the frame's included.
    pub fn size(&self) -> usize {
        self.value_at.len()
    }

    pub fn cells(&self) -> usize {
        (self.size() / self.stride - 2) * (self.stride - 1)
    }

    /// The count of distinct values.
    pub fn values(&self) -> usize {
        self.holders.len() - 1
    }

    #[inline(always)]
    pub fn value(&self, place: usize) -> usize {
        self.value_at[place].into()
    }

    /// The places of the city's cells.
    pub fn places(&self) -> impl Iterator<Item = usize> {
        (0..self.size()).filter(|&place| self.value(place) != FRAME)
    }

    /// The four places next to a cell's, clockwise. Some may be the frame's.
    #[inline(always)]
    pub fn around(&self, place: usize) -> [usize; 4] {
        [place + 1, place + self.stride, place - 1, place - self.stride]
    }

    /// The cells next to a cell that a walk can step to.
    pub fn steps(&self, place: usize) -> impl Iterator<Item = usize> {
        let blocked = [FRAME, self.value(place)];
        self.around(place).into_iter().filter(move |&next| !blocked.contains(&self.value(next)))
    }

    /// The fewest steps from one place to another, if nothing is in the way.
    pub fn distance(&self, one: usize, other: usize) -> usize {
        let stride = self.stride;
        (one / stride).abs_diff(other / stride) + (one % stride).abs_diff(other % stride)
    }

    /// A place's colour on a chessboard, 0 or 1.
    pub fn colour(&self, place: usize) -> usize {
        (place / self.stride + place % self.stride) % 2
    }

    /// No walk is longer: it has each value once at most, and its colours alternate.
    pub fn ceiling(&self) -> usize {
        let shown = [0, 1].map(|colour| {
            let shows = |places: &&Vec<usize>| places.iter().any(|&at| self.colour(at) == colour);
            self.holders.iter().filter(shows).count()
        });
        let from = |colour: usize| (2 * shown[colour]).min(2 * shown[1 - colour] + 1);
        let alternating = self.start.map_or(from(0).max(from(1)), |at| from(self.colour(at)));
        alternating.min(self.values())
    }
}
