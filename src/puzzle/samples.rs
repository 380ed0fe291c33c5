//! Draws, saves and shrinks a [`Puzzle`]'s samples, both for the `Oracle` and for tests of outside solvers. A
//! function with the name of a [`Test`] method, such as `record`, is the shared implementation of that method.

use std::sync::Arc;
use std::time::Duration;

use super::{Puzzle, Sample, Scale, TuningOverrides, saved};
use crate::dice::{Choice, Dice, Origin};
use crate::engine::store::notes;
use crate::engine::watch::{self, WatchedCase};
use crate::engine::{
    BlamedPart, CaseFile, CaseSource, Draws, Fault, Storage, Test, case_seed, drawn, listed,
    watched,
};

/// How long a shrink may spend on editing the generator's choices, if the case can also be shrunk directly: by
/// `Puzzle::shrink`, or by dropping a setting of its tuning.
const CHOICES_TIME: Duration = Duration::from_secs(1);

/// Generates the case at `index` in the run with `seed`. The sample has no origin, so it cannot be shrunk by its
/// choices.
pub(crate) fn draw<P: Puzzle>(seed: u64, index: u64, scale: Scale) -> Sample<P::Case> {
    Dice::seeded(case_seed(seed, index), |dice| P::generate(dice, scale))
}

/// Like `draw`, but the sample keeps its origin, so that it can be shrunk and saved by its choices. It always returns
/// `Some`, and has the `Option` to fit the type `SampleGenerator`.
pub(super) fn aimed<P: Puzzle>(seed: u64, index: u64, scale: Scale) -> Option<Sample<P::Case>> {
    let origin = Origin::Seed(case_seed(seed, index));
    Some(Sample { origin: Some((origin, scale)), ..draw::<P>(seed, index, scale) })
}

/// Runs the puzzle's generator on `origin`, such as a seed or edited choices. Returns the sample, which keeps that
/// origin, and the choices that the generator made.
pub(super) fn from_origin<P: Puzzle>(
    origin: Origin,
    scale: Scale,
) -> (Sample<P::Case>, Vec<Choice>) {
    let (sample, choices) = Dice::recorded(&origin, |dice| P::generate(dice, scale));
    (Sample { origin: Some((origin, scale)), ..sample }, choices)
}

/// Returns a source of documented or saved `samples`, whose stage is called `stage` in the report.
pub(crate) fn chosen<C: Send + 'static, T: Test<Case = Sample<C>>>(
    stage: &'static str,
    samples: impl IntoIterator<Item = Sample<C>, IntoIter: Send + 'static>,
) -> CaseSource<T> {
    CaseSource::chosen(stage, samples.into_iter().map(|sample| (sample.name.clone(), sample)))
}

/// Returns the file that a failing sample is saved as. It holds the case's text if that parses back to the same case,
/// since text stays valid when the generator changes. Otherwise it holds the generator's choices. If those are unknown
/// too, the file is marked as not to be saved.
pub(crate) fn record<P: Puzzle>(sample: &Sample<P::Case>, fault: &Fault) -> CaseFile {
    let (text, size) = (saved::write(sample, fault), P::size(&sample.case));
    match (saved::check_reads_back::<P>(&text, sample), &sample.origin) {
        (Ok(()), _) => CaseFile::new(P::NAME, text, size),
        (Err(why), None) => {
            CaseFile { storage: Storage::Pointless(why), ..CaseFile::new(P::NAME, text, size) }
        }
        (Err(_), Some((_, scale))) => {
            let (choices, case) = (choices::<P>(sample), sample.case.to_string());
            CaseFile::new(P::NAME, notes::write_choices(fault, scale.name(), &choices, &case), size)
        }
    }
}

pub(super) fn choices<P: Puzzle>(sample: &Sample<P::Case>) -> Vec<Choice> {
    let origin = sample.origin.clone();
    origin.map(|(origin, scale)| from_origin::<P>(origin, scale).1).unwrap_or_default()
}

pub(super) fn time_for_choices<P: Puzzle>(sample: &Sample<P::Case>, whole: Duration) -> Duration {
    let has_steps = !P::shrink(&sample.case).is_empty() || !sample.overrides.is_empty();
    if has_steps { CHOICES_TIME } else { whole }
}

pub(super) fn redraw<P: Puzzle>(
    first: &Sample<P::Case>,
    edited: &[Choice],
) -> Option<(Sample<P::Case>, Vec<Choice>)> {
    let (_, scale) = first.origin.as_ref()?;
    let (sample, made) = from_origin::<P>(Origin::Edited(edited.into()), *scale);
    // Reject a case that is larger than the first. Simpler choices may give one, where choices do not decide the size.
    (P::size(&sample.case) <= P::size(&first.case)).then_some((sample, made))
}

/// How many fresh cases of each scale a shrink may draw, in the hope of a smaller one that fails.
#[derive(Clone, Copy)]
pub(crate) struct FreshCases {
    pub small: u64,
    pub medium: u64,
}

/// Returns the smaller cases to try in place of `sample`: those from `Puzzle::shrink`, then the same case with one
/// tuning override fewer, then freshly generated cases of a smaller size. The fresh ones help where `Puzzle::shrink`
/// stalls because each of its steps changes too much. Returns `None` if there is nothing of the first two kinds and the
/// sample can be shrunk by its choices.
pub(crate) fn candidates<P: Puzzle, T: Test<Case = Sample<P::Case>>>(
    sample: &Sample<P::Case>,
    FreshCases { small, medium }: FreshCases,
) -> Option<Draws<T>> {
    let (simpler, size) = (P::shrink(&sample.case), P::size(&sample.case));
    if simpler.is_empty() && sample.overrides.is_empty() && sample.origin.is_some() {
        return None;
    }
    let fresh = |scale: Scale, count: u64| {
        let count = if P::SCALES.contains(&scale) { count } else { 0 };
        drawn(0..count, move |index, _| {
            Ok(aimed::<P>(0, index, scale).filter(|it| P::size(&it.case) < size))
        })
    };
    // A shrunk case keeps the tuning, but not the known answer, which belongs to the original case alone.
    let overrides = sample.overrides.clone();
    let shrunk =
        move |case: P::Case| Sample { overrides: overrides.clone(), ..Sample::new("shrunk", case) };
    let same_case = Sample { origin: None, ..sample.clone() };
    let retuned = move |overrides: TuningOverrides| Sample { overrides, ..same_case.clone() };
    let steps =
        simpler.into_iter().map(shrunk).chain(sample.overrides.simpler().into_iter().map(retuned));
    Some(Box::new(
        listed(steps).chain(fresh(Scale::Small, small)).chain(fresh(Scale::Medium, medium)),
    ))
}

/// Lets a generator or a shrinker call an engine: returns `solve(case)`. A hang is blamed on `engine`, and reported
/// with `case`. A panic gives `None`, and is left to become a finding when that engine is itself tested.
pub(crate) fn consult<P: Puzzle, T>(
    engine: &'static str,
    case: &P::Case,
    solve: impl FnOnce(&P::Case) -> T,
) -> Option<T> {
    let subject = Arc::new(WatchedSample::<P>(Sample::new("consulted", case.clone())));
    watch::about(subject, || watched(BlamedPart::Solver(engine), || solve(case))).ok()
}

/// A sample in the form in which a watchdog can save it after a hang.
struct WatchedSample<P: Puzzle>(Sample<P::Case>);

impl<P: Puzzle> WatchedCase for WatchedSample<P> {
    fn record(&self, fault: &Fault) -> CaseFile {
        record::<P>(&self.0, fault)
    }
}
