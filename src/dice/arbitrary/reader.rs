//! What can be seen of how an `Arbitrary` type reads bytes: how many it takes from each end.
//!
//! It takes numbers, flags and the characters of strings from the front, and each string's length from
//! the back.

use arbitrary::{Arbitrary, Unstructured};

/// The most bytes that a probe tries after those that are written. Few items have more bytes of numbers.
pub(super) const LOOK_AHEAD: usize = 32;
/// The zeros between the two ends. With over 256 bytes left, a length always takes two.
pub(super) const GAP: usize = 256 + 2 * LOOK_AHEAD;
/// No UTF-8 has this byte, and as a flag it says no, like 0.
const NO_TEXT: u8 = 0xFE;

/// How many bytes a type has taken from each end, and whether it made a value of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Reach {
    pub front: usize,
    pub back: usize,
    pub is_accepted: bool,
}

/// A type, and the bytes that have been written for it.
#[derive(Clone)]
pub(super) struct Reader {
    reach: fn(&[u8]) -> Reach,
    /// How many bytes it always takes.
    pub fixed_bytes: usize,
    pub front: Vec<u8>,
    back: Vec<u8>,
}

fn reach<T: for<'bytes> Arbitrary<'bytes>>(bytes: &[u8]) -> Reach {
    let mut data = Unstructured::new(bytes);
    let is_accepted = T::arbitrary(&mut data).is_ok();
    let unread = data.take_rest();
    let read = bytes.len().saturating_sub(unread.len());
    // An empty rest may lie in some other memory.
    let front = unread.as_ptr().addr().wrapping_sub(bytes.as_ptr().addr()).min(read);
    Reach { front, back: read - front, is_accepted }
}

impl Reader {
    pub fn of<T: for<'bytes> Arbitrary<'bytes>>() -> Self {
        let (front, back) = (Vec::new(), Vec::new());
        Self { reach: reach::<T>, fixed_bytes: T::size_hint(0).0, front, back }
    }

    pub fn accepts(&self, bytes: &[u8]) -> bool {
        (self.reach)(bytes).is_accepted
    }

    pub fn push_text(&mut self, text: &str) {
        self.front.extend_from_slice(text.as_bytes());
        self.back.splice(..0, (text.len() as u16).to_be_bytes());
    }

    /// How far the type reads if these bytes come next, and the next string has this length.
    pub fn probe(&self, next: &[u8], length: u16) -> Reach {
        (self.reach)(&self.joined(next, length))
    }

    /// Whether a probe has shown that the type wants a length that has not been written.
    pub fn is_length_due(&self, reach: Reach) -> bool {
        reach.back > self.back.len()
    }

    /// Whether a string begins after so many more bytes. If so, the byte there matters only while the
    /// string has room for it.
    pub fn is_text_after(&self, zeros: usize) -> bool {
        let mut next = vec![0; zeros];
        next.push(NO_TEXT);
        let matters = |length: u16| self.probe(&next, length) != self.probe(&[], length);
        matters(1) && !matters(0)
    }

    /// All the bytes. There is no gap unless the type reads from the back.
    pub fn finish(self) -> Vec<u8> {
        if self.probe(&[], 0).back == 0 { self.front } else { self.joined(&[], 0) }
    }

    fn joined(&self, next: &[u8], length: u16) -> Vec<u8> {
        let mut bytes = vec![0; self.front.len() + GAP];
        bytes[..self.front.len()].copy_from_slice(&self.front);
        bytes[self.front.len()..][..next.len()].copy_from_slice(next);
        bytes.extend_from_slice(&length.to_be_bytes());
        bytes.extend_from_slice(&self.back);
        bytes
    }
}
