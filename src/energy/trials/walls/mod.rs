//! The wall generator alone, as a [`Puzzle`]: which cells of a board are free?
//!
//! A patch of nearly solid walls (*rock*) has a free cell (a *hole*) only where it draws one of a few values, which a
//! real board does about once in a billion cells. So a case here has a seed of its own, chosen to put a hole where it
//! is most likely to be missed.
//!
//! Read this file first, for the case and the engines. `naive.rs` has the reference answers, and `generate.rs` chooses
//! the boards and their seeds.

mod generate;
mod naive;

use std::fmt;

use super::Energy;
use crate::energy::case::{Case, MAX_THRESHOLD, Patch};
use crate::energy::fast::{Tuning, walls};
use crate::grid::Cell;
use crate::puzzle::{Dice, Engine, EngineContext, Puzzle, Sample, Scale, TuningOverrides};
use crate::text::ParseError;
use crate::vectors;

/// The prefix of the line that gives the seed in a case's text, as in `seed 7`.
const SEED: &str = "seed ";
/// The most cells of a board whose walls are generated cell by cell. On a larger board, only the arithmetic that
/// locates the holes is tested.
const MOST_CELLS: usize = 100_000;
/// A patch counts as rock (nearly solid walls) if at most this many of the 2³¹ random values leave a cell free.
const MOST_HOLE_VALUES: u32 = 64;

/// The wall generator, for the bench.
#[derive(Clone, Copy, Debug)]
pub struct Walls;

/// A case for the wall generator: a board, and the random number generator's state before the first draw. `seed`
/// replaces the state that the rules derive from the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeededBoard {
    seed: u32,
    board: Case,
}

/// Row by row, the free cells of a board. It displays as their count, and the audit compares the cells.
pub struct FreeCells(Vec<Cell>);

impl Puzzle for Walls {
    const NAME: &'static str = "walls";
    const SCALES: &'static [Scale] = &[Scale::Small, Scale::Medium];

    type Case = SeededBoard;
    type Answer = FreeCells;

    fn generate(dice: &mut Dice<'_>, scale: Scale) -> Sample<SeededBoard> {
        let overrides = TuningOverrides::draw(&mut dice.rng(), Tuning::new);
        Sample { overrides, ..generate::generate(dice, scale) }
    }

    fn naive(case: &SeededBoard) -> Option<FreeCells> {
        naive::by_loop(case).or_else(|| naive::by_leaps(case))
    }

    fn engines() -> Vec<Engine<Self>> {
        let mut engines = vec![Engine::new("fast", |case| by_layout(case, Tuning::usual()))];
        for (name, level) in vectors::levels() {
            engines.push(Engine::with_context(name, move |case, context: EngineContext<'_>| {
                by_layout(case, Tuning { level, ..context.overrides.apply(Tuning::new) })
            }));
        }
        let is_drawn = |sample: &Sample<SeededBoard>| sample.case.board.cells() <= MOST_CELLS;
        let by_arithmetic = Engine::<Self>::new("holes", by_arithmetic)
            .only_if(|sample| sample.case.covering_rock().is_some());
        engines.into_iter().map(|engine| engine.only_if(is_drawn)).chain([by_arithmetic]).collect()
    }

    fn audit(_: &SeededBoard, free: &FreeCells, naive: Option<&FreeCells>) -> Result<(), String> {
        let Some(FreeCells(right)) = naive.filter(|naive| naive.0 != free.0) else { return Ok(()) };
        let missed = right.iter().find(|cell| !free.0.contains(cell));
        Err(missed
            .map_or("has other free cells".to_owned(), |cell| format!("has a wall on {cell}")))
    }

    fn shrink(&SeededBoard { seed, ref board }: &SeededBoard) -> Vec<SeededBoard> {
        let fewer_patches = (0..board.patches.len()).filter(|_| board.patches.len() > 1);
        let without = |index: usize| {
            let mut board = board.clone();
            let gone = board.patches.remove(index);
            // If the first patch is removed, advance the seed past its draws, so that the later patches keep theirs.
            let skipped = if index == 0 { gone.width() * gone.height() } else { 0 };
            SeededBoard { seed: super::draws::after(seed, skipped), board }
        };
        fewer_patches.map(without).collect()
    }

    fn size(case: &SeededBoard) -> usize {
        case.board.cells()
    }

    fn parse(text: &str) -> Result<Vec<Sample<SeededBoard>>, ParseError> {
        let is_seed = |line: &&str| line.starts_with(SEED);
        let line = text.lines().find(is_seed).unwrap_or_default();
        let seed = line.strip_prefix(SEED).and_then(|seed| seed.trim().parse().ok());
        let seed = seed.filter(|&seed: &u32| seed <= MAX_THRESHOLD).ok_or_else(|| {
            ParseError::at(text, 0, "begin with a seed below 2³¹, as in `seed 7`")
        })?;
        // The seed's line is blanked, not removed, so that the line numbers in errors stay right.
        let boards = Energy::parse(&text.replacen(line, "", 1))?;
        Ok(boards
            .into_iter()
            .map(|it| Sample::new("file", SeededBoard { seed, board: it.case }))
            .collect())
    }
}

impl SeededBoard {
    /// If the last patch is rock (nearly solid walls) and covers the whole board, returns it and the patches before it.
    fn covering_rock(&self) -> Option<(&Patch, &[Patch])> {
        let Case { rows, cols, ref patches, .. } = self.board;
        patches.split_last().filter(|&(last, _)| {
            *last == Patch::whole(rows, cols, last.threshold)
                && MAX_THRESHOLD - last.threshold < MOST_HOLE_VALUES
        })
    }

    /// The sorted free cells of the board: `holes`, and the start and the target, which are always free.
    fn with_ends(&self, holes: impl Iterator<Item = Cell>) -> FreeCells {
        let mut cells: Vec<Cell> = holes.chain([self.board.start, self.board.target]).collect();
        cells.sort_unstable();
        cells.dedup();
        FreeCells(cells)
    }
}

fn by_layout(SeededBoard { seed, board }: &SeededBoard, tuning: Tuning) -> Option<FreeCells> {
    let layout = tuning.layout_from(board, *seed);
    Some(FreeCells(
        Cell::all(board.rows, board.cols).filter(|&cell| !layout.is_wall(cell)).collect(),
    ))
}

/// The free cells by the fast solver's arithmetic alone (`walls::after` and `walls::holes`). No bitboard is built, so a
/// case of any size takes next to no time. Returns `None` unless the last patch is rock over the whole board.
fn by_arithmetic(case: &SeededBoard) -> Option<FreeCells> {
    let (rock, earlier) = case.covering_rock()?;
    let x = earlier.iter().fold(2 * case.seed, |x, patch| walls::after(patch, x));
    Some(case.with_ends(walls::holes(rock, x)))
}

impl fmt::Display for SeededBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{SEED}{}\n{}", self.seed, self.board)
    }
}

impl fmt::Display for FreeCells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} free cells", self.0.len())
    }
}
