//! A fast solver against its naive twin: how many rooms does a day of meetings need?
//!
//! The fast one has a deliberate bug. Run `cargo run --example meeting_rooms` to see it found and shrunk.

use gridproof::puzzle::Dice;

/// The hour when a meeting begins, and the hour when it is over.
type Meeting = (i64, i64);

fn meeting(dice: &mut Dice<'_>) -> Meeting {
    let begin = dice.int(0..=23);
    (begin, dice.int(begin + 1..=24))
}

/// Counts the meetings that are on at each hour.
fn naive(day: &[Meeting]) -> usize {
    let on_at =
        |hour: i64| day.iter().filter(|&&(begin, end)| (begin..end).contains(&hour)).count();
    (0..24).map(on_at).max().unwrap_or(0)
}

/// Sweeps over the sorted events.
fn sweep(day: &[Meeting]) -> usize {
    let events = day.iter().flat_map(|&(begin, end)| [(begin, false), (end, true)]);
    let mut events: Vec<(i64, bool)> = events.collect();
    // The bug: at the same hour, this puts a beginning before an end.
    events.sort();
    let (mut rooms, mut most) = (0, 0);
    for (_, is_end) in events {
        rooms = if is_end { rooms - 1 } else { rooms + 1 };
        most = most.max(rooms);
    }
    most
}

fn main() -> Result<(), gridproof::bench::StoreError> {
    let rooms =
        gridproof::compare(|dice| dice.list(0..=30, meeting), |day| naive(day), |day| sweep(day));
    println!("{}", rooms.run()?);
    Ok(())
}

#[test]
#[should_panic(expected = "\n[(0, 1), (1, 2)]\n")]
fn the_bug_is_found_and_shrunk_to_two_meetings() {
    gridproof::compare(|dice| dice.list(0..=30, meeting), |day| naive(day), |day| sweep(day))
        .seed(1)
        .findings(tempfile::tempdir().unwrap().path())
        .assert();
}
