//! What a fuzz target makes of its bytes, whatever the puzzle.

use std::fmt::{self, Display};

use super::parsers::Bytes;
use crate::puzzle::Puzzle;
use crate::puzzle::fuzz::Input;

/// A case with its check. It displays as the case.
pub struct Trial {
    /// About how many times as long as a usual one it takes.
    pub cost: u64,
    /// Its cells, or the bytes of a parser's file.
    pub size: usize,
    case: Box<dyn Checked>,
}

trait Checked: fmt::Debug {
    fn check(&self);
}

/// A case, and what panics at a fault in it.
struct WithCheck<C>(C, fn(&C));

impl Trial {
    pub(super) fn generated<P: Puzzle, const LARGE: bool>(
        bytes: &[u8],
        check: fn(&Input<P, LARGE>),
    ) -> Self {
        let (input, cost) = Input::<P, LARGE>::with_cost(bytes);
        Self { cost, size: P::size(&input.0.case), case: Box::new(WithCheck(input, check)) }
    }

    pub(super) fn of_file(bytes: &[u8], check: fn(&Bytes)) -> Self {
        Self { cost: 1, size: bytes.len(), case: Box::new(WithCheck(Bytes(bytes.to_vec()), check)) }
    }

    /// Panics at a fault.
    pub fn run(&self) {
        self.case.check();
    }
}

impl<C: fmt::Debug> Checked for WithCheck<C> {
    fn check(&self) {
        self.1(&self.0);
    }
}

impl<C: fmt::Debug> fmt::Debug for WithCheck<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.case)
    }
}
