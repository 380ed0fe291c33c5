//! A program's output, cut to what a reader needs.

use crate::judge::stress::words;

/// The most bytes that are shown.
const SHOWN: usize = 400;
/// A longer run of blanks is given by its length, so that what follows it is still seen.
const LONGEST_GAP: usize = 8;

/// The start of an output, on one line, with every odd byte spelled out.
pub(super) fn of(output: &[u8]) -> String {
    let is_alike = |one: &u8, other: &u8| one.is_ascii_whitespace() == other.is_ascii_whitespace();
    let mut shown = String::new();
    for part in output.trim_ascii().chunk_by(is_alike) {
        let room = SHOWN.saturating_sub(shown.len());
        if part[0].is_ascii_whitespace() && part.len() > LONGEST_GAP {
            shown += &format!(" [{} blanks] ", part.len());
        } else if part.len() <= room {
            shown += &part.escape_ascii().to_string();
        } else {
            return format!("{shown}{}…", part[..room].escape_ascii());
        }
    }
    shown
}

/// The first word in which two outputs differ, if one of them has several.
pub(super) fn difference(expected: &[u8], actual: &[u8]) -> Option<String> {
    let same = words(expected).zip(words(actual)).take_while(|(one, other)| one == other).count();
    let [wanted, given] = [expected, actual].map(|output| words(output).nth(same).map(of));
    let number = same + 1;
    let is_plain = [expected, actual].iter().all(|output| words(output).nth(1).is_none());
    match (wanted, given) {
        _ if is_plain => None,
        (Some(wanted), Some(given)) => Some(format!("Word {number} is `{given}`, not `{wanted}`.")),
        (Some(wanted), None) => Some(format!("It ends before word {number}, `{wanted}`.")),
        (None, given) => given.map(|given| format!("Word {number}, `{given}`, is one too many.")),
    }
}
