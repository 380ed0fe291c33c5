//! Decoding and the spelling of numbers. Neither is public, and each is a file that imports no other.

#[path = "../../src/text/decode.rs"]
mod decode;
#[path = "../../src/forms/number.rs"]
#[expect(dead_code, reason = "the parsers' tests cover the rest")]
mod number;

use std::io;

use decode::read;
use number::canonical_number;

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

#[test]
fn numbers_have_one_spelling() {
    for word in ["7", "07", "+7", "7.0", "7.", "7.000000000000000000e+00", "0.7e1"] {
        assert_eq!(canonical_number(word).as_deref(), Some("7"), "{word}");
    }
    assert_eq!(canonical_number("-0.0").as_deref(), Some("0"));
    assert_eq!(canonical_number("-0.50").as_deref(), Some("-0.5"));
    assert_eq!(canonical_number("-1,000,200.0").as_deref(), Some("-1000200"));
    for word in ["", "-", "7a", "1.2.3", "2.15E+09", "1,5", "0,500", "1234,000"] {
        assert_eq!(canonical_number(word), None, "{word}");
    }
}
