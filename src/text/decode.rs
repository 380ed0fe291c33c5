//! From a file's bytes to clean text.

use std::io::{self, Read};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The largest file that is read.
const MAX_BYTES: u64 = 16 << 20;

/// Reads a whole file, unless it is over the size limit.
pub(crate) fn read_bytes(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(io::Error::new(io::ErrorKind::InvalidData, "it is over the limit of 16 MiB"));
    }
    Ok(bytes)
}

/// Reads UTF-8, UTF-16 or Windows-1252, and gives text with plain `\n` line ends.
pub(crate) fn read(source: impl Read) -> io::Result<String> {
    let bytes = read_bytes(source)?;
    // A zero byte beside an ASCII one suggests UTF-16. `decode` also looks for a byte-order mark, which
    // overrules the encoding chosen here, so UTF-16 with a mark is read rightly by the last arm.
    let text = match (&bytes[..], str::from_utf8(&bytes)) {
        ([1..=0x7F, 0, ..], _) => UTF_16LE.decode(&bytes).0,
        ([0, 1..=0x7F, ..], _) => UTF_16BE.decode(&bytes).0,
        (_, Ok(text)) => text.into(),
        _ => WINDOWS_1252.decode(&bytes).0,
    };
    if text.contains('\0') {
        let message = "it is not text; save it as plain text or CSV";
        return Err(io::Error::new(io::ErrorKind::InvalidData, message));
    }
    Ok(tidy(&text))
}

/// Undoes what editors and web pages do to text. It removes zero-width characters and Ctrl-Z, makes every kind
/// of line end `\n`, and replaces curly quotes and the Unicode minus sign by their ASCII forms.
fn tidy(text: &str) -> String {
    let plain = |character: char| match character {
        '\u{FEFF}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2060}' | '\u{1A}' => None,
        '\r' | '\u{B}' | '\u{C}' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{2212}' => Some('-'),
        '“' | '”' => Some('"'),
        '‘' | '’' => Some('\''),
        other => Some(other),
    };
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").chars().filter_map(plain).collect()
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
            "1 é\u{2028}2\u{C}".as_bytes().to_vec(),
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
}
