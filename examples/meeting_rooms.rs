//! The bench on a problem of your own: how many rooms does a day of meetings need?
//!
//! The fast solver here has a deliberate bug. Run `cargo run --example meeting_rooms` to see it
//! found and shrunk. `docs/your-own-problem.md` explains each part.

use std::fmt;
use std::time::Duration;

use gridproof::bench::{Campaign, Report};
use gridproof::puzzle::{Dice, Engine, ParseError, Puzzle, Sample, Scale};

/// Meetings as the hour when each begins and the hour when it is over.
#[derive(Clone, Debug, PartialEq)]
struct Day(Vec<(usize, usize)>);

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|(begin, end)| write!(f, "{begin}-{end} "))
    }
}

/// Sweeps over the sorted events.
fn sweep(day: &Day) -> usize {
    let events = day.0.iter().flat_map(|&(begin, end)| [(begin, false), (end, true)]);
    let mut events: Vec<(usize, bool)> = events.collect();
    // The bug: at the same hour, this puts a beginning before an end.
    events.sort();
    let (mut rooms, mut most) = (0, 0);
    for (_, is_end) in events {
        rooms = if is_end { rooms - 1 } else { rooms + 1 };
        most = most.max(rooms);
    }
    most
}

struct MeetingRooms;

impl Puzzle for MeetingRooms {
    const NAME: &'static str = "rooms";
    type Case = Day;
    type Answer = usize;

    fn generate(dice: &mut Dice<'_>, _: Scale) -> Sample<Day> {
        let meeting = |dice: &mut Dice<'_>| {
            let begin = dice.roll(0..=23);
            (begin, dice.roll(begin + 1..=24))
        };
        Sample::new("random", Day((0..dice.roll(0..=30)).map(|_| meeting(dice)).collect()))
    }

    /// Counts the meetings that are on at each hour.
    fn naive(day: &Day) -> Option<usize> {
        let on_at =
            |hour: usize| day.0.iter().filter(|(begin, end)| (begin..end).contains(&&hour)).count();
        (0..24).map(on_at).max()
    }

    fn engines() -> Vec<Engine<Self>> {
        vec![Engine::new("sweep", |day| Some(sweep(day)))]
    }

    /// The day without one meeting, or with everything an hour earlier.
    fn shrink(Day(meetings): &Day) -> Vec<Day> {
        let without = |index: usize| Day([&meetings[..index], &meetings[index + 1..]].concat());
        let earlier = meetings.iter().map(|&(begin, end)| Some((begin.checked_sub(1)?, end - 1)));
        let earlier = earlier.collect::<Option<Vec<_>>>().filter(|meetings| !meetings.is_empty());
        (0..meetings.len()).map(without).chain(earlier.map(Day)).collect()
    }

    fn size(day: &Day) -> usize {
        day.0.len()
    }

    fn parse(text: &str) -> Result<Vec<Sample<Day>>, ParseError> {
        let meeting = |word: &str| {
            let (begin, end) = word.split_once('-')?;
            Some((begin.parse().ok()?, end.parse().ok()?))
                .filter(|&(begin, end)| begin < end && end <= 24)
        };
        let meetings: Option<Vec<_>> = text.split_whitespace().map(meeting).collect();
        let meetings =
            meetings.ok_or_else(|| ParseError::at(text, 0, "write meetings as `9-12 11-24`"))?;
        Ok(vec![Sample::new("file", Day(meetings))])
    }
}

fn hunt() -> Report {
    let campaign = Campaign::new(1, Duration::from_secs(10));
    campaign.run::<MeetingRooms>().expect("no saved cases are read")
}

fn main() {
    println!("{}", hunt());
}

#[test]
fn the_bug_is_found_and_shrunk_to_two_meetings() {
    let finding = hunt().finding.unwrap();
    assert_eq!((finding.size, finding.fault.message.as_str()), (2, "answers 2, but naive gives 1"));
}
