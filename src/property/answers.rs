//! Whether two answers agree, and where they differ if not.
//!
//! `==` decides, unless both answers hold a NaN, and so are not equal even to themselves. Such answers can only be
//! compared by their `Debug` text, which may list a hash map in any order, and may leave elements out.

use std::fmt::Debug;

/// Two differing answers are shown whole if neither has more than `WHOLE` characters. Otherwise `CONTEXT`
/// characters are shown on each side of the first difference.
const WHOLE: usize = 100;
const CONTEXT: usize = 40;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Equality {
    Same,
    Different,
    /// Both answers hold a NaN and have the same `Debug` text, but that text leaves parts out, so they may still
    /// differ.
    Unknown,
}

#[expect(clippy::eq_op, reason = "it is how a NaN is found in any type")]
pub(super) fn equality<Answer: PartialEq + Debug>(one: &Answer, other: &Answer) -> Equality {
    if one == other {
        return Equality::Same;
    }
    if one == one || other == other {
        return Equality::Different;
    }
    // Types that shorten their text, such as ndarray's, print in full for `{:#?}`.
    let [one, other] = [one, other].map(|answer| format!("{answer:#?}"));
    if !are_alike(&one, &other) {
        Equality::Different
    } else if is_whole(&one) {
        Equality::Same
    } else {
        Equality::Unknown
    }
}

/// The message for a mismatch between `given`, the fast function's answer, and `right`, the naive function's. Long
/// answers are cut down to the part around their first difference.
pub(super) fn difference(given: &dyn Debug, right: &dyn Debug) -> String {
    let [given, right] = [given, right].map(|answer| format!("{answer:?}"));
    let lengths = [&given, &right].map(|text| text.chars().count());
    if lengths.iter().all(|&length| length <= WHOLE) {
        return format!("answers {given}, but naive gives {right}");
    }
    let same = given.chars().zip(right.chars()).take_while(|(one, other)| one == other).count();
    let first = same.saturating_sub(CONTEXT);
    let [given, right] = [(given, lengths[0]), (right, lengths[1])].map(|(text, length)| {
        let shown: String = text.chars().take(same + CONTEXT).skip(first).collect();
        let mark = |is_cut: bool| if is_cut { "…" } else { "" };
        format!("{}{shown}{}", mark(first > 0), mark(same + CONTEXT < length))
    });
    format!(
        "differs from naive after {same} characters of its answer\n   fast: {given}\n  naive: {right}"
    )
}

/// Whether `text`, the `Debug` of an answer that holds a NaN, seems complete. Outside quotes, it must show a `NaN`,
/// and have no sign of omission such as `...` or `more`.
fn is_whole(text: &str) -> bool {
    let unquoted: String = tokens(text).filter(|token| !token.starts_with(['"', '\''])).collect();
    // Two dots inside a word, as in `0..1`, are a range and not an ellipsis.
    let is_ellipsis = |word: &str| {
        word.starts_with("..") || word.ends_with("..") || word.contains("...") || word == "more"
    };
    let mut words = unquoted.split(|c: char| c.is_whitespace() || ",()[]{}".contains(c));
    unquoted.contains("NaN") && !unquoted.contains('…') && !words.any(is_ellipsis)
}

/// Whether two `Debug` texts are the same, but for the order in maps and sets and the sign of a zero.
pub(super) fn are_alike(one: &str, other: &str) -> bool {
    one == other || canonical(one) == canonical(other)
}

/// A normal form of a `Debug` text, in which the entries between each pair of braces are sorted, and `-0.0` as an
/// entry is `0.0`. Braces hold a map's or a set's entries, whose order does not matter, or a struct's fields, which
/// keep their names when sorted.
fn canonical(text: &str) -> String {
    // A stack with one level for the whole text and one for each open bracket. Each level holds its comma-separated
    // entries so far.
    let mut open: Vec<Vec<String>> = vec![vec![String::new()]];
    for token in tokens(text) {
        let closed =
            (matches!(token, ")" | "]" | "}") && open.len() > 1).then(|| open.pop()).flatten();
        let entries = open.last_mut().expect("the whole text is never closed");
        let entry = entries.last_mut().expect("each has an entry");
        if let Some(inner) = closed {
            let mut inner: Vec<&str> = inner.iter().map(|entry| entry.trim()).collect();
            if token == "}" {
                inner.sort_unstable();
            }
            let unsigned = |entry: &&str| {
                entry.strip_suffix("-0.0").map_or(entry.to_string(), |it| it.to_owned() + "0.0")
            };
            entry.push_str(&inner.iter().map(unsigned).collect::<Vec<_>>().join(","));
        }
        match token {
            "," => entries.push(String::new()),
            _ => entry.push_str(token),
        }
        if matches!(token, "(" | "[" | "{") {
            open.push(vec![String::new()]);
        }
    }
    open.concat().join(",")
}

/// Splits `text` into tokens. A quoted string or character is one token, and so is each character outside quotes.
fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let length = matches!(first, '"' | '\'').then(|| quoted_length(text, first)).flatten();
        let token;
        (token, text) = text.split_at(length.unwrap_or(first.len_utf8()));
        Some(token)
    })
}

/// The length in bytes of the quoted literal at the start of `text`, including both quotes. Escaped quotes are
/// skipped. Returns `None` if the literal is never closed.
fn quoted_length(text: &str, quote: char) -> Option<usize> {
    let mut characters = text.char_indices().skip(1);
    loop {
        match characters.next()? {
            (_, '\\') => _ = characters.next(),
            (at, character) if character == quote => return Some(at + 1),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    const NAN: f64 = f64::NAN;

    #[test]
    fn a_nan_must_stand_in_the_same_place() {
        assert_eq!(equality(&[NAN, 0.0], &[-NAN, -0.0]), Equality::Same);
        for other in [[NAN, 2.0], [0.0, 1.0], [1.0, NAN]] {
            assert_eq!(equality(&[NAN, 1.0], &other), Equality::Different);
        }
    }

    #[test]
    fn maps_agree_in_any_order_whatever_their_keys_hold() {
        let keys = ["{", "a, b", "\"}", "...", "'", "]"];
        let map = |last: f64| -> HashMap<_, _> {
            keys.into_iter()
                .zip([NAN, 1.0, 2.0, 3.0, 4.0, last])
                .map(|(k, v)| ((k, '}'), [v]))
                .collect()
        };
        for _ in 0..20 {
            assert_eq!(equality(&map(5.0), &map(5.0)), Equality::Same);
            assert_eq!(equality(&map(5.0), &map(6.0)), Equality::Different);
        }
    }

    #[test]
    fn a_text_that_leaves_cells_out_settles_nothing() {
        #[derive(PartialEq)]
        struct Shown(&'static str, f64);
        impl Debug for Shown {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.0)
            }
        }
        for text in [
            "[NaN, ..., 9]",
            "[NaN, … 7 more]",
            "Grid { first: NaN, .. }",
            "Grid 3x3",
            "[NaN] and 1 more",
        ] {
            assert_eq!(equality(&Shown(text, NAN), &Shown(text, NAN)), Equality::Unknown, "{text}");
        }
        assert_eq!(equality(&(NAN..1.0), &(NAN..1.0)), Equality::Same);
    }
}
