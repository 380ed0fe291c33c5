//! A generator's arguments, from `--gen-args`.

use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};
use fastrand::Rng;

/// A range's reach doubles after each so many cases, so that even a generator in Java gets past a million.
const CASES_TO_DOUBLE: u64 = 2;

#[derive(Clone)]
pub(crate) struct Arguments(Vec<Vec<Piece>>);

#[derive(Clone)]
enum Piece {
    Text(String),
    Seed,
    Range(i64, i64),
}

impl Default for Arguments {
    fn default() -> Self {
        Self(vec![vec![Piece::Seed]])
    }
}

impl FromStr for Arguments {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        let words = shlex::split(line).context("it has a quote that is not closed")?;
        words.iter().map(|word| pieces(word)).collect::<Result<_>>().map(Self)
    }
}

/// Braces around anything but a word or a range, as in JSON, are text.
fn pieces(mut word: &str) -> Result<Vec<Piece>> {
    let mut pieces = Vec::new();
    while let Some((head, rest)) = word.split_once('}') {
        let is_name = |inside: &str| {
            !inside.is_empty()
                && inside.chars().all(|it| it.is_alphanumeric() || "-._".contains(it))
        };
        match head.rsplit_once('{').filter(|(_, inside)| is_name(inside)) {
            Some((text, inside)) => {
                pieces.extend([Piece::Text(text.to_owned()), placeholder(inside)?])
            }
            None => pieces.push(Piece::Text(format!("{head}}}"))),
        }
        word = rest;
    }
    pieces.push(Piece::Text(word.to_owned()));
    Ok(pieces)
}

fn placeholder(inside: &str) -> Result<Piece> {
    if inside == "seed" {
        return Ok(Piece::Seed);
    }
    let Some((Ok(low), Ok(high))) =
        inside.split_once("..").map(|(low, high)| (low.parse(), high.parse()))
    else {
        bail!("{{{inside}}} is neither {{seed}} nor a range of whole numbers, such as {{1..100}}");
    };
    ensure!(low <= high, "the range {{{inside}}} is empty");
    Ok(Piece::Range(low, high))
}

impl Arguments {
    /// The words for a case's seed, and its index in the run.
    pub(super) fn words(&self, seed: u64, index: u64) -> Vec<String> {
        let mut rng = Rng::with_seed(seed);
        let mut text = |piece: &Piece| match *piece {
            Piece::Text(ref text) => text.clone(),
            Piece::Seed => seed.to_string(),
            Piece::Range(low, high) => {
                low.saturating_add_unsigned(offset(&mut rng, high.abs_diff(low), index)).to_string()
            }
        };
        self.0.iter().map(|pieces| pieces.iter().map(&mut text).collect()).collect()
    }
}

/// Small at first. Half of the later ones are still small, with every count of bits as likely.
fn offset(rng: &mut Rng, widest: u64, index: u64) -> u64 {
    let most_bits = (index / CASES_TO_DOUBLE + 1).min(widest.max(1).ilog2() as u64 + 1);
    let bits = if rng.bool() { most_bits } else { rng.u64(1..=most_bits) };
    rng.u64(..=widest.min(u64::MAX >> (u64::from(u64::BITS) - bits)))
}
