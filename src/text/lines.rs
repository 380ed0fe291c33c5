//! Files that are read a line at a time.

use std::io::{self, BufRead, Read};

/// Reads `source` a line at a time, so that it may be larger than memory. Each line keeps its line end. A line
/// of more than `longest` bytes is an error.
pub(crate) fn bounded_lines(
    mut source: impl BufRead,
    longest: u64,
) -> impl Iterator<Item = io::Result<String>> {
    std::iter::from_fn(move || {
        let mut line = String::new();
        match source.by_ref().take(longest + 1).read_line(&mut line) {
            Ok(0) => None,
            Ok(bytes) if bytes as u64 > longest => {
                let message = format!("it has a line of over {longest} bytes");
                Some(Err(io::Error::new(io::ErrorKind::InvalidData, message)))
            }
            read => Some(read.map(|_| line)),
        }
    })
}
