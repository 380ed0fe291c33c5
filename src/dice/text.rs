//! Characters and strings.

use std::iter::once;
use std::ops::{RangeBounds, RangeInclusive};

use super::bias::{BiasedRng, LONGEST, Span};
use super::pieces::Alphabet;
use super::source;
use super::{Dice, Drawable, length_ends};

/// A character is one choice: an index into `PLAIN`, then `TRICKY`, then all code points in order. Index 0 is `a`,
/// so a string shrinks towards `a`. Saved choices depend on both lists, which must therefore never change.
const PLAIN: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 \
    .,-_/:;'\"\\!?#$%&()*+<=>@[]^`{|}~\n\t\r\0";
const TRICKY: [char; 28] = [
    'é',
    '€',
    '😀',
    '中', // From 'é' to here: two, three and four bytes of UTF-8, and two columns wide.
    'ß',
    'İ',
    'ı',
    'ﬁ',
    'ŉ',
    'Ⱥ',
    '\u{212A}', // This and the six above change length when their case is changed.
    'Σ',
    'ς',
    'ǅ', // This and the two above are letters with three case forms, not two.
    '٣',
    '\u{A0}',
    '\u{2028}', // This and the two above are a digit, a space and a line end from outside ASCII.
    '\u{301}',
    '\u{200B}',
    '\u{FEFF}',
    '\u{FFFD}', // This and the three above have no width, or no meaning.
    '\u{7F}',
    '\u{80}',
    '\u{7FF}',
    '\u{800}', // From U+7F to the end of the list: the boundaries of each length of UTF-8.
    '\u{FFFF}',
    '\u{10000}',
    '\u{10FFFF}',
];
const LISTED: usize = PLAIN.len() + TRICKY.len();

/// The ranges of indices in `PLAIN` at which each class of character stands.
const LOWER_CASE: RangeInclusive<usize> = 0..=25;
const CAPITALS_AND_DIGITS: RangeInclusive<usize> = 26..=61;
const SIGNS: RangeInclusive<usize> = 63..=PLAIN.len() - 1;
/// The probability of a character from outside plain ASCII, when `lone_character` draws a character as if for a
/// word.
const FOREIGN_SHARE: f32 = 0.3;
/// One new string in this many is an integer in decimal. Another one in this many is a string that some format
/// treats specially, such as `null` or `1e999`.
const VALUE_RARITY: u8 = 16;
/// A string length of 0 is kept only one time in this many, and otherwise becomes 1 to 3, since there is only one
/// empty string to try.
const EMPTY_RARITY: u8 = 4;

impl Dice<'_> {
    /// A string whose count of characters is in `lengths`, and whose characters are all from `alphabet`. It shrinks
    /// towards fewer characters, and towards the alphabet's first. Panics if the range or the alphabet is empty.
    ///
    /// A seed favours runs of one character, strings that use only a few characters of the alphabet, and copies of
    /// an earlier string, which may be a little shorter or longer.
    #[track_caller]
    pub fn text(&mut self, lengths: impl RangeBounds<usize>, alphabet: &str) -> String {
        assert!(!alphabet.is_empty(), "cannot draw text from an empty alphabet");
        let (alphabet, (least, most)): (Vec<char>, _) =
            (alphabet.chars().collect(), length_ends(lengths));
        let with_length =
            |indices: Vec<usize>| once(indices.len()).chain(indices).map(|choice| choice as i128);
        self.plan(|bias| with_length(bias.indices_in(&alphabet, least..=most)));
        self.plan_from_bytes(|left| {
            let index = |character: char| alphabet.iter().position(|&it| it == character);
            let text = source::text(left, most);
            let mut indices: Vec<usize> =
                text.chars().map(|it| index(it).unwrap_or(it as usize % alphabet.len())).collect();
            indices.resize(indices.len().max(least), 0);
            with_length(indices)
        });
        let letters = |dice: &mut Self| dice.list(least..=most, |dice| dice.pick(&alphabet));
        self.inside(self.site(), letters).into_iter().collect()
    }
}

impl Drawable for char {
    fn draw(dice: &mut Dice<'_>) -> Self {
        dice.plan_from_bytes(|left| [choice_of(source::character(left))]);
        let fresh = |bias: &mut BiasedRng| choice_of(bias.lone_character());
        match dice.choose(0, LISTED as i128 + char::MAX as i128, fresh) as usize {
            index if index < PLAIN.len() => plain(index),
            index if index < LISTED => TRICKY[index - PLAIN.len()],
            index => Self::from_u32((index - LISTED) as u32).unwrap_or(Self::REPLACEMENT_CHARACTER),
        }
    }
}

impl Drawable for String {
    fn draw(dice: &mut Dice<'_>) -> Self {
        if let Some(text) =
            dice.fuzzed(|left| source::text(left, LONGEST), |text| choices_of(&text))
        {
            return text;
        }
        dice.plan(|bias| choices_of(&bias.string()));
        dice.list(0..=LONGEST, |dice| dice.any::<char>()).into_iter().collect()
    }
}

fn plain(index: usize) -> char {
    PLAIN.as_bytes()[index].into()
}

fn choice_of(character: char) -> i128 {
    let tricky = || Some(PLAIN.len() + TRICKY.iter().position(|&it| it == character)?);
    PLAIN.find(character).or_else(tricky).unwrap_or(LISTED + character as usize) as i128
}

/// The choices from which `Dice::any` makes `text`: its count of characters, and then one choice for each
/// character.
pub(super) fn choices_of(text: &str) -> Vec<i128> {
    once(text.chars().count() as i128).chain(text.chars().map(choice_of)).collect()
}

impl BiasedRng {
    pub(super) fn string(&mut self) -> String {
        let text = match self.earlier_text() {
            Some(echo) if self.has_room() && echo.len() <= LONGEST => {
                self.items += echo.len();
                echo
            }
            _ => self.new_string(),
        };
        self.texts.push(text.clone());
        text
    }

    fn new_string(&mut self) -> String {
        let alphabet = self.alphabet.take().unwrap_or_else(|| self.new_alphabet());
        let text = match (self.rng.u8(..VALUE_RARITY), &alphabet) {
            (0, _) => self.integer(Span::of(-(1 << 64), 1 << 64)).to_string(),
            (1, _) | (_, Alphabet::Values) => self.altered_value(),
            (_, &Alphabet::Words(foreign)) => {
                (0..self.text_length()).map(|_| self.character(foreign)).collect()
            }
            (_, Alphabet::Pieces(pieces)) => {
                let picked = (0..self.text_length()).map(|_| self.pick(pieces));
                picked.flat_map(str::chars).take(LONGEST).collect()
            }
        };
        self.alphabet = Some(alphabet);
        text
    }

    fn text_length(&mut self) -> usize {
        match self.length() {
            0 if self.has_room() && self.rng.u8(..EMPTY_RARITY) > 0 => self.rng.usize(1..=3),
            length => length,
        }
    }

    /// A string that some format treats specially, such as `null` or `1e999`. One time in four, a random piece is
    /// put before or after it.
    fn altered_value(&mut self) -> String {
        let value = self.value();
        self.items += value.len();
        match self.rng.u8(..8) {
            0 => [self.piece(), value].concat(),
            1 => [value, self.piece()].concat(),
            _ => value.to_owned(),
        }
    }

    /// With probability `mix.echoes`, returns a copy of a string that was drawn earlier in this case, and otherwise
    /// `None`. The copy may be up to two characters shorter, or longer by repeating its start.
    fn earlier_text(&mut self) -> Option<String> {
        let (index, nudge) = self.echo(self.texts.len())?;
        let earlier = self.texts[index].chars();
        let length = earlier.clone().count().saturating_add_signed(nudge as isize);
        Some(earlier.cycle().take(length).collect())
    }

    /// Draws a `char` that is not part of a string. Punctuation is much more likely here than it is in the words
    /// that `character` makes.
    pub(super) fn lone_character(&mut self) -> char {
        match self.rng.u8(..5) {
            0 | 1 => plain(self.rng.usize(..PLAIN.len())),
            2 => self.piece().chars().next().expect("no piece is empty"),
            _ => self.character(FOREIGN_SHARE),
        }
    }

    /// Draws one character of word-like text: mostly lower-case letters, with enough spaces to make words of about
    /// five letters. With probability `foreign_share` it is an entry of `TRICKY` or a random code point.
    fn character(&mut self, foreign_share: f32) -> char {
        if self.chance(foreign_share) {
            return if self.rng.u8(..8) == 0 { self.rng.char(..) } else { self.pick(&TRICKY) };
        }
        match self.rng.u8(..20) {
            0..3 => ' ',
            3..5 => plain(self.rng.usize(CAPITALS_AND_DIGITS)),
            5..7 => plain(self.rng.usize(SIGNS)),
            _ => plain(self.rng.usize(LOWER_CASE)),
        }
    }

    /// Draws a string for `Dice::text`, with a length in `lengths`. Returns the index in `alphabet` of each of its
    /// characters.
    fn indices_in(&mut self, alphabet: &[char], lengths: RangeInclusive<usize>) -> Vec<usize> {
        let index = |character: char| alphabet.iter().position(|&it| it == character);
        let echo: Option<Vec<usize>> =
            self.earlier_text().and_then(|text| text.chars().map(index).collect());
        let indices = echo.filter(|echo| lengths.contains(&echo.len())).unwrap_or_else(|| {
            // Half of the texts keep to a few characters, among which a given pair or triple is common.
            let few = self.rng.bool().then(|| self.rng.usize(2..=5));
            let few: Option<Vec<usize>> =
                few.map(|count| (0..count).map(|_| self.rng.usize(..alphabet.len())).collect());
            let mut indices: Vec<usize> = Vec::new();
            for _ in 0..self.length_in(*lengths.start(), *lengths.end()) {
                let repeat = indices.last().copied().filter(|_| self.chance(self.mix.echoes));
                indices.push(repeat.unwrap_or_else(|| match &few {
                    Some(few) => self.pick(few),
                    None => self.rng.usize(..alphabet.len()),
                }));
            }
            indices
        });
        self.texts.push(indices.iter().map(|&index| alphabet[index]).collect());
        indices
    }
}
