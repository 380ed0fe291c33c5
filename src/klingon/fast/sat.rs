//! Proofs by SAT, from the bound downwards.
//!
//! **Why it is right.** A longer walk holds a walk of every shorter length, so when the formula for
//! one length has no model with its ends in any pair of `zones`, that length and all above it are
//! ruled out. Only loops are ever added to a formula, and no walk holds one.
//!
//! **Why it is quick.** The optimum is nearly always within a few cells of the count of values. With
//! so little slack, most of a walk is forced, and the solver learns where it cannot fit. The pairs
//! of zones cost one prover next to nothing, so what a second one does is nearly all gain.

use std::sync::{Arc, OnceLock};

use super::formula::Formula;
use super::race::{Effort, Race, Racer, Slice};
use super::shares::{Share, Shares};
use super::zones::Zones;
use crate::klingon::sat::Verdict;

/// The effort of writing a formula with little slack, for each place.
pub(super) const PLACE_EFFORT: Effort = 5_000;
/// The effort of propagating a literal, or of storing a clause.
const WORK_EFFORT: Effort = 120;

/// Provers that share their work, or none if the city is too large.
pub(super) fn racers<'a>(race: &'a Race<'a>) -> impl Iterator<Item = Box<dyn Racer + 'a>> {
    let team = (race.grid.size() <= race.tuning.sat_most_places).then(Arc::default);
    let prover =
        move |team: Arc<Team>| Box::new(Prover { race, team, share: None, attempt: None }) as _;
    team.into_iter().cycle().map(prover)
}

/// What the provers of a city have in common.
#[derive(Default)]
struct Team {
    /// Cut at the first step, since most cities are settled before that.
    zones: OnceLock<Zones>,
    shares: Shares,
}

struct Prover<'a> {
    race: &'a Race<'a>,
    team: Arc<Team>,
    /// The pair of zones that it has taken and not yet refuted.
    share: Option<Share>,
    attempt: Option<Attempt<'a>>,
}

/// The formula for a length, which keeps what it has learnt from one pair of zones to the next.
struct Attempt<'a> {
    length: usize,
    formula: Formula<'a>,
}

impl Racer for Prover<'_> {
    fn step(&mut self) -> Slice {
        let (race, tuning) = (self.race, &self.race.tuning);
        let zones = self.team.zones.get_or_init(|| Zones::new(&race.grid, tuning));
        let take = || self.team.shares.take(race, |_| zones.pairs.len());
        self.share = self.share.take().filter(|share| race.is_open(share.length)).or_else(take);
        // Other provers have all the shares that are left.
        let Some(Share { length, index, .. }) = self.share else { return Slice::of(0).last() };
        let Some(attempt) = self.attempt.as_mut().filter(|attempt| attempt.length == length) else {
            let formula = Formula::new(&race.grid, length, zones, tuning);
            let effort = formula.solver.work() * WORK_EFFORT;
            self.attempt = Some(Attempt { length, formula });
            return Slice::of(effort);
        };

        let formula = &mut attempt.formula;
        let (assumed, before) = (formula.ends_in(zones.pairs[index]), formula.solver.work());
        let verdict = formula.solver.solve(&assumed, tuning.sat_slice_conflicts);
        match verdict {
            Verdict::Refuted => {
                self.team.shares.refute(race, self.share.take().expect("it has one"));
            }
            Verdict::Model => {
                let (walk, loops) = formula.model();
                race.offer(walk);
                loops.iter().for_each(|places| formula.forbid_loop(places));
            }
            Verdict::Open => {}
        }
        let effort = (formula.solver.work() - before) * WORK_EFFORT;
        Slice { is_progress: verdict == Verdict::Refuted, ..Slice::of(effort) }
    }
}
