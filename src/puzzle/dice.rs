//! The one source of choices for generators, whether a fuzzer, a seed or a record is behind it.

use std::ops::RangeInclusive;
use std::panic::Location;

use arbitrary::{Arbitrary, Unstructured};
use fastrand::Rng;

use super::aim::Aim;
use super::choices::{Choice, Origin, Replay};

/// The most bytes that [`Dice::arbitrary`] makes a value from.
const ARBITRARY_BYTES: usize = 256;
/// Recording dice that have run out give the simplest choice this often, and then roll at random. A
/// generator that rolls until it has a new value would otherwise never end.
const MOST_OVERRUN: usize = 1_000;

/// Choices for a generator, from a seed or from a fuzzer's bytes.
///
/// A failing case is shrunk by making its choices again, fewer and simpler. So a generator must
/// depend on nothing else, and should put its simplest options first.
#[derive(Debug)]
pub struct Dice<'a> {
    source: Source<'a>,
    record: Option<Vec<Choice>>,
    /// The choices that were asked for after the source had run out.
    overrun: usize,
}

#[derive(Debug)]
enum Source<'a> {
    /// The aim is drawn when it is first needed.
    Seed(Rng, Option<Aim>),
    Bytes {
        left: &'a [u8],
        /// Of them all.
        hash: u64,
    },
    Replay(Replay),
}

impl<'a> Dice<'a> {
    /// Dice that a fuzzer can steer: a roll reads as few bytes as its range needs, and takes a
    /// remainder. When the bytes run out, every roll gives its simplest value.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self::of(Source::Bytes { left: bytes, hash: hash(bytes) })
    }

    /// Calls `draw` with fair dice that never run out. The same seed gives the same rolls.
    pub fn seeded<T>(seed: u64, draw: impl FnOnce(&mut Dice<'_>) -> T) -> T {
        draw(&mut Dice::of(Source::Seed(Rng::with_seed(seed), None)))
    }

    /// Calls `draw`, and gives the choices that it made too.
    pub(crate) fn recorded<T>(
        origin: &Origin,
        draw: impl FnOnce(&mut Dice<'_>) -> T,
    ) -> (T, Vec<Choice>) {
        let mut dice = Dice::of(match origin {
            Origin::Seed(seed) => Source::Seed(Rng::with_seed(*seed), None),
            Origin::Bytes(bytes) => Dice::new(bytes).source,
            Origin::Saved(offsets) => Source::Replay(Replay::InOrder(offsets.to_vec().into())),
            Origin::Edited(choices) => Source::Replay(Replay::by_site(choices)),
        });
        dice.record = Some(Vec::new());
        (draw(&mut dice), dice.record.unwrap_or_default())
    }

    fn of(source: Source<'a>) -> Self {
        Self { source, record: None, overrun: 0 }
    }

    /// A number in the range, each as likely. It shrinks towards the lowest. Panics if the range is
    /// empty.
    #[track_caller]
    pub fn roll(&mut self, range: RangeInclusive<usize>) -> usize {
        assert!(!range.is_empty(), "cannot roll in the empty range {range:?}");
        let widest = (range.end() - range.start()) as u64;
        range.start() + self.choose(0, widest.into(), |rng, _| rng.u64(..=widest).into()) as usize
    }

    /// A number in the range. It shrinks towards 0, positive first. Panics if the range is empty.
    ///
    /// A seed favours small numbers, the range's ends, and those at or beside an earlier one.
    #[track_caller]
    pub fn int(&mut self, range: RangeInclusive<i64>) -> i64 {
        assert!(!range.is_empty(), "cannot roll in the empty range {range:?}");
        let (low, high) = (i128::from(*range.start()), i128::from(*range.end()));
        let simplest = 0.clamp(low, high);
        let offset = self.choose(low - simplest, high - simplest, |rng, aim| {
            aimed(rng, aim).number(rng, low, high) - simplest
        });
        (simplest + offset) as i64
    }

    /// A list whose length is in the range, with each item from `item`. Panics if the range is empty.
    #[track_caller]
    pub fn list<T>(
        &mut self,
        lengths: RangeInclusive<usize>,
        mut item: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        assert!(!lengths.is_empty(), "cannot roll in the empty range {lengths:?}");
        let widest = (lengths.end() - lengths.start()) as i128;
        let more = self.choose(0, widest, |rng, aim| aimed(rng, aim).offset(rng, 0, widest));
        (0..lengths.start() + more as usize).map(|_| item(self)).collect()
    }

    /// A value of a type that derives or implements `Arbitrary`, made from up to 256 bytes. If the
    /// type refuses them it is given fewer, and if it refuses even none, this panics.
    #[track_caller]
    pub fn arbitrary<T: for<'bytes> Arbitrary<'bytes>>(&mut self) -> T {
        let count = self.roll(0..=ARBITRARY_BYTES);
        let byte =
            |_: usize| self.choose(0, 255, |rng, aim| aimed(rng, aim).byte(rng).into()) as u8;
        let bytes: Vec<u8> = (0..count).map(byte).collect();
        let value = |count: usize| T::arbitrary(&mut Unstructured::new(&bytes[..count])).ok();
        (0..=count).rev().find_map(value).expect("the type's `Arbitrary` refuses every input")
    }

    /// One of the options. It shrinks towards the first. Panics if there is none.
    #[track_caller]
    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.roll(0..=options.len() - 1)]
    }

    /// True about once in `n` rolls. It shrinks towards false.
    #[track_caller]
    pub fn one_in(&mut self, n: usize) -> bool {
        self.roll(1..=n) == n
    }

    /// Whether to allow a kind of case that takes about `cost` times as long as a usual one.
    ///
    /// A seed allows all. A fuzzer would keep the costly cases, since they run the most code, and then
    /// spend its time on them. So one input in `cost` is allowed, by a hash that it cannot steer.
    #[track_caller]
    pub(crate) fn allows_costly(&mut self, cost: u64) -> bool {
        match self.source {
            Source::Bytes { hash, .. } => self.note(0, 1, (hash <= u64::MAX / cost).into()) == 1,
            _ => self.choose(0, 1, |_, _| 1) == 1,
        }
    }

    /// A generator for bulk choices, which would use up a fuzzer's bytes.
    #[track_caller]
    pub(crate) fn rng(&mut self) -> Rng {
        let seed = match &mut self.source {
            Source::Bytes { left, .. } => {
                let (mut seed, taken) = ([0; 8], take(left, 8));
                seed[..taken.len()].copy_from_slice(taken);
                self.note(0, u64::MAX.into(), u64::from_le_bytes(seed).into())
            }
            _ => self.choose(0, u64::MAX.into(), |rng, _| rng.fork().get_seed().into()),
        };
        Rng::with_seed(seed as u64)
    }

    /// An offset from `lowest` to `highest`, between which is 0. `fresh` draws it from a seed.
    #[track_caller]
    fn choose(
        &mut self,
        lowest: i128,
        highest: i128,
        fresh: impl FnOnce(&mut Rng, &mut Option<Aim>) -> i128,
    ) -> i128 {
        let offset = match &mut self.source {
            Source::Seed(rng, aim) => Some(fresh(rng, aim)),
            Source::Bytes { left: [], .. } => None,
            Source::Bytes { left, .. } => {
                let number = i128::from(read(left, (highest - lowest) as u64));
                Some(if number <= highest { number } else { highest - number })
            }
            Source::Replay(replay) => replay.next(site()),
        };
        self.overrun += usize::from(offset.is_none());
        if self.overrun > MOST_OVERRUN && self.record.is_some() {
            (self.source, self.overrun) = (Source::Seed(Rng::with_seed(0), None), 0);
        }
        self.note(lowest, highest, offset.unwrap_or(0).clamp(lowest, highest))
    }

    #[track_caller]
    fn note(&mut self, lowest: i128, highest: i128, offset: i128) -> i128 {
        if let Some(record) = &mut self.record {
            record.push(Choice { site: site(), offset, lowest, highest });
        }
        offset
    }
}

/// The line and column of the generator's call. Two files may share one, which only shrinks worse.
#[track_caller]
fn site() -> u64 {
    let place = Location::caller();
    u64::from(place.line()) << 32 | u64::from(place.column())
}

fn aimed<'a>(rng: &mut Rng, aim: &'a mut Option<Aim>) -> &'a mut Aim {
    aim.get_or_insert_with(|| Aim::new(rng))
}

/// A number up to `widest`, from as few bytes as that needs.
fn read(bytes: &mut &[u8], widest: u64) -> u64 {
    let needed = (u64::BITS - widest.leading_zeros()).div_ceil(8) as usize;
    let append = |number: u64, &byte: &u8| number << 8 | u64::from(byte);
    let number = take(bytes, needed).iter().fold(0, append);
    widest.checked_add(1).map_or(number, |count| number % count)
}

/// A hash that is the same on every platform, as a stored corpus needs.
fn hash(bytes: &[u8]) -> u64 {
    bytes.iter().fold(u64::MAX, |hash, &byte| Rng::with_seed(hash ^ u64::from(byte)).u64(..))
}

/// Takes up to `count` bytes off the front.
fn take<'a>(bytes: &mut &'a [u8], count: usize) -> &'a [u8] {
    let (taken, rest) = bytes.split_at(count.min(bytes.len()));
    *bytes = rest;
    taken
}
