//! Writes good bytes for an `Arbitrary` type, by trying out how the type reads them.
//!
//! A byte that changes how many the type takes must steer it. It is a
//! *flag* that says whether a collection goes on, the last of the four bytes that pick an enum's *variant*,
//! or the start of a string. What lies between is numbers.
//!
//! ```text
//!   Vec<Op>   01 │ 00 00 00 c0 │ ff ff ff ff ff ff ff ff │ 01 │ … │ 00
//!            flag    variant          a number            flag     flag
//! ```
//!
//! So the bytes are written from the front, with zeros for the rest, up to each steering byte in turn. How
//! a run of numbers is divided cannot be seen, and each case makes its own guess. A wrong guess, or a type
//! that reads otherwise, only gives duller values.

use super::reader::{GAP, LOOK_AHEAD, Reach, Reader};
use crate::dice::aim::Aim;
use crate::dice::number::{FIELD_TYPES, FieldType};

const VARIANT_BYTES: usize = 4;
/// Bytes that go on with a collection, pick a late variant, and end a string at once, as no UTF-8 begins so.
const STEERING: [u8; 3] = [0xFF, 0xBF, 0x81];
/// The collections of a case have 2 items on average, or twice as many half as often, up to this many.
/// Each item is tried out on all that went before, so the time goes with the square.
const MOST_MEAN_ITEMS: usize = 32;
/// A recursive type may never end. So a case has at most this many steering bytes for each of those items.
const TURNS_PER_ITEM: usize = 5;

/// Some bytes, and the string that follows them.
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
    /// Nothing that can be seen from here.
    Unknown,
}

/// One case's guesses.
struct Habits {
    mean_items: usize,
    steering: u8,
    /// Variants of one size look like any number, but one often begins an item.
    leads_with_variant: bool,
    /// A run is divided into numbers of this width, and narrower ones for what is over. With none, each
    /// has a width of its own.
    width: Option<usize>,
    /// Whether the wide numbers, and any repeat, are at the end of a run and not at its start.
    favours_end: bool,
    float_share: f32,
    char_share: f32,
    /// How often a run or a string repeats an earlier one. Operations then share a key, however it is divided.
    repeat_share: f32,
}

struct Writer<'a> {
    aim: &'a mut Aim,
    habits: Habits,
    reader: Reader,
    pieces: Vec<Piece>,
    piece: Piece,
    runs: Vec<Vec<u8>>,
}

/// Why there are no pieces.
pub(super) enum Miss {
    /// The type has refused these, and may take others.
    Refused,
    /// It reads all that it is given, or asks for a length that is not a string's.
    ReadsOtherwise,
}

pub(super) fn fill(aim: &mut Aim, reader: Reader) -> Result<Vec<Piece>, Miss> {
    let habits = Habits {
        mean_items: MOST_MEAN_ITEMS.min(2 << aim.rng.u8(..).trailing_zeros()),
        steering: aim.pick(&STEERING),
        leads_with_variant: aim.rng.bool(),
        width: (aim.rng.u8(..4) > 0).then(|| aim.pick(&[1, 2, 4, 4, 8, 8, 8, 16, 16, 16])),
        favours_end: aim.rng.u8(..3) == 0,
        float_share: aim.pick(&[0.0, 0.0, 0.3, 1.0]),
        char_share: aim.pick(&[0.0, 0.0, 0.0, 1.0]),
        repeat_share: aim.pick(&[0.0, 0.9]),
    };
    let (pieces, piece, runs) = Default::default();
    Writer { aim, habits, reader, pieces, piece, runs }.write()
}

impl Writer<'_> {
    fn write(mut self) -> Result<Vec<Piece>, Miss> {
        let turns = TURNS_PER_ITEM * self.habits.mean_items + self.reader.fixed_bytes;
        // A whole value is an enum less often than an item is.
        let mut begins_item = self.aim.rng.bool();
        for _ in 0..turns {
            // A string that is due gets one byte, so that it shows.
            let reach = self.reader.probe(&[], 1);
            let pending = reach.front.saturating_sub(self.reader.front.len());
            if pending == 0 {
                return self.finish(reach);
            }
            let (run, next) = self.look_ahead(reach, pending.min(LOOK_AHEAD));
            let is_endless =
                pending >= GAP && next == Next::Unknown && self.reader.fixed_bytes < GAP;
            if is_endless && reach.is_accepted && self.reader.front.is_empty() {
                return Err(Miss::ReadsOtherwise);
            }
            // Zeros pick an enum's first variant. If that is recursive, they do so until they run out.
            let recurs = is_endless && !reach.is_accepted;
            let leads = begins_item && self.habits.leads_with_variant && run >= VARIANT_BYTES;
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
        // The rest is zeros, and empty strings.
        let reach = Reach { back: 0, ..self.reader.probe(&[], 0) };
        self.finish(reach)
    }

    fn finish(mut self, reach: Reach) -> Result<Vec<Piece>, Miss> {
        if self.reader.is_length_due(reach) {
            return Err(Miss::ReadsOtherwise);
        }
        self.end_piece();
        if reach.is_accepted { Ok(self.pieces) } else { Err(Miss::Refused) }
    }

    /// How many of the pending bytes are numbers, and what comes after them.
    fn look_ahead(&self, reach: Reach, pending: usize) -> (usize, Next) {
        let steering = [self.habits.steering; LOOK_AHEAD];
        let (mut run, mut most) = (0, pending);
        // The last is often the next flag, so the search by halves begins there.
        let mut count = (pending - 1).max(1);
        while run < most {
            if self.reader.probe(&steering[..count], 1) == reach {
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
        if self.reader.probe(&only_odd, 1) != reach {
            (run, Next::Flag)
        } else if self.reader.is_length_due(reach) && self.reader.is_text_after(run) {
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
        if !self.runs.is_empty() && self.aim.chance(self.habits.repeat_share) {
            let earlier = &self.runs[self.aim.rng.usize(..self.runs.len())];
            let length = run.min(earlier.len());
            let start = if self.habits.favours_end { earlier.len() - length } else { 0 };
            bytes.extend_from_slice(&earlier[start..][..length]);
        }
        while bytes.len() < run {
            let width = self.habits.width.unwrap_or_else(|| self.aim.pick(&[1, 1, 2, 4, 8, 8, 8]));
            let number = self.number(width.min(1 << (run - bytes.len()).ilog2()));
            let place = if self.habits.favours_end { 0 } else { bytes.len() };
            bytes.splice(place..place, number);
        }
        self.push(&bytes);
        self.runs.push(bytes);
    }

    fn number(&mut self, width: usize) -> Vec<u8> {
        if width == size_of::<char>() && self.aim.chance(self.habits.char_share) {
            return u32::from(self.aim.lone_character()).to_le_bytes().into();
        }
        let is_float = self.aim.chance(self.habits.float_share) && [4, 8].contains(&width);
        let fits = |kind: &&FieldType| kind.width == width && kind.is_float == is_float;
        let kinds: Vec<&FieldType> = FIELD_TYPES.iter().filter(fits).collect();
        (self.aim.pick(&kinds).aimed)(self.aim)
    }

    /// Only its lowest bit is a flag's. A type of one's own may read all of it, as a count or an option.
    fn flag(&mut self) {
        self.end_piece();
        let goes_on = self.aim.rng.usize(..=self.habits.mean_items) > 0;
        let byte = self.aim.rng.u8(..) & !1 | u8::from(goes_on);
        self.push(&[byte]);
    }

    fn variant(&mut self) {
        // An item's flag and its variant go together.
        if self.piece.bytes.len() > 1 {
            self.end_piece();
        }
        let variant = self.aim.rng.u32(..);
        self.push(&variant.to_le_bytes());
    }

    fn text(&mut self) {
        let earlier: Vec<&str> = self.pieces.iter().filter_map(|it| it.text.as_deref()).collect();
        let repeats = !earlier.is_empty() && self.aim.chance(self.habits.repeat_share);
        let text = if repeats { self.aim.pick(&earlier).to_owned() } else { self.aim.string() };
        self.reader.push_text(&text);
        self.piece.text = Some(text);
        self.end_piece();
    }

    fn push(&mut self, bytes: &[u8]) {
        self.piece.bytes.extend_from_slice(bytes);
        self.reader.front.extend_from_slice(bytes);
    }

    fn end_piece(&mut self) {
        if !self.piece.bytes.is_empty() || self.piece.text.is_some() {
            self.pieces.push(std::mem::take(&mut self.piece));
        }
    }
}
