//! Measures the bench itself: how soon generated cases catch each planted bug.
//!
//! A hunt is the generated stages of a campaign, round after round, with every engine, the controls
//! and one bug. Only a wrong answer or a failed audit of that bug is a catch. Any other fault, such
//! as a panic or a control that is wrong too, spoils the hunt. So does a control that never answers.

use std::time::{Duration, Instant};

use super::campaign::{Campaign, LEAST_TRIES};
use super::draw::case_seed;
use super::fault::{Fault, FaultKind};
use super::finding::Finding;
use super::oracle::Oracle;
use super::stages::Generator;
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
    measure_in::<P>(&Campaign::new(seed, Duration::from_secs(P::SCALES.len() as u64)), progress)
}

/// Like [`measure`], with this campaign as a round. A bug whose hunt is stopped is left out.
pub(crate) fn measure_in<P: Puzzle>(campaign: &Campaign, progress: &dyn Fn()) -> Vec<Trial> {
    // A planted bug's case is no finding of the user's.
    let campaign = Campaign { findings: None, ..campaign.clone() };
    let aimed: Generator<P::Case> =
        |seed, scale| Some(Dice::seeded(seed, |dice| P::generate(dice, scale)));
    let uniform: Generator<P::Case> = |seed, scale| {
        Some(Sample::new("uniform", Dice::seeded(seed, |dice| P::uniform(dice, scale))?))
    };
    let spoiled = try_controls::<P>(&campaign, aimed);
    let trial = |bug: Engine<P>| {
        if spoiled.is_some() {
            let (aimed, uniform) =
                (Hunt { spoiled: spoiled.clone(), ..Hunt::default() }, Hunt::default());
            return Some(Trial { puzzle: P::NAME, bug: bug.name(), aimed, uniform });
        }
        let aimed = hunt(&campaign, &bug, aimed, progress)?;
        let uniform = hunt(&campaign, &bug, uniform, progress)?;
        Some(Trial { puzzle: P::NAME, bug: bug.name(), aimed, uniform })
    };
    P::planted().into_iter().map_while(trial).collect()
}

/// Runs a round with no bug. A fault in it spoils every hunt, and so does a control that answers no
/// case, since that would vouch for nothing.
fn try_controls<P: Puzzle>(campaign: &Campaign, generate: Generator<P::Case>) -> Option<Finding> {
    let controls = Some(P::controls()).filter(|controls| !controls.is_empty())?;
    let oracle = Oracle::new([P::engines(), controls.clone()].concat());
    let report = campaign.run_stages(&oracle.routine(), &|| (), |stages| {
        stages.generated(generate, campaign.seed, campaign.time, LEAST_TRIES)
    });
    if report.finding.is_some() || report.stopped {
        return report.finding;
    }
    let is_control = |name: &&str| controls.iter().any(|control| control.name() == *name);
    let idle = report.total().idle_solvers().find(is_control)?;
    let fault = Fault::wrong(idle, "never answers".to_owned());
    Some(Finding::without_case(P::NAME, fault, "no one case shows it".to_owned()))
}

/// `None` if it was stopped.
fn hunt<P: Puzzle>(
    campaign: &Campaign,
    bug: &Engine<P>,
    generate: Generator<P::Case>,
    progress: &dyn Fn(),
) -> Option<Hunt> {
    // The bug comes last, so that it is blamed only where the controls are right.
    let oracle = Oracle::new([P::engines(), P::controls(), vec![bug.clone()]].concat());
    let mut hunt = Hunt::default();
    let report = campaign.run_stages(&oracle.routine(), progress, |stages| {
        let (started, mut seed) = (Instant::now(), campaign.seed);
        while let Some(left) = AIMED_TIME.checked_sub(started.elapsed()) {
            hunt.rounds += 1;
            stages.generated(generate, seed, campaign.time.min(left), 1)?;
            if stages.done.iter().all(|stage| stage.compared + stage.over_budget == 0) {
                // The puzzle has no such generator.
                break;
            }
            seed = case_seed(campaign.seed, hunt.rounds);
        }
        Ok(())
    });
    let total = report.total();
    hunt.cases = total.compared + total.over_budget + u64::from(report.finding.is_some());
    hunt.time = report.stages.iter().map(|stage| stage.time).sum();
    match report.finding {
        Some(finding)
            if (finding.fault.engine, finding.fault.kind) == (bug.name(), FaultKind::Wrong) =>
        {
            hunt.catch = Some((P::SCALES[(report.stages.len() - 1) % P::SCALES.len()], finding));
        }
        other => hunt.spoiled = other,
    }
    (!report.stopped).then_some(hunt)
}
