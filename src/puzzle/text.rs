//! From a file's bytes to clean text, and errors that point into it.

use std::io::{self, Read};

/// The largest file that is read.
const MAX_BYTES: u64 = 16 << 20;

/// Why a text is not a valid case, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
#[non_exhaustive]
pub struct ParseError {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// The cause, with the offending value and what is allowed.
    pub message: String,
}

impl ParseError {
    /// An error at a byte offset in `text`.
    pub fn at(text: &str, offset: usize, message: impl Into<String>) -> Self {
        let (mut line, mut column) = (1, 1);
        for (_, character) in text.char_indices().take_while(|&(at, _)| at < offset) {
            (line, column) = if character == '\n' { (line + 1, 1) } else { (line, column + 1) };
        }
        Self { line, column, message: message.into() }
    }
}

/// Reads a whole file, unless it is over the size limit.
pub(crate) fn read_bytes(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(io::Error::new(io::ErrorKind::InvalidData, "it is over the limit of 16 MiB"));
    }
    Ok(bytes)
}

/// Reads UTF-8, UTF-16 or Latin-1, and gives text with plain `\n` line ends.
pub(crate) fn read(source: impl Read) -> io::Result<String> {
    let bytes = read_bytes(source)?;
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.as_chunks();
        let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
        String::from_utf16(&units).ok().filter(|_| odd.is_empty())
    };
    let text = match bytes[..] {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(u16::from_be_bytes),
        _ => Some(
            String::from_utf8(bytes)
                .unwrap_or_else(|error| error.as_bytes().iter().copied().map(char::from).collect()),
        ),
    };
    match text {
        Some(text) if !text.contains('\0') => Ok(tidy(&text)),
        _ => Err(io::Error::new(
            io::ErrorKind::InvalidData,
            "it is not text; save it as plain text or CSV",
        )),
    }
}

/// Undoes what editors and web pages add: marks of no width, and typographic signs.
fn tidy(text: &str) -> String {
    let plain = |character: char| match character {
        '\u{FEFF}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2060}' | '\u{1A}' => None,
        '\r' => Some('\n'),
        '\u{2212}' => Some('-'),
        '“' | '”' => Some('"'),
        '‘' | '’' => Some('\''),
        other => Some(other),
    };
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").chars().filter_map(plain).collect()
}

/// The one spelling of a decimal number, so that `07`, `+7`, `7.0` and `7e0` are all `7`.
pub(crate) fn canonical_number(word: &str) -> Option<String> {
    let unsigned = word.strip_prefix(['+', '-']).unwrap_or(word);
    let (mantissa, exponent) = match unsigned.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, usize::from(exponent.parse::<u8>().ok()?)),
        None => (unsigned, 0),
    };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    if whole.is_empty() || !whole.bytes().chain(fraction.bytes()).all(|b| b.is_ascii_digit()) {
        return None;
    }
    // Digits that an exponent would have to invent were rounded away by a spreadsheet.
    if exponent > fraction.len() {
        return None;
    }
    let (carried, fraction) = fraction.split_at(exponent);
    let whole = [whole, carried].concat();
    let sign = if word.starts_with('-') { "-" } else { "" };
    Some(match (whole.trim_start_matches('0'), fraction.trim_end_matches('0')) {
        ("", "") => "0".to_owned(),
        (whole, "") => [sign, whole].concat(),
        ("", fraction) => [sign, "0.", fraction].concat(),
        (whole, fraction) => [sign, whole, ".", fraction].concat(),
    })
}

/// A user's word made fit for a message: short, quoted, and with control codes escaped.
pub(crate) fn quoted(word: &str) -> String {
    let shown: String = word.chars().take(24).flat_map(char::escape_debug).collect();
    format!("`{shown}{}`", if word.chars().nth(24).is_some() { "…" } else { "" })
}

/// Text made safe for XML, in an element or in a quoted attribute.
#[cfg(feature = "cli")]
pub(crate) fn xml(text: &str) -> String {
    let escape = |character: char| match character {
        '<' | '>' | '&' | '"' | '\'' => format!("&#{};", u32::from(character)),
        '\u{FFFE}' | '\u{FFFF}' => character.escape_unicode().to_string(),
        control if control.is_control() && control != '\n' => control.escape_unicode().to_string(),
        plain => plain.to_string(),
    };
    text.chars().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(bytes).collect()
        };
        for bytes in [
            "\u{FEFF}1 é\r\n2\r".as_bytes().to_vec(),
            b"1 \xE9\n2\n\x1A".to_vec(),
            utf16("\u{FEFF}1 é\r\n2\n", u16::to_le_bytes),
            utf16("\u{FEFF}1 é\r\n2\n", u16::to_be_bytes),
            utf16("1 é\n2\n", u16::to_le_bytes),
        ] {
            assert_eq!(read(&bytes[..]).unwrap(), "1 é\n2\n");
        }
    }

    #[test]
    fn binary_and_endless_files_are_refused() {
        assert!(read(&b"PK\x03\x04\0\0"[..]).unwrap_err().to_string().contains("not text"));
        assert!(read(io::repeat(b'1')).unwrap_err().to_string().contains("16 MiB"));
    }

    #[test]
    fn numbers_have_one_spelling() {
        for word in ["7", "07", "+7", "7.0", "7.", "7.000000000000000000e+00", "0.7e1"] {
            assert_eq!(canonical_number(word).as_deref(), Some("7"), "{word}");
        }
        assert_eq!(canonical_number("-0.0").as_deref(), Some("0"));
        assert_eq!(canonical_number("-0.50").as_deref(), Some("-0.5"));
        for word in ["", "-", "7a", "1.2.3", "2.15E+09"] {
            assert_eq!(canonical_number(word), None, "{word}");
        }
    }
}
