//! The problem of `meeting_rooms.rs` as a `Puzzle`, which can go on to use the whole bench.
//!
//! Run `cargo run --example puzzle_trait`. `docs/compare.md` lists what can be added.

use std::fmt;
use std::time::Duration;

use gridproof::bench::{Campaign, Report};
use gridproof::puzzle::{Dice, Engine, Puzzle, Sample, Scale};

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
    assert_eq!(finding.text.lines().last(), Some("0-1 1-2 "));
}
