//! Measures the bench itself: how soon generated cases catch each planted bug.
//!
//! A *hunt* runs the generated stages of a campaign, round after round, on every engine, the controls and one
//! solver with a planted bug. The *controls* are the planted solvers with no bug switched on. Only a wrong answer
//! or a failed audit of the buggy solver is a *catch*. Any other fault, such as a panic or a wrong answer from a
//! control, spoils the hunt. So does a control that never answers.

use std::time::Duration;

use super::campaign::{SampleGenerator, StagePlan};
use super::oracle::Oracle;
use super::samples::aimed;
use super::{Depth, Dice, Engine, Puzzle, Sample, Scale};
use crate::engine::{BlamedPart, Fault, FaultKind, Finding, Report, Runner, case_seed, wall_clock};

/// How long a hunt for one planted bug with one generator may go on before it gives up.
pub const HUNT_TIME: Duration = Duration::from_secs(10);

/// The results of hunting one planted bug, with the puzzle's own generator and with the uniform one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    /// The puzzle's name.
    pub puzzle: &'static str,
    /// The bug's name.
    pub bug: &'static str,
    /// The hunt with the puzzle's own generator.
    pub aimed: Hunt,
    /// The hunt with `Puzzle::uniform`, the baseline. It has tried no cases if the puzzle has no such generator.
    pub uniform: Hunt,
}

/// One generator's search for one bug.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Hunt {
    /// How many cases were tried.
    pub cases: u64,
    /// How long the cases took to test, not counting any shrinking.
    pub time: Duration,
    /// The scale of the case that caught the bug, and that case shrunk.
    pub catch: Option<(Scale, Finding)>,
    /// How many rounds were begun. A catch in the first round is one that a single campaign would make.
    pub rounds: u64,
    /// A fault that made the hunt worthless, such as a panic or a control's wrong answer. It does not count as a
    /// catch.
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

/// Like [`measure`], with `round_time` for each round. If the run is stopped, the bug that was being hunted and
/// those after it are left out.
pub(crate) fn measure_in<P: Puzzle>(runner: &Runner<'_>, round_time: Duration) -> Vec<Trial> {
    // Nothing is saved, since a case that catches a planted bug shows no bug of the user's.
    let runner = Runner { store: None, ..runner.clone() };
    let round =
        |bug: Option<&Engine<P>>, generate: SampleGenerator<P::Case>, seed: u64, left: Duration| {
            // The bug comes last, so that it is blamed only where the controls are right.
            let engines = P::engines().into_iter().chain(P::controls()).chain(bug.cloned());
            let plan = StagePlan {
                seed,
                depth: Depth::Quick,
                time: round_time.min(left),
                clock: wall_clock(),
            };
            Oracle::new(engines.collect()).try_stages(&runner, plan.generated_stages(generate))
        };
    let controls: Vec<&str> = P::controls().iter().map(Engine::name).collect();
    let spoiled = try_controls(&controls, &|| round(None, aimed::<P>, runner.seed, HUNT_TIME));
    let trial = |bug: Engine<P>| {
        let with = |generate: SampleGenerator<P::Case>| match &spoiled {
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

/// Runs `round`, which has no planted bug, to check the `controls`. Returns the finding that spoils every hunt, if
/// there is one: a fault in that round, or a control that answered no case and so vouches for nothing.
fn try_controls(controls: &[&str], round: &dyn Fn() -> Report) -> Option<Finding> {
    let report = (!controls.is_empty()).then(round)?;
    if report.finding.is_some() || report.stopped {
        return report.finding;
    }
    let idle = report.total().idle_solvers().find(|solver| controls.contains(solver))?;
    let fault = Fault::wrong(BlamedPart::Solver(idle), "never answers".to_owned());
    Some(Finding::without_case(report.puzzle, fault, "no one case shows it"))
}

/// Calls `round` until a round has a finding or `HUNT_TIME` is used up, and returns whether and how soon `bug` was
/// caught. `round` is given its own seed and the time that is left. Returns `None` if the run was stopped.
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
            // No case was drawn, as when the puzzle has no uniform generator, so more rounds are of no use.
            break;
        }
        round_seed = case_seed(seed, hunt.rounds);
    }
    Some(hunt)
}
