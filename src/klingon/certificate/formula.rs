//! The SAT formula that every walk of a given length satisfies. Refuting it shows that there is no such walk.
//!
//! The one requirement is that no clause forbids a legal walk, since that would let a false proof pass. A missing
//! clause can only make a proof harder to find. So the comment on each kind of clause says why every walk satisfies it.

use std::io::{self, Write};

use super::ProofFlaw;
use crate::grid::Cell;
use crate::klingon::case::Case;

/// The most auxiliary variables for the counter that limits how many values a walk leaves out, estimated as
/// `values * (values - length)`. Each costs the SAT solver about a kilobyte, and formulas far smaller than this are
/// already too hard to refute.
const MOST_COUNTERS: usize = 1_000_000;

/// A variable, counted from 1, or its negation.
pub type Literal = i32;

/// The variable that means "the walk stands on `cell`".
pub fn used(case: &Case, cell: Cell) -> Literal {
    4 * (cell.row * case.cols() + cell.col) as Literal + 1
}

/// The variable that means "the walk begins or ends on `cell`".
pub fn end(case: &Case, cell: Cell) -> Literal {
    used(case, cell) + 1
}

/// The variable that means "the walk steps between the neighbouring cells `one` and `other`, in either direction".
pub fn step(case: &Case, one: Cell, other: Cell) -> Literal {
    used(case, one.min(other)) + if one.row == other.row { 2 } else { 3 }
}

/// A cell's colour on a chessboard, 0 or 1.
pub fn colour_of(cell: Cell) -> usize {
    (cell.row + cell.col) % 2
}

/// A formula in conjunctive normal form that every walk of `length` cells in `case` satisfies.
pub struct Formula<'a> {
    case: &'a Case,
    length: usize,
    /// The count of variables, which are numbered from 1.
    pub variables: Literal,
    pub clauses: Vec<Vec<Literal>>,
}

impl<'a> Formula<'a> {
    /// The formula for walks of exactly `length` cells, which is at least 2. `is_for_strip` adds the clauses of
    /// [`cross_every_line`](Self::cross_every_line), which hold in any city. Each of `loops` adds a clause that forbids
    /// that loop. Fails if the formula would be too large, or if one of `loops` is not a loop.
    pub fn new(
        case: &'a Case,
        length: usize,
        is_for_strip: bool,
        loops: &[Vec<Cell>],
    ) -> Result<Self, ProofFlaw> {
        let variables = 4 * (case.rows() * case.cols()) as Literal;
        let mut formula = Self { case, length, variables, clauses: Vec::new() };
        if length > case.distinct_values() {
            // No walk has more cells than the city has values, so the formula is a bare contradiction.
            formula.clauses = vec![vec![1], vec![-1]];
            return Ok(formula);
        }
        case.cells().for_each(|cell| formula.link_twice(cell));
        formula.place_ends();
        formula.use_enough_values()?;
        if is_for_strip {
            formula.cross_every_line();
        }
        loops.iter().try_for_each(|cells| formula.forbid_loop(cells))?;
        Ok(formula)
    }

    /// Adds the degree constraint of `cell`. A cell on the walk has exactly two *links*: two steps, or one step and
    /// being an end. A cell off the walk has none.
    fn link_twice(&mut self, cell: Cell) {
        let (case, used) = (self.case, used(self.case, cell));
        let steps = case.neighbours(cell).map(|next| step(case, cell, next));
        let links: Vec<Literal> = steps.chain([end(case, cell)]).collect();
        for (index, &link) in links.iter().enumerate() {
            self.clauses.push(vec![-link, used]);
            let others = links.iter().copied().filter(|&other| other != link);
            self.clauses.push(others.chain([-used]).collect());
            for (between, &second) in links[..index].iter().enumerate() {
                let no_three = links[..between].iter().map(|&third| vec![-link, -second, -third]);
                self.clauses.extend(no_three);
            }
        }
    }

    /// Adds the clauses on the walk's ends. A walk has two ends, and a fixed start is one of them. Each step changes
    /// colour on a chessboard, so the ends differ in colour if the length is even, and otherwise match.
    fn place_ends(&mut self) {
        let case = self.case;
        let [black, white] = [0, 1].map(|colour| {
            let cells = case.cells().filter(|cell| colour_of(*cell) == colour);
            cells.map(|cell| end(case, cell)).collect::<Vec<Literal>>()
        });
        if self.length.is_multiple_of(2) {
            self.at_most(1, &black);
            self.at_most(1, &white);
        } else {
            self.at_most(2, &black);
            self.at_most(2, &white);
            let are_black = self.fresh();
            self.clauses.extend(black.iter().map(|&end| vec![-end, are_black]));
            self.clauses.extend(white.iter().map(|&end| vec![-end, -are_black]));
        }
        self.clauses.extend(case.start().map(|start| vec![end(case, start)]));
    }

    /// Adds clauses saying that each value is either on exactly one used cell or left out, and that at most
    /// `distinct_values - length` values are left out. They hold since a walk of `length` cells has `length` different
    /// values.
    fn use_enough_values(&mut self) -> Result<(), ProofFlaw> {
        let (case, values) = (self.case, self.case.distinct_values());
        let spare = values - self.length;
        if values * spare > MOST_COUNTERS {
            return Err(ProofFlaw::TooLarge);
        }
        let left_out: Vec<Literal> = (0..values).map(|_| self.fresh()).collect();
        let mut options: Vec<Vec<Literal>> = left_out.iter().map(|&out| vec![out]).collect();
        case.cells().for_each(|cell| options[case.value(cell)].push(used(case, cell)));
        for options in options {
            self.at_most(1, &options);
            self.clauses.push(options);
        }
        self.at_most(spare, &left_out);
        Ok(())
    }

    /// Adds clauses saying that a walk with cells on both sides of the boundary between two adjacent lines takes a step
    /// across that boundary. The lines are the columns, or the rows if the city is taller than it is wide. In a long
    /// strip, a SAT solver would take very long to learn this by itself.
    fn cross_every_line(&mut self) {
        let (case, is_wide) = (self.case, self.case.cols() >= self.case.rows());
        let (lines, width) =
            if is_wide { (case.cols(), case.rows()) } else { (case.rows(), case.cols()) };
        let cell = |line: usize, along: usize| {
            if is_wide { Cell::new(along, line) } else { Cell::new(line, along) }
        };
        // `by[line]` means "the walk has a cell in this line or an earlier one", and `from[line]` means "in this line
        // or a later one".
        let [by, from] =
            [(); 2].map(|()| (0..lines).map(|_| self.fresh()).collect::<Vec<Literal>>());
        for line in 0..lines {
            for used in (0..width).map(|along| used(case, cell(line, along))) {
                self.clauses.extend([vec![-used, by[line]], vec![-used, from[line]]]);
            }
        }
        for next in 1..lines {
            let line = next - 1;
            self.clauses.extend([vec![-by[line], by[next]], vec![-from[next], from[line]]]);
            let steps = (0..width).map(|along| step(case, cell(line, along), cell(next, along)));
            self.clauses.push(steps.chain([-by[line], -from[next]]).collect());
        }
    }

    /// Adds a clause saying that some step of the loop through `cells` is not taken, which holds since a walk never
    /// comes back to a cell. Fails unless `cells` are at least four different cells of the city, each next to the
    /// following one and the last next to the first.
    pub fn forbid_loop(&mut self, cells: &[Cell]) -> Result<(), ProofFlaw> {
        let steps = || cells.iter().zip(cells.iter().cycle().skip(1));
        let is_step = |(&from, &to): (&Cell, &Cell)| {
            self.case.contains(from) && from.line_distance(to) == Some(1)
        };
        let distinct: std::collections::HashSet<&Cell> = cells.iter().collect();
        // At least four cells are required, since two neighbours, there and back, are one step and no loop.
        if cells.len() < 4 || distinct.len() < cells.len() || !steps().all(is_step) {
            return Err(ProofFlaw::NoLoop(cells.to_vec()));
        }
        self.clauses.push(steps().map(|(&from, &to)| -step(self.case, from, to)).collect());
        Ok(())
    }

    /// Adds clauses that allow at most `most` of `literals` to be true, by the sequential counter encoding. After each
    /// literal, `counts[k]` means "more than `k` of the literals so far are true".
    fn at_most(&mut self, most: usize, literals: &[Literal]) {
        let mut before: Vec<Literal> = Vec::new();
        for &literal in literals {
            let counts: Vec<Literal> = (0..=before.len().min(most)).map(|_| self.fresh()).collect();
            self.clauses.push(vec![-literal, counts[0]]);
            for (k, &earlier) in before.iter().enumerate().take(most) {
                self.clauses.push(vec![-earlier, counts[k]]);
                self.clauses.push(vec![-earlier, -literal, counts[k + 1]]);
            }
            self.clauses.extend(counts.get(most).map(|&too_many| vec![-too_many]));
            before = counts;
        }
    }

    fn fresh(&mut self) -> Literal {
        self.variables += 1;
        self.variables
    }

    pub fn write_dimacs(&self, out: &mut impl Write) -> io::Result<()> {
        let (rows, cols, length) = (self.case.rows(), self.case.cols(), self.length);
        writeln!(
            out,
            "c Every walk of {length} cells in a city of {rows} by {cols} satisfies this."
        )?;
        if length > self.case.distinct_values() {
            writeln!(out, "c There is none, since the city has fewer values than that.")?;
        }
        writeln!(
            out,
            "c For the cell at i = {cols} * row + column, the variables 4i + 1 to 4i + 4 are:"
        )?;
        writeln!(out, "c used, an end, a step to the right, a step down. The others count.")?;
        writeln!(out, "p cnf {} {}", self.variables, self.clauses.len())?;
        self.clauses.iter().try_for_each(|clause| {
            clause.iter().try_for_each(|literal| write!(out, "{literal} "))?;
            writeln!(out, "0")
        })
    }
}
