//! Characters and strings.

use std::iter::once;
use std::ops::RangeInclusive;

use super::aim::{Aim, LONGEST, Span};
use super::{Dice, Drawable};

/// A character's choice counts through these two lists, and then through all code points. So a string
/// shrinks towards `a`. Saved choices depend on both lists, which therefore never change.
const PLAIN: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 \
    .,-_/:;'\"\\!?#$%&()*+<=>@[]^`{|}~\n\t\r\0";
const TRICKY: [char; 28] = [
    'é',
    '€',
    '😀',
    '中', // Two, three and four bytes, and two columns.
    'ß',
    'İ',
    'ı',
    'ﬁ',
    'ŉ',
    'Ⱥ',
    '\u{212A}', // Another length in the other case.
    'Σ',
    'ς',
    'ǅ', // Three forms, not two.
    '٣',
    '\u{A0}',
    '\u{2028}', // A digit, a space and a line end from outside ASCII.
    '\u{301}',
    '\u{200B}',
    '\u{FEFF}',
    '\u{FFFD}', // No width, or no meaning.
    '\u{7F}',
    '\u{80}',
    '\u{7FF}',
    '\u{800}', // The ends of each length of UTF-8.
    '\u{FFFF}',
    '\u{10000}',
    '\u{10FFFF}',
];
const LISTED: usize = PLAIN.len() + TRICKY.len();

/// Parts of `PLAIN`.
const LOWER_CASE: RangeInclusive<usize> = 0..=25;
const CAPITALS_AND_DIGITS: RangeInclusive<usize> = 26..=61;
const SIGNS: RangeInclusive<usize> = 63..=PLAIN.len() - 1;
/// The share of characters from outside ASCII, of which each string has one. A parser would seldom get
/// far into a string if all had some.
const FOREIGN_SHARES: [f32; 4] = [0.0, 0.0, 0.05, 0.3];
/// One string in this many is a number.
const NUMBER_RARITY: u8 = 12;

impl Dice<'_> {
    /// A string with a count of characters in the range, all from the alphabet. It shrinks towards
    /// fewer, and towards the alphabet's first. Panics if the range or the alphabet is empty.
    ///
    /// A seed favours runs of one character, and strings at or beside an earlier one.
    #[track_caller]
    pub fn text(&mut self, lengths: RangeInclusive<usize>, alphabet: &str) -> String {
        assert!(!lengths.is_empty(), "cannot roll in the empty range {lengths:?}");
        assert!(!alphabet.is_empty(), "cannot draw text from an empty alphabet");
        let alphabet: Vec<char> = alphabet.chars().collect();
        self.plan(|aim| {
            let indices = aim.indices_in(&alphabet, &lengths);
            once(indices.len()).chain(indices).map(|choice| choice as i128)
        });
        let letters = |dice: &mut Self| dice.list(lengths, |dice| dice.pick(&alphabet));
        self.inside(self.site(), letters).into_iter().collect()
    }
}

impl Drawable for char {
    fn draw(dice: &mut Dice<'_>) -> Self {
        let fresh = |aim: &mut Aim| choice_of(aim.lone_character());
        match dice.choose(0, LISTED as i128 + char::MAX as i128, fresh) as usize {
            index if index < PLAIN.len() => plain(index),
            index if index < LISTED => TRICKY[index - PLAIN.len()],
            index => Self::from_u32((index - LISTED) as u32).unwrap_or(Self::REPLACEMENT_CHARACTER),
        }
    }
}

impl Drawable for String {
    fn draw(dice: &mut Dice<'_>) -> Self {
        dice.plan(|aim| choices_of(&aim.string()));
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

/// The choices from which `any` makes this string.
pub(super) fn choices_of(text: &str) -> Vec<i128> {
    once(text.chars().count() as i128).chain(text.chars().map(choice_of)).collect()
}

impl Aim {
    pub(super) fn string(&mut self) -> String {
        let text = match self.earlier_text() {
            Some(echo) if self.has_room() && echo.len() <= LONGEST => {
                self.items += echo.len();
                echo
            }
            _ if self.rng.u8(..NUMBER_RARITY) == 0 => {
                self.integer(Span::of(-(1 << 64), 1 << 64)).to_string()
            }
            _ => {
                let foreign_share = self.pick(&FOREIGN_SHARES);
                (0..self.length()).map(|_| self.character(foreign_share)).collect()
            }
        };
        self.texts.push(text.clone());
        text
    }

    /// Now and then an earlier string, perhaps a little shorter or longer.
    fn earlier_text(&mut self) -> Option<String> {
        let (index, nudge) = self.echo(self.texts.len())?;
        let earlier = self.texts[index].chars();
        let length = earlier.clone().count().saturating_add_signed(nudge as isize);
        Some(earlier.cycle().take(length).collect())
    }

    /// Out of a word, a sign is as likely as a letter.
    pub(super) fn lone_character(&mut self) -> char {
        match self.rng.bool() {
            true => plain(self.rng.usize(..PLAIN.len())),
            false => self.character(FOREIGN_SHARES[3]),
        }
    }

    /// One that makes words of about five letters.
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

    /// A string from an alphabet, as the places there of its characters.
    fn indices_in(&mut self, alphabet: &[char], lengths: &RangeInclusive<usize>) -> Vec<usize> {
        let index = |character: char| alphabet.iter().position(|&it| it == character);
        let echo: Option<Vec<usize>> =
            self.earlier_text().and_then(|text| text.chars().map(index).collect());
        let indices = echo.filter(|echo| lengths.contains(&echo.len())).unwrap_or_else(|| {
            let lengths = Span::of(*lengths.start() as i128, *lengths.end() as i128);
            let mut indices: Vec<usize> = Vec::new();
            for _ in 0..self.unechoed(lengths) {
                let repeat = indices.last().copied().filter(|_| self.chance(self.mix.echoes));
                indices.push(repeat.unwrap_or_else(|| self.rng.usize(..alphabet.len())));
            }
            indices
        });
        self.texts.push(indices.iter().map(|&index| alphabet[index]).collect());
        indices
    }
}
