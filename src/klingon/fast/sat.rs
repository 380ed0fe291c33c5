//! The engine that proves upper bounds with a SAT solver, trying lengths from the current bound downwards.
//!
//! **Why it is right.** A longer walk holds a walk of every shorter length, so when the formula for one length has no
//! model with its ends in any pair of `zones`, that length and all above it are ruled out. The clauses that are added
//! to a formula later each forbid a loop, and no walk holds a loop. So a clause that one prover learns (a *lemma*) is
//! true of every walk of that length, and the other provers that work on the length may use it.
//!
//! **Why it is quick.** The optimum is nearly always within a few cells of the count of values. With so little slack,
//! most of a walk is forced, and the solver learns where it cannot fit. Dividing the work by pairs of zones costs a
//! lone prover next to nothing, so what a second prover does is nearly all gain. In a long refutation most lemmas serve
//! every pair, so the provers pass on their best lemmas. One pair can be half of the work, so a prover that finds no
//! pair left joins another prover on its pair.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, OnceLock};

use super::formula::Formula;
use super::race::{Effort, Race, Racer, Slice};
use super::shares::{Share, Shares};
use super::zones::Zones;
use crate::klingon::sat::{Lemma, SatResult};
use crate::lock::lock;

/// The effort (roughly nanoseconds) of writing the formula, for each place of the grid, when the walk may leave out
/// only a few values.
pub(super) const PLACE_EFFORT: Effort = 5_000;
/// The effort (roughly nanoseconds) of one unit of `Solver::work`: propagating a literal, or storing a clause.
const WORK_EFFORT: Effort = 120;

/// Returns an endless supply of SAT provers that divide the work among themselves. It is empty if the grid has more
/// than `sat_most_places` places.
pub(super) fn racers<'a>(race: &'a Race<'a>) -> impl Iterator<Item = Box<dyn Racer + 'a>> {
    let team = (race.grid.size() <= race.tuning.sat_most_places).then(Arc::default);
    let prover = move |(index, team): (usize, Arc<Team>)| {
        let (sender, inbox) = mpsc::channel();
        lock(&team.inboxes).push(sender);
        Box::new(Prover { race, team, index, inbox, share: None, attempt: None }) as _
    };
    team.into_iter().cycle().enumerate().map(prover)
}

/// What the provers of a city have in common.
#[derive(Default)]
struct Team {
    /// The city's zones. They are computed in the first slice of any prover, since most cities are settled before that.
    zones: OnceLock<Zones>,
    /// Which pairs of zones have been taken and refuted, for each length.
    shares: Shares,
    /// The sending end of each prover's channel for lemmas, by the prover's index.
    inboxes: Mutex<Vec<Sender<Lemmas>>>,
}

/// What a prover has learnt in one slice about the walks of one length.
struct Lemmas {
    length: usize,
    lemmas: Vec<Lemma>,
}

impl Team {
    /// Sends `lemmas`, which hold for walks of `length` cells, to every prover but the one with index `author`.
    fn pass_on(&self, author: usize, length: usize, lemmas: &[Lemma]) {
        let inboxes = lock(&self.inboxes);
        for (_, inbox) in inboxes.iter().enumerate().filter(|&(index, _)| index != author) {
            // Sending fails only to a prover that has been dropped, and so has no use for the lemmas.
            _ = inbox.send(Lemmas { length, lemmas: lemmas.to_vec() });
        }
    }
}

/// One SAT engine. It looks for a walk of one length with its ends in one pair of zones, or shows that there is none.
struct Prover<'a> {
    race: &'a Race<'a>,
    team: Arc<Team>,
    /// This prover's index in `team.inboxes`.
    index: usize,
    inbox: Receiver<Lemmas>,
    /// The length, and the index of the pair of zones, that this prover worked on last.
    share: Option<Share>,
    attempt: Option<LengthAttempt<'a>>,
}

/// The formula for walks of `length` cells. Its solver keeps its learnt clauses from one pair of zones to the next.
struct LengthAttempt<'a> {
    length: usize,
    formula: Formula<'a>,
}

impl Racer for Prover<'_> {
    fn step(&mut self) -> Slice {
        let (race, tuning) = (self.race, &self.race.tuning);
        let zones = self.team.zones.get_or_init(|| Zones::new(&race.grid, tuning));
        let shares = &self.team.shares;
        self.share = (self.share.filter(|&share| shares.is_open(race, share)))
            .or_else(|| shares.take(race, |_| zones.pairs.len()))
            .or_else(|| shares.join(race));
        // No share is left only if another thread has just found a longer walk or lowered the bound.
        let Some(share @ Share { length, index }) = self.share else { return Slice::of(0) };
        let Some(attempt) = self.attempt.as_mut().filter(|attempt| attempt.length == length) else {
            let Some(mut formula) = Formula::new(race, length, zones) else { return Slice::of(0) };
            if lock(&self.team.inboxes).len() > 1 {
                formula.solver.export_up_to(tuning.sat_shared_glue);
            }
            let effort = formula.solver.work() * WORK_EFFORT;
            self.attempt = Some(LengthAttempt { length, formula });
            return Slice::of(effort);
        };

        let formula = &mut attempt.formula;
        let (assumed, before) = (formula.ends_in(zones.pairs[index]), formula.solver.work());
        let received = self.inbox.try_iter().filter(|sent| sent.length == length);
        received.flat_map(|sent| sent.lemmas).for_each(|lemma| formula.solver.import(lemma));
        let verdict = formula.solver.solve(&assumed, tuning.sat_slice_conflicts);
        let learnt = formula.solver.take_exports();
        if !learnt.is_empty() {
            self.team.pass_on(self.index, length, &learnt);
        }
        match verdict {
            SatResult::Refuted => _ = shares.refute(race, share),
            SatResult::Model => {
                let (walk, loops) = formula.model();
                race.offer(walk);
                loops.iter().for_each(|places| formula.forbid_loop(places));
            }
            SatResult::Open => {}
        }
        let effort = (formula.solver.work() - before) * WORK_EFFORT;
        Slice { is_progress: verdict == SatResult::Refuted, ..Slice::of(effort) }
    }
}
