//! Observes how an `Arbitrary` type reads its input, by counting the bytes that it takes from each end.
//!
//! Such a type takes numbers, flags and the characters of strings from the front, and each string's length from the
//! back. A *probe* builds one value from trial bytes, only to get those counts.

use arbitrary::{Arbitrary, Unstructured};

/// The most trial bytes that a probe puts after the bytes written so far. Few items of a collection hold more bytes
/// of numbers than this.
pub(super) const LOOK_AHEAD: usize = 32;
/// How many bytes of padding (zeros, after any trial bytes) lie between the front bytes and the string lengths at
/// the back. It is over 256 because `Arbitrary` then always reads a length as two bytes.
pub(super) const GAP: usize = 256 + 2 * LOOK_AHEAD;
/// A byte that is never valid in UTF-8. It is even, so as a flag it means false, as 0 does.
const NO_TEXT: u8 = 0xFE;

/// The result of a probe: how many bytes the type took from each end of its input, and whether it made a value of
/// them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct BytesTaken {
    pub front: usize,
    pub back: usize,
    pub is_accepted: bool,
}

/// An `Arbitrary` type with its type parameter erased, and the input that has been written for it so far. `front`
/// holds the start of that input, and `back` the string lengths at its end.
#[derive(Clone)]
pub(super) struct Prober {
    bytes_taken: fn(&[u8]) -> BytesTaken,
    /// The least number of bytes that the type takes, according to its `size_hint`.
    pub fixed_bytes: usize,
    pub front: Vec<u8>,
    back: Vec<u8>,
}

fn bytes_taken<T: for<'bytes> Arbitrary<'bytes>>(bytes: &[u8]) -> BytesTaken {
    let mut data = Unstructured::new(bytes);
    let is_accepted = T::arbitrary(&mut data).is_ok();
    let unread = data.take_rest();
    let read = bytes.len().saturating_sub(unread.len());
    // An empty `unread` may point outside `bytes`, so the difference of the addresses is capped at `read`.
    let front = unread.as_ptr().addr().wrapping_sub(bytes.as_ptr().addr()).min(read);
    BytesTaken { front, back: read - front, is_accepted }
}

impl Prober {
    pub fn of<T: for<'bytes> Arbitrary<'bytes>>() -> Self {
        let (front, back) = (Vec::new(), Vec::new());
        Self { bytes_taken: bytes_taken::<T>, fixed_bytes: T::size_hint(0).0, front, back }
    }

    pub fn accepts(&self, bytes: &[u8]) -> bool {
        (self.bytes_taken)(bytes).is_accepted
    }

    pub fn push_text(&mut self, text: &str) {
        self.front.extend_from_slice(text.as_bytes());
        self.back.splice(..0, (text.len() as u16).to_be_bytes());
    }

    /// Builds a value from the bytes written so far, followed by `next` and then zeros, with `length` as the length
    /// of the next string. Returns how far the type read from each end.
    pub fn probe(&self, next: &[u8], length: u16) -> BytesTaken {
        (self.bytes_taken)(&self.joined(next, length))
    }

    /// Whether the probe that gave `taken` read more from the back than has been written there, which means that
    /// the type wants another length.
    pub fn is_length_due(&self, taken: BytesTaken) -> bool {
        taken.back > self.back.len()
    }

    /// Whether the type begins to read a string after `zeros` more zero bytes. If it does, an invalid UTF-8 byte there
    /// changes a probe's result when the string's length is 1, but not when that length is 0.
    pub fn is_text_after(&self, zeros: usize) -> bool {
        let mut next = vec![0; zeros];
        next.push(NO_TEXT);
        let matters = |length: u16| self.probe(&next, length) != self.probe(&[], length);
        matters(1) && !matters(0)
    }

    /// Returns the whole input. The padding and the lengths are included only if the type reads from the back.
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
