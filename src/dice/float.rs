//! A float as two choices: a count of decimal places, and a *rank*. The float with that rank is rounded to that
//! many places.
//!
//! Ranks number the floats in their order, with 0.0 at 0, so a binary search finds the least float that fails.
//! Rounding is away from zero. The least positive float with no decimals is thus 1.0.
//!
//! ```text
//!   float   -inf … -5e-324  -0.0   0.0   5e-324 … inf   NaN
//!   rank               -2    -1     0     1
//! ```

use super::Dice;
use super::bias::{BiasedRng, Span};
use super::number::Scalar;

/// The count of decimal places that means "do not round". An `f64` holds 15 decimal digits for certain.
const EXACT: i128 = 16;
/// Floats of everyday size are scaled by a power of two from `2^-USUAL_EXPONENT` to `2^USUAL_EXPONENT`. A short
/// decimal has at most `USUAL_DECIMALS` decimal places.
const USUAL_EXPONENT: i32 = 40;
const USUAL_DECIMALS: u32 = 3;

/// What differs between `f32` and `f64`. An `f32` is held as the `f64` of the same value.
struct FloatFormat {
    /// `bits` gives the bit pattern of the float of this format that is nearest to a non-negative `f64`.
    /// `from_bits` is its inverse.
    bits: fn(f64) -> i128,
    from_bits: fn(i128) -> f64,
    /// The non-negative values of this format that often break code, such as 0, the least subnormal and infinity.
    extremes: [f64; 7],
}

impl FloatFormat {
    fn rank(&self, float: f64) -> i128 {
        match float {
            _ if float.is_nan() => self.rank(f64::INFINITY) + 1,
            _ if float.is_sign_negative() => -1 - (self.bits)(-float),
            _ => (self.bits)(float),
        }
    }

    fn float(&self, rank: i128) -> f64 {
        match rank {
            ..0 => -(self.from_bits)(-1 - rank),
            _ if rank > self.rank(f64::INFINITY) => f64::NAN,
            _ => (self.from_bits)(rank),
        }
    }

    /// The least and the greatest rank of the range from `low` to `high`. Since 0.0 equals -0.0, a range from 0.0
    /// to -0.0 is valid although its ranks are reversed, so the first result is the smaller rank.
    fn ranks(&self, low: f64, high: f64) -> (i128, i128) {
        let (low, high) = (self.rank(low), self.rank(high));
        (low.min(high), high)
    }

    fn follow(&self, dice: &mut Dice<'_>, low: f64, high: f64) -> f64 {
        let (low, high) = self.ranks(low, high);
        let decimals = dice.follow(0, EXACT);
        let float = self.float(dice.follow(low, high));
        // If rounding takes the float out of the range, use the simplest float in the range. Such choices then give
        // no new value, so shrinking keeps enough decimals to stay in the range.
        let rank =
            Some(self.rank(round_away(float, decimals))).filter(|it| (low..=high).contains(it));
        self.float(rank.unwrap_or(0.clamp(low, high)))
    }

    fn biased(&self, bias: &mut BiasedRng, low: f64, high: f64) -> f64 {
        let (least, most) = self.ranks(low, high);
        let rank = match self.favourite(bias, low, high) {
            Some(rank) if (least..=most).contains(&rank) => rank,
            // Usually draw uniformly by value. Most ranks belong to floats that are absurdly large or small.
            _ if (high - low).is_finite() && bias.rng.u8(..8) > 0 => {
                self.rank(low + (high - low) * bias.rng.f64()).clamp(least, most)
            }
            _ => bias.rng.i128(least..=most),
        };
        bias.floats.push(self.float(rank));
        self.float(rank)
    }

    /// The rank of a float of a kind that the case's mix favours: an earlier float, an end or an extreme, a power,
    /// a short decimal, or a float of everyday size. It may be outside `low..=high`. `None` leaves the caller to
    /// draw an unbiased float.
    fn favourite(&self, bias: &mut BiasedRng, low: f64, high: f64) -> Option<i128> {
        if let Some((index, nudge)) = bias.echo(bias.floats.len()) {
            return Some(self.rank(bias.floats[index]) + nudge);
        }
        let sign = if high <= 0.0 || low < 0.0 && bias.rng.bool() { -1.0 } else { 1.0 };
        let float = if bias.chance(bias.mix.ends) {
            let extremes = [(); 2].map(|()| sign * bias.pick(&self.extremes));
            bias.pick(&[low, high, extremes[0], extremes[1]])
        } else if bias.chance(bias.mix.powers) {
            sign * power(bias)
        } else if bias.chance(bias.mix.small) {
            return Some(self.rank(sign * short_decimal(bias)));
        } else {
            let size = 2_f64.powi(bias.rng.i32(-USUAL_EXPONENT..=USUAL_EXPONENT));
            return bias.rng.bool().then(|| self.rank(sign * size * bias.rng.f64()));
        };
        Some(self.rank(float) + if bias.rng.bool() { bias.nudge() } else { 0 })
    }
}

/// A power of two up to 2^64, where the 64-bit integers end, or a power of ten up to 10^19. One time in four it
/// returns the reciprocal.
fn power(bias: &mut BiasedRng) -> f64 {
    let (base, most): (f64, i32) = bias.pick(&[(2.0, 64), (10.0, 19)]);
    let power = base.powi(bias.rng.i32(0..=most));
    if bias.rng.u8(..4) == 0 { power.recip() } else { power }
}

/// A whole number, or one with a few decimals.
fn short_decimal(bias: &mut BiasedRng) -> f64 {
    let decimals = if bias.rng.bool() { 0 } else { bias.rng.u32(1..=USUAL_DECIMALS) };
    let most = 2 << bias.rng.u32(..20);
    bias.unechoed(Span::of(0, most)) as f64 / f64::from(10_u32.pow(decimals))
}

/// Rounds `float` away from zero to `decimals` decimal places, or leaves it as it is for `EXACT`. It uses only
/// operations that give the same result on every platform.
fn round_away(float: f64, decimals: i128) -> f64 {
    if decimals == EXACT || float.fract() == 0.0 {
        return float;
    }
    let scale = 10_u64.pow(decimals as u32) as f64;
    ((float.abs() * scale).ceil() / scale).copysign(float)
}

macro_rules! float {
    ($type:ident, $format:ident) => {
        const $format: FloatFormat = FloatFormat {
            bits: |float| (float as $type).to_bits().into(),
            from_bits: |bits| $type::from_bits(bits as _) as f64,
            extremes: [
                0.0,
                $type::from_bits(1) as f64,
                $type::MIN_POSITIVE as f64,
                $type::EPSILON as f64,
                1.0,
                $type::MAX as f64,
                f64::INFINITY,
            ],
        };

        impl Scalar for $type {
            const LEAST: Self = Self::NEG_INFINITY;
            const MOST: Self = Self::INFINITY;
            const TOP: Self = Self::NAN;

            fn next_above(self) -> Option<Self> {
                Some(self.next_up()).filter(|&above| above > self)
            }

            fn next_below(self) -> Option<Self> {
                Some(self.next_down()).filter(|&below| below < self)
            }

            fn biased(bias: &mut BiasedRng, low: Self, high: Self) -> Self {
                $format.biased(bias, low as f64, high as f64) as Self
            }

            fn choices(self) -> impl IntoIterator<Item = i128> {
                [EXACT, $format.rank(self as f64)]
            }

            fn follow(dice: &mut Dice<'_>, low: Self, high: Self) -> Self {
                $format.follow(dice, low as f64, high as f64) as Self
            }
        }
    };
}

float!(f32, SINGLE);
float!(f64, DOUBLE);
