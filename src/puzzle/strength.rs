//! Measures the bench itself: how soon generated cases catch each planted bug.
//!
//! A hunt is the generated stages of a campaign, round after round, with every engine, the controls
//! and one bug. Only a wrong answer or a failed audit of that bug is a catch. Any other fault, such
//! as a panic or a control that is wrong too, spoils the hunt. So does a control that never answers.

use std::time::Duration;

use super::campaign::{Generator, Plan};
use super::oracle::Oracle;
use super::samples::aimed;
use super::{Depth, Dice, Engine, Puzzle, Sample, Scale};
use crate::engine::{Fault, FaultKind, Finding, Part, Report, Runner, case_seed, wall_clock};

/// How long each generator has for each bug.
pub const HUNT_TIME: Duration = Duration::from_secs(10);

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
    measure_in::<P>(
        &Runner { seed, progress, ..Runner::default() },
        Duration::from_secs(P::SCALES.len() as u64),
    )
}

/// Like [`measure`], with this long for each round. A bug whose hunt is stopped is left out.
pub(crate) fn measure_in<P: Puzzle>(runner: &Runner<'_>, round_time: Duration) -> Vec<Trial> {
    // A planted bug's case is no finding of the user's.
    let runner = Runner { store: None, ..runner.clone() };
    let round =
        |bug: Option<&Engine<P>>, generate: Generator<P::Case>, seed: u64, left: Duration| {
            // The bug comes last, so that it is blamed only where the controls are right.
            let engines = P::engines().into_iter().chain(P::controls()).chain(bug.cloned());
            let plan =
                Plan { seed, depth: Depth::Quick, time: round_time.min(left), clock: wall_clock() };
            Oracle::new(engines.collect()).try_stages(&runner, plan.generated_stages(generate))
        };
    let controls: Vec<&str> = P::controls().iter().map(Engine::name).collect();
    let spoiled = try_controls(&controls, &|| round(None, aimed::<P>, runner.seed, HUNT_TIME));
    let trial = |bug: Engine<P>| {
        let with = |generate: Generator<P::Case>| match &spoiled {
            Some(_) => Some(Hunt { spoiled: spoiled.clone(), ..Hunt::default() }),
            None => hunt(&bug, runner.seed, &|seed, left| round(Some(&bug), generate, seed, left)),
        };
        let (aimed, uniform) = (with(aimed::<P>)?, with(uniform::<P>)?);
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
    let fault = Fault::wrong(Part::Solver(idle), "never answers".to_owned());
    Some(Finding::without_case(report.puzzle, fault, "no one case shows it"))
}

/// `round` is given its seed, and the time that is left. `None` if it was stopped.
fn hunt<P: Puzzle>(
    bug: &Engine<P>,
    seed: u64,
    round: &dyn Fn(u64, Duration) -> Report,
) -> Option<Hunt> {
    let (mut hunt, mut round_seed) = (Hunt::default(), seed);
    while let Some(left) = HUNT_TIME.checked_sub(hunt.time) {
        let report = Some(round(round_seed, left)).filter(|report| !report.stopped)?;
        let total = report.total();
        hunt.rounds += 1;
        hunt.cases += total.compared + total.over_budget + u64::from(report.finding.is_some());
        hunt.time += total.time;
        if let Some(finding) = report.finding {
            if (finding.fault.part, finding.fault.kind) == (bug.part(), FaultKind::Wrong) {
                hunt.catch = Some((P::SCALES[report.stages.len() - 1], finding));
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
