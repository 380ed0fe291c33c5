//! Measures the bench itself: how soon generated cases catch each planted bug.

use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::{Fault, Finding, Oracle, case_seed};
use crate::puzzle::{Dice, Engine, Puzzle, Sample, Scale, guard};

/// How long the puzzle's own generator has for each bug.
pub const AIMED_TIME: Duration = Duration::from_secs(10);
/// How long the uniform generator has. It misses many bugs, and each miss takes all of this.
pub const UNIFORM_TIME: Duration = Duration::from_secs(2);

/// How one planted bug fared.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// The puzzle's name.
    pub puzzle: &'static str,
    /// The bug's name.
    pub bug: &'static str,
    /// The hunt with the puzzle's own generator.
    pub aimed: Hunt,
    /// The hunt with the uniform generator. It has no cases if the puzzle has none.
    pub uniform: Hunt,
}

/// One generator's search for one bug, on one thread.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hunt {
    /// The cases that were tried.
    pub cases: u64,
    /// The time that they took, without shrinking.
    pub time: Duration,
    /// The scale of the case that caught the bug, and that case shrunk.
    pub catch: Option<(Scale, Finding)>,
}

/// Hunts each of the puzzle's planted bugs. `progress` is called after each case.
pub fn measure<P: Puzzle>(seed: u64, progress: &(dyn Fn() + Sync)) -> Vec<Trial> {
    let aimed = |dice: &mut Dice<'_>, scale: Scale| Some(P::generate(dice, scale));
    let uniform =
        |dice: &mut Dice<'_>, scale: Scale| Some(Sample::new("uniform", P::uniform(dice, scale)?));
    let trial = |bug: Engine<P>| Trial {
        puzzle: P::NAME,
        bug: bug.name(),
        aimed: hunt(&bug, seed, AIMED_TIME, aimed, progress),
        uniform: hunt(&bug, seed, UNIFORM_TIME, uniform, progress),
    };
    P::planted().into_par_iter().with_max_len(1).map(trial).collect()
}

/// The oracle for a planted bug. The puzzle's first engine judges where the naive one cannot.
pub(crate) fn oracle<P: Puzzle>(bug: &Engine<P>) -> Oracle<P> {
    Oracle::new(P::engines().into_iter().take(1).chain([bug.clone()]).collect())
}

/// A case on which a bug shows.
pub(crate) struct Catch<P: Puzzle> {
    pub scale: Scale,
    pub sample: Sample<P::Case>,
    pub fault: Fault,
}

/// Tries cases until one shows the bug or `go_on` is false of their count, which it also gives.
pub(crate) fn search<P: Puzzle>(
    bug: &Engine<P>,
    seed: u64,
    generate: impl Fn(&mut Dice<'_>, Scale) -> Option<Sample<P::Case>>,
    go_on: impl Fn(u64) -> bool,
) -> (u64, Option<Catch<P>>) {
    let (oracle, mut cases) = (oracle(bug), 0);
    while go_on(cases) {
        // This mix gives the scales about equal time.
        let scale = match cases {
            index if index % 200 == 199 => Scale::Large,
            index if index % 4 == 3 => Scale::Medium,
            _ => Scale::Small,
        };
        let scale = if P::SCALES.contains(&scale) { scale } else { P::SCALES[0] };
        let Some(sample) = Dice::seeded(case_seed(seed, cases), |dice| generate(dice, scale))
        else {
            break;
        };
        cases += 1;
        if matches!(guard(|| bug.solve(&sample.case)), Ok(None)) {
            // Past the bug's own budget, so the right answer would be found in vain.
            continue;
        }
        if let Some(fault) = oracle.judge(&sample).err().filter(|fault| fault.engine == bug.name())
        {
            return (cases, Some(Catch { scale, sample, fault }));
        }
    }
    (cases, None)
}

fn hunt<P: Puzzle>(
    bug: &Engine<P>,
    seed: u64,
    limit: Duration,
    generate: impl Fn(&mut Dice<'_>, Scale) -> Option<Sample<P::Case>>,
    progress: &(dyn Fn() + Sync),
) -> Hunt {
    let started = Instant::now();
    let (cases, catch) = search(bug, seed, generate, |_| {
        progress();
        started.elapsed() < limit
    });
    let time = started.elapsed();
    let shrink = |Catch { scale, sample, fault }: Catch<P>| {
        (scale, Finding::shrink(&oracle(bug), sample, fault))
    };
    Hunt { cases, time, catch: catch.map(shrink) }
}
