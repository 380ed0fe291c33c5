//! A puzzle whose case is any string, with a switch for each way that its own parts can fail.

use std::time::Duration;

use gridproof::bench::{Campaign, Oracle, Report};
use gridproof::puzzle::{Dice, Engine, ParseError, Puzzle, Sample, Scale};

pub const SOUND: u8 = 0;
pub const NAIVE_GIVES_UP: u8 = 1;
pub const GENERATOR_HANGS: u8 = 2;
pub const GENERATOR_PANICS: u8 = 3;
pub const SHRINKER_HANGS: u8 = 4;
pub const SHRINKER_PANICS: u8 = 5;
pub const EXHAUSTIVE_HANGS: u8 = 7;
pub const BUG_PANICS: u8 = 8;
pub const CONTROL_IS_WRONG: u8 = 9;
pub const GENERATOR_LOOPS_ON_A_SOLVER: u8 = 10;
pub const CONTROL_IS_IDLE: u8 = 11;
pub const BUG_SURVIVES: u8 = 12;
pub const SHORT_FAILS_AUDIT: u8 = 13;

/// Counts the characters of a string.
pub struct Toy<const FLAW: u8 = SOUND>;

pub fn hang() -> ! {
    loop {
        std::thread::park();
    }
}

pub fn count(text: &str) -> usize {
    text.chars().count()
}

/// One too many if the text has a `7`.
pub fn miscount(text: &str) -> usize {
    count(text) + usize::from(text.contains('7'))
}

pub fn engine<const FLAW: u8>(name: &'static str, solve: fn(&str) -> usize) -> Engine<Toy<FLAW>> {
    Engine::new(name, move |text: &String| Some(solve(text)))
}

pub fn campaign() -> Campaign {
    Campaign::new(1, Duration::from_millis(50))
}

pub fn run<const FLAW: u8>(campaign: &Campaign, solve: fn(&str) -> usize) -> Report {
    campaign.run_with(&Oracle::new(vec![engine::<FLAW>("mine", solve)]), &|| ()).unwrap()
}

impl<const FLAW: u8> Puzzle for Toy<FLAW> {
    const NAME: &'static str = "toy";
    type Case = String;
    type Answer = usize;

    fn generate(dice: &mut Dice<'_>, _: Scale) -> Sample<String> {
        match FLAW {
            GENERATOR_HANGS => hang(),
            GENERATOR_LOOPS_ON_A_SOLVER => loop {
                _ = Oracle::<Toy>::default().judge(&Sample::new("", String::new()));
                std::thread::sleep(Duration::from_millis(1));
            },
            GENERATOR_PANICS => panic!("no luck"),
            _ => Sample::new("digits", format!("7{}", dice.roll(1_000_000..=9_999_999))),
        }
    }

    fn naive(text: &String) -> Option<usize> {
        (FLAW != NAIVE_GIVES_UP).then(|| count(text))
    }

    fn engines() -> Vec<Engine<Self>> {
        vec![engine("count", count)]
    }

    fn audit(text: &String, _: &usize, _: Option<&usize>) -> Result<(), String> {
        if FLAW == SHORT_FAILS_AUDIT && text.len() < 3 { Err("too short".into()) } else { Ok(()) }
    }

    fn shrink(text: &String) -> Vec<String> {
        let without =
            |(at, gone): (usize, char)| [&text[..at], &text[at + gone.len_utf8()..]].concat();
        match FLAW {
            SHRINKER_HANGS => hang(),
            SHRINKER_PANICS => panic!("too small"),
            _ => text.char_indices().map(without).collect(),
        }
    }

    fn size(text: &String) -> usize {
        count(text)
    }

    fn parse(text: &str) -> Result<Vec<Sample<String>>, ParseError> {
        Ok(vec![Sample::new("file", text.into())])
    }

    fn exhaustive(_: gridproof::puzzle::Depth) -> impl Iterator<Item = String> + Send {
        (0..)
            .take_while(|_| FLAW == EXHAUSTIVE_HANGS)
            .map(|at| if at < 9 { "a".into() } else { hang() })
    }

    fn planted() -> Vec<Engine<Self>> {
        // It sleeps, so that its hunts leave the cores to other tests.
        let harmless = |text: &str| {
            std::thread::sleep(Duration::from_millis(2));
            count(text)
        };
        vec![match FLAW {
            BUG_PANICS => engine("bug", |_| panic!("a slip")),
            BUG_SURVIVES => engine("bug", harmless),
            _ => engine("bug", miscount),
        }]
    }

    fn uniform(dice: &mut Dice<'_>, _: Scale) -> Option<String> {
        Some(dice.roll(0..=999).to_string())
    }

    fn controls() -> Vec<Engine<Self>> {
        vec![match FLAW {
            CONTROL_IS_WRONG => engine("control", miscount),
            CONTROL_IS_IDLE => Engine::new("control", |_| None),
            _ => engine("control", count),
        }]
    }
}
