//! Proofs by CaDiCaL, from the bound downwards.
//!
//! **Why it is right.** A longer walk holds a walk of every shorter length, so when the formula for
//! one length has no model, that length and all above it are ruled out. Only loops are ever added to
//! a formula, and no walk holds one.
//!
//! **Why it is quick.** The optimum is nearly always within a few cells of the count of values. With
//! so little slack, most of a walk is forced, and the solver learns where it cannot fit.

use cadical::Callbacks;

use super::formula::Formula;
use super::race::{Effort, Race, Runner};

/// Past this many places a formula takes long to write, and far too long to refute.
const MOST_PLACES: usize = 2_700;
const PLACE_EFFORT: Effort = 15_000;
const CONFLICT_EFFORT: Effort = 25_000;

/// The prover for a city that is small enough.
pub(super) fn runner<'a>(race: &'a Race<'a>) -> Option<Box<dyn Runner + 'a>> {
    (race.grid.size() <= MOST_PLACES).then(|| Box::new(Prover { race, attempt: None }) as _)
}

struct Prover<'a> {
    race: &'a Race<'a>,
    attempt: Option<Attempt<'a>>,
}

struct Attempt<'a> {
    length: usize,
    formula: Formula<'a, Watch<'a>>,
    /// The conflicts in a slice. Each slice restarts the solver, so they grow.
    conflicts: u16,
}

/// Stops the solver when its answer is no longer wanted.
struct Watch<'a> {
    race: &'a Race<'a>,
    length: usize,
}

impl Callbacks for Watch<'_> {
    fn terminate(&mut self) -> bool {
        self.race.bound() < self.length || self.race.is_over()
    }
}

impl Runner for Prover<'_> {
    fn step(&mut self) -> Effort {
        let (race, length) = (self.race, self.race.bound());
        let size = race.grid.size() as Effort;
        let Some(attempt) = self.attempt.as_mut().filter(|attempt| attempt.length == length) else {
            let mut formula = Formula::new(&race.grid, length);
            formula.solver.set_callbacks(Some(Watch { race, length }));
            self.attempt = Some(Attempt { length, formula, conflicts: 200 });
            return size * PLACE_EFFORT;
        };
        let Attempt { formula, conflicts, .. } = attempt;
        formula.solver.set_limit("conflicts", (*conflicts).into()).expect("that limit exists");
        match formula.solver.solve() {
            Some(false) => race.rule_out(length),
            Some(true) => {
                let (walk, loops) = formula.model();
                race.offer(walk);
                loops.iter().for_each(|places| formula.forbid_loop(places));
            }
            None => {
                let spent = std::mem::replace(conflicts, conflicts.saturating_add(*conflicts / 2));
                return Effort::from(spent) * CONFLICT_EFFORT;
            }
        }
        // The solver does not say how many of the conflicts it used.
        Effort::from(*conflicts) * size * CONFLICT_EFFORT / 1_000
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::Oracle;
    use crate::klingon::fast::{Options, grid::Grid};
    use crate::klingon::{Case, Klingon, random};
    use crate::puzzle::{Engine, Puzzle, Sample};

    #[test]
    fn a_certificate_catches_an_unsound_clause_where_naive_cannot() {
        let unsound = Engine::<Klingon>::new("unsound", |city: &Case| {
            let race = Race::new(Grid::new(city), Options::default());
            let mut prover = Prover { race: &race, attempt: None };
            while !race.is_over() {
                prover.step();
                // A step there and back is no loop, so this forbids the step itself.
                let formula = &mut prover.attempt.as_mut().unwrap().formula;
                let middle = race.grid.places().filter(|&place| race.grid.cell(place).col == 1);
                middle.for_each(|place| formula.forbid_loop(&[place, place + 1]));
            }
            Some(race.result().into())
        });
        let city = Sample::new("", random(3, 9, 9, 70).unwrap());
        assert!(Klingon::naive(&city.case).is_none());
        let fault = Oracle::new(vec![unsound]).judge(&city).unwrap_err();
        assert!(fault.message.contains("there is a walk of"), "{fault}");
    }
}
