//! The *pieces* that seeded dice build strings from: short fragments that parsers, escapers and Unicode segmenters
//! treat specially.
//!
//! A bug seldom needs one piece alone, but two or three side by side, as in `\r\n`, `0x` and a digit, or an emoji,
//! a joiner and an emoji. So each case takes a small alphabet from a few *families* of related pieces, and makes
//! all its strings from that alphabet. These lists can change freely, since a finding is saved as its characters.

use std::sync::LazyLock;

use super::bias::BiasedRng;

/// Whole strings that some format reads as something other than text, such as a number, a keyword, a date or a
/// path. They are separated by spaces.
const VALUES: &str = "0 1 -1 -0 +1 00 007 0x10 0X1F 0xg -0x1 0o17 0b1 1_000 1,000 1.0 1. .5 -.5 1e3 1E-7 1e999 \
    0.1.2 1.2.3 1.0.0-a.1+b NaN nan inf -inf Infinity .inf .nan 2147483648 9223372036854775808 \
    18446744073709551616 true false True FALSE null Null NULL nil None ~ yes no y n on off undefined \
    2000-02-29 1999-12-31T23:59:60Z 12:30 1:2:3 1s 5% a=b a:b a.b a/b ../a ./ / C:\\a a@b.c http://a.b/?c=d#e \
    127.0.0.1 [::1] [] {} () \"\" '' <a> </a> --- ... - -- ? * = << # // self fn";

/// Each string is one family: pieces, separated by spaces, that matter when they stand beside each other.
const FAMILIES: [&str; 14] = [
    // Numbers.
    "0 0 1 9 00 10 - + . e E x 0x 0o 0b _ , f",
    // Quotes and escapes.
    "\" ' ` \\ \\\\ \\n \\u \\u00 \\x \\\" \"\"\" ''' $ ${ % %2 %20 %25 + = =3D & &amp; &# &#x ;",
    // Structure.
    "[ ] { } ( ) < > , : ; = | # * ? ! @ ^ ~ - _",
    // Markup and comments.
    "<a> </a> <! <!-- --> <![CDATA[ ]]> <? ?> /* */ // --- ``` ** [a] (a) ]( > - 1. #",
    // Paths and addresses.
    "/ / // \\ . .. ./ ../ : :: :// @ ? # * ** ~ xn-- - a.b",
    // Blanks and line ends.
    "\t \n \n \r \r\n \u{B} \u{C} \u{85} \u{A0} \u{2028} \u{2029} \u{3000} \u{200B} \u{FEFF} \u{AD} -",
    // Control characters.
    "\0 \u{1} \u{7} \u{8} \u{1A} \u{1B} \u{1B}[ \u{1B}[0m \u{1F} \u{7F} \u{80} \u{9B} \u{9F}",
    // Letters whose other case has another length, or that have three cases.
    "A a I i S s ß ẞ İ ı ﬁ ŉ Ⱥ \u{212A} Σ σ ς ǅ É é _ -",
    // Marks that combine, and what they combine with.
    "e o é \u{301} \u{308} \u{323} \u{345} \u{34F} \u{20DD} Å \u{212B} \u{F73} \u{FF9E}",
    // Emoji, with joiners, selectors, skin tones, flags and keycaps.
    "😀 👩 👍 ❤ ☺ \u{200D} \u{200D} \u{FE0F} \u{FE0E} \u{1F3FD} 🇩 🇪 \u{20E3} 1 🏴 \u{E0067} \u{E007F}",
    // Right-to-left text, and marks of direction.
    "א ב ل ا ع ٣ \u{600} \u{64B} \u{200C} \u{200E} \u{200F} \u{202A} \u{202C} \u{202E} \u{2067} \u{2069} ( ) 1",
    // Scripts whose letters are made of several characters: Hangul, Devanagari and Thai.
    "\u{1100} \u{1161} \u{11A8} 가 각 क ष \u{94D} \u{93F} \u{93C} \u{200D} ก \u{E33} \u{E49}",
    // Wide characters.
    "中 文 あ ア ｱ Ａ １ 。 、 ー ㎏ ﷽",
    // The code points at the boundaries between the lengths of UTF-8, and on each side of the surrogates.
    "\u{7F} \u{80} ÿ \u{100} \u{7FF} \u{800} \u{D7FF} \u{E000} \u{FFFD} \u{FFFE} \u{FFFF} \u{10000} \u{10FFFF}",
];

/// `VALUES` and `FAMILIES`, split at their spaces once, so that each case need not split them again.
static SPLIT_VALUES: LazyLock<Vec<&str>> = LazyLock::new(|| VALUES.split(' ').collect());
static SPLIT_FAMILIES: LazyLock<[Vec<&str>; FAMILIES.len()]> =
    LazyLock::new(|| FAMILIES.map(|family| family.split(' ').collect()));

/// Ordinary characters for the special pieces to stand between. An alphabet of pieces includes each with
/// probability one half.
const ORDINARY: [&str; 4] = ["a", " ", "b", "1"];
/// The most pieces that an alphabet takes from one family.
const MOST_OF_A_FAMILY: usize = 6;

/// What one case makes its strings of.
#[derive(Clone, Debug)]
pub(super) enum Alphabet {
    /// Words of about five letters. The field is the probability that a character is drawn from outside plain
    /// ASCII.
    Words(f32),
    /// Each string is an entry of `VALUES`, now and then with a piece added.
    Values,
    Pieces(Vec<&'static str>),
}

impl BiasedRng {
    pub(super) fn new_alphabet(&mut self) -> Alphabet {
        match self.rng.u8(..8) {
            0 => Alphabet::Words(0.0),
            1 => Alphabet::Words(self.pick(&[0.05, 0.3])),
            2 => Alphabet::Values,
            _ => {
                let mut pieces: Vec<&str> =
                    ORDINARY.into_iter().filter(|_| self.rng.bool()).collect();
                for _ in 0..self.pick(&[1, 1, 2, 2, 3]) {
                    let family = self.family();
                    pieces.extend(
                        (0..self.rng.usize(2..=MOST_OF_A_FAMILY)).map(|_| self.pick(family)),
                    );
                }
                Alphabet::Pieces(pieces)
            }
        }
    }

    pub(super) fn value(&mut self) -> &'static str {
        self.pick(&SPLIT_VALUES)
    }

    /// A random piece from a random entry of `FAMILIES`.
    pub(super) fn piece(&mut self) -> &'static str {
        let family = self.family();
        self.pick(family)
    }

    fn family(&mut self) -> &'static [&'static str] {
        &SPLIT_FAMILIES[self.rng.usize(..FAMILIES.len())]
    }
}
