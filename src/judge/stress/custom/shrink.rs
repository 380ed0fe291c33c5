//! The smaller inputs that are tried in place of a failing one.
//!
//! The generator's inputs, for simpler choices or other seeds, are valid. An edit of the text is valid only if a
//! validator accepts it. With none, edits are made apart from the finding, and come to a guess: see `guess.rs`.

use std::iter::once_with;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use super::case::Case;
use super::input::{Input, Origin};
use super::problem::Problem;
use crate::dice::Choice;
use crate::engine::{Cancelled, Draws, cores, drawn, listed};
use crate::lock::lock;
use crate::shape::{self, Candidate, Shape};

/// A generator is surveyed until it has given this many inputs, or this many bytes, or has had as long as
/// the solver may take, and at least this long. A size from 1 to 10 has by then been 1, 99 times in 100.
const MOST_SURVEYED: u64 = 48;
const MOST_SURVEYED_BYTES: usize = 8 << 20;
const SURVEY_TIME: Duration = Duration::from_secs(2);
/// How many of the smallest inputs of the survey are tried as they are.
const TRIED_INPUTS: usize = 6;
/// Shrinking by seeds ends after this many with no gain, or this long. A generator that picks a size of up to
/// 1,000 has by then offered each of the three smallest, most likely twice.
const FRUITLESS_SEEDS: u64 = 2_000;
const FRUITLESS_TIME: Duration = Duration::from_secs(2);
/// A generator is asked for a shorter input only if it has given one of at most this share of the longest.
const VARIED_SHARE: f64 = 0.8;
/// An input of more words is too long to work through by hand.
const READABLE_WORDS: usize = 100;
/// A longer input's choices are left alone. A single replay of them would take most of a second.
const MOST_RECORDED_WORDS: usize = 20_000;

/// What is learnt of the generator once there is a failure. Each part is learnt when it is first needed.
#[derive(Default)]
pub(super) struct Study {
    /// Some of its inputs, the shortest first.
    survey: OnceLock<Vec<Input>>,
    shape: OnceLock<Option<Arc<Shape>>>,
}

impl Problem {
    /// `None` if even the simplest choices leave an input about as long, and too long to read.
    pub fn choices_worth_shrinking(&self, input: &Input) -> Option<Vec<Choice>> {
        let generator = self.generator.as_ref().filter(|_| input.words() <= MOST_RECORDED_WORDS)?;
        let simplest = generator.redraw(input, &[], &|| false);
        let least = simplest.map_or(0, |(simplest, _)| shape::length(&simplest.bytes));
        let is_fixed = least > READABLE_WORDS
            && least as f64 > VARIED_SHARE * shape::length(&input.bytes) as f64;
        if is_fixed { None } else { generator.choices(input) }
    }

    /// The generator is studied only when the first is asked for, on a worker, so that Ctrl-C need not wait.
    pub fn smaller(self: &Arc<Self>, case: Arc<Case>) -> Draws<Self> {
        let problem = Arc::clone(self);
        let lists = once_with(move || problem.lists_of_smaller(&case.input));
        Box::new(lists.flatten().flatten().flatten())
    }

    fn lists_of_smaller(self: &Arc<Self>, input: &Input) -> Vec<Option<Draws<Self>>> {
        let valid_edits = || self.validator.as_ref().and_then(|_| self.edits(input));
        match input.origin {
            Origin::Generated(..) => {
                vec![
                    self.surveyed_below(input),
                    valid_edits().or_else(|| self.further_seeds(input)),
                ]
            }
            Origin::Redrawn => vec![valid_edits()],
            Origin::Edited { .. } => vec![self.edits(input)],
            // An earlier finding was shrunk when it was saved, unless it is the one that failed first.
            Origin::File if self.shrinks_files || input.words() > READABLE_WORDS => {
                vec![valid_edits()]
            }
            Origin::File | Origin::Sample(_) => Vec::new(),
        }
    }

    /// Whether other seeds could give an input that is much shorter.
    fn do_sizes_vary(&self, input: &Input) -> bool {
        let lengths = || self.survey().iter().chain([input]).map(|it| it.bytes.len() as f64);
        lengths().reduce(f64::min)
            <= lengths().reduce(f64::max).map(|longest| VARIED_SHARE * longest)
    }

    fn surveyed_below(&self, input: &Input) -> Option<Draws<Self>> {
        if !self.do_sizes_vary(input) {
            return None;
        }
        let (shortest, to_beat) = (self.survey().iter().take(TRIED_INPUTS), input.size());
        let smaller: Vec<Input> = shortest.filter(|it| it.size() < to_beat).cloned().collect();
        Some(listed(smaller.into_iter().map(Case::new)))
    }

    fn further_seeds(self: &Arc<Self>, input: &Input) -> Option<Draws<Self>> {
        if !self.do_sizes_vary(input) {
            return None;
        }
        let (problem, best, to_beat) = (Arc::clone(self), input.recipe()?.clone(), input.size());
        let deadline = Instant::now() + FRUITLESS_TIME;
        let tries = (0..FRUITLESS_SEEDS).take_while(move |_| Instant::now() < deadline);
        Some(drawn(tries, move |number: u64, is_cancelled: Cancelled<'_>| {
            let Some(generator) = &problem.generator else { return Ok(None) };
            let input = generator.draw(generator.recipe_below(&best, number), is_cancelled)?;
            Ok(input.filter(|it| it.size() < to_beat).map(Case::new))
        }))
    }

    /// `None` if the shape of the inputs is not understood.
    fn edits(&self, input: &Input) -> Option<Draws<Self>> {
        let shape = self.study.shape.get_or_init(|| {
            let texts: Vec<&[u8]> =
                self.survey().iter().chain([input]).map(|it| &it.bytes[..]).collect();
            Shape::infer(&texts, self.validator.is_some()).map(Arc::new)
        });
        let first = if let Origin::Edited { place } = input.origin { place } else { 0 };
        let candidates = shape.as_ref()?.candidates(&input.bytes, first);
        Some(drawn(candidates, |(place, candidate): (usize, Candidate), _| {
            Ok(candidate
                .text()
                .map(|bytes| Case::new(Input { bytes, origin: Origin::Edited { place } })))
        }))
    }

    /// An input that the generator fails on is left out.
    fn survey(&self) -> &[Input] {
        self.study.survey.get_or_init(|| {
            let deadline = Instant::now() + SURVEY_TIME.max(self.solver.limits.time);
            let (next, bytes, inputs) =
                (AtomicU64::new(1), AtomicUsize::new(0), Mutex::new(Vec::new()));
            let draw_some = || {
                while bytes.load(Relaxed) < MOST_SURVEYED_BYTES
                    && Instant::now() < deadline
                    && let index @ ..=MOST_SURVEYED = next.fetch_add(1, Relaxed)
                {
                    if let Ok(Some(input)) = self.draw(index, &|| false) {
                        bytes.fetch_add(input.bytes.len(), Relaxed);
                        lock(&inputs).push((index, input));
                    }
                }
            };
            thread::scope(|scope| {
                // Threads that cannot start leave their share to this one.
                (1..cores())
                    .for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, draw_some));
                draw_some();
            });
            let mut inputs = std::mem::take(&mut *lock(&inputs));
            inputs.sort_by_key(|(index, input)| (input.bytes.len(), *index));
            inputs.into_iter().map(|(_, input)| input).collect()
        })
    }
}
