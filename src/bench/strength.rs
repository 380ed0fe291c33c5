//! Measures the bench itself: how soon generated cases catch each planted bug.
//!
//! A hunt is the generated stages of a campaign, round after round, with every engine, the controls
//! and one bug. Only a wrong answer or a failed audit of that bug is a catch. Any other fault, such
//! as a panic or a control that is wrong too, spoils the hunt. So does a control that never answers.

use std::time::Duration;

use super::campaign::{Generator, generated_stages};
use super::fault::{Fault, FaultKind};
use super::finding::Finding;
use super::oracle::Oracle;
use super::report::Report;
use super::runner::{Runner, case_seed};
use super::samples::aimed;
use crate::puzzle::{Dice, Engine, Puzzle, Sample, Scale};

/// How long the puzzle's own generator has for each bug.
pub const AIMED_TIME: Duration = Duration::from_secs(10);
/// How long the uniform generator has, which is as long.
pub const UNIFORM_TIME: Duration = AIMED_TIME;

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

/// One generator's search for one bug.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Hunt {
    /// The cases that were tried.
    pub cases: u64,
    /// The time that they took, without shrinking.
    pub time: Duration,
    /// The scale of the case that caught the bug, and that case shrunk.
    pub catch: Option<(Scale, Finding)>,
    /// The rounds that were begun. A catch in the first is one that a single campaign would make.
    pub rounds: u64,
    /// A fault that ended the hunt and is no catch.
    pub spoiled: Option<Finding>,
}

/// Hunts each of the puzzle's planted bugs, in rounds of a second for each scale. `progress` is
/// called after each case.
pub fn measure<P: Puzzle>(seed: u64, progress: &(dyn Fn() + Sync)) -> Vec<Trial> {
    measure_in::<P>(&Runner { seed, progress, ..Runner::default() }, Duration::from_secs(1))
}

/// Like [`measure`], with this long for each scale. A bug whose hunt is stopped is left out.
pub(crate) fn measure_in<P: Puzzle>(runner: &Runner<'_>, stage_time: Duration) -> Vec<Trial> {
    // A planted bug's case is no finding of the user's.
    let runner = Runner { findings: None, ..runner.clone() };
    let round = |bug: Option<&Engine<P>>,
                 generate: Generator<P::Case>,
                 seed: u64,
                 left: Duration| {
        // The bug comes last, so that it is blamed only where the controls are right.
        let engines = P::engines().into_iter().chain(P::controls()).chain(bug.cloned());
        let time = stage_time.min(left / P::SCALES.len() as u32);
        runner.run(P::NAME, generated_stages(&Oracle::new(engines.collect()), seed, time, generate))
    };
    let controls: Vec<&str> = P::controls().iter().map(Engine::name).collect();
    let spoiled = try_controls(&controls, &|| round(None, aimed::<P>, runner.seed, AIMED_TIME));
    let trial = |bug: Engine<P>| {
        let with = |generate: Generator<P::Case>, time: Duration| match &spoiled {
            Some(_) => Some(Hunt { spoiled: spoiled.clone(), ..Hunt::default() }),
            None => hunt(bug.name(), runner.seed, time, &|seed, left| {
                round(Some(&bug), generate, seed, left)
            }),
        };
        let (aimed, uniform) = (with(aimed::<P>, AIMED_TIME)?, with(uniform::<P>, UNIFORM_TIME)?);
        Some(Trial { puzzle: P::NAME, bug: bug.name(), aimed, uniform })
    };
    P::planted().into_iter().map_while(trial).collect()
}

fn uniform<P: Puzzle>(seed: u64, index: u64, scale: Scale) -> Option<Sample<P::Case>> {
    let case = Dice::seeded(case_seed(seed, index), |dice| P::uniform(dice, scale))?;
    Some(Sample::new("uniform", case))
}

/// Runs a round with no bug. A fault in it spoils every hunt, and so does a control that answers no
/// case, since that would vouch for nothing.
fn try_controls(controls: &[&str], round: &dyn Fn() -> Report) -> Option<Finding> {
    let report = (!controls.is_empty()).then(round)?;
    if report.finding.is_some() || report.stopped {
        return report.finding;
    }
    let idle = report.total().idle_solvers().find(|solver| controls.contains(solver))?;
    let fault = Fault::wrong(idle, "never answers".to_owned());
    Some(Finding::without_case(report.puzzle, fault, "no one case shows it"))
}

/// `round` is given its seed, and the time that is left. `None` if it was stopped.
fn hunt(
    bug: &str,
    seed: u64,
    time: Duration,
    round: &dyn Fn(u64, Duration) -> Report,
) -> Option<Hunt> {
    let (mut hunt, mut round_seed) = (Hunt::default(), seed);
    while let Some(left) = time.checked_sub(hunt.time) {
        let report = Some(round(round_seed, left)).filter(|report| !report.stopped)?;
        let total = report.total();
        hunt.rounds += 1;
        hunt.cases += total.compared + total.over_budget + u64::from(report.finding.is_some());
        hunt.time += total.time;
        if let Some(finding) = report.finding {
            if (finding.fault.engine, finding.fault.kind) == (bug, FaultKind::Wrong) {
                hunt.catch = Some((Scale::named(report.stages.last()?.name)?, finding));
            } else {
                hunt.spoiled = Some(finding);
            }
            break;
        }
        if hunt.cases == 0 {
            // The puzzle has no such generator.
            break;
        }
        round_seed = case_seed(seed, hunt.rounds);
    }
    Some(hunt)
}
