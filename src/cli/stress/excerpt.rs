//! A program's output, cut to what a reader needs.

use crate::judge::comparison::Leniency;
use crate::text::words;

/// About the most bytes that an excerpt on one line shows.
const SHOWN: usize = 400;
/// The longest run of whitespace, in bytes, that is shown as it is. A longer run becomes `[N blanks]`, so that
/// what follows it is still seen.
const LONGEST_GAP: usize = 8;
/// The most lines of an output that are shown.
const LINES: usize = 12;
/// How many of the shown lines come before the first line that differs.
const LINES_BEFORE: usize = 6;

/// Returns up to `LINES` lines of `output`, around the word whose index, from 0, is `word`. That word's line is
/// marked with `>`, or the end of the output is if it has too few words. With no `word`, the first lines are
/// shown.
pub(super) fn lines(output: &[u8], word: Option<usize>) -> String {
    let lines: Vec<&[u8]> = output.trim_ascii_end().split(|&byte| byte == b'\n').collect();
    let ends = lines.iter().scan(0, |count: &mut usize, line| {
        *count += words(line).count();
        Some(*count)
    });
    let marked = word.map(|word| ends.take_while(|&end| end <= word).count());
    let first = marked.unwrap_or(0).saturating_sub(LINES_BEFORE);
    let end = lines.len().min(first + LINES);
    let line = |index: usize| {
        format!("{} {}", if Some(index) == marked { '>' } else { ' ' }, of(lines[index]))
    };
    let mut shown = Vec::from_iter((first > 0).then(|| format!("  [{first} lines before]")));
    shown.extend((first..end).map(line));
    shown.extend((end < lines.len()).then(|| format!("  [{} lines more]", lines.len() - end)));
    shown.extend((marked == Some(lines.len())).then(|| "> [it ends here]".to_owned()));
    shown.join("\n")
}

/// Returns about the first `SHOWN` bytes of `output` on one line, with line ends and unprintable bytes escaped,
/// as in `\n` and `\xff`.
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

/// Returns a sentence about the first word in which `actual` differs from `expected`. Returns `None` if they
/// agree under `leniency`, or if neither has more than one word.
pub(super) fn difference(expected: &[u8], actual: &[u8], leniency: Leniency) -> Option<String> {
    let same = leniency.first_difference(expected, actual)?;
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
