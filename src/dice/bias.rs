//! How seeded dice bias their values: towards values that came before, the ends of a range, powers of two and of
//! ten, and small numbers.
//!
//! Two uniform draws from a wide range are almost never equal or close, and that is where many bugs live. So a draw
//! may be an *echo*, which repeats an earlier value of the case, and a *nudge* may move a value by 1 or 2. Each
//! case has a *mix* of its own, which gives the *share* (the probability) of each kind of value. A mix leaves some
//! kinds out, and a few cases are wholly uniform.
//!
//! The mix also makes a case's values resemble each other, since a bug often needs many things alike at once: two
//! lists that are both long, a run of words of all ones, or a thousand insertions and no removal.

use fastrand::Rng;

use super::pieces::Alphabet;
use super::stream::mix;

/// The probability of each kind of value, in the cases whose mix has that kind at all. Where there are two, each
/// case picks one. Under the higher share of echoes, most of the keys that a case draws are the same key.
const ECHO_SHARES: [f32; 2] = [0.3, 0.8];
const END_SHARES: [f32; 2] = [0.15, 0.5];
const POWER_SHARE: f32 = 0.3;
const SMALL_SHARE: f32 = 0.7;
/// The probabilities that an integer is a bit pattern, such as all ones, and (`RUN_SHARES`) that it repeats the
/// previous integer. A case that has the kind picks one of the shares.
///
/// One case in four has bit patterns. Most of those have runs too, as a few other cases do, since a long carry
/// needs a run of words of all ones. Under the higher shares nearly every integer is a pattern or a repeat. The
/// highest gives runs of 30 or so, which fill half of a long multi-word number.
const PATTERN_SHARES: [f32; 2] = [0.4, 0.95];
const RUN_SHARES: [f32; 3] = [0.6, 0.9, 0.97];
/// The bases from which a power is drawn, where a repeat makes a base more likely. The integer types end at powers
/// of 256, so 256 has an entry of its own.
const BASES: [u128; 5] = [2, 2, 2, 256, 10];
/// The amounts from which a nudge is picked. A nudge is added to a range's end or to a power, and in half of the cases
/// to an echo (a repeat of an earlier value).
const NUDGES: [i128; 12] = [0, 0, 0, 0, 0, 0, 1, -1, 1, -1, 2, -2];

/// The greatest length of a list or a string that `Dice::any` draws. It is above 255, so that a length held in a
/// byte overflows.
pub(super) const LONGEST: usize = 512;
/// Most lists and strings of `Dice::any` have at most `2^USUAL_LENGTH_BITS` items. One in `LONG_RARITY` may have
/// any length up to `LONGEST`.
const USUAL_LENGTH_BITS: u32 = 5;
const LONG_RARITY: u8 = 64;
/// In one case in `EVEN_RARITY`, all lists are about equally long, and that length is seldom a short one.
const EVEN_RARITY: u8 = 6;
/// The most options that a roll may have for swarm testing to favour some of them. A roll among more is taken to
/// pick a value or an index, and not a kind of step.
const MOST_OPTIONS: u64 = 64;
/// The most times that one roll is tried in search of a favoured option. About half of the options are favoured, so
/// about one roll in 64 still gives another, and a loop that waits for such an option ends.
const FAVOURITE_TRIES: usize = 6;
/// How many rolls of one case may favour some options. Later rolls are uniform, or a recursive generator that
/// favours branches over leaves would overflow the stack.
const MOST_FAVOURED_ROLLS: u32 = 400;
/// Once `Dice::any` has drawn this many items in one case, its further lists and strings stay short. Otherwise
/// lists of lists would run to millions of items.
const MOST_ITEMS: usize = 1_000;

/// The state of seeded dice for one case: the random number generator, the mix of biases, and the values drawn so
/// far, which later draws may repeat.
#[derive(Debug)]
pub struct BiasedRng {
    pub(super) rng: Rng,
    pub(super) mix: Mix,
    integers: Vec<i128>,
    pub(super) floats: Vec<f64>,
    pub(super) texts: Vec<String>,
    /// How many list items, characters and `Option`s `Dice::any` has drawn in this case, to compare with
    /// `MOST_ITEMS`.
    pub(super) items: usize,
    /// What this case's strings are made of. It is chosen when the first string is drawn.
    pub(super) alphabet: Option<Alphabet>,
    /// For swarm testing: a salt, whose hash with a roll's site is the bit mask of that roll's favoured options,
    /// and how many more rolls may favour any.
    favourites: (u64, u32),
}

/// One case's probability of each kind of value. The kinds are tried in order (echoes, ends of the range, powers,
/// small numbers), so each probability applies only if no earlier kind was taken.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mix {
    pub echoes: f32,
    pub ends: f32,
    pub powers: f32,
    pub small: f32,
    has_exact_echoes: bool,
    /// The probabilities that an integer repeats the previous one (`runs`), and that it is a bit pattern
    /// (`patterns`). These two kinds are tried before all others.
    runs: f32,
    patterns: f32,
    /// `Some` if all the lists of the case are to be about equally long. The value runs from 0, for the shortest
    /// lengths, to 1, for the longest.
    length: Option<f32>,
}

/// A range of integers of any type: from `simplest - below` to `simplest + above`, where `simplest` is the member
/// nearest to 0. A `u128` is held as the `i128` with the same bits, so all arithmetic wraps.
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

    /// The distance from `simplest` to the further end of the range, but at least 1.
    fn reach(self) -> u128 {
        self.below.max(self.above).max(1)
    }
}

impl BiasedRng {
    pub(super) fn new(seed: u64) -> Self {
        // The mix comes from a separate random stream, so that a generator that makes only uniform rolls gets the
        // whole of the seed's own stream.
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

    /// Enables swarm testing: in half of the cases, each roll then favours a random subset of its options.
    pub(super) fn with_favourites(mut self) -> Self {
        let rolls = if self.rng.bool() { MOST_FAVOURED_ROLLS } else { 0 };
        Self { favourites: (self.rng.u64(..), rolls), ..self }
    }

    /// Picks an option in `0..=last` for the roll at `site`. One case may favour some options, but over all cases
    /// each is as likely.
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

    /// Decides whether the next value repeats an earlier one, where `earlier` is the count of values to choose
    /// from. If so, returns the index of the value to repeat, and the nudge to add to it.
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

    /// A bit pattern on which a carry runs far or stops short, such as all ones, zero or a single bit. It has as many
    /// bits as `span.reach()`, and may lie outside `span`.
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
            // Equal runs of zeros and ones that alternate: 0101…, 00110011… and so on.
            _ => (u128::MAX / ((1 << (1 << self.rng.u32(..6))) + 1)) & ones,
        } as i128;
        if span.below > 0 && self.rng.bool() { !bits } else { bits }
    }

    /// An integer in `span`: a landmark (an end or a power, perhaps nudged), a small number or a uniform one. It is
    /// not a repeat of an earlier integer, and is not remembered for later draws to repeat.
    pub(super) fn unechoed(&mut self, span: Span) -> i128 {
        if let Some(landmark) = self.landmark(span) {
            let nudged = landmark.wrapping_add(self.nudge());
            if let Some(number) = [nudged, landmark].into_iter().find(|&it| span.contains(it)) {
                return number;
            }
        }
        let mut reach = span.reach();
        if self.chance(self.mix.small) {
            // Narrow the greatest distance from the simplest value to a power of two, with each exponent as likely.
            reach = 1 << self.rng.u32(..=reach.ilog2());
        }
        let (below, above) = (span.below.min(reach), span.above.min(reach));
        span.simplest.wrapping_sub_unsigned(below).wrapping_add_unsigned(self.up_to(below + above))
    }

    /// With the probabilities of the mix, returns an end of `span` or its simplest value, or else a power of 2, 256
    /// or 10, which may lie outside `span`. Otherwise returns `None`.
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

    /// A uniform random number in `0..=most`. It is drawn as a `u64` if `most` fits one, which costs a quarter as
    /// much as a `u128`.
    fn up_to(&mut self, most: u128) -> u128 {
        match u64::try_from(most) {
            Ok(most) => self.rng.u64(..=most).into(),
            Err(_) => self.rng.u128(..=most),
        }
    }

    pub(super) fn has_room(&self) -> bool {
        self.items < MOST_ITEMS
    }

    /// Decides whether an `Option` holds a value: three times in four, or once in four after `MOST_ITEMS` items.
    /// Each `Option` counts as an item, so that a recursive tree of them ends.
    pub(super) fn is_some(&mut self) -> bool {
        self.items += 1;
        self.rng.u8(..4) < if self.has_room() { 3 } else { 1 }
    }

    /// Draws the length of a list or a string for `Dice::any`, and adds it to `items`.
    pub(super) fn length(&mut self) -> usize {
        let length = match (self.mix.length, self.rng.u8(..LONG_RARITY)) {
            _ if !self.has_room() => self.rng.usize(..=1),
            // The case's usual length is log-uniform from 8 to `LONGEST`.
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

    /// Draws a length in `least..=most`, for `Dice::list` and `Dice::text`, whose caller gives the range.
    pub(super) fn length_in(&mut self, least: usize, most: usize) -> usize {
        match self.mix.length {
            Some(height) => {
                least + self.about((most - least) as f32 * height.sqrt()).min(most - least)
            }
            None => self.unechoed(Span::of(least as i128, most as i128)) as usize,
        }
    }

    /// Returns `length`, rounded up, half of the time, and otherwise a uniform number from half of that to all of
    /// it.
    fn about(&mut self, length: f32) -> usize {
        let length = length.ceil() as usize;
        if self.rng.bool() { length } else { self.rng.usize(length / 2..=length) }
    }
}
