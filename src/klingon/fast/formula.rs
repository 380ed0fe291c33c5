//! "A walk of exactly this length exists", as clauses.
//!
//! There are variables for "this cell is used", "this step is taken" and "this cell is an end". A used cell has two
//! steps, or has one and is an end. Each value is on one used cell or is left out, and at most `values - length` may be
//! left out. The length says which chessboard colours the two ends have, which a solver could not work out.
//!
//! Every walk of the length satisfies these clauses. So may a shorter walk with separate loops beside it: short loops
//! are forbidden at the outset, and the others when they turn up in a model. Also, every line across the city between
//! two used cells must have a step over it, which on a narrow strip rules out nearly all the other loops.

use super::grid::Grid;
use super::race::Race;
use super::tuning::Tuning;
use super::zones::Zones;
use crate::klingon::sat::{Literal, Solver};

/// How many places have their clauses written between checks of whether the race is over. They take about a
/// millisecond.
const PLACES_PER_POLL: usize = 200;

/// A SAT solver that holds the clauses for "the grid has a walk of a given length".
pub(super) struct Formula<'a> {
    pub solver: Solver,
    grid: &'a Grid,
    tuning: &'a Tuning,
    /// The highest variable number in use so far.
    variables: Literal,
    /// For each zone, the variable that says that an end of the walk is in that zone.
    has_end: Vec<Literal>,
}

impl<'a> Formula<'a> {
    /// Writes the formula for a walk of `length` cells, which must be at least 2. Returns `None` if the race ends
    /// meanwhile: a large city's formula takes tens of milliseconds to write, and the answer would wait for it.
    pub fn new(race: &'a Race<'a>, length: usize, zones: &Zones) -> Option<Self> {
        let Race { grid, tuning, .. } = race;
        let go_on = || (!race.is_over()).then_some(());
        let (solver, variables) = (Solver::new(tuning.sat_first_thinning, None), used(grid.size()));
        let mut formula = Self { solver, grid, tuning, variables, has_end: Vec::new() };
        for places in grid.places().collect::<Vec<_>>().chunks(PLACES_PER_POLL) {
            go_on()?;
            for &place in places {
                formula.require_two_links(place);
                formula.forbid_short_loops(&mut vec![place]);
            }
        }
        let left_out: Vec<_> = zones
            .values
            .iter()
            .map(|&value| formula.use_once_or_leave_out(&grid.holders[value]))
            .collect();
        go_on()?;
        formula.at_most(&left_out, grid.values() - length);
        formula.cross_every_line();

        zones.each().into_iter().for_each(|places| formula.add_zone(places));
        // Counters of places that lie together let the solver learn about whole areas.
        let ends = [0, 1].map(|colour| {
            let places = zones
                .each()
                .into_iter()
                .flatten()
                .copied()
                .filter(|&place| grid.colour(place) == colour);
            formula.at_most(&places.map(end).collect::<Vec<_>>(), 1 + length % 2)
        });
        if let (1, [Some(black), Some(white)]) = (length % 2, ends) {
            formula.solver.add_clause([-black, -white]);
        }
        if let Some(start) = grid.start {
            formula.solver.add_clause([end(start)]);
        }
        Some(formula)
    }

    /// The literals to assume so that the walk has one end in each of `zones`, and none elsewhere. The two may be the
    /// same zone.
    pub fn ends_in(&self, zones: [usize; 2]) -> Vec<Literal> {
        let assumed = |(zone, &has_end): (usize, &Literal)| {
            if zones.contains(&zone) { has_end } else { -has_end }
        };
        self.has_end.iter().enumerate().map(assumed).collect()
    }

    fn add_zone(&mut self, places: &[usize]) {
        let has_end = self.fresh();
        self.solver.add_clause(places.iter().copied().map(end).chain([-has_end]));
        places.iter().for_each(|&place| self.solver.add_clause([-end(place), has_end]));
        self.has_end.push(has_end);
    }

    fn fresh(&mut self) -> Literal {
        self.variables += 1;
        self.variables
    }

    /// Adds the clauses that give the cell at `place` exactly two links if it is used, and none if not. A link is a
    /// step to a neighbour, or being an end of the walk.
    fn require_two_links(&mut self, place: usize) {
        let steps = self.grid.steps(place).map(|next| step(place, next));
        let links: Vec<_> = steps.chain([end(place)]).collect();
        for (index, &link) in links.iter().enumerate() {
            self.solver.add_clause([-link, used(place)]);
            let others = links.iter().copied().filter(|&other| other != link);
            self.solver.add_clause(others.chain([-used(place)]));
            for (second, &other) in links[..index].iter().enumerate() {
                links[..second]
                    .iter()
                    .for_each(|&third| self.solver.add_clause([-link, -other, -third]));
            }
        }
    }

    /// Adds clauses for each boundary between two lines of the grid: if cells are used on both sides, some step crosses
    /// it. The lines run the shorter way across the city.
    fn cross_every_line(&mut self) {
        let grid = self.grid;
        let lines = grid.lines() + 2;
        // `by[line]`: a cell of this line or an earlier one is used. `from[line]`: of this line or a later one.
        let [by, from] = [(); 2].map(|()| (0..lines).map(|_| self.fresh()).collect::<Vec<_>>());
        let places: Vec<_> = grid.places().collect();
        for places in places.chunk_by(|one, other| one / grid.stride == other / grid.stride) {
            let line = places[0] / grid.stride;
            for &place in places {
                self.solver.add_clause([-used(place), by[line]]);
                self.solver.add_clause([-used(place), from[line]]);
            }
            self.solver.add_clause([-by[line], by[line + 1]]);
            self.solver.add_clause([-from[line + 1], from[line]]);
            let crosses = |&&place: &&usize| grid.steps(place).any(|to| to == place + grid.stride);
            let steps =
                places.iter().filter(crosses).map(|&place| step(place, place + grid.stride));
            self.solver.add_clause(steps.chain([-by[line], -from[line + 1]]));
        }
    }

    /// Adds the clauses that allow at most one of `places`, the cells of one value, to be used. Returns the literal
    /// that is true when none is used, so that the value is left out.
    fn use_once_or_leave_out(&mut self, places: &[usize]) -> Literal {
        if let [only] = *places {
            return -used(only);
        }
        let left_out = self.fresh();
        let options: Vec<_> = places.iter().copied().map(used).chain([left_out]).collect();
        self.solver.add_clause(options.iter().copied());
        if options.len() > self.tuning.sat_most_paired {
            self.at_most(&options, 1);
        } else {
            for (index, &option) in options.iter().enumerate() {
                options[..index]
                    .iter()
                    .for_each(|&other| self.solver.add_clause([-option, -other]));
            }
        }
        left_out
    }

    /// Adds clauses that allow at most `most` of `literals` to be true. Returns a literal that is forced true when any
    /// of them is, or `None` if `literals` is empty.
    fn at_most(&mut self, literals: &[Literal], most: usize) -> Option<Literal> {
        let counts = self.count(literals, most + 1);
        if let Some(&too_many) = counts.get(most) {
            self.solver.add_clause([-too_many]);
        }
        counts.first().copied()
    }

    /// Encodes a totalizer, which is a unary counter, and returns its outputs, at most `limit` of them. Output `k` is
    /// forced true when at least `k + 1` of `literals` are true.
    fn count(&mut self, literals: &[Literal], limit: usize) -> Vec<Literal> {
        if literals.len() < 2 {
            return literals.to_vec();
        }
        if literals.len() <= self.tuning.sat_most_listed {
            return self.count_by_subsets(literals, limit);
        }
        let (left, right) = literals.split_at(literals.len() / 2);
        let (left, right) = (self.count(left, limit), self.count(right, limit));
        let sums: Vec<_> = (0..literals.len().min(limit)).map(|_| self.fresh()).collect();
        let fewer = |counts: &[Literal], than: usize| Some(-counts[than.checked_sub(1)?]);
        for (a, b) in (0..=left.len()).flat_map(|a| (0..=right.len()).map(move |b| (a, b))) {
            if let Some(&sum) = sums.get((a + b).wrapping_sub(1)) {
                let clause = [fewer(&left, a), fewer(&right, b), Some(sum)];
                self.solver.add_clause(clause.into_iter().flatten());
            }
        }
        sums
    }

    /// Like `count`, but with a clause for each subset of `literals`. This leaves fewer variables to propagate.
    fn count_by_subsets(&mut self, literals: &[Literal], limit: usize) -> Vec<Literal> {
        let sums: Vec<_> = (0..literals.len().min(limit)).map(|_| self.fresh()).collect();
        for subset in 1_usize..1 << literals.len() {
            if let Some(&sum) = sums.get(subset.count_ones() as usize - 1) {
                let members = (0..literals.len()).filter(|index| subset >> index & 1 == 1);
                self.solver.add_clause(members.map(|index| -literals[index]).chain([sum]));
            }
        }
        sums
    }

    /// Forbids each loop of at most `sat_short_loop` cells, all of different values, that begins with `path` and whose
    /// lowest place is `path[0]`. It finds them by DFS, and leaves `path` as it was.
    fn forbid_short_loops(&mut self, path: &mut Vec<usize>) {
        let (grid, first, last) = (self.grid, path[0], path[path.len() - 1]);
        for next in grid.steps(last) {
            let is_new = path.iter().all(|&place| grid.value(place) != grid.value(next));
            let way_back = grid.distance(next, first);
            if next == first && path[1] < last {
                self.forbid_loop(path);
            } else if next > first && is_new && path.len() + way_back <= self.tuning.sat_short_loop
            {
                path.push(next);
                self.forbid_short_loops(path);
                path.pop();
            }
        }
    }

    /// Adds the clause that not all the steps of the cycle through `places` are taken.
    pub fn forbid_loop(&mut self, places: &[usize]) {
        let followers = places.iter().cycle().skip(1);
        self.solver.add_clause(places.iter().zip(followers).map(|(&from, &to)| -step(from, to)));
    }

    /// Decodes the solver's model. Returns the places of the walk, in order, and those of each separate loop.
    pub fn model(&self) -> (Vec<usize>, Vec<Vec<usize>>) {
        let is_true = |literal: Literal| self.solver.is_true(literal);
        let mut seen = vec![false; self.grid.size()];
        let mut follow = |mut at: Option<usize>| {
            let mut places = Vec::new();
            while let Some(place) = at.filter(|&place| is_true(used(place)) && !seen[place]) {
                seen[place] = true;
                places.push(place);
                at = self.grid.steps(place).find(|&next| !seen[next] && is_true(step(place, next)));
            }
            places
        };
        let walk = follow(self.grid.start.or(self.grid.places().find(|&at| is_true(end(at)))));
        let loop_at = |place: usize| Some(follow(Some(place))).filter(|places| !places.is_empty());
        (walk, self.grid.places().filter_map(loop_at).collect())
    }
}

/// The variable that says that the cell at `place` is used.
fn used(place: usize) -> Literal {
    4 * place as Literal
}

/// The variable that says that the cell at `place` is an end of the walk.
fn end(place: usize) -> Literal {
    used(place) + 1
}

/// The variable that says that the walk steps between two neighbouring places, in either direction.
fn step(from: usize, to: usize) -> Literal {
    used(from.min(to)) + if from.abs_diff(to) == 1 { 2 } else { 3 }
}
