//! A generator's arguments, from `--gen-args`, such as `{n=1..100} {1..n} {seed}`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};
use fastrand::Rng;

use super::input::GeneratorParams;

/// The largest offset (distance above a range's lower end) that may be drawn doubles each time this many cases have
/// been drawn. That is quick enough for even a slow generator, in Java, to get numbers past a million.
const CASES_TO_DOUBLE: u64 = 2;

#[derive(Clone)]
pub(super) struct ArgumentTemplate {
    words: Vec<Vec<TemplatePiece>>,
    ranges: Vec<NumberRange>,
}

#[derive(Clone)]
enum TemplatePiece {
    Text(String),
    Seed,
    /// The number drawn from the range with this index in `ArgumentTemplate::ranges`.
    Number(usize),
}

#[derive(Clone)]
struct NumberRange {
    name: Option<String>,
    low: RangeEnd,
    high: RangeEnd,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum RangeEnd {
    Fixed(i64),
    /// The number drawn from the earlier range with this index, as `n` is in `{n=1..100} {1..n}`.
    Earlier(usize),
}

impl Default for ArgumentTemplate {
    fn default() -> Self {
        Self { words: vec![vec![TemplatePiece::Seed]], ranges: Vec::new() }
    }
}

impl FromStr for ArgumentTemplate {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        let mut arguments = Self { words: Vec::new(), ranges: Vec::new() };
        for word in shlex::split(line).context("it has a quote that is not closed")? {
            let pieces = arguments.read_word(&word)?;
            arguments.words.push(pieces);
        }
        Ok(arguments)
    }
}

impl ArgumentTemplate {
    /// Splits one argument into literal text and placeholders, and adds its ranges to `ranges`. Braces around
    /// anything but a name or a range, as in JSON, are literal text.
    fn read_word(&mut self, mut word: &str) -> Result<Vec<TemplatePiece>> {
        let is_placeholder = |inside: &str| {
            let is_name = |it: char| it.is_alphanumeric() || "-._=".contains(it);
            !inside.is_empty() && inside.chars().all(is_name)
                || inside.contains("..") && !inside.contains('"')
        };
        let mut pieces = Vec::new();
        while let Some((head, rest)) = word.split_once('}') {
            match head.rsplit_once('{').filter(|(_, inside)| is_placeholder(inside)) {
                Some((text, inside)) => {
                    pieces.extend([
                        TemplatePiece::Text(text.to_owned()),
                        self.read_placeholder(inside)?,
                    ]);
                }
                None => pieces.push(TemplatePiece::Text(format!("{head}}}"))),
            }
            word = rest;
        }
        pieces.push(TemplatePiece::Text(word.to_owned()));
        Ok(pieces)
    }

    fn read_placeholder(&mut self, inside: &str) -> Result<TemplatePiece> {
        if inside == "seed" {
            return Ok(TemplatePiece::Seed);
        }
        if let Some(index) = self.named(inside) {
            return Ok(TemplatePiece::Number(index));
        }
        let (name, ends) =
            inside.split_once('=').map_or((None, inside), |(name, ends)| (Some(name), ends));
        let end = |text: &str| {
            text.parse().ok().map(RangeEnd::Fixed).or(self.named(text).map(RangeEnd::Earlier))
        };
        let Some((Some(low), Some(high))) =
            ends.split_once("..").map(|(low, high)| (end(low), end(high)))
        else {
            bail!(
                "{{{inside}}} is neither {{seed}} nor a range. Each end of a range is a whole number or \
                 the name of an earlier range, as in `{{n=1..100}} {{1..n}}`"
            );
        };
        if let Some(name) = name {
            let is_new = name != "seed" && self.named(name).is_none();
            ensure!(
                is_new && name.starts_with(char::is_alphabetic),
                "{{{inside}}} needs another name"
            );
        }
        let is_fixed = matches!((low, high), (RangeEnd::Fixed(_), RangeEnd::Fixed(_)));
        let how = if is_fixed { "is" } else { "can be" };
        ensure!(self.is_never_above(low, high), "the range {{{inside}}} {how} empty");
        self.ranges.push(NumberRange { name: name.map(str::to_owned), low, high });
        Ok(TemplatePiece::Number(self.ranges.len() - 1))
    }

    fn named(&self, name: &str) -> Option<usize> {
        self.ranges.iter().position(|range| range.name.as_deref() == Some(name))
    }

    /// Whether `low ≤ high` holds whatever is drawn from the earlier ranges. The end that names the later range is
    /// replaced by its worst case (that range's upper end for `low`, its lower end for `high`), until the two ends
    /// are the same or both are fixed.
    fn is_never_above(&self, low: RangeEnd, high: RangeEnd) -> bool {
        match (low, high) {
            _ if low == high => true,
            (RangeEnd::Fixed(low), RangeEnd::Fixed(high)) => low <= high,
            (RangeEnd::Earlier(one), RangeEnd::Earlier(other)) if one > other => {
                self.is_never_above(self.ranges[one].high, high)
            }
            (_, RangeEnd::Earlier(other)) => self.is_never_above(low, self.ranges[other].low),
            (RangeEnd::Earlier(one), _) => self.is_never_above(self.ranges[one].high, high),
        }
    }

    /// Draws a number for each range from `seed`, and returns the parameters. `index` is the case's position in the
    /// run: early cases get numbers near their ranges' lower ends.
    pub fn params(&self, seed: u64, index: u64) -> GeneratorParams {
        let mut rng = Rng::with_seed(seed);
        let drawn = self.resolve(|_, widest| offset(&mut rng, widest, index));
        GeneratorParams { seed, offsets: drawn.iter().map(DrawnNumber::offset).collect() }
    }

    /// Returns the number that `params` gives for each range. An offset that is too large for its range gives the
    /// range's upper end.
    pub fn drawn(&self, params: &GeneratorParams) -> Vec<DrawnNumber> {
        self.resolve(|index, _| params.offsets[index])
    }

    pub fn words(&self, params: &GeneratorParams) -> Vec<String> {
        let drawn = self.drawn(params);
        let text = |piece: &TemplatePiece| match *piece {
            TemplatePiece::Text(ref text) => text.clone(),
            TemplatePiece::Seed => params.seed.to_string(),
            TemplatePiece::Number(index) => drawn[index].number.to_string(),
        };
        self.words.iter().map(|pieces| pieces.iter().map(text).collect()).collect()
    }

    /// Picks a number for each range, from left to right, so that a range's ends can be earlier numbers. `offset_of`
    /// is given the range's index and `high - low`, and returns how far above `low` the number is to be.
    fn resolve(&self, mut offset_of: impl FnMut(usize, u64) -> u64) -> Vec<DrawnNumber> {
        let mut drawn: Vec<DrawnNumber> = Vec::new();
        for (index, range) in self.ranges.iter().enumerate() {
            let [low, high] = [range.low, range.high].map(|end| match end {
                RangeEnd::Fixed(number) => number,
                RangeEnd::Earlier(earlier) => drawn[earlier].number,
            });
            let number =
                low.saturating_add_unsigned(offset_of(index, high.abs_diff(low))).min(high);
            drawn.push(DrawnNumber { number, range: low..=high });
        }
        drawn
    }
}

/// A number, and the range that it was drawn from.
pub(super) struct DrawnNumber {
    number: i64,
    range: RangeInclusive<i64>,
}

impl DrawnNumber {
    pub fn offset(&self) -> u64 {
        self.number.abs_diff(*self.range.start())
    }

    pub fn widest_offset(&self) -> u64 {
        self.range.end().abs_diff(*self.range.start())
    }
}

/// Draws an offset in `0..=widest` for case number `index`. It may have 1 bit at first, and one more after every
/// `CASES_TO_DOUBLE` cases. Half of the draws use all the bits allowed. The others pick a count of bits uniformly, so
/// that small offsets stay common.
fn offset(rng: &mut Rng, widest: u64, index: u64) -> u64 {
    let most_bits = (index / CASES_TO_DOUBLE + 1).min(widest.max(1).ilog2() as u64 + 1);
    let bits = if rng.bool() { most_bits } else { rng.u64(1..=most_bits) };
    rng.u64(..=widest.min(u64::MAX >> (u64::from(u64::BITS) - bits)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_stays_within_the_earlier_draws_that_it_names_and_reaches_them() {
        let arguments: ArgumentTemplate = "{n=2..9} {k=1..n} {k..n} {n}".parse().unwrap();
        let draws = (0..500).map(|index| {
            let words = arguments.words(&arguments.params(index, index));
            <[u8; 4]>::try_from(Vec::from_iter(words.iter().map(|it| it.parse().unwrap()))).unwrap()
        });
        assert!(draws.clone().all(|[n, k, m, again]| 1 <= k && k <= m && m <= n && again == n));
        assert!(draws.clone().any(|[n, k, ..]| n == 9 && k == 9));
    }

    #[test]
    fn a_range_that_some_draw_would_leave_empty_is_refused() {
        for line in ["{n=1..9} {2..n}", "{n=1..9} {n..8}", "{n=1..9} {k=1..n} {n..k}"] {
            assert!(
                line.parse::<ArgumentTemplate>()
                    .err()
                    .unwrap()
                    .to_string()
                    .ends_with("can be empty")
            );
        }
    }
}
