//! A [`Puzzle`]'s samples as the runner's cases, whether an oracle tests them or an outside solver.

use std::any::Any;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::fault::Fault;
use super::runner::{
    AnyCase, Attempt, Cancelled, Draws, Failure, Pass, Record, Source, TestCase, case_seed, drawn,
    listed,
};
use super::store::format;
use crate::puzzle::choices::{Choice, Origin};
use crate::puzzle::{Dice, Puzzle, Sample, Scale, Settings};

/// How much of a shrink's time goes to the choices, if the puzzle has steps of its own.
const CHOICES_TIME: Duration = Duration::from_secs(1);

/// What a puzzle's samples are put to. [`TestCase`] says what the first two methods must do.
pub(crate) trait Test<P: Puzzle>: Send + Sync + 'static {
    fn test(&self, sample: &Sample<P::Case>, attempt: Attempt<'_>) -> Result<Pass, Failure>;

    fn confirm(&self, _sample: &Sample<P::Case>, _failure: &Failure) -> Result<(), Fault> {
        Ok(())
    }

    /// How many fresh small cases, and how many medium ones, a shrink of this failure may draw. These
    /// take an oracle a few tenths of a second.
    fn fresh_cases(&self, _failure: &Failure) -> [u64; 2] {
        [3_000, 1_000]
    }
}

/// The case at `index` in the run with this seed. It will not be shrunk by its choices.
pub(crate) fn draw<P: Puzzle>(seed: u64, index: u64, scale: Scale) -> Sample<P::Case> {
    Dice::seeded(case_seed(seed, index), |dice| P::generate(dice, scale))
}

/// The same case, with what it takes to shrink and save it by its choices.
pub(crate) fn aimed<P: Puzzle>(seed: u64, index: u64, scale: Scale) -> Option<Sample<P::Case>> {
    let origin = Origin::Seed(case_seed(seed, index));
    Some(Sample { origin: Some((origin, scale)), ..draw::<P>(seed, index, scale) })
}

/// The case from an origin, which it keeps, and the choices that make it.
pub(super) fn redraw<P: Puzzle>(origin: Origin, scale: Scale) -> (Sample<P::Case>, Vec<Choice>) {
    let (sample, choices) = Dice::recorded(&origin, |dice| P::generate(dice, scale));
    (Sample { origin: Some((origin, scale)), ..sample }, choices)
}

/// The sample that a failure is on, if it is on one of this puzzle's.
pub(crate) fn sample_of<P: Puzzle>(failure: &Failure) -> Option<&Sample<P::Case>> {
    let case: &dyn Any = failure.case.as_deref()?;
    Some(&case.downcast_ref::<Bound<P>>()?.sample)
}

/// A test, as its cases share it.
pub(crate) type Tester<P> = Arc<dyn Test<P>>;

impl<P: Puzzle> dyn Test<P> {
    pub fn bind(self: &Arc<Self>, sample: Sample<P::Case>) -> AnyCase {
        Arc::new(Bound { sample, tester: self.clone() })
    }

    /// Cases that someone chose.
    pub fn chosen(self: &Arc<Self>, stage: &'static str, cases: Vec<Sample<P::Case>>) -> Source {
        let tester = self.clone();
        Source::chosen(stage, cases.into_iter(), move |sample| tester.bind(sample))
    }

    /// The samples that `draw` gives for 0, 1, 2 and so on, for this long.
    pub fn generated(
        self: &Arc<Self>,
        stage: &'static str,
        time: Duration,
        draw: impl Fn(u64) -> Option<Sample<P::Case>> + Send + Sync + 'static,
    ) -> Source {
        let tester = self.clone();
        let draw = move |index: u64, _: Cancelled<'_>| Ok(draw(index).map(|it| tester.bind(it)));
        self.adopting(Source::generated(stage, time, draw))
    }

    /// The same source, where an engine that the generator consults is blamed with its case.
    pub fn adopting(self: &Arc<Self>, mut source: Source) -> Source {
        let tester = self.clone();
        source.adopt = Box::new(move |consulted: &dyn Any| {
            let case: &P::Case = consulted.downcast_ref()?;
            Some(tester.bind(Sample::new("consulted", case.clone())))
        });
        source
    }

    /// Those of `count` fresh cases that are smaller than `size`.
    fn smaller(self: &Arc<Self>, size: usize, scale: Scale, count: u64) -> Draws {
        let (tester, count) = (self.clone(), if P::SCALES.contains(&scale) { count } else { 0 });
        drawn(0..count, move |index, _| {
            let sample = aimed::<P>(0, index, scale).filter(|sample| P::size(&sample.case) < size);
            Ok(sample.map(|sample| tester.bind(sample)))
        })
    }
}

struct Bound<P: Puzzle> {
    sample: Sample<P::Case>,
    tester: Tester<P>,
}

impl<P: Puzzle> fmt::Display for Bound<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.sample.case.fmt(f)
    }
}

impl<P: Puzzle> TestCase for Bound<P> {
    fn test(&self, attempt: Attempt<'_>) -> Result<Pass, Failure> {
        self.tester.test(&self.sample, attempt)
    }

    fn confirm(&self, failure: &Failure) -> Result<(), Fault> {
        self.tester.confirm(&self.sample, failure)
    }

    /// As its text if that reads back, since text outlives the generator, and else as its choices.
    fn record(&self, fault: &Fault) -> Record {
        let Self { sample, .. } = self;
        let (text, size) = (format::write(sample, fault), P::size(&sample.case));
        match (format::check_reads_back::<P>(&text, sample), &sample.origin) {
            (Err(_), Some((_, scale))) => {
                let text = format::write_choices(fault, *scale, &self.choices(), self);
                Record { bytes: text.into(), size, unsaveable: None }
            }
            (checked, _) => Record { bytes: text.into(), size, unsaveable: checked.err() },
        }
    }

    fn choices(&self) -> Vec<Choice> {
        let origin = self.sample.origin.clone();
        origin.map(|(origin, scale)| redraw::<P>(origin, scale).1).unwrap_or_default()
    }

    fn time_for_choices(&self, whole: Duration) -> Duration {
        let has_steps =
            !P::shrink(&self.sample.case).is_empty() || !self.sample.settings.is_empty();
        if has_steps { CHOICES_TIME } else { whole }
    }

    fn redraw(&self, edited: &[Choice], _: Cancelled<'_>) -> Option<(AnyCase, Vec<Choice>)> {
        let (_, scale) = self.sample.origin.as_ref()?;
        let (sample, made) = redraw::<P>(Origin::Edited(edited.into()), *scale);
        // Where choices do not decide the size, simpler ones may give a larger case.
        let is_larger = P::size(&sample.case) > P::size(&self.sample.case);
        (!is_larger).then(|| (self.tester.bind(sample), made))
    }

    /// The puzzle's own steps can stall where each changes too much, so fresh cases follow them.
    fn candidates(&self, failure: &Failure) -> Option<Draws> {
        let (simpler, tester) = (P::shrink(&self.sample.case), self.tester.clone());
        if simpler.is_empty() && self.sample.settings.is_empty() && self.sample.origin.is_some() {
            return None;
        }
        let (size, [small, medium]) = (P::size(&self.sample.case), tester.fresh_cases(failure));
        let small = tester.smaller(size, Scale::Small, small);
        let medium = tester.smaller(size, Scale::Medium, medium);
        // A known answer belongs to the original case alone.
        let (sample, settings) =
            (Sample { origin: None, ..self.sample.clone() }, self.sample.settings.clone());
        let shrunk = move |case: P::Case| Sample {
            settings: settings.clone(),
            ..Sample::new("shrunk", case)
        };
        let retuned = move |settings: Settings| Sample { settings, ..sample.clone() };
        let retuned = self.sample.settings.simpler().into_iter().map(retuned);
        let simpler = simpler.into_iter().map(shrunk).chain(retuned);
        let simpler = listed(simpler.map(move |sample| tester.bind(sample)));
        Some(Box::new(simpler.chain(small).chain(medium)))
    }
}
