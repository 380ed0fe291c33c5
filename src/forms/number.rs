//! Numbers as people and spreadsheets spell them.

/// Returns the canonical spelling of the decimal number `word`, so that `07`, `+7`, `7.0` and `7e0` are all
/// `7`. Returns `None` if `word` is no number, or has an exponent that is negative or goes past its written
/// digits.
pub(crate) fn canonical_number(word: &str) -> Option<String> {
    let unsigned = word.strip_prefix(['+', '-']).unwrap_or(word);
    let (mantissa, exponent) = match unsigned.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, usize::from(exponent.parse::<u8>().ok()?)),
        None => (unsigned, 0),
    };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let whole = &ungrouped(whole)?;
    if whole.is_empty() || !whole.bytes().chain(fraction.bytes()).all(|b| b.is_ascii_digit()) {
        return None;
    }
    // Reject a number such as `2.15E+09`: a spreadsheet has rounded away its last digits.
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

/// Removes the thousands separators from the integer part `whole`: `1,000` becomes `1000`. Returns `None` if a
/// comma is anywhere else, as in `1,5`.
fn ungrouped(whole: &str) -> Option<String> {
    let Some((first, rest)) = whole.split_once(',') else { return Some(whole.to_owned()) };
    let leads = (1..=3).contains(&first.len()) && !first.starts_with('0');
    (leads && rest.split(',').all(|group| group.len() == 3)).then(|| whole.replace(',', ""))
}

pub(crate) fn is_number(word: &str) -> bool {
    canonical_number(word).is_some()
}

/// The runs of digits in any text, such as the two in `3x4`.
pub(crate) fn numbers_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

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
}
