//! Writes bytes that give interesting values of an `Arbitrary` type, by probing how the type reads them.
//!
//! A *steering byte* is one whose value changes how many bytes the type takes. It is a *flag* that says whether a
//! collection goes on, the last of the four bytes that pick an enum's *variant*, or the start of a string. The
//! bytes between two steering bytes are a *run* of numbers.
//!
//! ```text
//!   Vec<Op>   01 │ 00 00 00 c0 │ ff ff ff ff ff ff ff ff │ 01 │ … │ 00
//!            flag    variant          a number            flag     flag
//! ```
//!
//! So the bytes are written from the front, as far as one steering byte at a time, with zeros standing in for the
//! rest. Probes cannot show how a run is divided into numbers, so each value is written with its own guess. A wrong
//! guess, or a type that reads its bytes in another way, only gives duller values.

use super::prober::{BytesTaken, GAP, LOOK_AHEAD, Prober};
use crate::dice::bias::BiasedRng;
use crate::dice::number::{FIELD_TYPES, FieldType};

const VARIANT_BYTES: usize = 4;
/// The byte values that probes use to find a steering byte, which is one that changes how many bytes the type takes.
/// Each acts unlike 0 in all three roles: it is odd, so a collection goes on; it is high, so it picks a late variant;
/// and no UTF-8 character begins with it, so it ends a string at once.
const STEERING: [u8; 3] = [0xFF, 0xBF, 0x81];
/// The cap on the mean length of a value's collections. That mean is 2 for half of the values, 4 for a quarter, and
/// so on up to this cap. Each item is probed together with all the items before it, so the time is quadratic in the
/// length.
const MOST_MEAN_ITEMS: usize = 32;
/// How many iterations `PieceWriter::write` may make for each item of the mean collection length. An iteration writes
/// at most one steering byte. The limit is needed because a recursive type may never end.
const ITERATIONS_PER_ITEM: usize = 5;

/// A part of an `Arbitrary` type's input that a shrinker can drop as a whole: some bytes, and the string that
/// follows them, if any.
#[derive(Default)]
pub(super) struct Piece {
    pub bytes: Vec<u8>,
    pub text: Option<String>,
}

/// What comes after a run of numbers.
#[derive(PartialEq, Eq)]
enum Next {
    Flag,
    Variant,
    Text,
    /// No steering byte was found among the bytes that were probed.
    Unknown,
}

/// The random settings with which one value's bytes are written: guesses at the type's layout, and the probability
/// of each kind of content.
struct LayoutGuess {
    mean_items: usize,
    steering: u8,
    /// Whether to assume that a collection's item begins with an enum's variant, as it often does. Probes cannot
    /// tell: if all variants have the same size, the bytes that pick one look like any number.
    leads_with_variant: bool,
    /// The width in bytes of the numbers into which a run is divided, with narrower numbers for the remainder. With
    /// `None`, each number gets a random width.
    width: Option<usize>,
    /// Whether a run is filled from its end and not from its start. The wide numbers, and any bytes repeated from
    /// an earlier run, then come last.
    favours_end: bool,
    float_share: f32,
    char_share: f32,
    /// The probability that a run or a string repeats an earlier one. Two operations in a list then have the same
    /// key, however the run is really divided into fields.
    repeat_share: f32,
}

/// Writes the bytes of one `Arbitrary` value from the front, and divides them into `Piece`s.
struct PieceWriter<'a> {
    bias: &'a mut BiasedRng,
    guess: LayoutGuess,
    prober: Prober,
    pieces: Vec<Piece>,
    piece: Piece,
    runs: Vec<Vec<u8>>,
}

/// Why `fill` could not write pieces for a type.
pub(super) enum FillError {
    /// The type's `Arbitrary` returned an error for these pieces. Another attempt may succeed.
    Refused,
    /// The type does not follow the expected layout: it reads all the bytes that it is given, or asks for a length
    /// that is not a string's.
    ReadsOtherwise,
}

pub(super) fn fill(bias: &mut BiasedRng, prober: Prober) -> Result<Vec<Piece>, FillError> {
    let guess = LayoutGuess {
        mean_items: MOST_MEAN_ITEMS.min(2 << bias.rng.u8(..).trailing_zeros()),
        steering: bias.pick(&STEERING),
        leads_with_variant: bias.rng.bool(),
        width: (bias.rng.u8(..4) > 0).then(|| bias.pick(&[1, 2, 4, 4, 8, 8, 8, 16, 16, 16])),
        favours_end: bias.rng.u8(..3) == 0,
        float_share: bias.pick(&[0.0, 0.0, 0.3, 1.0]),
        char_share: bias.pick(&[0.0, 0.0, 0.0, 1.0]),
        repeat_share: bias.pick(&[0.0, 0.9]),
    };
    let (pieces, piece, runs) = Default::default();
    PieceWriter { bias, guess, prober, pieces, piece, runs }.write()
}

impl PieceWriter<'_> {
    fn write(mut self) -> Result<Vec<Piece>, FillError> {
        let iterations = ITERATIONS_PER_ITEM * self.guess.mean_items + self.prober.fixed_bytes;
        // A whole value is an enum less often than a collection's item is, so its start counts as an item's only
        // half of the time.
        let mut begins_item = self.bias.rng.bool();
        for _ in 0..iterations {
            // Give the next string a length of 1, so that it takes a byte from the front and can be detected.
            let taken = self.prober.probe(&[], 1);
            let pending = taken.front.saturating_sub(self.prober.front.len());
            if pending == 0 {
                return self.finish(taken);
            }
            let (run, next) = self.look_ahead(taken, pending.min(LOOK_AHEAD));
            let is_endless =
                pending >= GAP && next == Next::Unknown && self.prober.fixed_bytes < GAP;
            if is_endless && taken.is_accepted && self.prober.front.is_empty() {
                return Err(FillError::ReadsOtherwise);
            }
            // Zeros pick an enum's first variant. If that variant is recursive, the type goes on picking it until
            // the zeros run out.
            let recurs = is_endless && !taken.is_accepted;
            let leads = begins_item && self.guess.leads_with_variant && run >= VARIANT_BYTES;
            let (run, next) = if recurs || leads { (0, Next::Variant) } else { (run, next) };
            self.numbers(run);
            begins_item = next == Next::Flag;
            match next {
                Next::Flag => self.flag(),
                Next::Variant => self.variant(),
                Next::Text => self.text(),
                Next::Unknown => {}
            }
        }
        // The iterations are used up. The type reads zeros for the rest, and its remaining strings are empty.
        let taken = BytesTaken { back: 0, ..self.prober.probe(&[], 0) };
        self.finish(taken)
    }

    fn finish(mut self, taken: BytesTaken) -> Result<Vec<Piece>, FillError> {
        if self.prober.is_length_due(taken) {
            return Err(FillError::ReadsOtherwise);
        }
        self.end_piece();
        if taken.is_accepted { Ok(self.pieces) } else { Err(FillError::Refused) }
    }

    /// Finds the first steering byte among the next `pending` bytes. Returns how many bytes of numbers come first,
    /// and what follows them. `taken` is the result of a probe in which all those bytes are zero.
    fn look_ahead(&self, taken: BytesTaken, pending: usize) -> (usize, Next) {
        let steering = [self.guess.steering; LOOK_AHEAD];
        let (mut run, mut most) = (0, pending);
        // Binary search for the longest prefix of `steering` that leaves the probe's result equal to `taken`. The last
        // pending byte is often the next flag, so the search begins there.
        let mut count = (pending - 1).max(1);
        while run < most {
            if self.prober.probe(&steering[..count], 1) == taken {
                run = count;
            } else {
                most = count - 1;
            }
            count = most.midpoint(run + 1);
        }
        if run == pending {
            return (run, Next::Unknown);
        }
        let mut only_odd = vec![0; run];
        only_odd.push(1);
        if self.prober.probe(&only_odd, 1) != taken {
            (run, Next::Flag)
        } else if self.prober.is_length_due(taken) && self.prober.is_text_after(run) {
            (run, Next::Text)
        } else if let Some(before) = (run + 1).checked_sub(VARIANT_BYTES) {
            (before, Next::Variant)
        } else {
            (run, Next::Flag)
        }
    }

    fn numbers(&mut self, run: usize) {
        if run == 0 {
            return;
        }
        let mut bytes = Vec::new();
        if !self.runs.is_empty() && self.bias.chance(self.guess.repeat_share) {
            let earlier = &self.runs[self.bias.rng.usize(..self.runs.len())];
            let length = run.min(earlier.len());
            let start = if self.guess.favours_end { earlier.len() - length } else { 0 };
            bytes.extend_from_slice(&earlier[start..][..length]);
        }
        while bytes.len() < run {
            let width = self.guess.width.unwrap_or_else(|| self.bias.pick(&[1, 1, 2, 4, 8, 8, 8]));
            let number = self.number(width.min(1 << (run - bytes.len()).ilog2()));
            let place = if self.guess.favours_end { 0 } else { bytes.len() };
            bytes.splice(place..place, number);
        }
        self.push(&bytes);
        self.runs.push(bytes);
    }

    fn number(&mut self, width: usize) -> Vec<u8> {
        if width == size_of::<char>() && self.bias.chance(self.guess.char_share) {
            return u32::from(self.bias.lone_character()).to_le_bytes().into();
        }
        let is_float = self.bias.chance(self.guess.float_share) && [4, 8].contains(&width);
        let fits = |kind: &&FieldType| kind.width == width && kind.is_float == is_float;
        let kinds: Vec<&FieldType> = FIELD_TYPES.iter().filter(fits).collect();
        (self.bias.pick(&kinds).biased)(self.bias)
    }

    /// Begins a new piece with a flag byte, whose lowest bit says whether the collection goes on. The other bits
    /// are random, since a hand-written `Arbitrary` may read the whole byte as a count or an option.
    fn flag(&mut self) {
        self.end_piece();
        let goes_on = self.bias.rng.usize(..=self.guess.mean_items) > 0;
        let byte = self.bias.rng.u8(..) & !1 | u8::from(goes_on);
        self.push(&[byte]);
    }

    fn variant(&mut self) {
        // Begin a new piece, unless this one holds only a flag: an item's flag and its variant belong in one piece.
        if self.piece.bytes.len() > 1 {
            self.end_piece();
        }
        let variant = self.bias.rng.u32(..);
        self.push(&variant.to_le_bytes());
    }

    fn text(&mut self) {
        let earlier: Vec<&str> = self.pieces.iter().filter_map(|it| it.text.as_deref()).collect();
        let repeats = !earlier.is_empty() && self.bias.chance(self.guess.repeat_share);
        let text = if repeats { self.bias.pick(&earlier).to_owned() } else { self.bias.string() };
        self.prober.push_text(&text);
        self.piece.text = Some(text);
        self.end_piece();
    }

    fn push(&mut self, bytes: &[u8]) {
        self.piece.bytes.extend_from_slice(bytes);
        self.prober.front.extend_from_slice(bytes);
    }

    fn end_piece(&mut self) {
        if !self.piece.bytes.is_empty() || self.piece.text.is_some() {
            self.pieces.push(std::mem::take(&mut self.piece));
        }
    }
}
