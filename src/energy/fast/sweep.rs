//! One side of the search: a set of reached cells that grows by one jump length at a time.
//!
//! **Why it is right.** [`Sweep::advance`] *closes* the set under jumps of one length: it adds cells until no such jump
//! leads to a new one. It keeps a set of *dirty* tiles, which includes every tile where such a jump lands on a free
//! cell that is not reached yet. Visiting a tile adds all those cells, and marks as dirty the tiles where jumps from
//! them land on further new cells.
//!
//! **Why it is quick.** A visit handles 512 cells in a few vector operations. Most lengths reach nothing new, so the
//! time goes on finding the first dirty tiles of each length. A small set tries each of its cells, for 64 lengths at
//! once. A large set shifts its *summary* (one bit per tile that has a reached cell) by the length, and intersects that
//! with the tiles that still have unreached free cells.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u64x8};

use super::board::{Board, HEIGHT, WIDTH, occupied_rows};
use super::record::JumpRecord;
use super::table::Energies;
use super::tiles::{Tile, Tiles};
use super::tuning::Tuning;
use crate::grid::Cell;
use crate::set_bits::ones;

/// The state that both sides of a search share: the tuning, the board's free cells, and the recording of how cells
/// were reached.
pub(super) struct SearchContext {
    pub tuning: Tuning,
    pub free: Board,
    pub recording: Recording,
}

/// What the search records about how each cell was reached. For the answer alone, it records nothing.
pub(super) enum Recording {
    None,
    /// For each cell, row by row, the jump length that first reached it, or 0. That is a `Certificate::Table`.
    /// The system gives memory only to the pages that are written, so the part of the board out of reach takes none.
    Lengths(Vec<u16>),
    /// The same for the free cells alone, from which a `Certificate::FreeTable` is made.
    FreeLengths(Energies),
    /// The directions and lengths from which a route can be traced back.
    Record(Box<JumpRecord>),
}

/// One side of the bidirectional search: the cells reached so far from `origin`, which is the start or the target.
pub(super) struct Sweep {
    /// 0 for the side that grows from the start, and 1 for the side that grows from the target.
    side: usize,
    pub origin: Cell,
    pub reached: Board,
    /// The reached cells. The list stops growing once it is longer than the tuning's `list_limit`, and is then unused.
    list: Vec<Cell>,
    /// A cache with one word for each cell of `list`, though the cells added last may have none yet. Bit `i` of a
    /// cell's word is set if a jump of `block + i` from the cell lands on a free cell.
    landings: Vec<u64>,
    /// The first of the 64 lengths that `landings` covers. It is a multiple of 64.
    block: usize,
    /// The tiles that hold a reached cell.
    touched: Tiles,
    /// Every tile that has a free cell that is not reached yet. It may include other tiles too.
    open: Tiles,
    /// The tiles that are still to be visited for the current length.
    dirty: Tiles,
    /// The effort spent so far, by which the two sides are balanced. Trying a listed cell or a word of the summary
    /// counts 1, and visiting a tile counts the tuning's `visit_cost`.
    pub work: usize,
    /// How many passes over the dirty tiles have begun for the current jump length. It is 0 between lengths.
    passes: usize,
}

/// The outcome of `Sweep::advance` for one jump length.
pub(super) enum SweepOutcome {
    /// The length is finished: the sweep has every cell that jumps of this length lead to.
    Closed,
    /// The sweep passed its limit of work before the length was finished.
    Paused,
    /// A jump lands on this cell, which the other side of the search has already reached.
    Met(Cell),
}

impl Sweep {
    /// The two sides of a new search. `origins` is `[start, target]`, and each side has reached only its origin.
    pub fn pair(context: &SearchContext, origins: [Cell; 2]) -> [Self; 2] {
        let shape = context.free.shape;
        let open = dispatch!(context.tuning.level, simd => occupied_tiles(simd, &context.free));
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

    /// Resets this sweep, so that it has reached only its origin and its count of work is 0.
    pub fn restart(&mut self, context: &SearchContext) {
        for tile in self.touched.iter() {
            let first = context.free.shape.word(tile.strip, tile.band * HEIGHT);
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

    /// The list of all reached cells, or `None` if there are more than the tuning's `list_limit`.
    pub fn listed(&self, context: &SearchContext) -> Option<&[Cell]> {
        (self.list.len() <= context.tuning.list_limit).then_some(&self.list)
    }

    /// Adds every cell that repeated jumps of `length` lead to, but stops if it meets `other`, the opposite side of the
    /// search. It may pause once `self.work` is above `limit`. Unless it returns `SweepOutcome::Closed`, the next call
    /// must have the same `length`.
    pub fn advance(
        &mut self,
        context: &mut SearchContext,
        length: usize,
        other: &Self,
        limit: usize,
    ) -> SweepOutcome {
        if self.passes > 0 {
            // An earlier call stopped in the middle of this length, and its dirty tiles are still valid.
        } else if self.listed(context).is_none() {
            self.work += self.dirty.words.len();
            self.dirty.set_to_landings(&self.touched, length, &self.open);
        } else if !self.try_list(context, length) {
            return SweepOutcome::Closed;
        }
        dispatch!(context.tuning.level, simd => self.flood(simd, context, length, other, limit))
    }

    /// Marks as dirty each tile where a jump of `length` from a cell of `list` lands on a free cell that is not reached
    /// yet. Returns whether there is any such tile.
    fn try_list(
        &mut self,
        SearchContext { tuning, free, .. }: &SearchContext,
        length: usize,
    ) -> bool {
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

    /// Visits dirty tiles until none is left, the sweep meets `other`, or a pass ends with `self.work` above `limit`.
    /// Passes over the tiles alternate between forwards and backwards, so that a long chain of jumps in either
    /// direction is followed within one pass.
    #[inline(always)]
    fn flood<S: Simd>(
        &mut self,
        simd: S,
        context: &mut SearchContext,
        length: usize,
        other: &Self,
        limit: usize,
    ) -> SweepOutcome {
        let (count, resumed) = (self.dirty.words.len(), self.passes);
        while self.dirty.words.iter().any(|&word| word != 0) {
            if self.work > limit && self.passes > resumed {
                return SweepOutcome::Paused;
            }
            self.passes += 1;
            let forwards = self.passes % 2 == 1;
            for step in 0..count {
                let index = if forwards { step } else { count - 1 - step };
                // `ahead` masks off the tiles that this pass has gone by. If one of them becomes dirty it waits for the
                // next pass, when one visit can add more cells.
                let mut ahead = u64::MAX;
                while let dirty @ 1.. = self.dirty.words[index] & ahead {
                    let bit = if forwards { dirty.trailing_zeros() } else { dirty.ilog2() };
                    ahead = if forwards { u64::MAX << bit } else { u64::MAX >> (63 - bit) };
                    self.dirty.words[index] &= !(1 << bit);
                    let tile = self.dirty.tile(index, bit as usize);
                    if let Some(cell) = self.visit(simd, context, length, other, tile) {
                        self.dirty.insert_if(true, tile);
                        return SweepOutcome::Met(cell);
                    }
                }
            }
        }
        self.passes = 0;
        if let Recording::Record(record) = &mut context.recording {
            record.close(self.side, &self.reached);
        }
        SweepOutcome::Closed
    }

    /// Adds the free cells of `tile` that are one jump of `length` from a reached cell, and marks as dirty the tiles
    /// that they lead on to. If `other` has already reached one of those cells, it adds nothing and returns that cell.
    #[inline(always)]
    fn visit<S: Simd>(
        &mut self,
        simd: S,
        context: &mut SearchContext,
        length: usize,
        other: &Self,
        tile: Tile,
    ) -> Option<Cell> {
        self.work += context.tuning.visit_cost;
        let (shape, Tile { strip, band }) = (context.free.shape, tile);
        let (row, across, bits) = (band * HEIGHT, length / WIDTH, (length % WIDTH) as u32);
        let here = shape.word(strip, row);
        let rows = [row.wrapping_sub(length), row + length];
        let (above, below) = (shape.window(strip, rows[0]), shape.window(strip, rows[1]));
        // A horizontal jump into this tile comes from two adjacent strips on each side. Their order here is far left,
        // near left, near right, far right.
        let strips = [
            strip.wrapping_sub(across + 1),
            strip.wrapping_sub(across),
            strip + across,
            strip + across + 1,
        ];
        let sides = strips.map(|strip| shape.window(strip, row));

        let reached = &self.reached;
        let before = reached.load(simd, here);
        let room = context.free.load(simd, here) & !before;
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
            // A jump shorter than a word can repeat within the tile, so follow those chains at once. They stop short of
            // the other side's cells: the sides must never share a cell, since one `JumpRecord` serves both.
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
        if self.listed(context).is_some() {
            for cell in cells(tile, new.to_array()) {
                self.list.push(cell);
            }
        }
        match &mut context.recording {
            Recording::None => {}
            Recording::Lengths(lengths) => {
                for cell in cells(tile, new.to_array()) {
                    lengths[context.free.shape.table_index(cell)] = length as u16;
                }
            }
            Recording::FreeLengths(lengths) => {
                for cell in cells(tile, new.to_array()) {
                    *lengths.of(&context.free, cell) = length as u16;
                }
            }
            Recording::Record(record) => {
                record.note(self.side, length, tile, [by_column, from_later])
            }
        }

        for (window, first_row) in [(above, rows[0]), (below, rows[1])] {
            let room = context.free.load(simd, window) & !self.reached.load(simd, window);
            let hits = occupied_rows(new & room) << (first_row % HEIGHT);
            let band = (first_row as isize).div_euclid(HEIGHT as isize) as usize;
            self.dirty.insert_if(hits as u8 != 0, Tile { strip, band });
            self.dirty.insert_if(hits >> HEIGHT != 0, Tile { strip, band: band.wrapping_add(1) });
        }
        let moved = [carry_left(new, bits), new >> bits, new << bits, carry_right(new, bits)];
        for side in 0..4 {
            if across == 0 && matches!(side, 1 | 2) {
                // The near strips are the tile's own strip, where `spread` has already followed the jumps.
                continue;
            }
            let room = context.free.load(simd, sides[side]) & !self.reached.load(simd, sides[side]);
            let hit = occupied_rows(moved[side] & room) != 0;
            self.dirty.insert_if(hit, Tile { strip: strips[side], band });
        }
        None
    }
}

/// For each word of `tile`, the cells that cross into the next strip when all move `bits` columns to the right, at
/// their positions in that strip. This is `tile >> (64 - bits)`, but gives 0 when `bits` is 0.
#[inline(always)]
fn carry_right<S: Simd>(tile: u64x8<S>, bits: u32) -> u64x8<S> {
    tile >> 1 >> (63 - bits)
}

/// For each word of `tile`, the cells that cross into the previous strip when all move `bits` columns to the left, at
/// their positions in that strip. This is `tile << (64 - bits)`, but gives 0 when `bits` is 0.
#[inline(always)]
fn carry_left<S: Simd>(tile: u64x8<S>, bits: u32) -> u64x8<S> {
    tile << 1 << (63 - bits)
}

/// Follows chains of horizontal jumps of `bits` columns from `cells`, within one tile, landing only on cells of `room`.
/// Returns the cells reached going right and those reached going left, each including `cells`. Each iteration doubles
/// the length of chain that is covered (a Kogge-Stone fill).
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
