//! Mazes, long strips and nearly solid boards: how long the answer takes, and how long its certificate.

use std::path::Path;

use fastrand::Rng;
use gridproof::klingon::Case;
use gridproof::puzzle::Cell;

use crate::Options;
use crate::common::cases;
use crate::common::process::{Run, best_of, ours};

/// The cases of each family. Every other maze has a fixed start.
const EACH: usize = 6;
/// `--certify` should take at most so many times the answer's time, and so many milliseconds more.
const CERTIFY_TIMES: f64 = 3.0;
const CERTIFY_MILLISECONDS: f64 = 2_000.0;

/// What kind of maze to draw.
#[derive(Clone, Copy)]
pub struct Plan {
    /// The rooms along a side. The side has twice as many cells, and one more.
    pub rooms: usize,
    /// The count of values in its walls.
    pub walls: usize,
    /// How many walls between two rooms are opened at random, each of which may close a loop.
    pub loops: usize,
}

/// Prints the median and the slowest case of each family.
pub fn answers_and_certificates(options: &Options) {
    println!(
        "{:28} {:>10} {:>10} {:>12} {:>12} {:>8}",
        "family", "median, ms", "slowest", "certified", "of allowance", "most MB"
    );
    let mut rng = options.rng();
    for (rooms, walls) in [(20, 1), (20, 2), (20, 3), (30, 1), (30, 2), (30, 3), (99, 1)] {
        let name = format!("maze-{}-walls-{walls}", 2 * rooms + 1);
        family(&name, &["klingon"], |index| {
            let city = maze(Plan { rooms, walls, loops: rng.usize(..=12) }, &mut rng);
            let mut room = || 2 * rng.usize(..rooms) + 1;
            let start = (index % 2 == 1).then(|| Cell::new(room(), room()));
            city.with_start(start).expect("the start is in the city").to_string()
        });
    }
    family("strip-2x200-150", &["klingon"], |_| cases::city("2x200-150", &mut rng));
    family("sparse-20000", &["energy", "--large"], |_| cases::board("sparse", 20_000, &mut rng));
}

fn family(name: &str, arguments: &[&str], mut draw: impl FnMut(usize) -> String) {
    let paths = (0..EACH).map(|index| cases::write(&format!("{name}-{index}"), &draw(index)));
    let mut runs: Vec<[Run; 2]> = paths.map(|path| solve_and_certify(arguments, &path)).collect();
    runs.sort_by(|[one, _], [other, _]| one.milliseconds.total_cmp(&other.milliseconds));
    let most = |figure: fn(&[Run; 2]) -> f64| runs.iter().map(figure).fold(0.0, f64::max);
    println!(
        "{name:28} {:10.0} {:10.0} {:12.0} {:11.0}% {:8.0}",
        runs[EACH / 2][0].milliseconds,
        most(|[answer, _]| answer.milliseconds),
        most(|[_, proof]| proof.milliseconds),
        most(|[answer, proof]| {
            100.0 * proof.milliseconds
                / (CERTIFY_TIMES * answer.milliseconds + CERTIFY_MILLISECONDS)
        }),
        most(|[_, proof]| proof.megabytes),
    );
}

fn solve_and_certify(arguments: &[&str], path: &Path) -> [Run; 2] {
    let answer = best_of(1, ours(&["solve"]).args(arguments), path);
    let proof = best_of(1, ours(&["solve"]).args(arguments).arg("--certify"), path);
    assert!(proof.output.contains("\ncertified: "), "{} is not certified", path.display());
    assert_eq!(answer.word(0), proof.word(0), "{} has two answers", path.display());
    [answer, proof]
}

/// Corridors of distinct values, dug by a random depth-first search. Each cell of wall has one of the walls' values.
pub fn maze(Plan { rooms, walls, loops }: Plan, rng: &mut Rng) -> Case {
    let side = 2 * rooms + 1;
    let (mut is_open, mut trail) = (vec![false; side * side], vec![side + 1]);
    is_open[side + 1] = true;
    while let Some(&room) = trail.last() {
        let is_new = |&next: &usize| {
            next < side * side && next % side % 2 == 1 && next / side % 2 == 1 && !is_open[next]
        };
        let around = [room + 2, room - 2, room + 2 * side, room.wrapping_sub(2 * side)];
        match rng.choice(around.into_iter().filter(is_new).collect::<Vec<usize>>()) {
            Some(next) => {
                (is_open[next], is_open[(room + next) / 2]) = (true, true);
                trail.push(next);
            }
            None => _ = trail.pop(),
        }
    }
    for _ in 0..loops {
        is_open[(2 * rng.usize(..rooms) + 1) * side + 2 * rng.usize(1..rooms)] = true;
    }
    let value = |cell: usize| (if is_open[cell] { cell } else { rng.usize(..walls) }) as i64;
    let values: Vec<i64> = (0..side * side).map(value).collect();
    Case::new(&values.chunks(side).collect::<Vec<_>>()).expect("it is a grid")
}
