//! The one source of choices for generators, whether a fuzzer, a seed or a record is behind it.
//!
//! Every draw comes down to *choices*: whole numbers, each from a range, and simplest when nearest to 0.
//! Findings are saved as choices, so the value that given choices make must never change. Which choices
//! a seed makes may.

mod aim;
mod any;
mod arbitrary;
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

use self::aim::{Aim, LONGEST, Span};
pub use self::any::Drawable;
pub(crate) use self::choices::{Choice, Origin};
pub(crate) use self::every::{Odometer, count_of_like};
pub(crate) use self::log::{Entries, Log};
pub use self::number::Number;
use self::number::ends;
pub(crate) use self::number::{FIELD_TYPES, FieldType};
use self::source::Source;
pub(crate) use self::stream::{Stream, mix};

/// The bench's dice that have run out give the simplest choice this often, and then roll at random. A
/// generator that rolls until it has a new value would otherwise never end.
const MOST_OVERRUN: usize = 1_000;

/// Choices for a generator, from a seed or from a fuzzer's bytes.
///
/// A failing case is shrunk by making its choices again, fewer and simpler. So a generator must
/// depend on nothing else, and should put its simplest options first.
#[derive(Debug)]
pub struct Dice<'a> {
    source: Source<'a>,
    /// The next choices, if they have been decided together.
    plan: VecDeque<i128>,
    log: Option<Log>,
    /// How many more choices may be asked for after the source has run out.
    overrun_left: usize,
    /// Stands for the calls that the current draw is part of, such as `any` for a list and for its item.
    context: u64,
    /// About how many times as long as a usual one the case takes, by the choices so far.
    cost: u64,
}

impl<'a> Dice<'a> {
    /// Dice that a fuzzer can steer: a roll reads as few bytes as its range needs, and takes a
    /// remainder. When the bytes run out, every roll gives its simplest value.
    #[doc(hidden)]
    pub fn new(bytes: &'a [u8]) -> Self {
        Self::from_source(Source::Bytes(bytes), usize::MAX)
    }

    /// Calls `draw` with fair dice that never run out. The same seed gives the same rolls.
    pub fn seeded<T>(seed: u64, draw: impl FnOnce(&mut Dice<'_>) -> T) -> T {
        draw(&mut Dice::of(&Origin::Seed(seed)))
    }

    pub(crate) fn of(origin: &'a Origin) -> Self {
        Self::from_source(Source::of(origin), MOST_OVERRUN)
    }

    pub(crate) fn logged(origin: &'a Origin, log: &Log) -> Self {
        Self { log: Some(log.clone()), ..Self::of(origin) }
    }

    fn from_source(source: Source<'a>, overrun_left: usize) -> Self {
        Self { source, plan: VecDeque::new(), log: None, overrun_left, context: 0, cost: 1 }
    }

    /// Calls `draw`, and gives the choices that it made too.
    pub(crate) fn recorded<T>(
        origin: &Origin,
        draw: impl FnOnce(&mut Dice<'_>) -> T,
    ) -> (T, Vec<Choice>) {
        let log = Log::default();
        (draw(&mut Dice::logged(origin, &log)), log.take().choices)
    }

    /// A number in the range, each as likely. It shrinks towards the lowest. Panics if the range is empty.
    ///
    /// Among a few numbers, some cases of `property` and `compare` favour a part of them throughout. A
    /// test that rolls for its next step then gets long runs of some kinds of step, and none of others.
    #[track_caller]
    pub fn roll(&mut self, range: impl RangeBounds<usize>) -> usize {
        let ((low, high), site) = (ends(range), self.site());
        let (low, high) = (low as i128, high as i128);
        self.choose(low, high, |aim| low + i128::from(aim.option(site, (high - low) as u64)))
            as usize
    }

    /// An `i64` in the range, as [`number`](Self::number) draws one.
    #[track_caller]
    pub fn int(&mut self, range: impl RangeBounds<i64>) -> i64 {
        let (low, high) = ends(range);
        let (low, high) = (i128::from(low), i128::from(high));
        self.choose(low, high, |aim| aim.integer(Span::of(low, high))) as i64
    }

    /// A list whose length is in the range, with each item from `item`. Panics if the range is empty. With no
    /// end, it has up to 512 items more than the least.
    #[track_caller]
    pub fn list<T>(
        &mut self,
        lengths: impl RangeBounds<usize>,
        mut item: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        let (least, most) = length_ends(lengths);
        let length =
            self.choose(least as i128, most as i128, |aim| aim.length_in(least, most) as i128);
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
        self.choose(1, n as i128, |aim| 1 + i128::from(aim.rng.u64(..=n as u64 - 1))) == n as i128
    }

    /// Whether to draw a kind of case that takes about `cost` times as long as a usual one. It is true once in
    /// `cost`, so that such cases take no more time than the others. A fuzzer is also told the
    /// [`cost`](Self::cost), and may skip the case.
    #[track_caller]
    pub(crate) fn can_afford(&mut self, cost: usize) -> bool {
        if !self.one_in(cost) {
            return false;
        }
        self.cost = self.cost.max(cost as u64);
        // A choice of its own, by which a shrinker can turn the case into a usual one.
        match self.source {
            Source::Bytes(_) => self.record(0, 1, 1) == 1,
            _ => self.choose(0, 1, |_| 1) == 1,
        }
    }

    pub(crate) fn cost(&self) -> u64 {
        self.cost
    }

    /// A generator for bulk choices, which would use up a fuzzer's bytes.
    #[track_caller]
    pub(crate) fn rng(&mut self) -> Rng {
        let seed = match &mut self.source {
            Source::Bytes(left) => {
                let seed = u64::from_le_bytes(source::array(left));
                self.record(0, u64::MAX.into(), seed.into())
            }
            _ => self.choose(0, u64::MAX.into(), |aim| aim.rng.fork().get_seed().into()),
        };
        Rng::with_seed(seed as u64)
    }

    /// One choice. It follows any plan, and otherwise a seed makes it by `fresh`.
    #[track_caller]
    fn choose(&mut self, low: i128, high: i128, fresh: impl FnOnce(&mut Aim) -> i128) -> i128 {
        let site = self.site();
        let value = match &mut self.source {
            _ if !self.plan.is_empty() => self.plan.pop_front(),
            Source::Seed(aim) => Some(fresh(aim)),
            Source::Bytes(left) => source::read(left, low, high),
            Source::Replay(replay) => replay.next(site, 0.clamp(low, high)),
        };
        if value.is_none() {
            self.overrun();
        }
        self.record(low, high, value.unwrap_or(0).clamp(low, high))
    }

    /// Lets a fuzzer's bytes decide all the choices of one value together, so that they can stand in its
    /// input as they do in memory. The fuzzer sees what code compares a value with, and writes that in its input.
    fn plan_from_bytes<Choices: IntoIterator<Item = i128>>(
        &mut self,
        read: impl FnOnce(&mut &[u8]) -> Choices,
    ) {
        if let Source::Bytes(left) = &mut self.source
            && self.plan.is_empty()
            && !left.is_empty()
        {
            self.plan.extend(read(left));
        }
    }

    /// The same for a value that `read` gives whole. If nothing is logged, that is all, and it is given back at
    /// once. A fuzzer would spend most of its time on the code of choices, and keep inputs for reaching that.
    fn fuzzed<T, Choices: IntoIterator<Item = i128>>(
        &mut self,
        read: impl FnOnce(&mut &[u8]) -> T,
        choices: impl FnOnce(T) -> Choices,
    ) -> Option<T> {
        if let (Source::Bytes(left @ [_, ..]), None) = (&mut self.source, &self.log) {
            return Some(read(left));
        }
        self.plan_from_bytes(|left| choices(read(left)));
        None
    }

    /// Lets a seed decide all the choices of one value together, unless that is part of a planned one.
    fn plan<Choices: IntoIterator<Item = i128>>(
        &mut self,
        decide: impl FnOnce(&mut Aim) -> Choices,
    ) {
        if let Source::Seed(aim) = &mut self.source
            && self.plan.is_empty()
        {
            self.plan.extend(decide(aim));
        }
    }

    /// One choice of a planned value.
    #[track_caller]
    fn follow(&mut self, low: i128, high: i128) -> i128 {
        self.choose(low, high, |_| 0)
    }

    fn overrun(&mut self) {
        match self.overrun_left.checked_sub(1) {
            Some(left) => self.overrun_left = left,
            None => self.source = Source::of(&Origin::Seed(0)),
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

    /// Gives the choices of `draw` sites of their own, apart from those under any other tag.
    fn inside<T>(&mut self, tag: u64, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.context;
        self.context = mix(outer.rotate_left(1), tag);
        let drawn = draw(self);
        self.context = outer;
        drawn
    }

    /// The line and column of the call, in its context. Two files may share one, which only shrinks worse.
    #[track_caller]
    fn site(&self) -> u64 {
        let place = Location::caller();
        self.context ^ (u64::from(place.line()) << 32 | u64::from(place.column()))
    }
}

/// The least and the most length in a range, which may have no end.
#[track_caller]
fn length_ends(lengths: impl RangeBounds<usize>) -> (usize, usize) {
    let is_endless = lengths.end_bound() == Bound::Unbounded;
    let (least, most) = ends(lengths);
    (least, if is_endless { least.saturating_add(LONGEST) } else { most })
}
