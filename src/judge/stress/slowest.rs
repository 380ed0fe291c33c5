//! Searches for the case that takes a solver longest, by mutating the slowest ones so far.

use std::cmp::Reverse;
use std::fmt::Display;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::ShownCase;
use super::puzzle::PuzzleStress;
use crate::engine::{CaseFile, CaseSource, Quota, Runner, case_seed};
use crate::judge::contest::fixed_cases;
use crate::judge::solver::Judged;
use crate::judge::verdict::Verdict;
use crate::lock::lock;
use crate::puzzle::contest::Contest;
use crate::puzzle::samples::{chosen, draw};
use crate::puzzle::{Dice, Sample, Scale, saved};

/// How many of the slowest cases are kept, to be mutated.
const LEADERS: usize = 4;
/// How many times a case that would join the slowest is run. Its quickest time counts, since one run may be slow only
/// because the machine was busy.
const TIMINGS: usize = 3;
/// The fraction of the search's time, at its start, in which all cases are newly generated and none is mutated.
const FRESH_SHARE: f64 = 0.15;

/// Returns the stages of the search: the `earlier` findings, the examples and edge cases, and then generated and
/// mutated cases for `time`.
pub(super) fn stages<P: Contest>(
    stress: &Arc<PuzzleStress<P>>,
    earlier: Vec<Sample<P::Case>>,
    seed: u64,
    time: Duration,
) -> Vec<CaseSource<PuzzleStress<P>>> {
    let (stress, fresh_until) = (Arc::clone(stress), Instant::now() + time.mul_f64(FRESH_SHARE));
    let mutated = CaseSource::generated("mutated", Quota::new(time, 1), move |index, _| {
        Ok(stress.leaders.as_ref().map(|leaders| next_case::<P>(leaders, seed, index, fresh_until)))
    });
    vec![chosen("regressions", earlier), chosen("examples", fixed_cases::<P>()), mutated]
}

/// The slowest cases so far, slowest first.
pub(super) struct Leaders<C>(Mutex<Vec<Leader<C>>>);

/// One of the slowest cases so far, with the solver's run on it.
struct Leader<C> {
    sample: Sample<C>,
    judged: Judged,
}

impl<C: Clone + PartialEq + Display> Leaders<C> {
    pub fn new() -> Self {
        Self(Mutex::default())
    }

    /// Judges `sample` by calling `run`, up to `TIMINGS` times while it is slow enough to join the slowest cases, and
    /// ranks it among them if every run is accepted. Returns the run that failed, or else the quickest. `None` if the
    /// first `run` gives none.
    pub fn rank(
        &self,
        sample: &Sample<C>,
        run: impl Fn() -> Result<Option<Judged>>,
    ) -> Result<Option<Judged>> {
        let Some(mut judged) = run()? else { return Ok(None) };
        let to_beat = lock(&self.0).get(LEADERS - 1).map(|last| last.judged.run.cpu);
        for _ in 1..TIMINGS {
            if judged.verdict == Verdict::Accepted
                && Some(judged.run.cpu) > to_beat
                && let Some(again) = run()?
                && (again.verdict != Verdict::Accepted || again.run.cpu < judged.run.cpu)
            {
                judged = again;
            }
        }
        if judged.verdict == Verdict::Accepted {
            let mut leaders = lock(&self.0);
            leaders.retain(|leader| leader.sample.case != sample.case);
            leaders.push(Leader { sample: sample.clone(), judged: judged.clone() });
            leaders.sort_by_key(|leader| Reverse(leader.judged.run.cpu));
            leaders.truncate(LEADERS);
        }
        Ok(Some(judged))
    }

    /// Saves the slowest case in the runner's store of findings, and returns it with its details for the report.
    /// Empties the list of leaders. `None` if there were none.
    pub fn save_first<P: Contest<Case = C>>(&self, runner: &Runner<'_>) -> Option<(ShownCase, C)> {
        let Leader { sample, judged } = lock(&self.0).drain(..).next()?;
        let (text, size) =
            (saved::write(&sample, &"the slowest case that was found"), P::size(&sample.case));
        let saved =
            runner.store.as_ref().map(|store| store.save(&CaseFile::new(P::NAME, text, size)));
        let (file, warnings) = match saved.transpose() {
            Ok(saved) => (saved.map(|saved| saved.path), Vec::new()),
            Err(error) => (None, vec![format!("it could not be saved: {error}")]),
        };
        let judged = Arc::new(judged);
        Some((
            ShownCase { judged, size, original_size: size, file, repeats: None, warnings },
            sample.case,
        ))
    }
}

/// Returns case number `index` of the search. It is mostly one of the slowest cases with 1 to 3 mutations. Every
/// tenth case, and every case before `fresh_until`, is newly generated.
fn next_case<P: Contest>(
    leaders: &Leaders<P::Case>,
    seed: u64,
    index: u64,
    fresh_until: Instant,
) -> Sample<P::Case> {
    let child = |dice: &mut Dice<'_>| {
        let rank = dice.roll(0..=LEADERS - 1).min(dice.roll(0..=LEADERS - 1));
        let parent = lock(&leaders.0).get(rank)?.sample.case.clone();
        let child = (0..dice.roll(1..=3)).fold(parent, |case, _| P::mutate(&case, dice));
        Some(Sample::new("mutated", child))
    };
    let is_fresh = Instant::now() < fresh_until || index.is_multiple_of(10);
    let child = if is_fresh { None } else { Dice::seeded(case_seed(seed, index), child) };
    let scale = if index.is_multiple_of(4) { Scale::Medium } else { Scale::Large };
    child.unwrap_or_else(|| draw::<P>(seed, index, scale))
}
