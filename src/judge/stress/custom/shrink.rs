//! The smaller inputs that are tried in place of a failing one: the generator's own, then edits of the text.

use std::iter::once_with;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::case::{Case, History};
use super::generator::Input;
use super::problem::Problem;
use super::size;
use crate::engine::{Cancelled, Draws, cores, drawn, listed};
use crate::lock::lock;
use crate::shape::{Candidate, Shape};

/// A generator is sampled until it has given this many inputs, or this many bytes, or has had as long as
/// the solver may take, and at least this long. A size from 1 to 10 has by then been 1, 99 times in 100.
const MOST_SAMPLES: u64 = 48;
const MOST_SAMPLE_BYTES: usize = 8 << 20;
const SAMPLING_TIME: Duration = Duration::from_secs(2);
/// How many of the smallest samples are tried as they are.
const TRIED_SAMPLES: usize = 6;
/// Where no edit is known to be safe, shrinking by seeds ends after this many with no gain. A generator that
/// picks a size of up to 1,000 has by then offered each of the three smallest, most likely twice.
const FRUITLESS_SEEDS: u64 = 2_000;
/// An input of more words is too long to work through by hand.
const READABLE_WORDS: usize = 100;

/// What has been learnt of the generator, once there is a failure.
pub(super) struct Study {
    /// The smallest, in order.
    samples: Vec<Input>,
    shape: Option<Arc<Shape>>,
}

impl Problem {
    fn study(&self, failing: &Input) -> &Study {
        self.study.get_or_init(|| {
            let mut samples = self.samples();
            samples.sort_by_key(|sample| sample.bytes.len());
            let texts: Vec<&[u8]> =
                samples.iter().chain([failing]).map(|it| &it.bytes[..]).collect();
            let shape = Shape::infer(&texts, self.validator.is_some()).map(Arc::new);
            samples.truncate(TRIED_SAMPLES);
            Study { samples, shape }
        })
    }

    /// One that the generator fails on is left out.
    fn samples(&self) -> Vec<Input> {
        let deadline = Instant::now() + SAMPLING_TIME.max(self.solver.limits.time);
        let (next, bytes, samples) =
            (AtomicU64::new(1), AtomicUsize::new(0), Mutex::new(Vec::new()));
        let sample = || {
            while bytes.load(Relaxed) < MOST_SAMPLE_BYTES
                && Instant::now() < deadline
                && let index @ ..=MOST_SAMPLES = next.fetch_add(1, Relaxed)
            {
                if let Ok(Some(input)) = self.draw(index, &|| false) {
                    bytes.fetch_add(input.bytes.len(), Relaxed);
                    lock(&samples).push(input);
                }
            }
        };
        thread::scope(|scope| {
            // Helpers that cannot start leave their share to this thread.
            (1..cores()).for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, sample));
            sample();
        });
        let mut samples = std::mem::take(&mut *lock(&samples));
        samples.sort_by_key(|sample| sample.index);
        samples
    }

    /// The generator is studied only when the first is asked for, on a worker, so that Ctrl-C need not wait.
    pub fn smaller(self: &Arc<Self>, case: Arc<Case>) -> Draws<Self> {
        let problem = Arc::clone(self);
        Box::new(once_with(move || problem.list_smaller(&case)).flatten().flatten())
    }

    fn list_smaller(self: &Arc<Self>, case: &Case) -> Option<Draws<Self>> {
        let (Case { input, history, .. }, words) = (case, size(&case.input.bytes).0);
        let is_from_a_file = input.index.is_none() && matches!(history, History::Untouched);
        // An earlier finding was shrunk when it was saved, unless it is a generator's own that was kept too.
        if is_from_a_file && !self.shrinks_files && words <= READABLE_WORDS {
            return None;
        }
        let Study { samples, shape } = self.study(input);
        let shape = match (history, shape) {
            (History::Edited { shape, .. }, _) | (_, Some(shape)) => shape,
            (_, None) => return self.further_seeds(case),
        };
        let is_smaller =
            |it: &&Input| input.index.is_some() && size(&it.bytes) < size(&input.bytes);
        let own: Vec<Case> = samples.iter().filter(is_smaller).cloned().map(Case::new).collect();
        // Bounds that may be accidents are given up only if they have kept the input too long to read.
        let relaxed = shape.without_loose_bounds().filter(|_| words > READABLE_WORDS);
        let last_resort = relaxed.map(|shape| edits(case, &Arc::new(shape))).into_iter().flatten();
        Some(Box::new(listed(own.into_iter()).chain(edits(case, shape)).chain(last_resort)))
    }

    fn further_seeds(self: &Arc<Self>, Case { input, history, .. }: &Case) -> Option<Draws<Self>> {
        let index = input.index.filter(|_| matches!(history, History::Untouched))?;
        let (problem, to_beat) = (Arc::clone(self), size(&input.bytes));
        Some(drawn(1..=FRUITLESS_SEEDS, move |step: u64, is_cancelled: Cancelled<'_>| {
            let input = problem.draw(index + step, is_cancelled).unwrap_or_default();
            Ok(input.filter(|it| size(&it.bytes) < to_beat).map(Case::new))
        }))
    }
}

fn edits(Case { input, history, .. }: &Case, shape: &Arc<Shape>) -> Draws<Problem> {
    let (original, first) = match history {
        History::Edited { original, place, .. } => (Arc::clone(original), *place),
        History::Untouched | History::Redrawn => (Arc::new(input.clone()), 0),
    };
    // Its values are as simple as the generator makes them, and lower ones are not worth the doubt.
    let needs_a_cut = matches!(history, History::Redrawn);
    let candidates =
        shape.candidates(&input.bytes, first).filter(move |(_, it)| it.is_cut() || !needs_a_cut);
    let shape = Arc::clone(shape);
    drawn(candidates, move |(place, candidate): (usize, Candidate), _| {
        let history =
            History::Edited { original: Arc::clone(&original), shape: Arc::clone(&shape), place };
        Ok(candidate.text().map(|text| Case::new(Input::of(text)).with(history)))
    })
}
