//! Compares an output with the expected one, word by word, ignoring the whitespace between words.

use crate::text::words;

/// How a word of an output may differ from the expected word, and still count as equal.
#[derive(Clone, Copy, Default)]
pub(crate) struct Leniency {
    /// The absolute or relative error allowed: two numbers match if
    /// `|actual - expected| <= tolerance * max(1, |expected|)`.
    pub tolerance: Option<f64>,
    pub ignores_case: bool,
}

impl Leniency {
    /// Returns the index of the first word at which the two outputs differ or only one has ended. `None` if they
    /// match.
    pub fn first_difference(self, expected: &[u8], actual: &[u8]) -> Option<usize> {
        let (mut expected, mut actual) = (words(expected), words(actual));
        let pairs = std::iter::repeat_with(|| (expected.next(), actual.next()));
        pairs.take_while(|pair| *pair != (None, None)).position(|pair| match pair {
            (Some(expected), Some(actual)) => !self.are_alike(expected, actual),
            _ => true,
        })
    }

    /// Whether two outputs differ, and would not if the case of their letters were ignored.
    pub fn differ_only_in_case(self, expected: &[u8], actual: &[u8]) -> bool {
        self.first_difference(expected, actual).is_some()
            && Self { ignores_case: true, ..self }.first_difference(expected, actual).is_none()
    }

    fn are_alike(self, expected: &[u8], actual: &[u8]) -> bool {
        expected == actual
            || self.ignores_case && expected.eq_ignore_ascii_case(actual)
            || self.tolerance.and_then(|it| is_near(expected, actual, it)) == Some(true)
    }
}

/// Whether `actual` is within `tolerance` of `expected`, as an absolute or relative error. `None` unless both words
/// are finite numbers.
fn is_near(expected: &[u8], actual: &[u8], tolerance: f64) -> Option<bool> {
    let [expected, actual] = [str::from_utf8(expected).ok()?, str::from_utf8(actual).ok()?];
    let [wanted, given] =
        [expected, actual].map(|word| word.parse().ok().filter(|it: &f64| it.is_finite()));
    // Integers are subtracted exactly, since an `f64` cannot tell two close, large ones apart.
    let distance = match (expected.parse::<i128>(), actual.parse::<i128>()) {
        (Ok(wanted), Ok(given)) => wanted.abs_diff(given) as f64,
        _ => (wanted? - given?).abs(),
    };
    // The factor `1 + 1e-9` allows for the floating-point rounding of decimals, as in 0.3 − 0.2.
    Some(distance <= tolerance * wanted?.abs().max(1.0) * (1.0 + 1e-9))
}
