//! Inputs that are easy, and on which a solver might yet be slow.

use std::path::Path;

use fastrand::Rng;
use gridproof::klingon::{self, Case, Klingon};
use gridproof::puzzle::{Cell, Dice, Puzzle, Scale};

use crate::Options;
use crate::common::cases;
use crate::common::process::{Run, best_of, ours};
use crate::walled::{Plan, maze};

/// On a city that the naive solver finishes, ours may take this much longer.
const ALLOWED_MILLISECONDS: f64 = 5.0;
/// The cities that are tried: about a minute's worth.
const CITIES: usize = 400;
/// A city is easy if it is solved within so many milliseconds, and should then be certified within so many.
const EASY: f64 = 20.0;
const ALLOWED_TO_CERTIFY: f64 = 500.0;

/// The stored cliffs, with each flag that once made one of them slow.
pub fn stored(_: &Options) {
    let flags = ["--large", "--route", "--certify", "--min-energy"];
    println!("{:20}{}", "ms with", flags.map(|flag| format!("{flag:>14}")).concat());
    for path in cases::stored("energy-cliffs") {
        let time = |flag: &str| {
            let mut command = ours(&["solve", "energy", flag]);
            command.args((flag != "--large").then_some("--large"));
            format!("{:14.1}", checked(best_of(3, &mut command, &path), &path).milliseconds)
        };
        println!("{:20}{}", cases::name(&path), flags.map(time).concat());
    }
    for path in cases::stored("klingon/cliffs") {
        let run = checked(best_of(3, &mut ours(&["solve", "klingon"]), &path), &path);
        println!("{:20}{:14.1}", cases::name(&path), run.milliseconds);
    }
}

fn checked(run: Run, path: &Path) -> Run {
    assert_eq!(cases::stored_word(path, "ans").as_deref(), Some(run.word(0)), "{}", path.display());
    run
}

/// Searches for a city on which the fast solver loses to the naive one, and prints the closest.
pub fn against_naive(options: &Options) {
    let (mut rng, mut results) = (options.rng(), Vec::new());
    for index in 0..CITIES {
        let (shape, city) = if index % 2 == 0 { shaped(&mut rng) } else { random(&mut rng) };
        let path = cases::write(&format!("naive-{index}"), &city.to_string());
        let run = |runs: usize, solver: &str| {
            best_of(runs, &mut ours(&["solve", "klingon", "--solver", solver]), &path)
        };
        let naive = run(1, "naive");
        if naive.word(0) == "Unknown" {
            continue;
        }
        let allowance = |naive: &Run| naive.milliseconds + ALLOWED_MILLISECONDS;
        let fast = run(1, "fast");
        let [length, naive_length] = [&fast, &naive].map(|run| run.word(0).parse::<usize>());
        assert!(length.is_ok() && length == naive_length, "no one answer for {}", path.display());
        // Noise only ever adds time, so what looks close is measured again.
        let is_close = fast.milliseconds > 0.6 * allowance(&naive);
        let (fast, naive) =
            if is_close { (run(5, "fast"), run(5, "naive")) } else { (fast, naive) };
        let start = if city.start().is_some() { ", fixed start" } else { "" };
        let (rows, cols, values) = (city.rows(), city.cols(), city.distinct_values());
        let name = format!("{index}: {shape} {rows}x{cols}-{values}{start}");
        results.push((
            fast.milliseconds / allowance(&naive),
            name,
            fast.milliseconds,
            naive.milliseconds,
        ));
    }
    results.sort_by(|one, other| other.0.total_cmp(&one.0));
    println!("{:44} {:>10} {:>10} {:>10}", "city", "ours, ms", "naive, ms", "allowance");
    for (used, name, time, naive_time) in results.iter().take(8) {
        println!("{name:44} {time:10.1} {naive_time:10.1} {:9.0}%", 100.0 * used);
    }
    let over = results.iter().filter(|(used, ..)| *used > 1.0).count();
    println!("{over} of {} cities are over naive's time plus 5 ms", results.len());
}

/// Searches for a city that is solved at once and is slow to certify, and prints the slowest.
pub fn easy_to_certify(options: &Options) {
    let families = ["klingon/small", "klingon/hard"].map(cases::stored).concat();
    let (mut rng, mut results) = (options.rng(), Vec::new());
    for index in 0..2 * CITIES {
        let family = cases::name(&families[rng.usize(..families.len())]);
        let (shape, city) = match index % 16 {
            0..4 => (family.as_str(), cases::random_city(&family, &mut rng)),
            4..8 => random(&mut rng),
            8 => (
                "maze",
                maze(Plan { rooms: rng.usize(4..=20), walls: 1, loops: rng.usize(..=2) }, &mut rng),
            ),
            _ => any_shape(&mut rng),
        };
        let path = cases::write(&format!("easy-{index}"), &city.to_string());
        let search = best_of(1, &mut ours(&["solve", "klingon", "--time-limit", "0.03"]), &path);
        if search.milliseconds <= EASY {
            let run = best_of(1, &mut ours(&["solve", "klingon", "--certify"]), &path);
            assert!(run.output.contains("\ncertified: "), "{} is not certified", path.display());
            results.push((run.milliseconds, search.milliseconds, format!("{index}: {shape}")));
        }
    }
    results.sort_by(|one, other| other.0.total_cmp(&one.0));
    println!("{:28} {:>12} {:>12}", "city", "search, ms", "certify, ms");
    for (time, search_time, name) in results.iter().take(8) {
        println!("{name:28} {search_time:12.1} {time:12.1}");
    }
    let over = results.iter().filter(|(time, ..)| *time > ALLOWED_TO_CERTIFY).count();
    println!("{over} of {} easy cities take over half a second", results.len());
}

/// A city of one of the bench's shapes.
fn any_shape(rng: &mut Rng) -> (&'static str, Case) {
    let scale = if rng.bool() { Scale::Medium } else { Scale::Large };
    let sample = Dice::seeded(rng.u64(..), |dice| Klingon::generate(dice, scale));
    (sample.label, sample.case)
}

/// One with few enough walks that it is quickly tried.
fn shaped(rng: &mut Rng) -> (&'static str, Case) {
    loop {
        let (shape, city) = any_shape(rng);
        if Klingon::naive(&city).is_some() {
            return (shape, city);
        }
    }
}

/// A random strip or square, with up to about as many values as the naive solver can manage.
fn random(rng: &mut Rng) -> (&'static str, Case) {
    let kinds = [
        (1, 200, 400),
        (2, 200, 90),
        (3, 100, 48),
        (5, 30, 38),
        (10, 10, 34),
        (40, 40, 20),
        (200, 200, 13),
    ];
    let (rows, longest, most) = kinds[rng.usize(..kinds.len())];
    let (cols, is_fixed) = (rng.usize(longest / 2..=longest), rng.bool());
    // One start has far fewer walks than all do.
    let most = if is_fixed { most + 25 } else { most };
    let city = klingon::random(rng.u64(..), rows, cols, rng.u32(most / 2..=most));
    let start = is_fixed.then(|| Cell::new(rng.usize(..rows), rng.usize(..cols)));
    ("random", city.and_then(|city| city.with_start(start)).expect("the sizes are valid"))
}
