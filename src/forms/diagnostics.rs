//! A parser's diagnostics on a text: where it fails, and which parts it ignores.

use crate::text::{ParseError, Remark, quoted};

/// Returns the byte offset at which `place` begins in `text`. `place` must be a slice of `text` itself, not a
/// copy, since their addresses are subtracted.
pub(crate) fn offset_in(text: &str, place: &str) -> usize {
    place.as_ptr().addr() - text.as_ptr().addr()
}

/// Makes a parser's errors, and collects its remarks, for one `text`.
///
/// The methods take a position as a `place`: a slice of `text`, whose address gives its line and column.
pub(crate) struct Diagnostics<'a> {
    pub text: &'a str,
    remarks: Vec<(&'a str, String)>,
}

impl<'a> Diagnostics<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, remarks: Vec::new() }
    }

    pub fn offset(&self, place: &str) -> usize {
        offset_in(self.text, place)
    }

    pub fn error(&self, place: &str, message: impl Into<String>) -> ParseError {
        ParseError::at(self.text, self.offset(place), message)
    }

    pub fn remark(&mut self, place: &'a str, message: impl Into<String>) {
        self.remarks.push((place, message.into()));
    }

    /// Records a remark that the parser ignored the slice `place`. `role` says what it was taken for, such as
    /// "headings".
    pub fn leave_out(&mut self, place: &'a str, role: &str) {
        self.remark(place, format!("{} is left out, as {role}", quoted(place.trim())));
    }

    /// Returns the slices of the text that have been given a remark so far.
    pub fn remarked(&self) -> impl Iterator<Item = &'a str> {
        self.remarks.iter().map(|&(place, _)| place)
    }

    /// Returns every remark with its line number, in line order. `on_margins` has the earlier remarks of
    /// `without_margins`, which are merged in.
    pub fn close(mut self, mut on_margins: Vec<Remark>) -> Vec<Remark> {
        let mut remarks = std::mem::take(&mut self.remarks);
        remarks.sort_by_key(|&(place, _)| self.offset(place));
        let (mut line, mut counted) = (1, 0);
        let remark = |(place, message): (&str, String)| {
            line += self.text[counted..self.offset(place)].matches('\n').count();
            counted = self.offset(place);
            Remark { line, message }
        };
        on_margins.extend(remarks.into_iter().map(remark));
        on_margins.sort_by_key(|remark| remark.line);
        on_margins
    }
}
