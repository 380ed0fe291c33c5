//! The smaller inputs that are tried in place of a failing one.
//!
//! An input that the generator prints, for simpler random choices or for another seed, is valid. An edit of the text
//! is valid only if a validator accepts it. With no validator, edits do not change the finding, and their result is
//! reported apart as a guess: see `guess.rs`.

use std::iter::once_with;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use super::case::Case;
use super::input::{Input, InputOrigin};
use super::problem::Problem;
use crate::dice::Choice;
use crate::engine::{Cancelled, Draws, cores, drawn, listed};
use crate::lock::lock;
use crate::shape::{self, Candidate, Shape};

/// The most inputs in the survey, a batch of the generator's inputs from which their sizes and shape are learnt. With
/// this many, a size drawn from 1 to 10 has been 1 at least once, 99 times in 100.
const MOST_SURVEYED: u64 = 48;
/// The survey ends early once its inputs have this many bytes in all.
const MOST_SURVEYED_BYTES: usize = 8 << 20;
/// The survey ends early after this long, or after the solver's time limit if that is longer.
const SURVEY_TIME: Duration = Duration::from_secs(2);
/// How many of the survey's shortest inputs are tried, unedited, in place of a failing input.
const TRIED_INPUTS: usize = 6;
/// The search for a smaller failing input among other seeds ends after this many seeds with no gain, or after
/// `FRUITLESS_TIME`. In this many seeds, a generator that picks a size of up to 1,000 offers each of the three smallest
/// twice, on average.
const FRUITLESS_SEEDS: u64 = 2_000;
const FRUITLESS_TIME: Duration = Duration::from_secs(2);
/// The generator's inputs count as varying in size if the shortest is at most this fraction of the longest. Only then
/// are other seeds tried for a shorter input.
const VARIED_SHARE: f64 = 0.8;
/// An input of more words than this is too long to work through by hand.
const READABLE_WORDS: usize = 100;
/// The generator's random choices are shrunk only for an input of at most this many words. For a longer one, a single
/// replay of them would take most of a second.
const MOST_RECORDED_WORDS: usize = 20_000;

/// What is learnt about the generator's inputs in order to shrink a failure. Each field is filled when first needed.
#[derive(Default)]
pub(super) struct GeneratorSurvey {
    /// A batch of the generator's inputs, the shortest first.
    inputs: OnceLock<Vec<Input>>,
    /// The format inferred from the survey and the failing input, which edits keep. `None` if it is not understood.
    shape: OnceLock<Option<Arc<Shape>>>,
}

impl Problem {
    /// Returns the generator's random choices behind `input`, for the shrinker to simplify. `None` if they cannot be
    /// recorded, if the input is over `MOST_RECORDED_WORDS`, or if even the simplest choices give an input that is
    /// about as long and too long to read.
    pub fn choices_worth_shrinking(&self, input: &Input) -> Option<Vec<Choice>> {
        let generator = self.generator.as_ref().filter(|_| input.words() <= MOST_RECORDED_WORDS)?;
        let simplest = generator.redraw(input, &[], &|| false);
        let least = simplest.map_or(0, |(simplest, _)| shape::length(&simplest.bytes));
        let is_fixed = least > READABLE_WORDS
            && least as f64 > VARIED_SHARE * shape::length(&input.bytes) as f64;
        if is_fixed { None } else { generator.choices(input) }
    }

    /// Returns the smaller cases to try in place of the failing `case`. The iterator is lazy: the generator is
    /// surveyed only when a worker thread asks for the first case, so that Ctrl-C need not wait for the survey.
    pub fn smaller(self: &Arc<Self>, case: Arc<Case>) -> Draws<Self> {
        let problem = Arc::clone(self);
        let lists = once_with(move || problem.lists_of_smaller(&case.input));
        Box::new(lists.flatten().flatten().flatten())
    }

    fn lists_of_smaller(self: &Arc<Self>, input: &Input) -> Vec<Option<Draws<Self>>> {
        let valid_edits = || self.validator.as_ref().and_then(|_| self.edits(input));
        match input.origin {
            InputOrigin::Generated(..) => {
                vec![
                    self.surveyed_below(input),
                    valid_edits().or_else(|| self.further_seeds(input)),
                ]
            }
            InputOrigin::Redrawn => vec![valid_edits()],
            InputOrigin::Edited { .. } => vec![self.edits(input)],
            // An input from a file is edited only if it is long, or if the user asks. An earlier finding was shrunk
            // before it was saved, unless it is the input that failed first in its run.
            InputOrigin::File if self.shrinks_files || input.words() > READABLE_WORDS => {
                vec![valid_edits()]
            }
            InputOrigin::File | InputOrigin::Sample(_) => Vec::new(),
        }
    }

    /// Whether the survey's inputs and `input` vary enough in length for other seeds to offer a much shorter input.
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
        let (problem, best, to_beat) = (Arc::clone(self), input.params()?.clone(), input.size());
        let deadline = Instant::now() + FRUITLESS_TIME;
        let tries = (0..FRUITLESS_SEEDS).take_while(move |_| Instant::now() < deadline);
        Some(drawn(tries, move |number: u64, is_cancelled: Cancelled<'_>| {
            let Some(generator) = &problem.generator else { return Ok(None) };
            let input = generator.draw(generator.params_below(&best, number), is_cancelled)?;
            Ok(input.filter(|it| it.size() < to_beat).map(Case::new))
        }))
    }

    /// Returns the cases made by editing the text of `input` in ways that keep the shape (the inferred format) of the
    /// generator's inputs. `None` if that shape is not understood.
    fn edits(&self, input: &Input) -> Option<Draws<Self>> {
        let shape = self.survey.shape.get_or_init(|| {
            let texts: Vec<&[u8]> =
                self.survey().iter().chain([input]).map(|it| &it.bytes[..]).collect();
            Shape::infer(&texts, self.validator.is_some()).map(Arc::new)
        });
        let first = if let InputOrigin::Edited { place } = input.origin { place } else { 0 };
        let candidates = shape.as_ref()?.candidates(&input.bytes, first);
        Some(drawn(candidates, |(place, candidate): (usize, Candidate), _| {
            Ok(candidate
                .text()
                .map(|bytes| Case::new(Input { bytes, origin: InputOrigin::Edited { place } })))
        }))
    }

    /// Returns a batch of the generator's inputs, the shortest first. The first call generates them, on all cores. A
    /// run in which the generator fails is left out.
    fn survey(&self) -> &[Input] {
        self.survey.inputs.get_or_init(|| {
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
                // If a thread cannot be started, the others and this one do its share of the work.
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
