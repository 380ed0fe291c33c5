//! A city as one flat array, with a frame of sentinel entries round it, so that a step needs no bounds check.

use std::collections::HashMap;

use crate::grid::Cell;
use crate::klingon::Case;

/// The sentinel value of the places in the frame. The values of real cells count from 1.
pub(super) const FRAME: usize = 0;
/// Stands for "no place". Index 0 is in the frame, so it is never a cell's.
pub(super) const NOWHERE: usize = 0;

/// A city stored as one flat array, with a frame of sentinels all round. An index into the array is a *place*, and a
/// row of the array is a *line*. In the grid of a region, the cells outside the region count as frame too.
#[derive(Clone)]
pub(super) struct Grid {
    /// The difference between a place and the one below it: the city's shorter side, plus one for the frame.
    pub stride: usize,
    /// Whether rows and columns were swapped to make `stride` short. If so, a line is a column of the city.
    transposed: bool,
    /// Where this grid's top left corner lies in the whole city. It is `(0, 0)` unless the grid is a region's.
    origin: Cell,
    value_at: Vec<u16>,
    /// For each value, the places that hold it.
    pub holders: Vec<Vec<usize>>,
    /// The place on which every walk must start, if that is fixed.
    pub start: Option<usize>,
}

impl Grid {
    pub fn new(case: &Case) -> Self {
        let mut grid = Self::blank(Cell::new(0, 0), case.rows(), case.cols());
        case.cells().for_each(|cell| grid.put(cell, case.value(cell) + 1));
        Self { start: case.start().map(|cell| grid.place(cell)), ..grid }
    }

    /// Builds the grid of a region that has only the cells at `places`, with its values numbered afresh. Returns `None`
    /// if `places` is empty, or if this grid has a fixed start that is not among them.
    pub fn part(&self, places: impl Iterator<Item = usize> + Clone) -> Option<Self> {
        let cells: Vec<_> = places.clone().map(|place| self.cell(place)).collect();
        let (mut origin, mut last) = (*cells.first()?, cells[0]);
        for cell in &cells {
            origin = Cell::new(origin.row.min(cell.row), origin.col.min(cell.col));
            last = Cell::new(last.row.max(cell.row), last.col.max(cell.col));
        }
        let mut part = Self::blank(origin, last.row + 1 - origin.row, last.col + 1 - origin.col);
        let mut numbers = HashMap::new();
        for (place, cell) in places.zip(cells) {
            let next = numbers.len() + 1;
            part.put(cell, *numbers.entry(self.value(place)).or_insert(next));
            if self.start == Some(place) {
                part.start = Some(part.place(cell));
            }
        }
        (part.start.is_some() == self.start.is_some()).then_some(part)
    }

    fn blank(origin: Cell, rows: usize, cols: usize) -> Self {
        let stride = rows.min(cols) + 1;
        let value_at = vec![FRAME as u16; (rows.max(cols) + 2) * stride];
        Self {
            stride,
            transposed: cols > rows,
            origin,
            value_at,
            holders: vec![Vec::new()],
            start: None,
        }
    }

    /// Gives `cell` the value `value`, unless the cell has one already. Values must first appear in the order 1, 2, 3…
    fn put(&mut self, cell: Cell, value: usize) {
        let place = self.place(cell);
        if value == self.holders.len() {
            self.holders.push(Vec::new());
        }
        if self.value(place) == FRAME {
            self.value_at[place] = value as u16;
            self.holders[value].push(place);
        }
    }

    fn place(&self, cell: Cell) -> usize {
        let (row, col) = (cell.row - self.origin.row, cell.col - self.origin.col);
        let (line, step) = if self.transposed { (col, row) } else { (row, col) };
        (line + 1) * self.stride + step
    }

    pub fn cell(&self, place: usize) -> Cell {
        let (line, step) = (place / self.stride - 1, place % self.stride);
        let (row, col) = if self.transposed { (step, line) } else { (line, step) };
        Cell::new(self.origin.row + row, self.origin.col + col)
    }

    /// The count of places, the frame's included.
    pub fn size(&self) -> usize {
        self.value_at.len()
    }

    /// The count of lines in the array, without the frame's. It is the length of the city's longer side.
    pub fn lines(&self) -> usize {
        self.size() / self.stride - 2
    }

    pub fn cells(&self) -> usize {
        self.holders.iter().map(Vec::len).sum()
    }

    /// The count of distinct values.
    pub fn values(&self) -> usize {
        self.holders.len() - 1
    }

    /// The values, sorted by how many cells have them, the fewest first.
    pub fn rarest_first(&self) -> Vec<usize> {
        let mut counts: Vec<_> =
            (1..=self.values()).map(|value| (self.holders[value].len(), value)).collect();
        counts.sort_unstable();
        counts.into_iter().map(|(_, value)| value).collect()
    }

    pub fn commonest(&self) -> usize {
        let commoner = |best: usize, value: usize| {
            if self.holders[value].len() >= self.holders[best].len() { value } else { best }
        };
        (1..=self.values()).fold(1, commoner)
    }

    #[inline(always)]
    pub fn value(&self, place: usize) -> usize {
        self.value_at[place].into()
    }

    /// The places of the city's cells.
    pub fn places(&self) -> impl Iterator<Item = usize> {
        (0..self.size()).filter(|&place| self.value(place) != FRAME)
    }

    /// The four places next to the cell at `place`, clockwise. Some may be in the frame.
    #[inline(always)]
    pub fn around(&self, place: usize) -> [usize; 4] {
        [place + 1, place + self.stride, place - 1, place - self.stride]
    }

    /// The places that a walk can step to from `place`: its neighbours that are cells and have a different value.
    pub fn steps(&self, place: usize) -> impl Iterator<Item = usize> {
        let blocked = [FRAME, self.value(place)];
        self.around(place).into_iter().filter(move |&next| !blocked.contains(&self.value(next)))
    }

    /// The Manhattan distance between two places: the fewest steps from `one` to `other` if nothing is in the way.
    pub fn distance(&self, one: usize, other: usize) -> usize {
        let stride = self.stride;
        (one / stride).abs_diff(other / stride) + (one % stride).abs_diff(other % stride)
    }

    /// A place's colour on a chessboard, 0 or 1.
    pub fn colour(&self, place: usize) -> usize {
        (place / self.stride + place % self.stride) % 2
    }

    /// A quick upper bound on the cells of a walk. A walk has each value once at most, and alternates between the
    /// chessboard's colours, so it is also limited by the count of distinct values on each colour.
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
