//! Where seeded dice aim: at values that came before, at the ends of a range, at powers of two and of ten,
//! and at small numbers.
//!
//! Two fair draws from a wide range are never equal or close, and that is where many bugs live. Each
//! case has a mix of its own, which leaves some of these kinds out, and a few cases are wholly fair.
//!
//! The mix also has the case's habits, since a bug often needs many things alike at once: two lists that are
//! both long, a run of words of all ones, or a thousand insertions and no removal.

use fastrand::Rng;

use super::pieces::Alphabet;
use super::stream::mix;

/// How often a kind of value is drawn, in the cases that have it at all. Under the higher share of
/// echoes, most of a case's keys are one and the same.
const ECHO_SHARES: [f32; 2] = [0.3, 0.8];
const END_SHARES: [f32; 2] = [0.15, 0.5];
const POWER_SHARE: f32 = 0.3;
const SMALL_SHARE: f32 = 0.7;
/// One case in four has patterns of bits. Most of those have runs of one number too, as a few others do,
/// since a long carry needs a run of ones. Under the higher shares nearly every number is so, and the
/// highest gives runs of 30 or so, which fill half of a long number.
const PATTERN_SHARES: [f32; 2] = [0.4, 0.95];
const RUN_SHARES: [f32; 3] = [0.6, 0.9, 0.97];
/// The powers of 256 are where the integer types end, so they have a share of their own.
const BASES: [u128; 5] = [2, 2, 2, 256, 10];
/// What an end or a power may differ by, and in half of the cases an echo.
const NUDGES: [i128; 12] = [0, 0, 0, 0, 0, 0, 1, -1, 1, -1, 2, -2];

/// The longest list or string of `any`, which is past what a byte can count.
pub(super) const LONGEST: usize = 512;
/// Most of them are within 2 to this power, and one in so many may have any length.
const USUAL_LENGTH_BITS: u32 = 5;
const LONG_RARITY: u8 = 64;
/// In one case of so many, all lists are about equally long, and that length is seldom a short one.
const EVEN_RARITY: u8 = 6;
/// A roll among more options than this picks a value or a place, and not a kind of step.
const MOST_OPTIONS: u64 = 64;
/// How often a roll is made again for one of its favourites. It then misses them about once in 64 rolls, so
/// a loop that waits for another option still ends.
const FAVOURITE_TRIES: usize = 6;
/// After so many rolls a case has no more favourites, or a recursive generator that favours branches would
/// overflow the stack.
const MOST_FAVOURED_ROLLS: u32 = 400;
/// After so many items in one case they stay short, or lists of lists would run to millions.
const MOST_ITEMS: usize = 1_000;

/// One case's random numbers, its mix, and the values that it has had.
#[derive(Debug)]
pub struct Aim {
    pub(super) rng: Rng,
    pub(super) mix: Mix,
    integers: Vec<i128>,
    pub(super) floats: Vec<f64>,
    pub(super) texts: Vec<String>,
    /// How many items and characters `any` has given.
    pub(super) items: usize,
    /// The pieces that its strings are made of, once it has had one.
    pub(super) alphabet: Option<Alphabet>,
    /// Decides which options each roll favours, and how many more rolls do so.
    favourites: (u64, u32),
}

/// The chance of each kind of value, when none before it here has been taken.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mix {
    pub echoes: f32,
    pub ends: f32,
    pub powers: f32,
    pub small: f32,
    has_exact_echoes: bool,
    /// These two come first, for integers.
    runs: f32,
    patterns: f32,
    /// If all its lists are about equally long: how far up their range that is, from 0 to 1.
    length: Option<f32>,
}

/// A range of integers of any type, around the one that is nearest to 0. A `u128` is held as the `i128`
/// with the same bits, so all arithmetic wraps.
#[derive(Clone, Copy)]
pub(super) struct Span {
    simplest: i128,
    below: u128,
    above: u128,
}

impl Span {
    pub fn of(low: i128, high: i128) -> Self {
        let simplest = 0.clamp(low, high);
        Self { simplest, below: simplest.abs_diff(low), above: high.abs_diff(simplest) }
    }

    pub fn unsigned(low: u128, high: u128) -> Self {
        Self { simplest: low as i128, below: 0, above: high - low }
    }

    fn contains(self, number: i128) -> bool {
        number.wrapping_sub(self.simplest) as u128 <= self.above
            || self.simplest.wrapping_sub(number) as u128 <= self.below
    }

    fn ends(self) -> [i128; 3] {
        let Self { simplest, below, above } = self;
        [simplest.wrapping_sub_unsigned(below), simplest, simplest.wrapping_add_unsigned(above)]
    }

    /// How far its furthest number is from the simplest, or else 1.
    fn reach(self) -> u128 {
        self.below.max(self.above).max(1)
    }
}

impl Aim {
    pub(super) fn new(seed: u64) -> Self {
        // From other random numbers, so that a generator that never aims has them all to itself.
        let mut habits = Rng::with_seed(!seed);
        let coins = habits.u16(..);
        let coin = |index: u8| coins >> index & 1 == 1;
        let share = |index: u8, share: f32| if coin(index) { share } else { 0.0 };
        let has_patterns = habits.u8(..4) == 0;
        let has_runs = habits.u8(..12) < if has_patterns { 8 } else { 1 };
        let mix = Mix {
            echoes: share(0, ECHO_SHARES[usize::from(coin(1))]),
            ends: share(2, END_SHARES[usize::from(coin(6))]),
            powers: share(3, POWER_SHARE),
            small: share(4, SMALL_SHARE),
            has_exact_echoes: coin(5),
            runs: if has_runs { RUN_SHARES[habits.usize(..RUN_SHARES.len())] } else { 0.0 },
            patterns: if has_patterns { PATTERN_SHARES[usize::from(coin(8))] } else { 0.0 },
            length: (habits.u8(..EVEN_RARITY) == 0).then(|| habits.f32()),
        };
        let (integers, floats, texts) = (Vec::new(), Vec::new(), Vec::new());
        Self {
            rng: Rng::with_seed(seed),
            mix,
            integers,
            floats,
            texts,
            items: 0,
            alphabet: None,
            favourites: (0, 0),
        }
    }

    /// The same, except that every other case favours some options of each roll.
    pub(super) fn with_favourites(mut self) -> Self {
        let rolls = if self.rng.bool() { MOST_FAVOURED_ROLLS } else { 0 };
        Self { favourites: (self.rng.u64(..), rolls), ..self }
    }

    /// One of the options from 0 to `last`, for the roll at a site. Over all cases, each is as likely.
    pub(super) fn option(&mut self, site: u64, last: u64) -> u64 {
        let (salt, rolls_left) = &mut self.favourites;
        let mut option = self.rng.u64(..=last);
        if *rolls_left > 0 && last < MOST_OPTIONS {
            *rolls_left -= 1;
            let favoured = mix(*salt, site);
            for _ in 1..FAVOURITE_TRIES {
                if favoured >> option & 1 == 0 {
                    option = self.rng.u64(..=last);
                }
            }
        }
        option
    }

    pub(super) fn chance(&mut self, share: f32) -> bool {
        share > 0.0 && self.rng.f32() < share
    }

    pub(super) fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.rng.usize(..options.len())]
    }

    pub(super) fn nudge(&mut self) -> i128 {
        self.pick(&NUDGES)
    }

    /// Now and then, the index of one of so many earlier values, and what its echo is to differ by.
    pub(super) fn echo(&mut self, earlier: usize) -> Option<(usize, i128)> {
        if earlier == 0 || !self.chance(self.mix.echoes) {
            return None;
        }
        let nudge = if self.mix.has_exact_echoes { 0 } else { self.nudge() };
        Some((self.rng.usize(..earlier), nudge))
    }

    pub(super) fn integer(&mut self, span: Span) -> i128 {
        let wanted = if self.chance(self.mix.runs) {
            self.integers.last().copied()
        } else if self.chance(self.mix.patterns) {
            Some(self.pattern(span))
        } else {
            self.echo(self.integers.len())
                .map(|(index, nudge)| self.integers[index].wrapping_add(nudge))
        };
        let number = wanted.filter(|&it| span.contains(it)).unwrap_or_else(|| self.unechoed(span));
        self.integers.push(number);
        number
    }

    /// Bits on which a carry runs far or stops short, as many as the span has. It may be out of the span.
    fn pattern(&mut self, span: Span) -> i128 {
        let width = span.reach().ilog2() + 1;
        let ones = u128::MAX >> (u128::BITS - width);
        let [from, to] = [(); 2].map(|()| self.rng.u32(..width));
        let bits = match self.rng.u8(..12) {
            0..4 => ones,
            4..7 => 0,
            7 => 1 << from,
            8 => ones ^ 1 << from,
            9 => ones >> from << to & ones,
            10 => self.pick(&[1, ones - 1, ones >> 1, ones ^ ones >> 1]),
            // 0101…, 00110011… and so on.
            _ => (u128::MAX / ((1 << (1 << self.rng.u32(..6))) + 1)) & ones,
        } as i128;
        if span.below > 0 && self.rng.bool() { !bits } else { bits }
    }

    /// An integer that neither is an echo nor will have one.
    pub(super) fn unechoed(&mut self, span: Span) -> i128 {
        if let Some(landmark) = self.landmark(span) {
            let nudged = landmark.wrapping_add(self.nudge());
            if let Some(number) = [nudged, landmark].into_iter().find(|&it| span.contains(it)) {
                return number;
            }
        }
        let mut reach = span.reach();
        if self.chance(self.mix.small) {
            // Every count of bits is as likely.
            reach = 1 << self.rng.u32(..=reach.ilog2());
        }
        let (below, above) = (span.below.min(reach), span.above.min(reach));
        span.simplest.wrapping_sub_unsigned(below).wrapping_add_unsigned(self.up_to(below + above))
    }

    /// Now and then an end of the span, or a power that may be in it.
    fn landmark(&mut self, span: Span) -> Option<i128> {
        if self.chance(self.mix.ends) {
            return Some(self.pick(&span.ends()));
        }
        if !self.chance(self.mix.powers) {
            return None;
        }
        let base: u128 = self.pick(&BASES);
        let largest = span.simplest.unsigned_abs().saturating_add(span.reach());
        let power = base.pow(self.rng.u32(..=largest.ilog(base))) as i128;
        let is_negative = span.below > 0 && (span.above == 0 || self.rng.bool());
        Some(if is_negative { power.wrapping_neg() } else { power })
    }

    /// A fair number from 0. A narrow one costs a quarter as much.
    fn up_to(&mut self, most: u128) -> u128 {
        match u64::try_from(most) {
            Ok(most) => self.rng.u64(..=most).into(),
            Err(_) => self.rng.u128(..=most),
        }
    }

    pub(super) fn has_room(&self) -> bool {
        self.items < MOST_ITEMS
    }

    /// Whether an `Option` holds a value. That counts as an item, so that a tree of them ends.
    pub(super) fn is_some(&mut self) -> bool {
        self.items += 1;
        self.rng.u8(..4) < if self.has_room() { 3 } else { 1 }
    }

    /// The length of a list or a string of `any`.
    pub(super) fn length(&mut self) -> usize {
        let length = match (self.mix.length, self.rng.u8(..LONG_RARITY)) {
            _ if !self.has_room() => self.rng.usize(..=1),
            // Every count of bits from 4 up is as likely.
            (Some(height), _) => self.about(8.0 * (LONGEST as f32 / 8.0).powf(height)).min(LONGEST),
            (None, 0) => self.unechoed(Span::of(0, LONGEST as i128)) as usize,
            (None, _) => {
                let most = 1 << self.rng.u32(1..=USUAL_LENGTH_BITS);
                self.rng.usize(..=most)
            }
        };
        self.items += length;
        length
    }

    /// The length of a list or a text whose generator gives its range.
    pub(super) fn length_in(&mut self, least: usize, most: usize) -> usize {
        match self.mix.length {
            Some(height) => {
                least + self.about((most - least) as f32 * height.sqrt()).min(most - least)
            }
            None => self.unechoed(Span::of(least as i128, most as i128)) as usize,
        }
    }

    /// Half of the time this very length, and otherwise one from half of it up.
    fn about(&mut self, length: f32) -> usize {
        let length = length.ceil() as usize;
        if self.rng.bool() { length } else { self.rng.usize(length / 2..=length) }
    }
}
