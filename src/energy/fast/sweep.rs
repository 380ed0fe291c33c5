//! One side of the search: a set of reached cells that grows by one jump length at a time.
//!
//! **Why it is right.** [`Sweep::advance`] closes the set under jumps of one length. It
//! keeps a set of *dirty* tiles that holds every tile where such a jump lands on a new free cell.
//! Visiting a tile takes all those cells, and dirties the tiles that they open in turn.
//!
//! **Why it is quick.** A visit handles 512 cells in a few vector operations. Most lengths open
//! nothing, so finding the first dirty tiles is what counts: a small set tries each of its cells,
//! for 64 lengths at once, and a large one shifts its summary of reached tiles against the tiles that
//! still have room.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u64x8};

use super::board::{Board, HEIGHT, WIDTH, occupied_rows, ones};
use super::record::Record;
use super::table::Energies;
use super::tiles::{Tile, Tiles};
use super::tuning::Tuning;
use crate::grid::Cell;

/// What the two sides of a search have in common.
pub(super) struct Field {
    pub tuning: Tuning,
    pub free: Board,
    pub notes: Notes,
}

/// What is kept of how each cell was reached.
pub(super) enum Notes {
    None,
    /// The jump length that first reached it.
    Lengths(Energies),
    Record(Box<Record>),
}

pub(super) struct Sweep {
    /// Which of the pair it is.
    side: usize,
    pub origin: Cell,
    pub reached: Board,
    /// Every reached cell, as long as there are at most `list_limit` of them.
    list: Vec<Cell>,
    /// For the listed cells, or the first few, which of the 64 lengths from `block` on lead to a free cell.
    landings: Vec<u64>,
    block: usize,
    /// The tiles that hold a reached cell.
    touched: Tiles,
    /// At least the tiles that hold a free cell that is not reached.
    open: Tiles,
    dirty: Tiles,
    /// The effort spent so far.
    pub work: usize,
    /// The passes so far with the current length.
    passes: usize,
}

/// How far a sweep got with one length.
pub(super) enum Progress {
    /// It has every cell that the length leads to.
    Closed,
    Paused,
    /// It came to this cell, which the other side has.
    Met(Cell),
}

impl Sweep {
    /// The sweeps from a case's two ends.
    pub fn pair(field: &Field, origins: [Cell; 2]) -> [Self; 2] {
        let shape = field.free.shape;
        let open = dispatch!(field.tuning.level, simd => occupied_tiles(simd, &field.free));
        [0, 1].map(|side| {
            let origin = origins[side];
            let (mut reached, mut touched) = (Board::empty(shape), Tiles::empty(shape));
            reached.insert(origin);
            touched.insert_if(true, Tile::of(origin));
            let (list, dirty) = (vec![origin], Tiles::empty(shape));
            Self {
                side,
                origin,
                reached,
                list,
                landings: Vec::new(),
                block: 0,
                touched,
                open: open.clone(),
                dirty,
                work: 0,
                passes: 0,
            }
        })
    }

    /// Goes back to the origin alone, with no work done.
    pub fn restart(&mut self, field: &Field) {
        for tile in self.touched.iter() {
            let first = field.free.shape.word(tile.strip, tile.band * HEIGHT);
            self.reached.words[first..first + HEIGHT].fill(0);
            self.open.insert_if(true, tile);
        }
        self.touched.words.fill(0);
        self.dirty.words.fill(0);
        self.landings.clear();
        self.reached.insert(self.origin);
        self.touched.insert_if(true, Tile::of(self.origin));
        (self.list, self.work, self.passes) = (vec![self.origin], 0, 0);
    }

    /// Every reached cell, if they are few.
    pub fn listed(&self, field: &Field) -> Option<&[Cell]> {
        (self.list.len() <= field.tuning.list_limit).then_some(&self.list)
    }

    /// Takes the cells that jumps of `length` lead to. Once its work passes `limit` it may pause.
    /// Unless it has closed the length, its next call must have the same one.
    pub fn advance(
        &mut self,
        field: &mut Field,
        length: usize,
        other: &Self,
        limit: usize,
    ) -> Progress {
        if self.passes > 0 {
            // It was paused, and its dirty tiles still stand.
        } else if self.listed(field).is_none() {
            self.work += self.dirty.words.len();
            self.dirty.set_to_landings(&self.touched, length, &self.open);
        } else if !self.try_list(field, length) {
            return Progress::Closed;
        }
        dispatch!(field.tuning.level, simd => self.flood(simd, field, length, other, limit))
    }

    /// Dirties the tiles that a listed cell opens, and says whether there is one.
    fn try_list(&mut self, Field { tuning, free, .. }: &Field, length: usize) -> bool {
        self.work += self.list.len();
        if self.block != length - length % WIDTH {
            self.block = length - length % WIDTH;
            self.landings.clear();
        }
        if self.landings.len() < self.list.len() {
            dispatch!(tuning.level, _ => for &cell in &self.list[self.landings.len()..] {
                self.landings.push(free.landings(cell, self.block));
            });
        }
        let mut opened = false;
        for (&cell, landings) in self.list.iter().zip(&self.landings) {
            if landings >> (length % WIDTH) & 1 == 0 {
                continue;
            }
            for landing in free.shape.jumps(cell, length) {
                if let Some(cell) = landing
                    && free.contains(cell)
                    && !self.reached.contains(cell)
                {
                    self.dirty.insert_if(true, Tile::of(cell));
                    opened = true;
                }
            }
        }
        opened
    }

    /// Visits dirty tiles until none is left. Passes go forwards and backwards in turn, so that a
    /// long chain of jumps in either direction is followed within one pass.
    #[inline(always)]
    fn flood<S: Simd>(
        &mut self,
        simd: S,
        field: &mut Field,
        length: usize,
        other: &Self,
        limit: usize,
    ) -> Progress {
        let (count, resumed) = (self.dirty.words.len(), self.passes);
        while self.dirty.words.iter().any(|&word| word != 0) {
            if self.work > limit && self.passes > resumed {
                return Progress::Paused;
            }
            self.passes += 1;
            let forwards = self.passes % 2 == 1;
            for step in 0..count {
                let index = if forwards { step } else { count - 1 - step };
                // Tiles that are dirtied behind the pass wait for the next, and gather more to do.
                let mut ahead = u64::MAX;
                while let dirty @ 1.. = self.dirty.words[index] & ahead {
                    let bit = if forwards { dirty.trailing_zeros() } else { dirty.ilog2() };
                    ahead = if forwards { u64::MAX << bit } else { u64::MAX >> (63 - bit) };
                    self.dirty.words[index] &= !(1 << bit);
                    let tile = self.dirty.tile(index, bit as usize);
                    if let Some(cell) = self.visit(simd, field, length, other, tile) {
                        self.dirty.insert_if(true, tile);
                        return Progress::Met(cell);
                    }
                }
            }
        }
        self.passes = 0;
        if let Notes::Record(record) = &mut field.notes {
            record.close(self.side, &self.reached);
        }
        Progress::Closed
    }

    /// Takes the cells of a tile that a jump lands on, unless the other side has one of them.
    #[inline(always)]
    fn visit<S: Simd>(
        &mut self,
        simd: S,
        field: &mut Field,
        length: usize,
        other: &Self,
        tile: Tile,
    ) -> Option<Cell> {
        self.work += field.tuning.visit_cost;
        let (shape, Tile { strip, band }) = (field.free.shape, tile);
        let (row, across, bits) = (band * HEIGHT, length / WIDTH, (length % WIDTH) as u32);
        let here = shape.word(strip, row);
        let rows = [row.wrapping_sub(length), row + length];
        let (above, below) = (shape.window(strip, rows[0]), shape.window(strip, rows[1]));
        // A sideways jump straddles a near strip and a far one.
        let strips = [
            strip.wrapping_sub(across + 1),
            strip.wrapping_sub(across),
            strip + across,
            strip + across + 1,
        ];
        let sides = strips.map(|strip| shape.window(strip, row));

        let reached = &self.reached;
        let before = reached.load(simd, here);
        let room = field.free.load(simd, here) & !before;
        let (from_above, from_below) = (reached.load(simd, above), reached.load(simd, below));
        let from_left =
            carry_right(reached.load(simd, sides[0]), bits) | reached.load(simd, sides[1]) << bits;
        let from_right =
            reached.load(simd, sides[2]) >> bits | carry_left(reached.load(simd, sides[3]), bits);
        let mut new = room & (from_above | from_below | from_left | from_right);
        if occupied_rows(new) == 0 {
            return None;
        }
        let theirs = other.reached.load(simd, if other.touched.contains(tile) { here } else { 0 });
        if occupied_rows(new & theirs) != 0 {
            return cells(tile, (new & theirs).to_array()).next();
        }
        let by_column = new & (from_above | from_below);
        let mut from_later = new & !from_above & (from_below | !from_left);
        if across == 0 {
            // The sides never share a cell, so one record serves both.
            let [rightwards, leftwards] = spread(new, room & !theirs, bits);
            from_later |= leftwards & !rightwards;
            new = rightwards | leftwards;
            if occupied_rows((new << bits | new >> bits) & theirs) != 0 {
                self.dirty.insert_if(true, tile);
            }
        }
        self.reached.store(here, before | new);
        self.touched.insert_if(true, tile);
        self.open.remove_if(occupied_rows(room & !new) == 0, tile);
        if self.listed(field).is_some() {
            for cell in cells(tile, new.to_array()) {
                self.list.push(cell);
            }
        }
        match &mut field.notes {
            Notes::None => {}
            Notes::Lengths(lengths) => {
                for cell in cells(tile, new.to_array()) {
                    *lengths.of(&field.free, cell) = length as u16;
                }
            }
            Notes::Record(record) => record.note(self.side, length, tile, [by_column, from_later]),
        }

        for (window, first_row) in [(above, rows[0]), (below, rows[1])] {
            let room = field.free.load(simd, window) & !self.reached.load(simd, window);
            let hits = occupied_rows(new & room) << (first_row % HEIGHT);
            let band = (first_row as isize).div_euclid(HEIGHT as isize) as usize;
            self.dirty.insert_if(hits as u8 != 0, Tile { strip, band });
            self.dirty.insert_if(hits >> HEIGHT != 0, Tile { strip, band: band.wrapping_add(1) });
        }
        let moved = [carry_left(new, bits), new >> bits, new << bits, carry_right(new, bits)];
        for side in 0..4 {
            if across == 0 && matches!(side, 1 | 2) {
                // The near strips are this one, where `spread` has left nothing.
                continue;
            }
            let room = field.free.load(simd, sides[side]) & !self.reached.load(simd, sides[side]);
            let hit = occupied_rows(moved[side] & room) != 0;
            self.dirty.insert_if(hit, Tile { strip: strips[side], band });
        }
        None
    }
}

/// The cells that leave a word when it moves `bits` columns right, as the next word gets them.
#[inline(always)]
fn carry_right<S: Simd>(tile: u64x8<S>, bits: u32) -> u64x8<S> {
    tile >> 1 >> (63 - bits)
}

/// The cells that leave a word when it moves `bits` columns left, as the word before gets them.
#[inline(always)]
fn carry_left<S: Simd>(tile: u64x8<S>, bits: u32) -> u64x8<S> {
    tile << 1 << (63 - bits)
}

/// Follows jumps to the right, and to the left, through `room` inside a tile, doubling the chain's length each round.
#[inline(always)]
fn spread<S: Simd>(cells: u64x8<S>, room: u64x8<S>, mut bits: u32) -> [u64x8<S>; 2] {
    let (mut rightwards, mut leftwards) = (cells, cells);
    let (mut right_room, mut left_room) = (room, room);
    while bits < WIDTH as u32 {
        rightwards |= rightwards << bits & right_room;
        leftwards |= leftwards >> bits & left_room;
        right_room &= right_room << bits;
        left_room &= left_room >> bits;
        bits *= 2;
    }
    [rightwards, leftwards]
}

fn cells(tile: Tile, words: [u64; HEIGHT]) -> impl Iterator<Item = Cell> {
    words.into_iter().zip(tile.band * HEIGHT..).flat_map(move |(word, row)| {
        ones(word).map(move |bit| Cell::new(row, tile.strip * WIDTH + bit))
    })
}

#[inline(always)]
fn occupied_tiles<S: Simd>(simd: S, board: &Board) -> Tiles {
    let mut tiles = Tiles::empty(board.shape);
    for strip in 0..board.shape.strips {
        for band in 0..board.shape.bands {
            let tile = board.load(simd, board.shape.word(strip, band * HEIGHT));
            tiles.insert_if(occupied_rows(tile) != 0, Tile { strip, band });
        }
    }
    tiles
}
