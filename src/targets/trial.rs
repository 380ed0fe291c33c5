//! What a fuzz target makes of its bytes, whatever the puzzle.

use std::fmt::{self, Debug, Display};
use std::rc::Rc;

use super::parsers::Bytes;
use crate::puzzle::Puzzle;
use crate::puzzle::fuzz::Input;

/// A case with its check. It displays as the case.
pub struct Trial {
    /// About how many times as long as a usual one it takes.
    pub cost: u64,
    /// Its cells, or the bytes of a parser's file.
    pub size: usize,
    case: Rc<dyn Debug>,
    check: Box<dyn Fn()>,
}

impl Trial {
    fn new<Case: Debug + 'static>(case: Case, check: fn(&Case), cost: u64, size: usize) -> Self {
        let case = Rc::new(case);
        Self { cost, size, case: case.clone(), check: Box::new(move || check(&case)) }
    }

    pub(super) fn generated<P: Puzzle, const LARGE: bool>(
        bytes: &[u8],
        check: fn(&Input<P, LARGE>),
    ) -> Self {
        let (input, cost) = Input::<P, LARGE>::with_cost(bytes);
        let size = P::size(&input.0.case);
        Self::new(input, check, cost, size)
    }

    pub(super) fn of_file(bytes: &[u8], check: fn(&Bytes)) -> Self {
        Self::new(Bytes(bytes.to_vec()), check, 1, bytes.len())
    }

    /// Panics at a fault.
    pub fn run(&self) {
        (self.check)();
    }
}

impl Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.case.fmt(f)
    }
}
