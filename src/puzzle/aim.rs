//! Where seeded dice aim: at small numbers, at the ends of a range, and at numbers that came before.
//!
//! Two fair draws from a wide range are never equal or close, and that is where many bugs live. Each
//! case has a mix of its own, and one in eight is wholly fair.

use fastrand::Rng;

/// How often a kind of number is drawn, in the cases that have it at all.
const ECHO_SHARE: f32 = 0.3;
const END_SHARE: f32 = 0.15;
const SMALL_SHARE: f32 = 0.7;
/// What an echo may differ by.
const NUDGES: [i128; 10] = [0, 0, 0, 0, 1, -1, 1, -1, 2, -2];

/// One case's mix.
#[derive(Debug)]
pub(super) struct Aim {
    has_echoes: bool,
    has_ends: bool,
    has_small: bool,
    earlier: Vec<i128>,
}

impl Aim {
    pub fn new(rng: &mut Rng) -> Self {
        Self {
            has_echoes: rng.bool(),
            has_ends: rng.bool(),
            has_small: rng.bool(),
            earlier: vec![],
        }
    }

    /// A number from `low` to `high`.
    pub fn number(&mut self, rng: &mut Rng, low: i128, high: i128) -> i128 {
        let echo = (self.has_echoes && rng.f32() < ECHO_SHARE)
            .then(|| Some(rng.choice(&self.earlier)? + rng.choice(NUDGES)?))
            .flatten();
        let simplest = 0.clamp(low, high);
        let number = match echo.filter(|echo| (low..=high).contains(echo)) {
            Some(echo) => echo,
            None => simplest + self.offset(rng, low - simplest, high - simplest),
        };
        self.earlier.push(number);
        number
    }

    /// A number from `lowest` to `highest`, between which is 0.
    pub fn offset(&self, rng: &mut Rng, lowest: i128, highest: i128) -> i128 {
        if self.has_ends && rng.f32() < END_SHARE {
            [lowest, 0, highest][rng.usize(..3)]
        } else if self.has_small && rng.f32() < SMALL_SHARE {
            // Every count of bits is as likely.
            let reach = 1 << rng.u32(..=highest.max(-lowest).max(1).ilog2());
            rng.i128(lowest.max(-reach)..=highest.min(reach))
        } else {
            rng.i128(lowest..=highest)
        }
    }

    /// A byte for `Arbitrary`, whose collections go on while they read an odd one.
    pub fn byte(&self, rng: &mut Rng) -> u8 {
        let byte = rng.u8(..) & if self.has_small { 0b11 } else { u8::MAX };
        byte | u8::from(self.has_echoes && rng.u8(..8) > 0)
    }
}
