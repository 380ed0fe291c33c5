//! Judges one case: every engine against the naive solver, a known answer, and the audits.

use std::convert::Infallible;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use super::samples::{self, FreshCases};
use super::{Brief, Engine, Puzzle, Role, Sample, is_unfinished};
use crate::dice::Choice;
use crate::engine::{
    Agreement, Attempt, Cancelled, Draws, Failure, Fault, Part, Pass, Purpose, Record, Symptom,
    Test, Verdict, watched,
};

const KNOWN: Part = Part::Support("the known answer");
/// How many engines judge a suspect on a case that naive cannot.
const JUDGES: usize = 2;
/// These take an oracle a few tenths of a second.
const FRESH_CASES: FreshCases = FreshCases { small: 3_000, medium: 1_000 };

/// A set of engines, ready to be judged.
#[derive(Debug)]
pub struct Oracle<P: Puzzle> {
    engines: Vec<Engine<P>>,
}

impl<P: Puzzle> Clone for Oracle<P> {
    fn clone(&self) -> Self {
        Self::new(self.engines.clone())
    }
}

impl<P: Puzzle> Default for Oracle<P> {
    /// The oracle for all of the puzzle's engines.
    fn default() -> Self {
        Self::new(P::engines())
    }
}

impl<P: Puzzle> Test for Oracle<P> {
    type Case = Sample<P::Case>;
    type Evidence = ();
    type Error = Infallible;

    fn name(&self) -> &'static str {
        P::NAME
    }

    fn run(&self, sample: &Self::Case, attempt: Attempt<'_>) -> Result<Verdict<()>, Infallible> {
        Ok(self.examine(sample, attempt.purpose).into())
    }

    fn record(&self, sample: &Self::Case, fault: &Fault) -> Record {
        samples::record::<P>(sample, fault)
    }

    fn candidates(self: &Arc<Self>, failure: &Failure<Self>) -> Option<Draws<Self>> {
        samples::candidates::<P, Self>(&failure.case, FRESH_CASES)
    }

    fn choices(&self, sample: &Self::Case) -> Vec<Choice> {
        samples::choices::<P>(sample)
    }

    fn redraw(
        &self,
        first: &Self::Case,
        edited: &[Choice],
        _: Cancelled<'_>,
    ) -> Option<(Self::Case, Vec<Choice>)> {
        samples::redraw::<P>(first, edited)
    }

    fn time_for_choices(&self, sample: &Self::Case, whole: Duration) -> Duration {
        samples::time_for_choices::<P>(sample, whole)
    }

    fn text(&self, sample: &Self::Case) -> Option<String> {
        Some(sample.case.to_string())
    }
}

impl<P: Puzzle> Oracle<P> {
    /// The oracle for these engines.
    pub fn new(engines: Vec<Engine<P>>) -> Self {
        Self { engines }
    }

    /// Puts a case through every engine and audit, on the calling thread. Gives whether it was compared,
    /// which it is not if budgets ran out.
    pub fn judge(&self, sample: &Sample<P::Case>) -> Result<bool, Fault> {
        Ok(matches!(self.examine(sample, Purpose::Replay)?, Pass::Agreed(_)))
    }

    /// All of them, unless a fault is sought. Its suspects then come last, and only a case whose answer
    /// is not known needs a few others, to judge them.
    fn engines_for(&self, sought: Option<&Fault>, is_known: bool) -> Vec<&Engine<P>> {
        let Some(fault) = sought else { return self.engines.iter().collect() };
        let is_suspect = |engine: &&Engine<P>| fault.suspects(engine.part());
        let judges = self.engines.iter().filter(|engine| !is_known && !is_suspect(engine));
        judges.take(JUDGES).chain(self.engines.iter().filter(is_suspect)).collect()
    }

    /// The right answer is the sample's expected one, or else the naive solver's, or else that of the first
    /// engine to give one. A case is compared if two sources give the answer, or one does and it is certified.
    pub(crate) fn examine(
        &self,
        sample: &Sample<P::Case>,
        purpose: Purpose<'_>,
    ) -> Result<Pass, Fault> {
        let (case, sought, mut claims) = (&sample.case, purpose.sought(), Vec::new());
        if let Some(expected) = &sample.expected {
            claims.push(Claim::answer(KNOWN, expected.clone(), None));
        }
        let naive = watched(Part::Naive, || P::naive(case))?;
        if let Some(naive) = &naive {
            let claim = || Claim::answer(Part::Naive, naive.to_string(), P::bounds(naive));
            watched(Part::Naive, claim)?.join(&mut claims)?;
        }
        let is_known = !claims.is_empty();
        let (mut answers, mut silent, mut unfinished) = (Vec::new(), Vec::new(), 0);
        for engine in self.engines_for(sought, is_known) {
            let part = engine.part();
            let is_suspect = sought.is_some_and(|fault| fault.suspects(part));
            // Slow engines are kept for the cases that someone chose, and for their own faults.
            if !is_suspect && !matches!(purpose, Purpose::Replay) {
                let Some(has_time_for) = engine.has_time_for else { continue };
                if !has_time_for(case) {
                    silent.push(engine.name());
                    continue;
                }
            }
            let earlier_claims = claims.len();
            let said = watched(part, || try_engine(engine, sample, naive.as_ref(), &mut claims));
            match said.flatten() {
                Ok(Said::Answer(answer)) => answers.push((part, answer)),
                Ok(Said::NoMore) => {}
                Ok(Said::TooLittle) => {
                    silent.push(engine.name());
                    unfinished += 1;
                }
                // A judge may share the suspect's code, and its mistake. It then has no say.
                Err(_) if sought.is_some() && !is_suspect => claims.truncate(earlier_claims),
                Err(fault) => return Err(fault),
            }
        }
        // They agree, so one is certified for all: the suspect's, or else that of the engine that users get.
        let Some(&(part, ref answer)) =
            (if sought.is_some() { answers.last() } else { answers.first() })
        else {
            return Ok(Pass::OverBudget);
        };
        let certify = || P::certify(case, answer).map_err(|why| Fault::wrong(part, why));
        let is_certified = !is_known && watched(Part::Solver("certificate"), certify).flatten()?;
        if !is_certified && claims.iter().filter(|claim| claim.answer.is_some()).count() < 2 {
            return Ok(Pass::OverBudget);
        }
        let class = watched(part, || P::class(case, answer))?;
        silent.extend(naive.is_none().then_some(Part::Naive.name()));
        Ok(Pass::Agreed(Agreement {
            class,
            unfinished,
            silent,
            is_certified,
            ..Agreement::on(sample.label)
        }))
    }
}

/// What an engine has added to a case. All that it did claim has passed its audit.
enum Said<A> {
    Answer(A),
    /// It is a heuristic or a check, which owes no answer.
    NoMore,
    /// It ran out of budget.
    TooLittle,
}

/// Runs an engine, audits it, and holds what it claims against the earlier claims.
fn try_engine<P: Puzzle>(
    engine: &Engine<P>,
    Sample { case, settings, .. }: &Sample<P::Case>,
    naive: Option<&P::Answer>,
    claims: &mut Vec<Claim>,
) -> Result<Said<P::Answer>, Fault> {
    let part = engine.part();
    let at_most = claims.first().and_then(Claim::ceiling);
    let run = (engine.run)(case, Brief { settings, at_most });
    let Some(answer) = run.map_err(|why| Fault::wrong(part, why))? else {
        return Ok(if engine.role == Role::Check { Said::NoMore } else { Said::TooLittle });
    };
    let audit = || {
        P::audit(case, &answer, naive).map_err(|why| Fault::new(part, Symptom::FailedAudit, why))
    };
    if engine.role == Role::Exact && !is_unfinished::<P>(&answer) {
        Claim::answer(part, answer.to_string(), P::bounds(&answer)).join(claims)?;
        audit()?;
        return Ok(Said::Answer(answer));
    }
    audit()?;
    Claim { source: part, answer: None, bounds: P::bounds(&answer) }.join(claims)?;
    Ok(if engine.role == Role::Exact { Said::TooLittle } else { Said::NoMore })
}

/// What one source says of a case: its answer, or only the values that are still open.
struct Claim {
    source: Part,
    answer: Option<String>,
    bounds: Option<RangeInclusive<i64>>,
}

impl Claim {
    /// An answer that comes with no bounds, as one from a file does, stands for the number that it spells.
    fn answer(source: Part, text: String, bounds: Option<RangeInclusive<i64>>) -> Self {
        let bounds = bounds.or_else(|| text.parse().ok().map(|number| number..=number));
        Self { source, answer: Some(text), bounds }
    }

    fn is_from_an_engine(&self) -> bool {
        matches!(self.source, Part::Solver(_))
    }

    /// Where a later search may begin. An engine's bound is raised by one, so that the later one must
    /// itself rule out more, and stays a witness.
    fn ceiling(&self) -> Option<i64> {
        self.bounds.as_ref()?.end().checked_add(self.is_from_an_engine().into())
    }

    /// Joins the earlier claims, which are the more trusted, if it fits them all.
    fn join(self, claims: &mut Vec<Self>) -> Result<(), Fault> {
        if let Some(earlier) = claims.iter().find(|earlier| !self.fits(earlier)) {
            let message = format!("answers {self}, but {} gives {earlier}", earlier.source.name());
            let rival = earlier.is_from_an_engine().then_some(earlier.source);
            return Err(Fault::wrong(self.source, message).or_of(rival));
        }
        claims.push(self);
        Ok(())
    }

    fn fits(&self, other: &Self) -> bool {
        match (&self.answer, &other.answer, &self.bounds, &other.bounds) {
            (Some(one), Some(other), ..) => one == other,
            (.., Some(one), Some(other)) => {
                one.start() <= other.end() && other.start() <= one.end()
            }
            _ => true,
        }
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.answer, &self.bounds) {
            (None, Some(bounds)) => write!(f, "from {} to {}", bounds.start(), bounds.end()),
            (answer, _) => f.write_str(answer.as_deref().unwrap_or_default()),
        }
    }
}
