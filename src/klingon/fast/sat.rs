//! Proofs by SAT, from the bound downwards.
//!
//! **Why it is right.** A longer walk holds a walk of every shorter length, so when the formula for
//! one length has no model with its ends in any pair of `zones`, that length and all above it are
//! ruled out. The clauses that are added to a formula later each forbid a loop, and no walk holds one. So a lemma of
//! one prover is true of every walk of its length, and the others that work on that length may use it.
//!
//! **Why it is quick.** The optimum is nearly always within a few cells of the count of values. With
//! so little slack, most of a walk is forced, and the solver learns where it cannot fit. The pairs
//! of zones cost one prover next to nothing, so what a second one does is nearly all gain. In a long refutation
//! most lemmas serve every pair, so the provers pass on their best ones. One pair can be half of the work, so a
//! prover that finds none left joins another on its pair.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, OnceLock};

use super::formula::Formula;
use super::race::{Effort, Race, Racer, Slice};
use super::shares::{Share, Shares};
use super::zones::Zones;
use crate::klingon::sat::{Lemma, Verdict};
use crate::lock::lock;

/// The effort of writing a formula with little slack, for each place.
pub(super) const PLACE_EFFORT: Effort = 5_000;
/// The effort of propagating a literal, or of storing a clause.
const WORK_EFFORT: Effort = 120;

/// Provers that share their work, or none if the city is too large.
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
    /// Cut at the first step, since most cities are settled before that.
    zones: OnceLock<Zones>,
    shares: Shares,
    /// The way to each prover's inbox.
    inboxes: Mutex<Vec<Sender<Lemmas>>>,
}

/// What a prover has learnt in one slice about the walks of one length.
struct Lemmas {
    length: usize,
    lemmas: Vec<Lemma>,
}

impl Team {
    fn pass_on(&self, author: usize, length: usize, lemmas: &[Lemma]) {
        let inboxes = lock(&self.inboxes);
        for (_, inbox) in inboxes.iter().enumerate().filter(|&(index, _)| index != author) {
            // This fails only for a prover that has been dropped, and so has no use for them.
            _ = inbox.send(Lemmas { length, lemmas: lemmas.to_vec() });
        }
    }
}

struct Prover<'a> {
    race: &'a Race<'a>,
    team: Arc<Team>,
    /// Its place in the team.
    index: usize,
    inbox: Receiver<Lemmas>,
    /// The pair of zones that it worked on last.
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
        let shares = &self.team.shares;
        self.share = (self.share.filter(|&share| shares.is_open(race, share)))
            .or_else(|| shares.take(race, |_| zones.pairs.len()))
            .or_else(|| shares.join(race));
        // Another thread has just changed the race.
        let Some(share @ Share { length, index }) = self.share else { return Slice::of(0) };
        let Some(attempt) = self.attempt.as_mut().filter(|attempt| attempt.length == length) else {
            let Some(mut formula) = Formula::new(race, length, zones) else { return Slice::of(0) };
            formula.solver.export_up_to(tuning.sat_shared_glue);
            let effort = formula.solver.work() * WORK_EFFORT;
            self.attempt = Some(Attempt { length, formula });
            return Slice::of(effort);
        };

        let formula = &mut attempt.formula;
        let (assumed, before) = (formula.ends_in(zones.pairs[index]), formula.solver.work());
        let received = self.inbox.try_iter().filter(|sent| sent.length == length);
        received.flat_map(|sent| sent.lemmas).for_each(|lemma| formula.solver.import(lemma));
        let verdict = formula.solver.solve(&assumed, tuning.sat_slice_conflicts);
        self.team.pass_on(self.index, length, &formula.solver.take_exports());
        match verdict {
            Verdict::Refuted => _ = shares.refute(race, share),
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
