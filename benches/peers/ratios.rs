//! What many pairs of times come to.

use crate::common::process::geometric_mean;

/// Within so many standard errors lies 95% of a normal distribution.
const INTERVAL: f64 = 1.96;

/// The milliseconds of both programs on one case.
#[derive(Clone, Copy)]
pub struct Times {
    pub ours: f64,
    pub peer: f64,
}

/// Each program's typical time, in that order.
pub fn means(times: &[Times]) -> [f64; 2] {
    each_sorted(times).map(|times| geometric_mean(&times))
}

fn each_sorted(times: &[Times]) -> [Vec<f64>; 2] {
    [sorted(times.iter().map(|times| times.ours)), sorted(times.iter().map(|times| times.peer))]
}

fn sorted(numbers: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut numbers: Vec<f64> = numbers.collect();
    numbers.sort_by(f64::total_cmp);
    numbers
}

/// Prints how many times as long the peer takes. The slowest tenth is each program's own, since the cases
/// on which the peer happened to be slowest would flatter ours.
pub fn summarise(times: &[Times]) {
    let (ratios, count) = (sorted(times.iter().map(|times| times.peer / times.ours)), times.len());
    let mean = geometric_mean(&ratios);
    let squares: f64 = ratios.iter().map(|ratio| (ratio / mean).ln().powi(2)).sum();
    let spread = (INTERVAL * (squares / (count * (count - 1)) as f64).sqrt()).exp();
    let [ours, peer] =
        each_sorted(times).map(|times| geometric_mean(&times[count - count.div_ceil(10)..]));
    println!(
        "ratio on {count} cases: geometric mean {mean:.2} (95%: {:.2} to {:.2}), median {:.2}, worst {:.2}, slowest tenth {:.2}",
        mean / spread,
        mean * spread,
        (ratios[(count - 1) / 2] * ratios[count / 2]).sqrt(),
        ratios[0],
        peer / ours,
    );
}
