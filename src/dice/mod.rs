//! The one source of choices for generators, whether a fuzzer's bytes, a seed or a saved case is behind it.
//!
//! Every draw comes down to *choices*: whole numbers, each from a range. The *simplest* value of a choice is the
//! one in its range that is nearest to 0. Findings are saved as choices, so the value that given choices make must
//! never change. Which choices a seed makes may change from one release to the next.
//!
//! Read the files in this order:
//!
//! 1. This file: `Dice`, its basic draws, and `choose`, which makes one choice.
//! 2. `choices.rs`, `source.rs` and `log.rs`: what a choice is, where its value comes from, and where it is
//!    recorded.
//! 3. `bias.rs`: how a seed biases its values towards those that find bugs.
//! 4. `number.rs`, `integer.rs` and `float.rs` for numbers, `text.rs` and `pieces.rs` for strings, `any.rs` for
//!    Rust's other types, and `arbitrary/` for types that implement `Arbitrary`.
//! 5. `every.rs`, which enumerates all the cases of a small generator, and `stream.rs`, a random number generator
//!    whose output never changes.

mod any;
mod arbitrary;
mod bias;
mod choices;
mod every;
mod float;
mod integer;
mod log;
mod number;
mod pieces;
mod source;
mod stream;
mod text;

use std::collections::VecDeque;
use std::ops::{Bound, RangeBounds};
use std::panic::Location;

use fastrand::Rng;

pub use self::any::Drawable;
use self::bias::{BiasedRng, LONGEST, Span};
pub(crate) use self::choices::{Choice, Origin};
pub(crate) use self::every::{Odometer, count_of_like};
pub(crate) use self::log::{Log, LogEntries};
pub use self::number::Number;
use self::number::ends;
pub(crate) use self::number::{FIELD_TYPES, FieldType};
use self::source::ChoiceSource;
pub(crate) use self::stream::{Stream, mix};

/// How many choices the dice from `Dice::of` answer with the simplest value after their bytes or saved choices have run
/// out. After that they switch to random values from seed 0. A generator that rolls until it gets a new value would
/// otherwise never end.
const MOST_OVERRUN: usize = 1_000;

/// Choices for a generator, from a seed or from a fuzzer's bytes.
///
/// A failing case is shrunk by making its choices again, fewer and simpler. So a generator must
/// depend on nothing else, and should put its simplest options first.
#[derive(Debug)]
pub struct Dice<'a> {
    source: ChoiceSource<'a>,
    /// The values of the next choices, when all the choices of one value (such as a string's length and characters)
    /// have been decided together. `choose` empties this queue before it asks `source`.
    plan: VecDeque<i128>,
    log: Option<Log>,
    /// How many more choices may be asked for after the source has run out.
    overrun_left: usize,
    /// A hash of the calls that enclose the current draw, such as `any` for a list and `any` for its item. It is mixed
    /// into each choice's site (the number that identifies the code that asked for the choice), so that one line of
    /// code has a different site for each caller.
    context: u64,
    /// An estimate of the case's running time, as a multiple of a usual case's. It starts at 1, and `can_afford`
    /// raises it.
    cost: u64,
}

impl<'a> Dice<'a> {
    /// Dice that a fuzzer can steer: a roll reads as few bytes as its range needs, and takes a
    /// remainder. When the bytes run out, every roll gives its simplest value.
    #[doc(hidden)]
    pub fn new(bytes: &'a [u8]) -> Self {
        Self::from_source(ChoiceSource::Bytes(bytes), usize::MAX)
    }

    /// Calls `draw` with random dice that never run out, and returns its result. The same seed gives the same rolls.
    pub fn seeded<T>(seed: u64, draw: impl FnOnce(&mut Dice<'_>) -> T) -> T {
        draw(&mut Dice::of(&Origin::Seed(seed)))
    }

    pub(crate) fn of(origin: &'a Origin) -> Self {
        Self::from_source(ChoiceSource::of(origin), MOST_OVERRUN)
    }

    pub(crate) fn logged(origin: &'a Origin, log: &Log) -> Self {
        Self { log: Some(log.clone()), ..Self::of(origin) }
    }

    fn from_source(source: ChoiceSource<'a>, overrun_left: usize) -> Self {
        Self { source, plan: VecDeque::new(), log: None, overrun_left, context: 0, cost: 1 }
    }

    /// Calls `draw` with dice made from `origin`. Returns its result and the choices that it made.
    pub(crate) fn recorded<T>(
        origin: &Origin,
        draw: impl FnOnce(&mut Dice<'_>) -> T,
    ) -> (T, Vec<Choice>) {
        let log = Log::default();
        (draw(&mut Dice::logged(origin, &log)), log.take().choices)
    }

    /// A number in the range, each as likely. It shrinks towards the lowest. Panics if the range is empty.
    ///
    /// If the range holds only a few numbers, some cases of `property` and `compare` favour a random subset of them
    /// each time that this call is reached (swarm testing). A test that rolls for its next step then gets long runs
    /// of some kinds of step, and none of others.
    #[track_caller]
    pub fn roll(&mut self, range: impl RangeBounds<usize>) -> usize {
        let ((low, high), site) = (ends(range), self.site());
        let (low, high) = (low as i128, high as i128);
        self.choose(low, high, |bias| low + i128::from(bias.option(site, (high - low) as u64)))
            as usize
    }

    /// An `i64` in the range, as [`number`](Self::number) draws one.
    #[track_caller]
    pub fn int(&mut self, range: impl RangeBounds<i64>) -> i64 {
        let (low, high) = ends(range);
        let (low, high) = (i128::from(low), i128::from(high));
        self.choose(low, high, |bias| bias.integer(Span::of(low, high))) as i64
    }

    /// A list whose length is in `lengths`, with each item drawn by `item`. Panics if the range is empty. If the
    /// range has no upper end, the list has up to 512 items more than the least length.
    #[track_caller]
    pub fn list<T>(
        &mut self,
        lengths: impl RangeBounds<usize>,
        mut item: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        let (least, most) = length_ends(lengths);
        let length =
            self.choose(least as i128, most as i128, |bias| bias.length_in(least, most) as i128);
        (0..length as usize).map(|_| item(self)).collect()
    }

    /// One of the options, as [`roll`](Self::roll) picks one. It shrinks towards the first. Panics if there is none.
    #[track_caller]
    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        assert!(
            !options.is_empty(),
            "cannot pick from an empty slice; `assume` that it has items, or skip the step"
        );
        options[self.roll(..options.len())].clone()
    }

    /// True about once in `n` rolls. It shrinks towards false.
    #[track_caller]
    pub fn one_in(&mut self, n: usize) -> bool {
        assert!(n > 0, "cannot roll for one in 0");
        self.choose(1, n as i128, |bias| 1 + i128::from(bias.rng.u64(..=n as u64 - 1))) == n as i128
    }

    /// Whether to draw a kind of case that takes about `cost` times as long as a usual one. It is true once in
    /// `cost` calls, so that such cases take no more time in all than the usual ones. The cost is also kept for
    /// [`cost`](Self::cost), so that a fuzz target can skip an expensive case.
    #[track_caller]
    pub(crate) fn can_afford(&mut self, cost: usize) -> bool {
        if !self.one_in(cost) {
            return false;
        }
        self.cost = self.cost.max(cost as u64);
        // Record a second choice, which is always 1 when it is first drawn and reads none of a fuzzer's bytes. A
        // shrinker can lower it to 0, which makes the case a usual one.
        match self.source {
            ChoiceSource::Bytes(_) => self.record(0, 1, 1) == 1,
            _ => self.choose(0, 1, |_| 1) == 1,
        }
    }

    pub(crate) fn cost(&self) -> u64 {
        self.cost
    }

    /// A random number generator whose seed is one choice. It is for bulk randomness, which would use up a fuzzer's
    /// bytes if each number were a choice.
    #[track_caller]
    pub(crate) fn rng(&mut self) -> Rng {
        let seed = match &mut self.source {
            ChoiceSource::Bytes(left) => {
                let seed = u64::from_le_bytes(source::array(left));
                self.record(0, u64::MAX.into(), seed.into())
            }
            _ => self.choose(0, u64::MAX.into(), |bias| bias.rng.fork().get_seed().into()),
        };
        Rng::with_seed(seed as u64)
    }

    /// Makes one choice from `low` to `high` inclusive, logs it and returns it. The value is the next in
    /// `self.plan` if there is one, and otherwise comes from the source: seeded dice call `fresh` for it. A value
    /// outside the range is clamped, and a source that has run out gives the simplest value.
    #[track_caller]
    fn choose(
        &mut self,
        low: i128,
        high: i128,
        fresh: impl FnOnce(&mut BiasedRng) -> i128,
    ) -> i128 {
        let site = self.site();
        let value = match &mut self.source {
            _ if !self.plan.is_empty() => self.plan.pop_front(),
            ChoiceSource::Seed(bias) => Some(fresh(bias)),
            ChoiceSource::Bytes(left) => source::read(left, low, high),
            ChoiceSource::Replay(replay) => replay.next(site, 0.clamp(low, high)),
        };
        if value.is_none() {
            self.overrun();
        }
        self.record(low, high, value.unwrap_or(0).clamp(low, high))
    }

    /// Queues all the choices of one value, which `read` decodes from a fuzzer's bytes. Does nothing for other
    /// sources, if choices are queued already, or if no bytes are left.
    ///
    /// Decoding the value whole lets it appear in the fuzzer's input as it does in memory. That matters because the
    /// fuzzer sees what the code compares a value with, and copies those bytes into its input.
    fn plan_from_bytes<Choices: IntoIterator<Item = i128>>(
        &mut self,
        read: impl FnOnce(&mut &[u8]) -> Choices,
    ) {
        if let ChoiceSource::Bytes(left) = &mut self.source
            && self.plan.is_empty()
            && !left.is_empty()
        {
            self.plan.extend(read(left));
        }
    }

    /// A fast path for a value that `read` decodes whole from a fuzzer's bytes. If bytes are left and there is no
    /// log, returns the value without making any choice. Otherwise returns `None`, and the caller must draw the
    /// value by choices, which `plan_from_bytes` has queued as `choices(value)` if it could.
    ///
    /// Without this path, a fuzzer would spend most of its time in the code that makes choices, and would keep
    /// inputs for covering that code.
    fn fuzzed<T, Choices: IntoIterator<Item = i128>>(
        &mut self,
        read: impl FnOnce(&mut &[u8]) -> T,
        choices: impl FnOnce(T) -> Choices,
    ) -> Option<T> {
        if let (ChoiceSource::Bytes(left @ [_, ..]), None) = (&mut self.source, &self.log) {
            return Some(read(left));
        }
        self.plan_from_bytes(|left| choices(read(left)));
        None
    }

    /// Queues all the choices of one value, which `decide` picks together. Does nothing unless the dice are seeded,
    /// or if choices are queued already, which means that the value is part of a larger one that has been planned.
    fn plan<Choices: IntoIterator<Item = i128>>(
        &mut self,
        decide: impl FnOnce(&mut BiasedRng) -> Choices,
    ) {
        if let ChoiceSource::Seed(bias) = &mut self.source
            && self.plan.is_empty()
        {
            self.plan.extend(decide(bias));
        }
    }

    /// Makes one choice, from `low` to `high` inclusive, of a value that seeded dice have already queued by `plan`.
    /// Other sources give it as they give any choice.
    #[track_caller]
    fn follow(&mut self, low: i128, high: i128) -> i128 {
        self.choose(low, high, |_| 0)
    }

    fn overrun(&mut self) {
        match self.overrun_left.checked_sub(1) {
            Some(left) => self.overrun_left = left,
            None => self.source = ChoiceSource::of(&Origin::Seed(0)),
        }
    }

    #[track_caller]
    fn record(&mut self, low: i128, high: i128, value: i128) -> i128 {
        if let Some(log) = &self.log {
            let (site, simplest) = (self.site(), 0.clamp(low, high));
            let (offset, lowest, highest) = (value - simplest, low - simplest, high - simplest);
            let choice = Choice { site, simplest, offset, lowest, highest, is_byte: false };
            log.add(|entries| entries.choices.push(choice));
        }
        value
    }

    /// Calls `draw` with `tag` mixed into the context, and returns its result. The choices that `draw` makes then
    /// have different sites from those that the same code makes under another tag.
    fn inside<T>(&mut self, tag: u64, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.context;
        self.context = mix(outer.rotate_left(1), tag);
        let drawn = draw(self);
        self.context = outer;
        drawn
    }

    /// The *site* of a draw: a number that identifies the calling code by its line, its column and the current
    /// context. The file is left out, so calls in two files may share a site, which only makes shrinking less
    /// effective.
    #[track_caller]
    fn site(&self) -> u64 {
        let place = Location::caller();
        self.context ^ (u64::from(place.line()) << 32 | u64::from(place.column()))
    }
}

/// The least and the greatest length in `lengths`, both inclusive. If the range has no upper end, the greatest is
/// `LONGEST` more than the least.
#[track_caller]
fn length_ends(lengths: impl RangeBounds<usize>) -> (usize, usize) {
    let is_endless = lengths.end_bound() == Bound::Unbounded;
    let (least, most) = ends(lengths);
    (least, if is_endless { least.saturating_add(LONGEST) } else { most })
}
